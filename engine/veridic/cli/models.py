"""`veridic models`: fetch, list, verify and export the models."""

from collections.abc import Callable
from pathlib import Path

import click

from veridic.cli.options import model_options
from veridic.models.catalogue import REQUIRED, catalogue
from veridic.models.digest import file_sha256, remembered_sha256
from veridic.models.folder import ModelFolder
from veridic.models.store import ModelStore
from veridic.settings import Settings


@click.group()
def models() -> None:
    """Fetch, list, verify and export the models."""


@models.command()
@model_options
def pull(settings: Settings) -> None:
    """Fetch and prepare the models, and mend any that is damaged."""
    store = ModelStore(settings.models)
    store.pull()
    _show(store.folder, remembered_sha256)


@models.command("list")
@model_options
def list_models(settings: Settings) -> None:
    """Show each model, its licence, and whether it is on disk."""
    _show(ModelStore(settings.models).folder, remembered_sha256)


@models.command()
@model_options
def verify(settings: Settings) -> None:
    """Read every file against its SHA-256. Exits 1 if a check could not run."""
    if not _show(ModelStore(settings.models).folder, file_sha256):
        click.echo("Run `veridic models pull`, or copy an exported folder again.", err=True)
        raise SystemExit(1)


@models.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@model_options
def export(folder: Path, settings: Settings) -> None:
    """Copy the models to DIR, for a machine with no network."""
    ModelStore(settings.models).export(folder)
    _show(folder, remembered_sha256)
    click.echo("Use this folder with --models, or set VERIDIC_MODELS to it.", err=True)


def _show(path: Path, sha256: Callable[[Path], str]) -> bool:
    """Prints the state of each model, and tells whether a check can run."""
    folder, usable = ModelFolder(path), True
    width = max(len(entry.name) for entry in catalogue().values())
    click.echo(f"Models in {path}")
    for role, entry in catalogue().items():
        condition = folder.inspect(role, sha256)
        click.echo(f"  {role:9} {entry.name:{width}}  {entry.megabytes:4} MB  {entry.licence:10}  {condition.state}")
        if condition.state != "ready" and (why := condition.detail or folder.given_up(role)):
            click.echo(f"  {'':9} {why}")
        if condition.state == "damaged" or (role in REQUIRED and condition.state != "ready"):
            usable = False
    return usable
