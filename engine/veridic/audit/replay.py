"""Derives a report's verdicts again, by its own rules and by others."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from veridic.audit.consistency import inconsistencies
from veridic.audit.differences import Difference, differences
from veridic.audit.policy import Change, Policy, changes, is_whole
from veridic.audit.proofs import Flaw, ProofChecker
from veridic.errors import NeedsNewCheck, RuleError
from veridic.reasoning.proof import Proof
from veridic.reasoning.rulebook import Derivation, RuleBook
from veridic.result.judge import Judgement, judge
from veridic.result.recorded import RecordedObserver
from veridic.result.report import Finding, Report
from veridic.serial import to_json

if TYPE_CHECKING:
    from veridic.audit.originals import Originals

DERIVED = ("verdict", "claims", "findings", "unchecked", "final_answer", "trust")


class Replay(Struct, kw_only=True):
    id: str | int | None
    claims: int
    differences: list[Difference]  # between the report and its own record, or its sources
    rederived: bool = False  # by its own rules, which takes every table of theirs
    unconfirmed_sources: list[str] = []
    changes: list[Change] = []  # that another policy would make
    needs_new_check: str | None = None

    @property
    def holds(self) -> bool:
        return not (self.differences or self.changes or self.needs_new_check)


def replay(report: Report, policy: Policy | None = None, originals: "Originals | None" = None) -> Replay:
    policy = policy or Policy()
    result = Replay(id=report.id, claims=len(report.claims), differences=list(inconsistencies(report)))
    if originals:
        found, result.unconfirmed_sources = originals.compare(report)
        result.differences += found
    try:
        recorded = policy.recorded(report.record.rules)
    except RuleError:
        if not result.differences:
            raise
        return result  # they were edited, and the differences say so
    result.rederived = is_whole(recorded)
    if result.rederived:
        result.differences += _derived_differences(report, recorded)
    if policy.is_other:
        proposed = policy.proposed(report.record.rules)
        try:
            result.changes = [] if result.differences else changes(report, judge_record(report, recorded, proposed))
        except NeedsNewCheck as error:
            result.needs_new_check = str(error)
    return result


def _derived_differences(report: Report, recorded: RuleBook) -> Iterator[Difference]:
    try:
        judgement = judge_record(report, recorded, recorded)
    except (NeedsNewCheck, RuleError, LookupError, ValueError) as error:
        yield Difference("record", f"it cannot be replayed, so it was damaged or edited: {error}")
        return
    for name in DERIVED:
        stored, derived = (msgspec.json.decode(to_json(getattr(each, name))) for each in (report, judgement))
        yield from differences(stored, derived, name)
    yield from _flaws(report, judgement, recorded)


def judge_record(report: Report, recorded: RuleBook, rulebook: RuleBook) -> Judgement:
    """Like `rejudge`, with the recorded rules already loaded."""
    observer = RecordedObserver(report.record, recorded, rulebook)
    return judge(report.answer, report.question, report.record.claims, observer, rulebook, report.record.unverified)


def _flaws(report: Report, judgement: Judgement, rulebook: RuleBook) -> Iterator[Difference]:
    """The stored proofs, as the independent checker finds them."""

    def check(proof: Proof, derivations: Sequence[Derivation], path: str) -> Iterator[Difference]:
        flaws = []
        for derivation in derivations:
            try:
                ProofChecker(rulebook.rules, derivation.store.entries).check(proof, path)
                return
            except Flaw as flaw:
                flaws.append(Difference(flaw.path, str(flaw)))
        yield from flaws[-1:]

    checked = [decision for decision in judgement.decisions if decision.verdict]
    if len(checked) == len(report.claims):
        for index, (claim, decision) in enumerate(zip(report.claims, checked, strict=True)):
            yield from check(claim.proof, [decision.derivation], f"claims[{index}].proof")
            if claim.correction_proof and decision.correction:
                path = f"claims[{index}].correction_proof"
                yield from check(claim.correction_proof, [decision.correction.derivation], path)
    for index, finding in enumerate(report.findings):
        yield from check(finding.proof, _grounds(finding, report, judgement, rulebook), f"findings[{index}].proof")


def _grounds(finding: Finding, report: Report, judgement: Judgement, rulebook: RuleBook) -> list[Derivation]:
    """The derivations that a finding may come from: claims can share a span."""
    if finding.scope == "claim":
        return [decision.derivation for decision in judgement.decisions if decision.claim.span == finding.span]
    given = finding.scope == "answer"
    text, decisions = (report.answer, judgement.decisions) if given else (judgement.rebuilt, judgement.kept)
    derived = rulebook.answer_derivations(text, [decision.scene for decision in decisions])
    return [each for at, each in derived if finding.span == (None if at is None else decisions[at].claim.span)]
