"""What every format shows of a report. Its texts are still the user's own: each writer escapes them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from veridic.audit.entry import Review
from veridic.reasoning.proof import Proof
from veridic.render.text import Run, counted, difference, sentence
from veridic.render.wording import ACTIONS, SCOPES, VERDICTS
from veridic.result.report import CheckedClaim, Citation, Finding, Manifest, Report, Verdict
from veridic.serial import to_json

Rows = tuple[tuple[str, str], ...]

# The evidence is nearest first. On a screen, the rest is folded away.
QUOTES_IN_SIGHT = 3

# Where claims share their words, the gravest verdict colours them.
_GRAVITY = ("SUPPORTED", "INSUFFICIENT", "CORRECTED", "REJECTED")


class ReviewView(Struct, frozen=True):
    review: Review
    action: str
    subject: str

    @property
    def statement(self) -> str:
        return (
            f"{self.review.name} {self.action} for {self.subject}, at {moment(self.review.time)}: {self.review.reason}"
        )


class ClaimView(Struct, frozen=True):
    number: int
    claim: CheckedClaim
    reason: str
    correction: tuple[Run, ...]
    quotes: Rows  # the quote and its place
    citations: Rows  # the rule and what it cites
    details: Rows
    reviews: tuple[ReviewView, ...]


class FindingView(Struct, frozen=True):
    finding: Finding
    title: str
    citations: Rows


class Segment(Struct, frozen=True):
    """A stretch of the answer, the claim that it belongs to, and the claims that end with it."""

    text: str
    owner: ClaimView | None
    ending: tuple[ClaimView, ...]


class Section(Struct, frozen=True):
    title: str
    rows: Rows
    hashes: bool = False


class View(Struct, frozen=True):
    report: Report
    title: str
    counts: dict[Verdict, int]
    tally: str
    omissions: str
    segments: tuple[Segment, ...]
    claims: tuple[ClaimView, ...]
    findings: tuple[FindingView, ...]
    unchecked: Rows  # the text and why
    reviews: tuple[ReviewView, ...]
    manifest: tuple[Section, ...]


def view_of(report: Report, reviews: Sequence[Review] = ()) -> View:
    reviewed = tuple(map(review_view, reviews))
    claims = tuple(_claim(number, claim, report, reviewed) for number, claim in enumerate(report.claims, 1))
    found = Counter(claim.verdict for claim in report.claims)
    counts = {verdict: found[verdict] for verdict in VERDICTS}
    parts = ", ".join(f"{count:,} {verdict.lower()}" for verdict, count in counts.items() if count)
    return View(
        report=report,
        title="Verification report" + ("" if report.id is None else f": {report.id}"),
        counts=counts,
        tally=counted(len(claims), "claim") + (f": {parts}" if parts else ""),
        omissions=_omissions(report),
        segments=_segments(report.answer, claims),
        claims=claims,
        findings=tuple(_finding(finding, report) for finding in report.findings),
        unchecked=tuple((report.answer[slice(*part.span)], part.why) for part in report.unchecked),
        reviews=reviewed,
        manifest=_manifest(report.manifest),
    )


def score(value: float | None) -> str:
    return "n/a" if value is None else f"{value:.2f}"


def steps(proof: Proof, depth: int = 0) -> Iterator[tuple[int, Proof]]:
    yield depth, proof
    for premise in proof.premises:
        yield from steps(premise, depth + 1)


def is_telling(proof: Proof) -> bool:
    """Whether a step leads to a rule that explains itself. The others are bookkeeping, and start folded."""
    return any(step.rule and (step.because or step.cites) for _, step in steps(proof))


def deciding_rules(proof: Proof) -> list[str]:
    """Those that act on the claim or explain its verdict, without the steps between them."""
    rules = (
        step.rule
        for _, step in steps(proof)
        if step.rule and (step.because or step.cites or step.statement.startswith(f'the rule "{step.rule}"'))
    )
    return list(dict.fromkeys(rules)) or [proof.rule or "none"]


def moment(time: str) -> str:
    return re.sub(r"^([\d-]+)T([\d:]+)\+00:00$", r"\1 \2 UTC", time)


def place(citation: Citation) -> str:
    numbered = {"page": citation.page, "sheet": citation.sheet, "row": citation.row}
    parts = [citation.source, *(f"{name} {value}" for name, value in numbered.items() if value is not None)]
    return ", ".join(parts + ([f"under “{citation.heading}”"] if citation.heading else []))


def _omissions(report: Report) -> str:
    parts, unread = len(report.unchecked), len(report.manifest.unread)
    omitted = (parts and f"{counted(parts, 'part')} of the answer", unread and counted(unread, "unreadable source"))
    return " and ".join(each for each in omitted if each)


def _claim(number: int, claim: CheckedClaim, report: Report, reviews: Sequence[ReviewView]) -> ClaimView:
    odds = claim.probabilities
    details = {
        "Final answer": _outcome(claim, report),
        "Read as": "; ".join(f"“{each.pronoun}” is {each.referent}" for each in claim.resolutions),
        "Probabilities": (
            f"supported {odds.supported:.2f}, contradicted {odds.contradicted:.2f}, "
            f"unspecified {odds.unspecified:.2f}; uncertainty {claim.uncertainty:.2f}"
        ),
        "Read by": ", ".join(claim.verifiers),
    }
    return ClaimView(
        number=number,
        claim=claim,
        reason="" if claim.reason == "evidence" else claim.reason.replace("_", " "),
        correction=difference(claim.text, claim.corrected) if claim.corrected else (),
        quotes=tuple((citation.quote, place(citation)) for citation in claim.evidence),
        citations=_citations(claim.proof),
        details=_filled(details),
        reviews=tuple(each for each in reviews if each.review.claim == number),
    )


def _outcome(claim: CheckedClaim, report: Report) -> str:
    if claim.verdict == "REJECTED" or not report.final_answer.strip():
        return "removed"
    if claim.withheld:
        return "removed, since a rule withholds it"
    if claim.verdict == "INSUFFICIENT":
        return "removed" if report.record.unverified == "drop" else "marked [unverified]"
    return "corrected in place" if claim.verdict == "CORRECTED" else "kept"


def _citations(proof: Proof) -> Rows:
    return tuple(dict.fromkeys((step.rule or "", step.cites) for _, step in steps(proof) if step.cites))


def _finding(finding: Finding, report: Report) -> FindingView:
    subject = SCOPES[finding.scope]
    if finding.scope == "claim" and finding.span:
        numbers = [number for number, claim in enumerate(report.claims, 1) if claim.span == finding.span]
        subject = f"claim {numbers[0]}" if len(numbers) == 1 else f"“{report.answer[slice(*finding.span)]}”"
    title = f"{ACTIONS[finding.action]} by the rule {finding.rule}, on {subject}"
    return FindingView(finding, title, _citations(finding.proof))


def review_view(review: Review) -> ReviewView:
    confirmed = review.verdict == review.was
    action = f"confirmed {review.was}" if confirmed else f"overrode {review.was} with {review.verdict}"
    return ReviewView(review, action, "the whole answer" if review.claim is None else f"claim {review.claim}")


def _segments(answer: str, claims: Sequence[ClaimView]) -> tuple[Segment, ...]:
    def bounds(view: ClaimView) -> tuple[int, int]:
        return slice(*view.claim.span).indices(len(answer))[:2]

    cuts = sorted({0, len(answer), *(end for view in claims for end in bounds(view))})
    position = {cut: index for index, cut in enumerate(cuts)}
    owners: dict[int, ClaimView] = {}
    endings: dict[int, list[ClaimView]] = {}
    for view in claims:
        endings.setdefault(bounds(view)[1], []).append(view)
    # A claim inside another is painted later, so that both stay in sight.
    for view in sorted(
        claims, key=lambda view: (bounds(view)[0] - bounds(view)[1], _GRAVITY.index(view.claim.verdict))
    ):
        start, end = bounds(view)
        owners.update(dict.fromkeys(cuts[position[start] : position[end]], view))
    return tuple(
        Segment(answer[start:end], owners.get(start), tuple(endings.get(end, ()))) for start, end in pairwise(cuts)
    )


def _manifest(manifest: Manifest) -> tuple[Section, ...]:
    check = {
        "Time": manifest.time,
        "Operator": manifest.operator,
        "Veridic version": manifest.version,
        "Answer drafted by": manifest.generator or "",
    }
    settings = {name: _setting(value) for name, value in manifest.settings.items()}
    sections = (
        Section("Check", _filled(check)),
        Section("Sources", tuple(manifest.sources.items()), hashes=True),
        Section("Rule files", tuple(manifest.rules.items()), hashes=True),
        Section("Changes to the core rules", tuple((str(n), sentence(c)) for n, c in enumerate(manifest.overrides, 1))),
        Section("Models", tuple(manifest.models.items()), hashes=True),
        Section("Verifiers", tuple(manifest.verifiers.items())),
        Section("Settings", _filled(settings)),
    )
    return tuple(section for section in sections if section.rows)


def _setting(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, list | tuple):
        return ", ".join(map(_setting, value))
    if isinstance(value, dict):
        return ", ".join(f"{name} = {_setting(each)}" for name, each in value.items())
    return value if isinstance(value, str) else to_json(value).decode()


def _filled(rows: dict[str, str]) -> Rows:
    return tuple((name, value) for name, value in rows.items() if value)
