"""Whether a value in the evidence agrees with one in a claim, given the words around the two."""

import re
from fractions import Fraction

from veridic.facts.compare import differ_as_limits, entails, relate
from veridic.facts.statement import Mention, Statement
from veridic.facts.values import LABEL_KINDS, Period, Quantity
from veridic.observe.grammar import lemmas_of, word_set
from veridic.observe.lines import stem_set

# With these a bound is a threshold, which a looser bound does not restate.
_NORMATIVE = frozenset(
    {
        "must",
        "shall",
        "may",
        "should",
        "require",
        "eligible",
        "qualify",
        "allow",
        "permit",
        "entitle",
        "apply",
        "indicate",
    }
)
_CEILING = re.compile(r"up to|at most|as (?:much|many|high) as|no more than", re.IGNORECASE)
_ALLOWANCES = word_set("may can limit cap maximum max allow")


def relation_of(claim: Statement, stated: Quantity | Period, evidence: Statement, found: Quantity | Period) -> str:
    relation: str = relate(stated, found)
    normative = any(word.lemma in _NORMATIVE and word.text != "May" for word in (*claim.words, *evidence.words))
    if differ_as_limits(stated, found):
        counts_up = isinstance(stated, Quantity) and stated.high is None and not normative
        return "conflicts" if not counts_up else "agrees" if entails(stated, found) else "unsettled"
    if not (isinstance(stated, Quantity) and isinstance(found, Quantity)):
        # "The 1997 champions" may be read as a count on one side and as a year on the other.
        same_year = relation == "unrelated" and re.findall(r"\d+", stated.text) == re.findall(r"\d+", found.text) != []
        return "loose" if same_year and (is_count(stated) or is_count(found)) else relation
    if relation == "unsettled" and {stated.kind, found.kind} == {"ratio", "points"} and stated.factor != found.factor:
        return "conflicts"  # basis points serve for levels and for changes alike
    ceiling = _CEILING.match(found.text) and not stated.limit and stated.low == stated.high
    if relation == "agrees" and ceiling and _ALLOWANCES.isdisjoint(lemmas_of(claim)):
        return "unsettled"  # "up to $500" does not say that it was $500
    bounded = (stated.low is None) != (stated.high is None)
    if relation == "agrees" and bounded and normative and _ends(stated).isdisjoint(_ends(found)):
        return "unsettled"
    same_floor = stated.low == found.low is not None and None in (stated.high, found.high) and stated.kind == found.kind
    if relation == "unsettled" and same_floor and not normative and "exactly" not in lemmas_of(claim):
        return "loose"
    return relation


def _ends(value: Quantity) -> set[Fraction]:
    return {end for each in (value, value.each or value) for end in (each.low, each.high) if end is not None}


def measures_otherwise(claim: Statement, stated: Mention, evidence: Statement, found: Mention) -> bool:
    """The figure is the same, but "rose to" is not "rose by", and one group's figure is not everyone's."""
    if not is_measure(stated.value):
        return False
    before = {_word_before(claim, stated), _word_before(evidence, found)}
    if before in ({"to", "by"}, {"to", "from"}, {"by", "from"}):
        return True
    groups = [each for each in evidence.mentions if evidence.text[each.end :].startswith(" for ")]
    split = found in groups and any(relate(found.value, each.value) == "conflicts" for each in groups)
    return split and stem_set(" ".join(evidence.text[found.end :].split()[1:4])).isdisjoint(stem_set(claim.text))


def _word_before(statement: Statement, mention: Mention) -> str:
    return statement.text[: mention.start].rstrip().rpartition(" ")[2].lower()


def is_count(value: Quantity | Period) -> bool:
    return isinstance(value, Quantity) and value.kind == "number"


def has_unit(value: Quantity | Period) -> bool:
    return isinstance(value, Quantity) and value.kind not in ("number", *LABEL_KINDS)


def is_measure(value: Quantity | Period) -> bool:
    return isinstance(value, Quantity) and value.kind not in LABEL_KINDS
