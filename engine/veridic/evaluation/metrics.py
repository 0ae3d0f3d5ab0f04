"""The measures of a set of outcomes, with their confidence intervals. All are pure functions."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from veridic.evaluation.labels import LABELS
from veridic.evaluation.outcomes import ERROR, Outcome

MEASURES = {
    "accuracy": "accuracy",
    "fully_right": "right, with final text and page",
    "macro_f1": "macro-F1",
    "balanced_accuracy": "balanced accuracy",
    "precision": "precision of SUPPORTED",
    "recall": "recall of SUPPORTED",
    "false_alarms": "supported, but corrected or rejected",
    "auc": "AUC",
    "calibration_error": "calibration error",
}
BINS = 10
RESAMPLES = 2000
_TAIL = 0.025  # on each side of a 95% interval

Weights = NDArray[np.float64]  # how many times each case counts
Flags = NDArray[np.bool_]


class Estimate(Struct, frozen=True):
    """None where the cases cannot tell, as for an AUC with no supported case."""

    value: float | None
    low: float | None = None
    high: float | None = None


def measure(outcomes: Sequence[Outcome]) -> dict[str, float | None]:
    return _Cases(outcomes).measure(np.ones(len(outcomes)))


def estimate(outcomes: Sequence[Outcome], resamples: int = RESAMPLES, seed: int = 0) -> dict[str, Estimate]:
    """Each measure with its 95% percentile bootstrap interval."""
    cases, count = _Cases(outcomes), len(outcomes)
    random = np.random.default_rng(seed)
    draws = (np.bincount(random.integers(count, size=count), minlength=count) for _ in range(resamples if count else 0))
    samples = [cases.measure(draw.astype(float)) for draw in draws]
    return {
        name: _interval(name, value, [sample[name] for sample in samples], cases.size_behind(name))
        for name, value in cases.measure(np.ones(count)).items()
    }


def bin_of(confidence: float) -> int:
    return min(int(confidence * BINS), BINS - 1)


def _interval(name: str, value: float | None, samples: list[float | None], size: int) -> Estimate:
    known = [sample for sample in samples if sample is not None]
    if value is None or not known:
        return Estimate(value)
    low, high = (float(end) for end in np.quantile(known, [_TAIL, 1 - _TAIL]))
    if low == high and value in (0, 1) and name != "calibration_error":
        # Every resample of a perfect score is perfect. Use the exact binomial bound for no miss in `size` cases.
        bound = _TAIL ** (1 / size)
        low, high = (bound, 1.0) if value else (0.0, 1 - bound)
    return Estimate(value, low, high)


def _share(part: Flags, whole: Flags, weights: Weights) -> float | None:
    total = weights @ whole
    return float(weights @ (part & whole) / total) if total else None


class _Cases:
    """The outcomes as arrays, so that a resample is only another set of weights."""

    def __init__(self, outcomes: Sequence[Outcome]) -> None:
        labels = np.array([outcome.label for outcome in outcomes], dtype=str)
        verdicts = np.array([outcome.verdict for outcome in outcomes], dtype=str)
        self.everyone = np.ones(len(outcomes), dtype=bool)
        self.right = np.array([outcome.right for outcome in outcomes], dtype=bool)
        self.fully_right = np.array([outcome.fully_right for outcome in outcomes], dtype=bool)
        self.supported, self.passed = labels == "supported", verdicts == "SUPPORTED"
        self.checked = verdicts != ERROR
        self.contradicted = np.isin(verdicts, LABELS["contradicted"])
        self.confidence = np.array([outcome.confidence or 0.0 for outcome in outcomes])
        self.ranks = np.unique(self.confidence, return_inverse=True)[1]
        self.bins = np.array([bin_of(confidence) for confidence in self.confidence], dtype=int)
        # "Unsupported" takes in two other labels, so where it is used the three are one class.
        if "unsupported" in labels:
            labels = np.where(np.isin(labels, ("contradicted", "unverifiable")), "unsupported", labels)
        self.classes = [(labels == label, np.isin(verdicts, LABELS[label])) for label in np.unique(labels)]

    def measure(self, weights: Weights) -> dict[str, float | None]:
        recall = _share(self.passed, self.supported, weights)
        stopped = _share(self.checked & ~self.passed, ~self.supported, weights)
        return {
            "accuracy": _share(self.right, self.everyone, weights),
            "fully_right": _share(self.fully_right, self.everyone, weights),
            "macro_f1": self._macro_f1(weights),
            "balanced_accuracy": None if recall is None or stopped is None else (recall + stopped) / 2,
            "precision": _share(self.supported, self.passed, weights),
            "recall": recall,
            "false_alarms": _share(self.contradicted, self.supported, weights),
            "auc": self._auc(weights * self.checked),
            "calibration_error": self._calibration_error(weights * self.checked),
        }

    def size_behind(self, name: str) -> int:
        """How many cases a measure rests on. For one that sets classes against each other, the smallest class."""
        groups = {
            "accuracy": [self.everyone],
            "fully_right": [self.everyone],
            "macro_f1": [labelled for labelled, _ in self.classes],
            "precision": [self.passed],
            "recall": [self.supported],
            "false_alarms": [self.supported],
        }.get(name, [self.supported, ~self.supported])
        return min((int(group.sum()) for group in groups), default=0)

    def _macro_f1(self, weights: Weights) -> float | None:
        scores = [
            2 * (weights @ (labelled & given)) / (weights @ labelled + weights @ given)
            for labelled, given in self.classes
            if weights @ labelled
        ]
        return float(sum(scores) / len(scores)) if scores else None

    def _auc(self, weights: Weights) -> float | None:
        """The chance that a supported case has a higher confidence than another case, with ties as half."""
        supported = np.bincount(self.ranks, weights * self.supported)
        others = np.bincount(self.ranks, weights * ~self.supported)
        pairs = supported.sum() * others.sum()
        return float(supported @ (np.cumsum(others) - others / 2) / pairs) if pairs else None

    def _calibration_error(self, weights: Weights) -> float | None:
        gaps = np.bincount(self.bins, weights * (self.confidence - self.supported))
        return float(np.abs(gaps).sum() / weights.sum()) if weights.any() else None
