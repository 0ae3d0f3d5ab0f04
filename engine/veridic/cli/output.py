"""How `check` and `ask` hand over a report."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn, TypeVar

import click

from veridic.cli.options import Command
from veridic.errors import InputError
from veridic.outputs import inputs_of, refuse_to_overwrite, write_atomically
from veridic.render import FORMATS, format_of, render
from veridic.render.text import one_line
from veridic.settings import Settings

if TYPE_CHECKING:
    from veridic.result.report import Report

T = TypeVar("T")

_SECONDS_BETWEEN_LOGGED_UPDATES = 15


def report_options(command: Command) -> Command:
    """Gives a command `format` and `output`, for a `Destination`."""
    formats = click.Choice(FORMATS, case_sensitive=False)
    path = click.Path(dir_okay=False, allow_dash=True, readable=False, path_type=Path)
    command = click.option("--output", "-o", type=path, help="Write the report here.")(command)
    return click.option("--format", type=formats, help="Default: by the output's suffix, or text.")(command)


class Destination:
    """Made before the check, so that a mistake in it costs no time."""

    def __init__(self, format: str | None, output: Path | None, settings: Settings, *inputs: str | None) -> None:
        self.path = None if output == Path("-") else output
        self.format = format or format_of(self.path)
        if self.path:
            config = click.get_current_context().params.get("config")
            refuse_to_overwrite(self.path, [*inputs, config, *inputs_of(settings)])
        elif self.format == "pdf" and sys.stdout.isatty():
            raise InputError("A PDF cannot be shown in a terminal. Add --output report.pdf.")

    def deliver(self, report: "Report") -> NoReturn:
        """Writes the report, and exits with its status."""
        for unread in report.manifest.unread:
            warn(f"Not read: {unread.source}: {unread.why}")
        if self.path:
            write_atomically(self.path, render(report, self.format))
            warn(f"{report.verdict}: wrote {self.path}")
        elif self.format == "text":
            from veridic.render.terminal import show

            show(report)
        else:
            click.echo(render(report, self.format), nl=False)
        sys.exit(0 if report.passed else 1)


def warn(message: str) -> None:
    """One line on standard error. A file's name may hold terminal codes, which are shown and not obeyed."""
    click.echo(one_line(message), err=True)


def progress(cases: Iterable[T], total: int) -> Iterator[T]:
    from tqdm import tqdm

    pause = 0.2 if sys.stderr.isatty() else _SECONDS_BETWEEN_LOGGED_UPDATES
    yield from tqdm(cases, total=total, unit="case", mininterval=pause, maxinterval=pause)
