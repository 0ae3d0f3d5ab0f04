"""Arithmetic on the probabilities of supported, contradicted and unspecified."""

from math import exp, log

Triple = tuple[float, float, float]

_EDGE = 1e-4


def logit(probability: float) -> float:
    clipped = min(max(probability, _EDGE), 1 - _EDGE)
    return log(clipped / (1 - clipped))


def sigmoid(value: float) -> float:
    return 1 / (1 + exp(-min(max(value, -30), 30)))


def uncertainty(probabilities: Triple) -> float:
    """The entropy, from 0 when one is certain to 1 when all three are alike."""
    return round(abs(sum(p * log(p) for p in probabilities if p > 0)) / log(3), 3)


def split(supported: float, contradicted_if_not: float) -> Triple:
    """Three probabilities that sum to 1, rounded as reports show them and rules read them."""
    first, second = round(supported, 3), round((1 - supported) * contradicted_if_not, 3)
    second = min(second, round(1 - first, 3))
    return first, second, abs(round(1 - first - second, 3))


def contradicted_if_not(probabilities: Triple) -> float:
    _, contradicted, unspecified = probabilities
    return contradicted / (contradicted + unspecified) if contradicted else 0.0
