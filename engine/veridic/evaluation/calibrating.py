"""Fits the confidence and the support threshold to labelled cases, and checks the fit by cross-validation."""

import random
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from msgspec import Struct

from veridic.errors import InputError
from veridic.evaluation.levers import Lever, Sample
from veridic.evaluation.outcomes import Outcome
from veridic.verifiers.calibration import Curve
from veridic.verifiers.probabilities import logit

FEWEST_CASES = 20
FEWEST_OF_A_CLASS = 5
FOLDS = 5
# Whatever precision is asked for, a claim that is more likely false than true is not passed.
LOWEST_THRESHOLD = 0.5
_FEWEST_PASSED = 3
_FLATTEST = 0.01
_NEWTON_STEPS = 50


class Curves(Struct, frozen=True):
    first: Curve = Curve(0, 1)
    both: Curve | None = None  # for a claim that had a second opinion

    def confidence(self, sample: Sample) -> float:
        return min(map(self._score, sample.levers), default=0.0 if sample.blocked else 1.0)

    def _score(self, lever: Lever) -> float:
        alone = self.first.apply((lever.first, 0, 0))[0]
        if not (self.both and lever.opinion):
            return alone
        return max(alone, self.both.apply((lever.opinion[0], 0, 0), (lever.opinion[1], 0, 0))[0])


class Fit(Struct, frozen=True):
    curves: Curves
    threshold: float

    def outcome(self, sample: Sample) -> Outcome:
        confidence = self.curves.confidence(sample)
        passed = not sample.blocked and confidence >= self.threshold
        return Outcome(sample.id, sample.label, "SUPPORTED" if passed else "INSUFFICIENT", confidence)


def require_enough(supported: Sequence[bool], what: str = "cases") -> None:
    if not _enough(supported):
        raise InputError(
            f"There are {len(supported)} {what}: {sum(supported)} labelled supported, and "
            f"{len(supported) - sum(supported)} labelled otherwise. A calibration needs at least {FEWEST_CASES}, "
            f"with {FEWEST_OF_A_CLASS} of each kind. Add cases; 200 or more give a steady fit."
        )


def fit(samples: Sequence[Sample], precision: float) -> Fit:
    require_enough([sample.supported for sample in samples if sample.levers], "cases whose evidence a verifier read")
    curves = _fit_curves(samples)
    if curves.first.first < _FLATTEST:
        raise InputError(
            "The verifier is no surer of the cases labelled supported than of the others, so no threshold can part "
            "them. Check the labels and the sources with `veridic eval`, or use another verifier."
        )
    return Fit(curves, _threshold(samples, curves, precision))


def as_checked(samples: Sequence[Sample]) -> list[Outcome]:
    return [Outcome(each.id, each.label, each.verdict, Curves().confidence(each)) for each in samples]


def cross_validate(samples: Sequence[Sample], precision: float, seed: int = 0) -> list[Outcome]:
    """Each case, judged by curves and a threshold that were fitted without it."""
    shuffled = random.Random(seed).sample(samples, len(samples))
    shuffled.sort(key=lambda sample: sample.supported)  # so that every fold gets its share of both kinds
    outcomes = []
    for fold in range(FOLDS):
        others = [sample for place, sample in enumerate(shuffled) if place % FOLDS != fold]
        curves, threshold = _fit_curves(others), float("inf")
        with suppress(InputError):  # a fold that cannot reach the precision passes nothing
            threshold = _threshold(others, curves, precision)
        outcomes += [Fit(curves, threshold).outcome(sample) for sample in shuffled[fold::FOLDS]]
    return outcomes


def _enough(supported: Sequence[bool]) -> bool:
    return len(supported) >= FEWEST_CASES and FEWEST_OF_A_CLASS <= sum(supported) <= len(supported) - FEWEST_OF_A_CLASS


def _fit_curves(samples: Sequence[Sample]) -> Curves:
    read = [(lever, sample.supported) for sample in samples if (lever := sample.weakest)]
    first = _logistic([((lever.first,), supported) for lever, supported in read])
    asked = [(lever.opinion, supported) for lever, supported in read if lever.opinion]
    both = _logistic(asked) if _enough([supported for _, supported in asked]) else None
    return Curves(first, both if both and both.second > 0 else None)


def _logistic(rows: Sequence[tuple[tuple[float, ...], bool]]) -> Curve:
    """Logistic regression on the log-odds, with a ridge that pulls toward the curve that changes nothing."""
    inputs = np.array([[1, *map(logit, scores)] for scores, _ in rows])
    labels = np.array([supported for _, supported in rows])
    # Targets short of 0 and 1 keep a few cleanly parted cases from giving certainty.
    targets = np.where(labels, 1 - 1 / (labels.sum() + 2), 1 / ((~labels).sum() + 2))
    ridge = np.eye(inputs.shape[1])
    unchanged, weights = ridge[1], np.zeros(len(ridge))
    for _ in range(_NEWTON_STEPS):
        predicted = (1 + np.tanh(inputs @ weights / 2)) / 2
        gradient = inputs.T @ (predicted - targets) + weights - unchanged
        step = np.linalg.solve((inputs.T * predicted * (1 - predicted)) @ inputs + ridge, gradient)
        weights = weights - step / max(1, np.abs(step).max())
    return Curve(*(round(float(weight), 4) for weight in weights))


def _threshold(samples: Sequence[Sample], curves: Curves, precision: float) -> float:
    """Of the thresholds that reach the precision, the one that passes most supported cases, and fewest others."""
    scored = [(curves.confidence(sample), sample.supported) for sample in samples if not sample.blocked]
    levels = sorted({score for score, _ in scored}, reverse=True)
    chosen, most_right, best = None, 0, 0.0
    for level, below in zip(levels, [*levels[1:], *levels[-1:]], strict=True):
        passed = [supported for score, supported in scored if score >= level]
        if level < LOWEST_THRESHOLD or len(passed) < _FEWEST_PASSED:
            continue
        reached = sum(passed) / len(passed)
        best = max(best, reached)
        if reached >= precision and sum(passed) > most_right:
            chosen, most_right = max(LOWEST_THRESHOLD, round((level + below) / 2, 4)), sum(passed)
    if chosen is None:
        cause = (
            f"The best is {best:.1%}. Ask for less with --precision, or"
            if best
            else "Hardly any supported case can pass. Check the sources and the rules, and"
        )
        raise InputError(
            f"No threshold reaches a precision of {precision:.1%} on these cases. {cause} "
            "look at the worst errors with `veridic eval`."
        )
    return chosen
