"""`veridic render`: saved reports as something to read."""

import sys
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

import click

from veridic import render as formats
from veridic.audit.chain import is_log
from veridic.audit.review import LoggedReports, find_check
from veridic.errors import InputError
from veridic.render import files, terminal
from veridic.render.files import EXISTING_FILE, Reviewed
from veridic.render.schema import published_schema
from veridic.render.text import one_line
from veridic.result.load import read_results
from veridic.result.report import Report


def _print_schema(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        click.echo(published_schema(), nl=False)
        context.exit()


@click.command()
@click.argument("paths", metavar="REPORTS...", nargs=-1, required=True, type=EXISTING_FILE)
@click.option(
    "--format",
    type=click.Choice([*formats.FORMATS, "csv"], case_sensitive=False),
    help="By default, what --output's suffix asks for, or text.",
)
@click.option("--output", "-o", type=click.Path(path_type=Path), help="A file, or a folder for a summary.")
@click.option("--case", help="Only the case with this id.")
@click.option("--entry", type=int, help="Only this entry of a log.")
@click.option("--log", type=EXISTING_FILE, help="Show the reviews that this log holds.")
@click.option("--summary", is_flag=True, help="Write a summary even of a single report.")
@click.option(
    "--schema", is_flag=True, is_eager=True, expose_value=False, callback=_print_schema, help="Print the JSON Schema."
)
def render(
    paths: tuple[Path, ...],
    format: str | None,
    output: Path | None,
    case: str | None,
    entry: int | None,
    log: Path | None,
    summary: bool,
) -> None:
    """Turn saved reports into HTML, PDF, Markdown, CSV or text.

    REPORTS are JSON reports, JSONL batches or audit logs. Several reports give a summary: with --output, it links to
    a file for each case and to a CSV of every claim.
    """
    output = None if output == Path("-") else output
    to_folder = output is not None and (output.is_dir() or (not output.suffix and not output.exists() and not format))
    by_name = "csv" if output and output.suffix.lower() == ".csv" else formats.format_of(output)
    format = format or ("html" if to_folder else by_name)
    if format == "pdf" and output is None and sys.stdout.isatty():
        raise click.UsageError("A PDF cannot be shown here. Name a file with --output.")
    keep = (*paths, log)
    found = _results(paths, case, entry, log)
    first = list(islice(found, 2))
    if not first:
        raise InputError(f"There is no case with the id {case!r}.")
    results = chain(first, found)
    only, reviews = first[0]

    if format == "csv":
        files.emit(files.as_csv(results), output, keep)
    elif len(first) == 1 and isinstance(only, Report) and not summary and not to_folder:
        if format == "text" and output is None:
            terminal.show(only, reviews)
        else:
            files.emit(formats.render(only, format, reviews), output, keep)
    elif format == "json":
        raise click.UsageError("JSON is for one report. Choose it with --case or --entry.")
    elif output:
        index = output / f"summary{formats.SUFFIXES[format]}" if output.is_dir() or not output.suffix else output
        written = files.write_batch(results, format, index, keep)
        click.echo(one_line(f"Wrote {index}: {written.tally}."), err=True)
    elif format == "text":
        terminal.show_summary(files.summarise(results))
    else:
        files.emit(formats.render_summary(files.summarise(results), format), None)


def _results(paths: Sequence[Path], case: str | None, entry: int | None, log: Path | None) -> Iterator[Reviewed]:
    named = LoggedReports(log) if log else None
    for path in paths:
        logged = LoggedReports(path) if is_log(path) else named
        for result in read_results(path) if entry is None else [find_check(path, entry)[1]]:
            if case in (None, str(result.id)):
                yield result, logged.reviews(result) if logged and isinstance(result, Report) else ()
