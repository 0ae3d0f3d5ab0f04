"""The report of one check. `docs/report.md` describes its JSON."""

from typing import Any, Literal

from msgspec import Struct

from veridic.claims.claim import Claim, Resolution, Span
from veridic.documents.document import Unread
from veridic.reasoning.observation import Observation
from veridic.reasoning.proof import Proof
from veridic.reasoning.snapshot import RuleSnapshot
from veridic.serial import to_json

FORMAT = 1

Verdict = Literal["SUPPORTED", "CORRECTED", "REJECTED", "INSUFFICIENT"]
AnswerVerdict = Literal[Verdict, "NO_CLAIMS"]


class Probabilities(Struct, frozen=True):
    supported: float
    contradicted: float
    unspecified: float


class Citation(Struct, frozen=True):
    source: str
    quote: str
    page: int | None = None
    heading: str = ""
    sheet: str | None = None
    row: int | None = None


class CheckedClaim(Struct, frozen=True):
    text: str
    span: Span
    verdict: Verdict
    reason: str
    corrected: str | None
    explanation: str
    probabilities: Probabilities
    uncertainty: float
    evidence: tuple[Citation, ...]
    proof: Proof
    correction_proof: Proof | None = None  # why the corrected text is SUPPORTED
    resolutions: tuple[Resolution, ...] = ()
    withheld: bool = False  # a rule keeps it out of the final answer
    verifiers: tuple[str, ...] = ()


class Unchecked(Struct, frozen=True):
    span: Span
    why: str


class Finding(Struct, frozen=True):
    """A `flag` note on a claim, or the result of a rule on the whole answer."""

    action: Literal["flag", "reject", "withhold"]
    rule: str
    explanation: str
    proof: Proof
    scope: Literal["claim", "answer", "final_answer"]
    span: Span | None = None


class Trust(Struct, frozen=True):
    answer: float | None
    final: float | None


class Manifest(Struct, frozen=True):
    time: str
    operator: str
    version: str
    settings: dict[str, Any]
    sources: dict[str, str]  # SHA-256 by name, as are `rules` and `models`
    rules: dict[str, str]
    models: dict[str, str]
    verifiers: dict[str, str]  # "ran", or why not
    unread: tuple[Unread, ...] = ()
    overrides: tuple[str, ...] = ()
    generator: str | None = None  # what drafted the answer, when Veridic did


class Record(Struct, frozen=True):
    """What a replay needs to derive the verdicts again with no model."""

    rules: RuleSnapshot
    claims: tuple[Claim, ...]
    observations: dict[str, Observation]
    unverified: Literal["mark", "drop"] = "mark"


class Report(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    id: str | int | None
    question: str | None
    answer: str
    final_answer: str
    verdict: AnswerVerdict
    trust: Trust
    claims: tuple[CheckedClaim, ...]
    unchecked: tuple[Unchecked, ...]
    findings: tuple[Finding, ...]
    manifest: Manifest
    record: Record

    @property
    def passed(self) -> bool:
        return self.verdict in ("SUPPORTED", "NO_CLAIMS")

    def to_json(self) -> str:
        return to_json(self).decode()
