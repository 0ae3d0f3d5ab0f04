"""`veridic batch`: a file of cases in, a file of reports out."""

import sys
import time
from contextlib import closing
from pathlib import Path

import click
from tqdm import tqdm

from veridic.cases import read_cases
from veridic.cli import Failure
from veridic.cli.options import checking_options
from veridic.cli.output import warn
from veridic.outputs import refuse_to_overwrite
from veridic.render.text import counted
from veridic.settings import Settings

_SECONDS_BETWEEN_LINES = 10


@click.command()
@click.argument("cases", metavar="CASES.jsonl|-")
@click.option(
    "--output", "-o", metavar="REPORTS.jsonl", default="-", help="Default: standard output, with no resuming."
)
@click.option("--workers", type=click.IntRange(1, 256), default=1, help="Local processes, each with its own models.")
@click.option("--scheduler", metavar="ADDRESS", help="Check on the Dask cluster of this scheduler.")
@click.option("--overwrite", is_flag=True, help="Start afresh, replacing whatever the output holds.")
@checking_options
def batch(cases: str, output: str, workers: int, scheduler: str | None, overwrite: bool, settings: Settings) -> None:
    """Check every case of a JSONL file. Run it again to resume.

    Exits 0 when every line got a report, whatever its verdict, and 2 when one did not.
    """
    from veridic.batch.run import run_batch

    refuse_to_overwrite(Path(output), [click.get_current_context().params["config"]])
    # A pipe can be read only once.
    total = sum(1 for _ in read_cases(cases)) if cases != "-" and Path(cases).is_file() else None
    with closing(_Progress(total)) as progress:
        tally = run_batch(
            cases,
            output,
            settings,
            workers=workers,
            scheduler=scheduler,
            overwrite=overwrite,
            say=progress.say,
            advance=progress.advance,
        )
    verdicts = ", ".join(f"{count:,} {verdict}" for verdict, count in sorted(tally.verdicts.items()))
    reused = f" ({tally.reused:,} from an earlier run)" if tally.reused else ""
    warn(f"{counted(tally.verdicts.total(), 'report')}{reused}: {verdicts or 'no case was checked'}")
    if tally.errors:
        raise Failure(
            f"{counted(tally.errors, 'line')} got an error in place of a report. Run this again once that is mended."
        )


class _Progress:
    """A bar on a terminal, and a line now and then in a log."""

    def __init__(self, total: int | None) -> None:
        self._bar = tqdm(total=total, unit="case", leave=False, disable=not sys.stderr.isatty())
        self._total, self._done, self._next_line = total, 0, 0.0

    def advance(self) -> None:
        self._bar.update()
        self._done += 1
        if self._bar.disable and (time.monotonic() >= self._next_line or self._done == self._total):
            warn(f"Done: {self._done:,}" + (f"/{self._total:,}" if self._total else ""))
            self._next_line = time.monotonic() + _SECONDS_BETWEEN_LINES

    def say(self, message: str) -> None:
        self._bar.clear()
        warn(message)

    def close(self) -> None:
        self._bar.close()
