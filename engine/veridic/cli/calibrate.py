"""`veridic calibrate`: fits the confidence and the support threshold to the user's own cases."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from veridic.cli.options import checking_options
from veridic.cli.output import progress, warn
from veridic.errors import InputError, ModelError, VeridicError
from veridic.outputs import inputs_of, refuse_to_overwrite, write_atomically
from veridic.settings import Settings

if TYPE_CHECKING:
    from veridic.checker import Checker
    from veridic.evaluation.labels import LabelledCase
    from veridic.evaluation.levers import Sample
    from veridic.evaluation.metrics import Estimate

_SHOWN = ("precision", "recall", "balanced_accuracy", "calibration_error")


def _share(context: click.Context, parameter: click.Parameter, text: str) -> float:
    try:
        share = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        share = 0
    if not 0 < share <= 1:
        raise click.BadParameter(f"{text!r} is not a share. Write it as 0.95 or 95%.")
    return share


@click.command()
@click.argument("cases", metavar="CASES.jsonl|-")
@click.option(
    "--precision",
    metavar="SHARE",
    default="0.9",
    show_default=True,
    callback=_share,
    help="The share of SUPPORTED answers that must be right.",
)
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    default="calibration.yaml",
    show_default=True,
    help="Write the calibration here.",
)
@click.option("--seed", type=click.IntRange(0), default=0, help="For the folds and the confidence intervals.")
@checking_options
def calibrate(cases: str, precision: float, output: Path, seed: int, settings: Settings) -> None:
    """Fit the confidence to your own labelled cases.

    The cases are those of `veridic eval`. Give the file that this writes to other commands as --calibration.
    """
    from veridic.checker import Checker
    from veridic.evaluation import calibrating
    from veridic.evaluation.labels import read_labelled
    from veridic.evaluation.metrics import estimate
    from veridic.verifiers.calibration import FORMAT, Calibration, write_calibration

    settings = Settings.build(settings, calibration=None)  # a new fit starts from the verifiers' own word
    refuse_to_overwrite(output, [cases, click.get_current_context().params["config"], *inputs_of(settings)])
    labelled = read_labelled(cases)
    calibrating.require_enough([case.expects.label == "supported" for case in labelled])
    checker = Checker(settings.excluding(cases, output))
    samples = _check(checker, labelled)

    fit = calibrating.fit(samples, precision)
    before = estimate(calibrating.as_checked(samples), seed=seed)
    after = estimate(calibrating.cross_validate(samples, precision, seed), seed=seed)
    measured = {name: round(value, 3) for name in _SHOWN if (value := after[name].value) is not None}
    alone = settings.verifier == "gguf"
    calibration = Calibration(
        format=FORMAT,
        verifier="gguf" if alone else "nli",
        support_threshold=fit.threshold,
        curve=fit.curves.first,
        # An opinion that was not fitted gets no weight, or it would pass claims below the threshold.
        with_second_opinion=None if alone else fit.curves.both or fit.curves.first,
        gguf_sha256=checker.equipment.gguf_sha256 if alone or fit.curves.both else None,
        measured={"cases": len(samples), "wanted_precision": precision, **measured},
    )
    write_atomically(output, write_calibration(calibration))

    click.echo(f"Support threshold {fit.threshold}, for a precision of {precision:.1%} on {len(samples):,} cases.\n")
    click.echo(_table(before, after))
    if measured.get("precision", 0) < precision:
        warn("On held-out cases the precision fell short of the one wanted. Add cases, or ask for a higher one.")
    if not alone and checker.equipment.gguf and not fit.curves.both:
        warn("The GGUF model's opinions were too few or of no help, so they will not count toward support.")
    if any(name.lower() == "support" for name in settings.thresholds):
        warn("Your settings set the threshold `support`, which overrides the fitted one. Remove it.")
    warn(f"Wrote {output}. Use it with: --calibration {output}")


def _check(checker: "Checker", cases: "list[LabelledCase]") -> "list[Sample]":
    from veridic.cases import check_case
    from veridic.evaluation.levers import sample_of

    checker.warm_up()  # so that a bad source or model is one error, and not one for each case
    samples = []
    for case in progress(cases, len(cases)):
        try:
            if case.line.case is None:
                raise InputError(case.line.error)
            report = check_case(checker, case.line.case)
            samples.append(sample_of(case.name, case.expects.label, report, checker.rulebook))
        except ModelError:
            raise
        except VeridicError as error:
            warn(f"Left out {case.name}: {error}")
    return samples


def _table(before: "dict[str, Estimate]", after: "dict[str, Estimate]") -> str:
    from veridic.evaluation.metrics import MEASURES

    def cell(each: "Estimate") -> str:
        interval = "" if each.low is None else f" ({each.low:.2f} to {each.high:.2f})"
        return "none" if each.value is None else f"{each.value:.3f}{interval}"

    rows = [("", "before", "after, cross-validated")]
    rows += [(MEASURES[name], cell(before[name]), cell(after[name])) for name in _SHOWN]
    return "\n".join(f"{name:<25}{old:<24}{new}" for name, old, new in rows)
