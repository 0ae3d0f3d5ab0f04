"""From an answer's claims to its verdicts and its final text. A check and a replay both run this."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from veridic.claims.claim import Action, Claim
from veridic.claims.rebuild import rebuild
from veridic.reasoning.observation import Observation, Scene
from veridic.reasoning.rulebook import RuleBook
from veridic.result.decision import Decider, Decision, Observer
from veridic.result.explanation import as_sentence
from veridic.result.grounds import checked_claim, mean_trust
from veridic.result.recorded import RecordedObserver
from veridic.result.report import AnswerVerdict, CheckedClaim, Finding, Report, Trust, Unchecked

_WORST_FIRST: tuple[AnswerVerdict, ...] = ("REJECTED", "CORRECTED", "INSUFFICIENT", "SUPPORTED")
_COUNTS_AS = {"reject": "REJECTED", "withhold": "INSUFFICIENT"}


@dataclass(frozen=True)
class Judgement:
    verdict: AnswerVerdict
    final_answer: str
    trust: Trust
    claims: tuple[CheckedClaim, ...]
    unchecked: tuple[Unchecked, ...]
    findings: tuple[Finding, ...]
    scenes: tuple[Scene, ...]  # one for each of `claims`
    decisions: tuple[Decision, ...]  # one for each sentence or claim, checked or not
    rebuilt: str  # the final answer, before the rules on the whole answer have had their say
    kept: tuple[Decision, ...]  # its claims, with corrections in place
    observations: dict[str, Observation]


def judge(
    answer: str,
    question: str | None,
    claims: Sequence[Claim],
    observer: Observer,
    rulebook: RuleBook,
    unverified: Literal["mark", "drop"] = "mark",
) -> Judgement:
    decider = Decider(claims, question or "", observer, rulebook)
    decisions = decider.decide_all()
    results = [checked_claim(decision) if decision.verdict else None for decision in decisions]
    actions = [_action(decision, result, unverified) for decision, result in zip(decisions, results, strict=True)]
    rebuilt = rebuild(answer, claims, actions)
    kept = [each.correction or each for each, action in zip(decisions, actions, strict=True) if action.do != "remove"]

    on_answer = _answer_findings(answer, decisions, rulebook, "answer")
    on_final = on_answer if rebuilt == answer else _answer_findings(rebuilt, kept, rulebook, "final_answer")
    findings = [*_flags(decisions), *on_answer, *(on_final if on_final is not on_answer else ())]
    # Text that a rule forbids as a whole is never handed on.
    blocked = any(finding.action in _COUNTS_AS for finding in on_final)

    checked = [decision for decision in decisions if decision.verdict]
    verdicts = {each.verdict for each in checked} | {_COUNTS_AS.get(finding.action) for finding in findings}
    return Judgement(
        verdict=next((verdict for verdict in _WORST_FIRST if verdict in verdicts), "NO_CLAIMS"),
        final_answer="" if blocked else rebuilt,
        trust=Trust(mean_trust(checked), mean_trust([each for each in kept if each.verdict and not blocked])),
        claims=tuple(result for result in results if result),
        unchecked=tuple(_unchecked(each.claim) for each in decisions if not each.verdict),
        findings=tuple(findings),
        scenes=tuple(each.scene for each in checked),
        decisions=tuple(decisions),
        rebuilt=rebuilt,
        kept=tuple(kept),
        observations=decider.observations,
    )


def rejudge(report: Report, rulebook: RuleBook | None = None) -> Judgement:
    """Judges a report's record again, by its own rules or by others. Raises NeedsNewCheck."""
    record = report.record
    same = rulebook if rulebook and rulebook.snapshot == record.rules else None
    recorded = same or RuleBook.from_snapshot(record.rules, partial=rulebook is not None)
    observer = RecordedObserver(record, recorded, rulebook or recorded)
    return judge(report.answer, report.question, record.claims, observer, rulebook or recorded, record.unverified)


def _action(decision: Decision, result: CheckedClaim | None, unverified: str) -> Action:
    if result is None or result.verdict == "SUPPORTED":
        return Action("keep")
    if result.verdict == "CORRECTED":
        return Action("edit", decision.edits)
    marked = result.verdict == "INSUFFICIENT" and not result.withheld and unverified == "mark"
    return Action("mark" if marked else "remove")


def _unchecked(claim: Claim) -> Unchecked:
    article = "an" if claim.kind[0] in "aeiou" else "a"
    return Unchecked(claim.span, f"not a factual statement: {article} {claim.kind}")


def _flags(decisions: Sequence[Decision]) -> list[Finding]:
    return [
        Finding("flag", action.rule, as_sentence(action.because), action.proof, "claim", decision.claim.span)
        for decision in decisions
        for action in decision.derivation.actions
        if action.action == "flag"
    ]


def _answer_findings(
    text: str, decisions: Sequence[Decision], rulebook: RuleBook, scope: Literal["answer", "final_answer"]
) -> list[Finding]:
    if not text.strip():
        return []
    findings = []
    for action in rulebook.derive_answer(text, [decision.scene for decision in decisions]):
        if action.action == "flag" or action.action == "reject" or action.action == "withhold":
            span = None if action.scene is None else decisions[action.scene].claim.span
            findings.append(Finding(action.action, action.rule, as_sentence(action.because), action.proof, scope, span))
    return findings
