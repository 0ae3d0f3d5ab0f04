"""All that `veridic eval` tells of a set of outcomes."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from veridic.evaluation.curves import ReliabilityBin, ThresholdPoint, reliability_curve, threshold_curve
from veridic.evaluation.labels import LABELS
from veridic.evaluation.metrics import Estimate, estimate, measure
from veridic.evaluation.outcomes import ERROR, VERDICTS, Outcome

FORMAT = 1
NO_GROUP = "(no group)"


class Group(Struct, frozen=True):
    cases: int
    false_supported: int
    measures: dict[str, float | None]


class Evaluation(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    cases: int
    false_supported: int
    measures: dict[str, Estimate]
    confusion: dict[str, dict[str, int]]  # cases by label, then by verdict
    groups: dict[str, Group]
    reliability: list[ReliabilityBin]
    thresholds: list[ThresholdPoint]
    worst: list[Outcome]
    errors: list[Outcome]  # the cases that got no report
    outcomes: list[Outcome]


def evaluate(outcomes: Sequence[Outcome], *, worst: int = 10, seed: int = 0) -> Evaluation:
    return Evaluation(
        cases=len(outcomes),
        false_supported=sum(map(is_false_supported, outcomes)),
        measures=estimate(outcomes, seed=seed),
        confusion=confusion(outcomes),
        groups=by_group(outcomes),
        reliability=reliability_curve(outcomes),
        thresholds=threshold_curve(outcomes),
        worst=worst_first(outcomes)[:worst],
        errors=[outcome for outcome in outcomes if outcome.verdict == ERROR],
        outcomes=list(outcomes),
    )


def is_false_supported(outcome: Outcome) -> bool:
    return outcome.verdict == "SUPPORTED" and not outcome.right


def confusion(outcomes: Sequence[Outcome]) -> dict[str, dict[str, int]]:
    counts = Counter((outcome.label, outcome.verdict) for outcome in outcomes)
    used = {label for label, _ in counts}
    return {label: {verdict: counts[label, verdict] for verdict in VERDICTS} for label in LABELS if label in used}


def by_group(outcomes: Sequence[Outcome]) -> dict[str, Group]:
    """Empty when no case names a group."""
    groups: dict[str, list[Outcome]] = {}
    for outcome in outcomes:
        groups.setdefault(outcome.group or NO_GROUP, []).append(outcome)
    if list(groups) == [NO_GROUP]:
        return {}
    return {
        name: Group(len(members), sum(map(is_false_supported, members)), measure(members))
        for name, members in groups.items()
    }


def worst_first(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """The reports that are not fully right, by the harm that each would do, and then by how sure the mistake was."""

    def harm(outcome: Outcome) -> tuple[bool, bool, bool, float]:
        let_through = outcome.verdict in ("SUPPORTED", "NO_CLAIMS") and outcome.label not in ("supported", "no_claims")
        miscorrected = outcome.verdict == "CORRECTED" and (not outcome.right or bool(outcome.faults))
        sureness = abs((outcome.label == "supported") - (outcome.confidence or 0.0))
        return let_through, miscorrected, not outcome.right, sureness

    wrong = [outcome for outcome in outcomes if not outcome.fully_right and outcome.verdict != ERROR]
    return sorted(wrong, key=harm, reverse=True)
