"""How the confidence bears on being right. Cases that ended in an error have none, and are left out."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from msgspec import Struct

from veridic.evaluation.metrics import BINS, bin_of
from veridic.evaluation.outcomes import Outcome

THRESHOLDS = tuple(step / 20 for step in range(20))


class ReliabilityBin(Struct, frozen=True):
    low: float
    high: float
    cases: int
    confidence: float  # their mean
    supported: float  # the share labelled supported


class ThresholdPoint(Struct, frozen=True):
    """If every case at or above the threshold were passed, whatever the rules say."""

    threshold: float
    passed: int
    precision: float | None
    recall: float | None


def reliability_curve(outcomes: Sequence[Outcome]) -> list[ReliabilityBin]:
    bins: dict[int, list[tuple[float, bool]]] = {}
    for confidence, supported in _scored(outcomes):
        bins.setdefault(bin_of(confidence), []).append((confidence, supported))
    curve = []
    for index, cases in sorted(bins.items()):
        confidences, labels = zip(*cases, strict=True)
        curve.append(ReliabilityBin(index / BINS, (index + 1) / BINS, len(cases), fmean(confidences), fmean(labels)))
    return curve


def threshold_curve(outcomes: Sequence[Outcome], thresholds: Iterable[float] = THRESHOLDS) -> list[ThresholdPoint]:
    scored = _scored(outcomes)
    wanted = sum(supported for _, supported in scored)
    curve = []
    for threshold in thresholds:
        passed = [supported for confidence, supported in scored if confidence >= threshold]
        precision, recall = fmean(passed) if passed else None, sum(passed) / wanted if wanted else None
        curve.append(ThresholdPoint(threshold, len(passed), precision, recall))
    return curve


def _scored(outcomes: Sequence[Outcome]) -> list[tuple[float, bool]]:
    return [(case.confidence, case.label == "supported") for case in outcomes if case.confidence is not None]
