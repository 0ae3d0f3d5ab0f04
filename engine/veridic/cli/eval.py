"""`veridic eval`: how often the verdicts are right on labelled cases."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from veridic.cli import Failure
from veridic.cli.options import checking_options
from veridic.cli.output import progress, warn
from veridic.errors import InputError
from veridic.outputs import inputs_of, refuse_to_overwrite, same_file, write_atomically
from veridic.render.text import counted
from veridic.settings import Settings

if TYPE_CHECKING:
    from veridic.evaluation.labels import LabelledCase
    from veridic.evaluation.outcomes import Outcome

_FORMATS = {".txt": "text", ".json": "json", ".html": "html", ".htm": "html", ".svg": "svg"}
_FILE = click.Path(dir_okay=False, allow_dash=True, readable=False, path_type=Path)


@click.command()
@click.argument("cases", metavar="CASES.jsonl|-")
@click.option("--reports", metavar="FILE", help="Score the reports that `veridic batch` saved, and run no model.")
@click.option(
    "--format",
    type=click.Choice(list(dict.fromkeys(_FORMATS.values())), case_sensitive=False),
    help="Default: by the output's suffix, or text.",
)
@click.option("--output", "-o", type=_FILE, help="Write the evaluation here.")
@click.option("--plot", type=_FILE, help="Also draw the curves in this .svg or .html file.")
@click.option("--worst", type=click.IntRange(0), default=10, show_default=True, help="How many errors to list.")
@click.option("--seed", type=click.IntRange(0), default=0, help="For the bootstrap of the confidence intervals.")
@checking_options
def eval(
    cases: str,
    reports: str | None,
    format: str | None,
    output: Path | None,
    plot: Path | None,
    worst: int,
    seed: int,
    settings: Settings,
) -> None:
    """Score the verdicts on labelled cases.

    Each case has a "label": supported, contradicted, unverifiable, unsupported or no_claims.
    A case that gets no report counts as wrong, and is named.
    """
    from veridic.evaluation.formats import WRITERS
    from veridic.evaluation.labels import read_labelled
    from veridic.evaluation.run import score_reports
    from veridic.evaluation.summary import evaluate
    from veridic.evaluation.tables import headline

    files = _files(format, None if output == Path("-") else output, plot)
    for path in files:
        refuse_to_overwrite(path, [cases, reports, click.get_current_context().params["config"], *inputs_of(settings)])
    if reports:
        _refuse_checking_flags()
    labelled = read_labelled(cases)
    outcomes = score_reports(reports, labelled) if reports else _check(labelled, settings.excluding(cases, *files))
    evaluation = evaluate(outcomes, worst=worst, seed=seed)
    if len(evaluation.errors) == evaluation.cases:
        raise Failure(f"No case got a report. The first error: {evaluation.errors[0].explanation}")
    if output not in files:
        click.echo(WRITERS[format or "text"](evaluation), nl=False)
    for path, name in files.items():
        write_atomically(path, WRITERS[name](evaluation))
        warn(f"{headline(evaluation)}: wrote {path}")
    if evaluation.errors:
        warn(f"{counted(len(evaluation.errors), 'case')} got no report, and counted as wrong.")


def _files(format: str | None, output: Path | None, plot: Path | None) -> dict[Path, str]:
    """The format of each file to write."""
    files = {output: format or _FORMATS.get(output.suffix.lower(), "text")} if output else {}
    if not plot:
        return files
    if _FORMATS.get(plot.suffix.lower()) not in ("svg", "html"):
        raise InputError(f"--plot draws SVG or HTML, so it cannot write {plot}. End the name in .svg or .html.")
    if output and same_file(output, plot):
        raise InputError(f"--output and --plot both name {plot}. Give each its own file.")
    return files | {plot: _FORMATS[plot.suffix.lower()]}


def _refuse_checking_flags() -> None:
    context = click.get_current_context()
    for option in context.command.params:
        if option.name in Settings.__struct_fields__ and context.params[option.name]:
            raise InputError(
                f"{option.opts[0]} cannot change saved reports. Leave it out, or leave out --reports to check anew."
            )


def _check(cases: "list[LabelledCase]", settings: Settings) -> "list[Outcome]":
    from veridic.checker import Checker
    from veridic.evaluation.run import check_cases

    checker = Checker(settings)
    checker.warm_up()  # so that a bad source or model is one error, and not one for each case
    return list(progress(check_cases(checker, cases), len(cases)))
