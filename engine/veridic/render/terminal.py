"""The report in a terminal, and as plain text."""

from collections.abc import Iterable, Iterator

import click
from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from veridic.audit.entry import Review
from veridic.render.summary import Summary
from veridic.render.text import Run, one_line, visible, without
from veridic.render.view import QUOTES_IN_SIGHT, ClaimView, ReviewView, View, score, view_of
from veridic.render.wording import LOOKS, NOTHING_LEFT, VERDICTS
from veridic.result.report import AnswerVerdict, Report

# The terminal's own palette, which its user has tuned to a light or a dark background.
_STYLES = {
    "": "",
    "strong": "bold",
    "muted": "dim",
    "code": "",
    "removed": "bold red strike",
    "added": "bold green",
    "SUPPORTED": "bold green",
    "CORRECTED": "bold cyan",
    "REJECTED": "bold red",
    "INSUFFICIENT": "bold yellow",
    "NO_CLAIMS": "bold",
}
_INDENT = 4
_BAR_WIDTH = 40

Line = tuple[int, Text]  # with its indent


def show(report: Report, reviews: Iterable[Review] = (), console: Console | None = None) -> None:
    _print(_report_lines(view_of(report, tuple(reviews))), console or Console())


def show_summary(summary: Summary, console: Console | None = None) -> None:
    _print(_summary_lines(summary), console or Console())


def write_report(view: View) -> bytes:
    return _plain(_report_lines(view)).encode()


def write_summary(summary: Summary) -> bytes:
    return _plain(_summary_lines(summary)).encode()


def _print(lines: Iterable[Line], console: Console) -> None:
    if not console.is_terminal:
        # Unwrapped, so that a sentence can be found with grep.
        plain = _plain(lines)
        # In UTF-8 like a saved report, where a pipe's own encoding may lack our symbols.
        click.echo(plain.encode() if hasattr(console.file, "buffer") else plain, file=console.file, nl=False)
        return
    for indent, text in lines:
        console.print(Padding(text, (0, 0, 0, indent), expand=False) if indent else text)


def _plain(lines: Iterable[Line]) -> str:
    return "".join((" " * indent + text.plain).rstrip() + "\n" for indent, text in lines)


def _line(indent: int, *runs: Run | str) -> Line:
    styled = (Run(run) if isinstance(run, str) else run for run in runs)
    return indent, Text.assemble(*((one_line(run.text), _STYLES[run.style]) for run in styled))


def _heading(title: str) -> Iterator[Line]:
    yield _line(0)
    yield _line(0, Run(title, "strong"))


def _badge(verdict: AnswerVerdict) -> Run:
    return Run(f"{LOOKS[verdict].symbol} {verdict}", verdict)


def _report_lines(view: View) -> Iterator[Line]:
    report = view.report
    if report.question:
        yield _line(0, Run("Question ", "strong"), report.question)
        yield _line(0)
    for claim in view.claims:
        yield from _claim_lines(claim)
        yield _line(0)
    yield _line(0, Run("Final answer", "strong"))
    for text in visible(report.final_answer).splitlines():
        yield _INDENT, Text(text.expandtabs())
    if not report.final_answer.strip():
        yield _line(_INDENT, Run(NOTHING_LEFT, "muted"))
    yield from _remarks(view)
    yield _line(0)
    yield _line(0, _badge(report.verdict), f" · {view.tally}")
    if view.claims:
        yield _line(0, f"Trust: {score(report.trust.answer)} as given, {score(report.trust.final)} final")
    verifiers = "; ".join(f"{name}: {state}" for name, state in report.manifest.verifiers.items())
    yield _line(0, Run(f"Verifiers · {verifiers}" if verifiers else "", "muted"))


def _claim_lines(view: ClaimView) -> Iterator[Line]:
    claim = view.claim
    reason = view.reason and f" · {view.reason}"
    yield _line(0, Run(f"{view.number}. ", "muted"), _badge(claim.verdict), Run(reason, "muted"))
    if view.correction:
        yield _line(_INDENT, Run("Was: ", "muted"), *without(view.correction, "added"))
        yield _line(_INDENT, Run("Now: ", "muted"), *without(view.correction, "removed"))
    else:
        yield _line(_INDENT, Run(claim.text, "strong"))
    yield _line(_INDENT, claim.explanation)
    for each in claim.resolutions:
        yield _line(_INDENT, Run(f"“{each.pronoun}” is read as {each.referent}.", "muted"))
    for rule, cites in view.citations:
        yield _line(_INDENT, Run(f"Rule {rule} cites {cites}", "muted"))
    for quote, place in view.quotes[:QUOTES_IN_SIGHT]:
        yield _line(_INDENT + 2, f"“{quote}”", Run(f" — {place}", "muted"))
    if more := len(view.quotes[QUOTES_IN_SIGHT:]):
        yield _line(_INDENT + 2, Run(f"… and {more} more, which the other formats show", "muted"))
    yield from map(_review_line, view.reviews)


def _review_line(view: ReviewView) -> Line:
    return _line(_INDENT, Run("Review: ", "strong"), view.statement)


def _remarks(view: View) -> Iterator[Line]:
    if view.findings:
        yield from _heading("Findings")
    for found in view.findings:
        title = Run(found.title, "strong" if found.finding.action == "flag" else "REJECTED")
        yield _line(_INDENT, title, f": {found.finding.explanation}")
    if view.unchecked:
        yield from _heading("Not checked")
    for text, why in view.unchecked:
        yield _line(_INDENT, f"“{text}”", Run(f" — {why}", "muted"))
    if view.report.manifest.unread:
        yield from _heading("Sources that could not be read")
    for unread in view.report.manifest.unread:
        yield _line(_INDENT, Run(unread.source, "INSUFFICIENT"), f": {unread.why}")
    if view.report.manifest.overrides:
        yield from _heading("Changes to the core rules")
    for override in view.report.manifest.overrides:
        yield _line(_INDENT, override)
    if overall := [each for each in view.reviews if each.review.claim is None]:
        yield from _heading("Reviews of the whole answer")
        yield from map(_review_line, overall)


def _summary_lines(summary: Summary) -> Iterator[Line]:
    yield _line(0, Run(summary.tally, "strong"))
    for title, bars in summary.charts.items():
        yield from _heading(title)
        for bar in bars:
            drawn = "█" * round(bar.share * _BAR_WIDTH)
            yield (
                _INDENT,
                Text.assemble(f"{bar.label:<13}{bar.count:>7,} {bar.share:>4.0%} ", (drawn, _STYLES[bar.style])),
            )
    for title, rows in summary.breakdowns.items():
        yield from _heading(title)
        for name, counts in rows:
            parts = ", ".join(f"{counts[verdict]:,} {verdict.lower()}" for verdict in VERDICTS if counts[verdict])
            yield _line(_INDENT, name, Run(f" · {parts}", "muted"))
    if failed := [case for case in summary.cases if case.error]:
        yield from _heading("Cases with no report")
        for case in failed:
            yield _line(_INDENT, Run(case.name, "strong"), f": {case.error}")
