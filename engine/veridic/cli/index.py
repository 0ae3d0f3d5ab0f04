"""`veridic index`: build or update a lasting index."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

import click

from veridic.cli.options import settings_options
from veridic.cli.output import warn
from veridic.errors import InputError
from veridic.render.text import one_line
from veridic.settings import Settings


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1)
@click.option("--only", is_flag=True, help="Drop the paths that were indexed before and are not named now.")
@settings_options("index", "embedder", "models", "threads")
def index(paths: tuple[str, ...], only: bool, settings: Settings) -> None:
    """Add files and folders to an index, and bring all that it holds up to date.

    Only added, changed and deleted files are handled. It is safe to interrupt, and goes on where it stopped.
    """
    from veridic.documents.files import require_sources

    if not settings.index:
        raise InputError("Say where the index goes: --index DIR.")
    require_sources(paths)

    from veridic.evidence.index.build import build_index
    from veridic.models.store import ModelStore

    embedder = ModelStore.from_settings(settings).embedder()
    outcome = build_index(paths, settings.index, embedder, only=only, progress=_progress)
    for unread in outcome.unread:
        warn(f"Not read: {unread.source}: {unread.why}")
    changes = outcome.changes
    unchanged = len(changes.paths) - len(changes.added) - len(changes.changed)
    click.echo(
        f"Files: {len(changes.added):,} added, {len(changes.changed):,} changed, {len(changes.deleted):,} deleted, "
        f"{unchanged:,} unchanged."
    )
    covered = ", ".join(root.name for root in outcome.roots[:5]) + (", ..." if outcome.roots[5:] else "")
    click.echo(
        one_line(f"{settings.index}: {outcome.documents:,} documents, {outcome.passages:,} passages, from {covered}")
    )
    if outcome.unread and not outcome.documents:
        raise InputError("No file could be read, so the index is empty.")


def _progress(items: Sequence[Any], step: str) -> Iterable[Any]:
    from tqdm import tqdm

    # In a log file, a line now and then is enough.
    pause = 0.1 if sys.stderr.isatty() else 30
    bar: Iterable[Any] = tqdm(items, desc=step, unit="", mininterval=pause, maxinterval=pause)
    return bar
