"""Writes what was rendered: to standard output, to a file, or as a summary with a file for each case."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from urllib.parse import quote

import click

from veridic.audit.entry import Review
from veridic.outputs import refuse_to_overwrite, write_atomically
from veridic.render import SUFFIXES, render, render_summary, spreadsheet
from veridic.render.summary import Summary
from veridic.result.load import FailedCase
from veridic.result.report import Report

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)

Reviewed = tuple[Report | FailedCase, Sequence[Review]]


def emit(content: bytes, output: Path | None, keep: Iterable[Path | None] = ()) -> None:
    """`keep` names the command's inputs, which the output must not replace."""
    if output is None:
        click.echo(content, nl=False)
        return
    refuse_to_overwrite(output, keep)
    write_atomically(output, content)


def summarise(results: Iterable[Reviewed]) -> Summary:
    summary = Summary()
    for result, reviews in results:
        summary.add(result, reviews=reviews)
    return summary


def as_csv(results: Iterable[Reviewed]) -> bytes:
    rows = (spreadsheet.rows(result, position, reviews) for position, (result, reviews) in enumerate(results, 1))
    return spreadsheet.header() + b"".join(rows)


def write_batch(results: Iterable[Reviewed], format: str, index: Path, keep: Sequence[Path | None] = ()) -> Summary:
    """The summary goes to `index`, and the cases and the CSV to a folder beside it."""
    refuse_to_overwrite(index, keep)
    folder = index.with_name(f"{index.stem}-cases")
    folder.mkdir(parents=True, exist_ok=True)
    summary = Summary()
    summary.csv_link = quote(f"{folder.name}/claims.csv")
    with (folder / "claims.csv").open("wb") as table:
        table.write(spreadsheet.header())
        for position, (result, reviews) in enumerate(results, 1):
            table.write(spreadsheet.rows(result, position, reviews))
            link = ""
            if isinstance(result, Report):
                name = _file_stem(result, position) + SUFFIXES[format]
                emit(render(result, format, reviews), folder / name, keep)
                link = quote(f"{folder.name}/{name}")
            summary.add(result, link, reviews)
    emit(render_summary(summary, format), index, keep)
    return summary


def _file_stem(report: Report, position: int) -> str:
    """An id may repeat, or be "../x"."""
    words = re.findall(r"[A-Za-z0-9_]+", "" if report.id is None else str(report.id)[:60])
    return "-".join([f"{position:04}", *words])
