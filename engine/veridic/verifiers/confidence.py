"""Turns a reading's signals into calibrated probabilities. `benchmarks/train_confidence.py` fits the model."""

from collections.abc import Mapping
from functools import cache

import msgspec
from msgspec import Struct

from veridic import shipped
from veridic.verifiers.probabilities import Triple, sigmoid, split

PATH = shipped.MODELS / "confidence.json"


class Branch(Struct, frozen=True, array_like=True):
    signal: str
    limit: float
    at_most: "Branch | float"
    above: "Branch | float"


class Forest(Struct, frozen=True):
    """Boosted trees, whose leaves add up to log-odds."""

    start: float
    trees: tuple[Branch | float, ...]

    def probability(self, signals: Mapping[str, float]) -> float:
        total = self.start
        for node in self.trees:
            while isinstance(node, Branch):
                node = node.at_most if signals[node.signal] <= node.limit else node.above
            total += node
        return sigmoid(total)


class Confidence(Struct, frozen=True):
    format: int
    supported: Forest
    contradicted_if_not: Forest

    def probabilities(self, signals: Mapping[str, float]) -> Triple:
        return split(self.supported.probability(signals), self.contradicted_if_not.probability(signals))


@cache
def shipped_confidence() -> Confidence:
    return msgspec.json.decode(PATH.read_bytes(), type=Confidence)
