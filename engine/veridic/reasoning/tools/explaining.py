"""Proofs as text, and what one rule did with each claim of an answer."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from veridic.errors import InputError
from veridic.reasoning.datalog.plan import Plan
from veridic.reasoning.problems import suggestion
from veridic.reasoning.proof import Proof
from veridic.reasoning.rulebook import Derivation, RuleBook
from veridic.reasoning.tools.why_not import why_not

if TYPE_CHECKING:
    from veridic.result.judge import Judgement

_ORIGINS = {"doubt": "cannot be decided", "threshold": "setting", "absent": "", "comparison": ""}


def proof_lines(proof: Proof, branch: str = "", trunk: str = "") -> Iterator[str]:
    origin = f"rule {proof.rule}" if proof.rule else _ORIGINS.get(proof.origin, proof.origin)
    yield f"{branch}{proof.statement}" + (f"  [{origin}]" if origin else "")
    margin = trunk + ("│ " if proof.premises else "  ")
    if proof.because:
        quote = not proof.rule and not proof.because.startswith("carried over")
        yield margin + (f"“{proof.because}”" if quote else f"because {proof.because}" if proof.rule else proof.because)
    if proof.cites:
        yield f"{margin}cites {proof.cites}"
    for number, premise in enumerate(proof.premises, 1):
        last = number == len(proof.premises)
        yield from proof_lines(premise, trunk + ("└─ " if last else "├─ "), trunk + ("   " if last else "│  "))


def derivations_of(judgement: "Judgement", answer: str, book: RuleBook) -> list[Derivation]:
    scenes = [decision.scene for decision in judgement.decisions]
    on_answer = [derivation for _, derivation in book.answer_derivations(answer, scenes)]
    return [*(decision.derivation for decision in judgement.decisions), *on_answer]


def account_of(
    rule_id: str, judgement: "Judgement", answer: str, book: RuleBook, claim: int | None = None
) -> Iterator[str]:
    """For each claim, or for the one of that number: how the rule fired, or the condition that failed."""
    plan = _plan(rule_id, book)
    subjects, checked = [], 0
    for decision in judgement.decisions:
        checked += bool(decision.verdict)
        label = f"claim {checked}" if decision.verdict else "the unchecked sentence"
        wanted = claim is None or (bool(decision.verdict) and claim == checked)
        subjects.append((f"{label}, “{decision.claim.text}”" if wanted else "", decision.derivation))
    if plan in book.schedule.on_answer:
        whole, *each = book.answer_derivations(answer, [decision.scene for decision in judgement.decisions])
        per_claim = any(plan in stratum.plans for stratum in book.schedule.claim_in_answer)
        alone = any(plan in stratum.plans for stratum in book.schedule.answer)
        mixed = [(subject, derivation) for (subject, _), (_, derivation) in zip(subjects, each, strict=False)]
        subjects = mixed if per_claim and not alone else [("the whole answer", whole[1])]
    for subject, derivation in subjects:
        if subject:
            fired = plan.rule.id in derivation.fired | book.fired_at_load
            yield f"The rule {plan.rule.id} {'fired' if fired else 'did not fire'} on {subject}:"
            yield from (f"  {line}" for line in why_not(plan, derivation.matcher))
            for action in derivation.actions:
                if action.rule == plan.rule.id:
                    yield f"  so:        {action.action}, because {action.because}"


def _plan(rule_id: str, book: RuleBook) -> Plan:
    plans = {plan.rule.id.lower(): plan for plan in book.plans}
    if rule_id.lower() not in plans:
        changes = [change for change in book.snapshot.overrides if f"the rule {rule_id} " in change]
        fix = f"It is not in force: {changes[0]}." if changes else suggestion(rule_id, plans, "ids")
        raise InputError(f"There is no rule `{rule_id}`. {fix}")
    return plans[rule_id.lower()]
