"""An evaluation as text, JSON, a web page or a picture."""

from collections.abc import Callable, Iterator
from pathlib import Path

import msgspec

from veridic.evaluation import tables
from veridic.evaluation.summary import Evaluation
from veridic.evaluation.tables import Table, excerpt, figure

_TEMPLATES = Path(__file__).parent / "templates"
_BAR = 20  # characters for a share of 1


def as_text(evaluation: Evaluation) -> bytes:
    blocks = [[tables.headline(evaluation)]]
    blocks += [list(_lay_out(table)) for table in (*tables.tables(evaluation), *_curves(evaluation)) if table.rows]
    if evaluation.worst:
        blocks.append(["Worst errors"])
    for outcome in evaluation.worst:
        details = filter(None, (outcome.answer, outcome.explanation, *outcome.faults))
        blocks[-1] += [f"  {tables.mistake(outcome)}", *(f"    {excerpt(detail)}" for detail in details)]
    if evaluation.errors:
        failures = (f"  {excerpt(outcome.id)}: {excerpt(outcome.explanation)}" for outcome in evaluation.errors)
        blocks.append(["No report, counted as wrong", *failures])
    return ("\n\n".join("\n".join(block) for block in blocks) + "\n").encode()


def _bar(share: float | None) -> str:
    filled = round((share or 0) * _BAR)
    return f"{figure(share):>5} {'█' * filled}{'·' * (_BAR - filled)}"


def _curves(evaluation: Evaluation) -> list[Table]:
    reliability: list[tuple[str, ...]] = [
        (f"{part.low:.1f} to {part.high:.1f}", f"{part.cases:,}", _bar(part.confidence), _bar(part.supported))
        for part in evaluation.reliability
    ]
    thresholds: list[tuple[str, ...]] = [
        (f"{point.threshold:.2f}", f"{point.passed:,}", _bar(point.precision), _bar(point.recall))
        for point in evaluation.thresholds
        if round(point.threshold * 100) % 10 == 0 or point is evaluation.thresholds[-1]
    ]
    return [
        Table("Reliability curve", ("confidence", "cases", "mean confidence", "labelled supported"), reliability),
        Table("Threshold curve, by confidence alone", ("at least", "cases", "precision", "recall"), thresholds),
    ]


def _lay_out(table: Table) -> Iterator[str]:
    rows = [table.header, *table.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield table.title
    for name, *cells in rows:
        yield "  ".join(["", name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])


def as_json(evaluation: Evaluation) -> bytes:
    return msgspec.json.format(msgspec.json.encode(evaluation)) + b"\n"


def as_svg(evaluation: Evaluation) -> bytes:
    from veridic.render.html import environment

    return environment(_TEMPLATES).get_template("curves.svg").render(evaluation=evaluation).encode()


def as_html(evaluation: Evaluation) -> bytes:
    from veridic.render.html import page

    styles = (_TEMPLATES / "evaluation.css").read_text(encoding="utf-8")
    return page("evaluation.html", _TEMPLATES, styles=styles, evaluation=evaluation, tables=tables)


WRITERS: dict[str, Callable[[Evaluation], bytes]] = {"text": as_text, "json": as_json, "html": as_html, "svg": as_svg}
