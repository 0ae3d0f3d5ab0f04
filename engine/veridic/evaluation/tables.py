"""An evaluation as rows of text, which the terminal and the web page both draw."""

from msgspec import Struct

from veridic.evaluation.metrics import MEASURES
from veridic.evaluation.outcomes import VERDICTS, Outcome
from veridic.evaluation.summary import Evaluation
from veridic.render.text import counted, one_line

_LONGEST_EXCERPT = 200


class Table(Struct, frozen=True):
    title: str
    header: tuple[str, ...]
    rows: list[tuple[str, ...]]


def figure(value: float | None) -> str:
    return "-" if value is None else f"{value:.3f}"


def excerpt(text: str) -> str:
    line = one_line(text)
    return line if len(line) <= _LONGEST_EXCERPT else line[:_LONGEST_EXCERPT] + "..."


def headline(evaluation: Evaluation) -> str:
    right = sum(outcome.right for outcome in evaluation.outcomes)
    failed = f", {len(evaluation.errors):,} with no report" if evaluation.errors else ""
    return (
        f"{counted(evaluation.cases, 'case')}: {right:,} right, {evaluation.false_supported:,} false SUPPORTED{failed}"
    )


def mistake(outcome: Outcome) -> str:
    given = f"{outcome.verdict} (confidence {figure(outcome.confidence)})"
    return f"{excerpt(outcome.id)}: labelled {outcome.label}, got {given}"


def tables(evaluation: Evaluation) -> list[Table]:
    measures: list[tuple[str, ...]] = [
        (MEASURES[name], figure(it.value), "-" if it.low is None else f"{figure(it.low)} to {figure(it.high)}")
        for name, it in evaluation.measures.items()
    ]
    verdicts = VERDICTS if evaluation.errors else VERDICTS[:-1]
    confusion = [(label, *(f"{row[name]:,}" for name in verdicts)) for label, row in evaluation.confusion.items()]
    shown = ("accuracy", "fully_right", "balanced_accuracy")
    groups = [
        (
            excerpt(name),
            f"{group.cases:,}",
            *(figure(group.measures[key]) for key in shown),
            f"{group.false_supported:,}",
        )
        for name, group in evaluation.groups.items()
    ]
    made = [
        Table("Measures", ("measure", "value", "95% interval"), measures),
        Table("Confusion matrix", ("label", *verdicts), confusion),
        Table("Groups", ("group", "cases", "accuracy", "fully right", "balanced", "false SUPPORTED"), groups),
    ]
    return [table for table in made if table.rows]
