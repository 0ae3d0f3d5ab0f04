"""Embeds a passage of any length, as one vector for each piece of it."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from veridic.evidence.passages import Passage

Vectors = NDArray[np.float32]

_REMEMBERED = 20_000  # about 50 MB
_PIECE_WORDS = 140  # with its headings, this much technical prose fits the embedder's 256 tokens


class Embeds(Protocol):
    fingerprint: str
    dimensions: int

    def embed(self, texts: Sequence[str]) -> Vectors: ...


class VectorMemory:
    """Embeds a text once, however many claims and cases meet it."""

    def __init__(self, embedder: Embeds) -> None:
        self._embed = lru_cache(_REMEMBERED)(embedder.embed)

    def of_passage(self, passage: Passage) -> Vectors:
        return self._embed(pieces_of(passage))

    def of_query(self, query: str) -> Vectors:
        vector: Vectors = self._embed((query,))[0]
        return vector


def pieces_of(passage: Passage) -> tuple[str, ...]:
    context, words = passage.context, passage.body.split() or [""]
    size = ceil(len(words) / ceil(len(words) / _PIECE_WORDS))
    return tuple(" ".join([context, *words[start : start + size]]).strip() for start in range(0, len(words), size))
