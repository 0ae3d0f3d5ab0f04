"""`veridic rules`: start, check and test rule packs."""

import json
import re
from collections.abc import Iterable, Sequence
from functools import cache
from importlib import resources
from pathlib import Path

import click
import msgspec

from veridic.cli.options import settings_options
from veridic.errors import InputError
from veridic.reasoning.language import files
from veridic.reasoning.language.syntax import Pack
from veridic.reasoning.rulebook import BrokenRules, Problem, RuleBook
from veridic.render.text import counted, one_line, visible
from veridic.settings import Settings

_paths = click.argument("paths", metavar="PATH...", nargs=-1, required=True)
# Examples bring their own evidence, so the user's sources and log play no part in them.
_TEST_SETTINGS = ("thresholds", "as_of", "verifier", "gguf", "embedder", "models", "calibration", "threads")


@click.group()
def rules() -> None:
    """Start, check and test rule packs.

    A PATH is a rule file, a folder of them, or the name of a shipped pack.
    """


@rules.command()
@click.argument("path", type=click.Path(path_type=Path))
@click.option("--from", "model", metavar="PACK", help="Copy this shipped pack into the folder PATH.")
def new(path: Path, model: str | None) -> None:
    """Start a pack from a commented template."""
    if model:
        source = files.shipped_folder(model)
        contents = {path / file.name: file.read_bytes() for file in sorted(source.iterdir()) if file.is_file()}
    else:
        if path.suffix.lower() not in (".yaml", ".yml"):
            path = path / f"{path.resolve().name}.yaml" if path.is_dir() else path.with_name(f"{path.name}.yaml")
        template = resources.files("veridic.reasoning.tools").joinpath("template.yaml").read_text(encoding="utf-8")
        name = re.sub(r"[^\w-]+", "-", path.stem).strip("-")
        contents = {
            path: template.replace("pack: NAME", f"pack: {name if name not in ('', 'core') else 'my-rules'}").encode()
        }
    if taken := [target for target in contents if target.exists()]:
        raise InputError(f"{taken[0]} already exists. Choose another name, or delete it first.")
    for target, data in contents.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(data)
    echo([f"Wrote {path}. Edit it, then run: veridic rules test {path}"])


@rules.command()
@_paths
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", help="json lists the problems.")
def check(paths: tuple[str, ...], form: str) -> None:
    """Find the mistakes in rule files.

    Exits 0 when there is none, 1 when there is, and 2 when a file cannot be read.
    """
    book = _load(paths, Settings(), form)
    if form == "text":
        packs = _packs_at(paths, book)
        total = sum(len(pack.rules) for pack in packs)
        warnings = f", with {counted(len(book.warnings), 'warning')}" if book.warnings else ""
        echo([*book.snapshot.overrides, f"OK: {counted(total, 'rule')} in {counted(len(packs), 'file')}{warnings}."])


@rules.command()
@_paths
@click.option("--rule", "only", metavar="ID", multiple=True, help="Run only this rule's examples. Repeatable.")
@settings_options(*_TEST_SETTINGS)
def test(paths: tuple[str, ...], only: tuple[str, ...], settings: Settings) -> None:
    """Run the examples of rule files through the whole check.

    Exits 0 when all pass, 1 when one fails or there is none, and 2 when a file cannot be read.
    """
    from veridic.reasoning.tools.examples import examples_of, run_example

    book = _load(paths, settings)
    packs = _packs_at(paths, book)
    examples = [(rule, example) for rule, example in examples_of(packs) if not only or (rule and rule.id in only)]
    if not examples:
        echo(["FAILED: there is no example. Under a rule, add `examples:` with a `claim` and what you `expect`."])
        raise SystemExit(1)

    from veridic.checker import Checker

    checker = Checker(**{name: getattr(settings, name) for name in _TEST_SETTINGS if name != "thresholds"})
    dated = cache(lambda as_of: RuleBook(book.program.files, settings.thresholds, as_of))
    failed, fired = 0, set[str]()
    for rule, example in examples:
        outcome = run_example(example, rule, checker.with_rules(dated(example.as_of or settings.as_of)))
        failed, fired = failed + bool(outcome.faults), fired | outcome.fired
        mark = click.style("FAIL", fg="red", bold=True) if outcome.faults else click.style("ok  ", fg="green")
        note = f"  (note: {outcome.note})" if outcome.note else ""
        click.echo(f"{mark} {one_line((f'{rule.id}: ' if rule else '') + example.claim)}{note}")
        echo((f"{example.place}: {fault}" for fault in outcome.faults), indent=5)
        echo(outcome.details, indent=7)
    in_force = {rule.id for rule in book.rules}
    idle = [rule.id for pack in packs for rule in pack.rules if rule.id in in_force - fired]
    if idle and not only:
        echo(["", f"No example fires: {', '.join(idle)}"])
    echo(["", f"{counted(len(examples), 'example')}: {len(examples) - failed} passed, {failed} failed."])
    raise SystemExit(1 if failed else 0)


@rules.command("list")
def list_packs() -> None:
    """List the shipped packs, which --rules takes by name."""
    for name in files.shipped_packs():
        packs = _packs_at([files.shipped_folder(name)], RuleBook.load([files.shipped_folder(name)], need_as_of=False))
        description = next((pack.description for pack in packs if pack.description), "")
        echo([f"{name:22} {counted(sum(len(pack.rules) for pack in packs), 'rule'):10} {description}"])


@rules.command()
def sentences() -> None:
    """Print the reference of the sentences that rules can read."""
    from veridic.reasoning.tools.reference import sentence_reference

    click.echo(sentence_reference(RuleBook.load().program), nl=False)


@rules.command()
def schema() -> None:
    """Print the JSON Schema of a rule file, for completion in editors."""
    from veridic.reasoning.tools.schema import rule_schema

    click.echo(json.dumps(rule_schema(), indent=2))


def echo(lines: Iterable[str], indent: int = 0) -> None:
    for line in lines:
        click.echo((" " * indent + visible(line).replace("\n", " ")).rstrip())


def _load(paths: Sequence[str], settings: Settings, form: str = "text") -> RuleBook:
    try:
        book = RuleBook.load(paths, thresholds=settings.thresholds, as_of=settings.as_of, need_as_of=False)
    except BrokenRules as broken:
        _show(broken.problems, form)
        if form == "text":
            echo([f"FAILED: {counted(len(broken.problems), 'error')}."])
        raise SystemExit(1) from None
    _show(book.warnings, form)
    return book


def _show(problems: Sequence[Problem], form: str) -> None:
    if form == "json":
        click.echo(msgspec.json.encode(problems))
        return
    for problem in problems:
        echo(str(problem).split("\n"))


def _packs_at(paths: Iterable[str | Path], book: RuleBook) -> list[Pack]:
    given = files.paths_of(paths)
    return [pack for pack in book.program.packs if Path(pack.place.file).resolve() in given]
