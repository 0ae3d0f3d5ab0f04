"""One vector for a passage of any length."""

from collections.abc import Sequence
from functools import lru_cache, partial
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
    """Embeds a passage once, however many claims and cases meet it."""

    def __init__(self, embedder: Embeds) -> None:
        self._embed = lru_cache(_REMEMBERED)(partial(embed_pieces, embedder))

    def of_passage(self, passage: Passage) -> Vectors:
        return self._embed(pieces_of(passage))

    def of_query(self, query: str) -> Vectors:
        return self._embed((query,))


def embed_pieces(embedder: Embeds, pieces: tuple[str, ...]) -> Vectors:
    """Their mean, so that the end of a passage counts as much as its start."""
    mean: Vectors = embedder.embed(pieces).mean(axis=0)
    return mean / np.float32(np.linalg.norm(mean) or 1)


def pieces_of(passage: Passage) -> tuple[str, ...]:
    context, words = passage.context, passage.body.split() or [""]
    size = ceil(len(words) / ceil(len(words) / _PIECE_WORDS))
    return tuple(" ".join([context, *words[start : start + size]]).strip() for start in range(0, len(words), size))
