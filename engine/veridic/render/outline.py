"""A report or a summary as a run of blocks, for the formats that are read from top to bottom."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from veridic.reasoning.proof import Proof
from veridic.render import wording
from veridic.render.summary import Bar, Summary
from veridic.render.text import Run
from veridic.render.view import ClaimView, ReviewView, Rows, View, moment, score, steps
from veridic.render.wording import LOOKS, VERDICTS
from veridic.result.report import AnswerVerdict

Runs = Sequence[Run]

_FEW_CLAIMS = 10


class Heading(Struct, frozen=True):
    level: int
    runs: Runs


class Paragraph(Struct, frozen=True):
    runs: Runs


class Quote(Struct, frozen=True):
    """Keeps its line breaks."""

    runs: Runs
    source: str = ""


class Table(Struct, frozen=True):
    header: Sequence[str]  # empty for rows of a name and a value
    rows: Sequence[Runs]
    widths: Sequence[float]  # in proportion


class Tree(Struct, frozen=True):
    items: Sequence[tuple[int, Runs]]  # with their depth


class Chart(Struct, frozen=True):
    bars: Sequence[Bar]


Block = Heading | Paragraph | Quote | Table | Tree | Chart


def report_blocks(view: View) -> Iterator[Block]:
    report = view.report
    yield _heading(1, view.title)
    yield Paragraph([_badge(report.verdict), Run(f" {LOOKS[report.verdict].headline}")])
    overview = [
        ("Found", view.tally),
        ("Not checked", view.omissions),
        ("Reviews", str(len(view.reviews) or "")),
        ("Trust", f"{score(report.trust.answer)} as given, {score(report.trust.final)} final"),
        ("Checked", f"{moment(report.manifest.time)}, by {report.manifest.operator}"),
    ]
    yield _pairs(tuple(row for row in overview if row[1]))
    if len(view.claims) > _FEW_CLAIMS:
        yield from _exceptions(view)
    if report.question:
        yield _heading(2, "Question")
        yield Quote([Run(report.question)])
    yield _heading(2, "Answer as given")
    yield Quote(list(_marked_answer(view)))
    yield _heading(2, "Final answer")
    yield Quote([Run(report.final_answer) if report.final_answer.strip() else Run(wording.NOTHING_LEFT, "muted")])
    if view.reviews:
        yield _heading(2, "Reviews")
        yield from map(_review, view.reviews)
        yield Paragraph([Run(wording.REVIEWS, "muted")])
    if view.findings:
        yield _heading(2, "Findings")
    for found in view.findings:
        yield _heading(3, found.title)
        yield Paragraph([Run(found.finding.explanation)])
        yield from _grounds(found.citations, found.finding.proof)
    if view.claims:
        yield _heading(2, "Claims")
    for claim in view.claims:
        yield from _claim(claim)
    yield from _not_checked(view)
    yield _heading(2, "Manifest")
    for section in view.manifest:
        yield _heading(4, section.title + (" (SHA-256)" if section.hashes else ""))
        yield _pairs(section.rows, section.hashes)
    yield _heading(2, "How to read this report")
    yield Table((), [[_badge(verdict), Run(LOOKS[verdict].meaning)] for verdict in VERDICTS], (1, 4))
    for note in (wording.TRUST, wording.PROOFS, wording.LIMITS):
        yield Paragraph([Run(note)])


def summary_blocks(summary: Summary) -> Iterator[Block]:
    yield _heading(1, "Batch summary")
    yield _pairs((("Batch", summary.tally), ("Checked", summary.period)))
    if summary.csv_link:
        yield Paragraph([Run("Every claim, as CSV", link=summary.csv_link)])
    for title, bars in summary.charts.items():
        yield _heading(2, title)
        yield Chart(bars)
    for title, groups in summary.breakdowns.items():
        yield _heading(2, title)
        rows = [[Run(name), *(Run(f"{counts[verdict]:,}") for verdict in VERDICTS)] for name, counts in groups]
        yield Table(("Name", *map(str.capitalize, VERDICTS)), rows, (3.5, 1, 1, 1, 1))
    if summary.findings:
        yield _heading(2, "Findings by rule")
        rows = [[Run(rule), Run(action), Run(f"{count:,}")] for rule, action, count in summary.findings]
        yield Table(("Rule", "Action", "Findings"), rows, (5.5, 1, 1))
    yield _heading(2, "Cases")
    rows = [
        [
            Run(case.name, link=case.link),
            _badge(case.verdict) if case.verdict else Run("No report", "strong"),
            Run(score(case.trust.answer)),
            Run(score(case.trust.final)),
            Run(str(case.reviews or "")),
            Run(case.error or case.excerpt),
        ]
        for case in summary.cases
    ]
    yield Table(("Case", "Verdict", "Trust", "Final", "Reviews", "Answer"), rows, (2, 2.3, 0.9, 0.9, 1.2, 5))
    yield Paragraph([Run(wording.LIMITS, "muted")])


def _heading(level: int, text: str) -> Heading:
    return Heading(level, [Run(text)])


def _badge(verdict: AnswerVerdict) -> Run:
    return Run(verdict, verdict)


def _pairs(rows: Rows, hashes: bool = False) -> Table:
    if hashes:
        return Table((), [[Run(name), Run(value, "code")] for name, value in rows], (2, 3.4))
    return Table((), [[Run(name, "muted"), Run(value)] for name, value in rows], (1, 4))


def _exceptions(view: View) -> Iterator[Block]:
    """A long report opens with what its reader would otherwise have to search for."""
    rows = [
        [Run(str(each.number)), _badge(each.claim.verdict), Run(each.claim.text), Run(each.claim.explanation)]
        for each in view.claims
        if each.claim.verdict != "SUPPORTED"
    ]
    if rows:
        yield _heading(2, "Claims that are not supported")
        yield Table(("Claim", "Verdict", "Text", "Why"), rows, (1, 2.2, 5.5, 5.5))


def _marked_answer(view: View) -> Iterator[Run]:
    for segment in view.segments:
        yield Run(segment.text, tint=segment.owner.claim.verdict if segment.owner else None)
        for ending in segment.ending:
            yield Run(" ")
            yield Run(f"[{ending.number}\N{NO-BREAK SPACE}{ending.claim.verdict.lower()}]", ending.claim.verdict)


def _claim(view: ClaimView) -> Iterator[Block]:
    claim = view.claim
    yield Heading(3, [Run(f"Claim {view.number} · "), _badge(claim.verdict), Run(view.reason and f" · {view.reason}")])
    yield Paragraph([Run(claim.text, "strong")])
    if view.correction:
        yield Paragraph([Run("Correction: "), *view.correction])
    yield Paragraph([Run(claim.explanation)])
    yield from map(_review, view.reviews)
    yield _pairs(view.details)
    yield _heading(4, "Evidence")
    for quote, place in view.quotes:
        yield Quote([Run(" ".join(quote.split()))], place)
    if not view.quotes:
        yield Paragraph([Run(wording.NO_EVIDENCE, "muted")])
    yield from _grounds(view.citations, claim.proof)
    if claim.correction_proof:
        yield from _grounds((), claim.correction_proof, "Proof that the correction is supported")


def _grounds(citations: Rows, proof: Proof, title: str = "Proof") -> Iterator[Block]:
    if citations:
        yield _heading(4, "Rule citations")
        yield Table((), [[Run(rule), Run(cites)] for rule, cites in citations], (2, 3.4))
    yield _heading(4, title)
    yield Tree([(depth, [Run(step.statement), Run(" "), _basis(step)]) for depth, step in steps(proof)])


def _basis(step: Proof) -> Run:
    because = f": {step.because}" if step.because else ""
    return Run(f"(rule {step.rule}{because})" if step.rule else f"({step.origin or 'given'}{because})", "muted")


def _review(view: ReviewView) -> Paragraph:
    return Paragraph([Run("Review: ", "strong"), Run(view.statement)])


def _not_checked(view: View) -> Iterator[Block]:
    yield _heading(2, "Not checked")
    if view.unchecked:
        yield Table(("Text", "Why"), [[Run(text), Run(why)] for text, why in view.unchecked], (3, 2))
    else:
        yield Paragraph([Run(wording.ALL_CHECKED)])
    if unread := view.report.manifest.unread:
        yield Table(("Source that could not be read", "Why"), [[Run(e.source), Run(e.why)] for e in unread], (3, 2))
