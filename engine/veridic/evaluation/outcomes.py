"""How one case came out: all that the measures need of its report."""

from collections.abc import Iterator

from msgspec import Struct

from veridic.evaluation.labels import LABELS, Expectation
from veridic.result.report import Report

ERROR = "ERROR"
VERDICTS = ("SUPPORTED", "CORRECTED", "REJECTED", "INSUFFICIENT", "NO_CLAIMS", ERROR)


class Outcome(Struct, frozen=True):
    id: str
    label: str
    verdict: str  # the report's, or ERROR when the case got none
    confidence: float | None  # that the answer is supported; None after an error
    group: str = ""
    faults: tuple[str, ...] = ()  # the failed checks of final_has, final_lacks and page
    answer: str = ""
    explanation: str = ""  # of the claim that set the verdict, or the error

    @property
    def right(self) -> bool:
        return self.verdict in LABELS[self.label]

    @property
    def fully_right(self) -> bool:
        return self.right and not self.faults


def confidence_of(report: Report) -> float:
    """An answer is as well supported as its weakest claim, and one with no claim is not supported at all."""
    return min((claim.probabilities.supported for claim in report.claims), default=0.0)


def outcome_of(name: str, expects: Expectation, report: Report) -> Outcome:
    deciding = [claim for claim in report.claims if claim.verdict == report.verdict]
    deciding.sort(key=lambda claim: claim.probabilities.supported)
    reasons = [claim.explanation for claim in deciding] + [finding.explanation for finding in report.findings]
    return Outcome(
        name,
        expects.label,
        report.verdict,
        confidence_of(report),
        expects.group,
        tuple(_faults(expects, report)),
        report.answer,
        next(iter(reasons), ""),
    )


def failure_of(name: str, expects: Expectation, error: str) -> Outcome:
    return Outcome(name, expects.label, ERROR, None, expects.group, explanation=error)


def _faults(expects: Expectation, report: Report) -> Iterator[str]:
    yield from (f'The final answer lacks "{text}".' for text in expects.final_has if text not in report.final_answer)
    yield from (f'The final answer has "{text}".' for text in expects.final_lacks if text in report.final_answer)
    pages = {citation.page for claim in report.claims for citation in claim.evidence}
    if expects.page is not None and expects.page not in pages:
        yield f"The evidence does not cite page {expects.page}."
