"""The sentences that `then: reject` and its like derive, which the core pack reads."""

from veridic.reasoning.language.conditions import predicate_of
from veridic.reasoning.language.syntax import ActionName, Constant, Sentence, Term
from veridic.reasoning.problems import Place

ON_CLAIM: dict[ActionName, str] = {
    "reject": "the rule $id rejects the claim",
    "withhold": "the rule $id withholds the claim",
    "support": "the rule $id supports the claim",
    "flag": "the rule $id flags the claim",
    "replace": "the rule $id replaces $old with $new",
}
ON_ANSWER: dict[ActionName, str] = {
    "reject": "the rule $id rejects the answer",
    "withhold": "the rule $id withholds the answer",
    "flag": "the rule $id flags the answer",
}
PREDICATES = {predicate_of(text): text for text in (*ON_CLAIM.values(), *ON_ANSWER.values())}


def action_sentence(text: str, rule_id: str, place: Place, *terms: Term) -> Sentence:
    return Sentence(predicate_of(text), (Constant(rule_id), *terms), text, place)
