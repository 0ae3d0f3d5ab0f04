"""Hybrid ranking over several shelves, with one set of statistics so that their scores compare."""

from collections.abc import Container, Iterable, Sequence
from math import log

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from veridic.evidence.hit import Hit
from veridic.evidence.passages import Passage
from veridic.evidence.shelf import Shelf
from veridic.evidence.terms import terms_of
from veridic.evidence.vectors import Vectors

# BM25's saturation and length correction.
_K1, _B = 0.9, 0.75
# The cosine, BM25, and how much of the query the best sentence holds. Fitted on SciFact's tuning claims.
_SIMILARITY_WEIGHT, _BM25_WEIGHT, _SENTENCE_WEIGHT = 0.55, 0.3, 0.15
CANDIDATES = 30
_SPARE_CANDIDATES = 15

Place = tuple[int, int]  # a shelf, and a passage's number on it


class Candidate(Struct, frozen=True):
    place: Place
    passage: Passage
    terms: frozenset[str]
    score: float
    similarity: float
    lexical: float

    def hit(self) -> Hit:
        passage = self.passage
        return Hit(passage.source, passage.position, passage.sentences, self.score, self.similarity, self.lexical)


class Bm25:
    def __init__(self, shelves: Sequence[Shelf]) -> None:
        self._shelves = shelves
        self._count = sum(len(shelf.lengths) for shelf in shelves)
        self._mean_length = sum(int(shelf.lengths.sum()) for shelf in shelves) / self._count or 1

    def rarity(self, term: str) -> float:
        return self._rarity(sum(len(shelf.postings(term)) for shelf in self._shelves))

    def scores(self, terms: Iterable[str]) -> list[NDArray[np.float64]]:
        """Of every passage, shelf by shelf."""
        scores = [np.zeros(len(shelf.lengths)) for shelf in self._shelves]
        for term in dict.fromkeys(terms):
            rarity = self.rarity(term)
            for shelf, totals in zip(self._shelves, scores, strict=True):
                numbers, counts = shelf.postings(term).T
                damping = _K1 * (1 - _B + _B * shelf.lengths[numbers] / self._mean_length)
                totals[numbers] += rarity * counts * (_K1 + 1) / (counts + damping)
        return scores

    def _rarity(self, passages: int) -> float:
        return log(1 + (self._count - passages + 0.5) / (passages + 0.5))


class Ranking:
    """The passages of some shelves, scored for one query."""

    def __init__(self, shelves: Sequence[Shelf], query: str, vector: Vectors) -> None:
        self.bm25 = Bm25(shelves)
        self.rarities = {term: self.bm25.rarity(term) for term in terms_of(query)}
        self._shelves = shelves
        self._vector = vector
        self._lexical = self.bm25.scores(self.rarities)
        self._total_rarity = sum(self.rarities.values()) or 1

    def coverage(self, terms: Container[str]) -> float:
        """The share of the query's terms, by rarity, that are among these."""
        return sum(rarity for term, rarity in self.rarities.items() if term in terms) / self._total_rarity

    def best(self, limit: int) -> list[Candidate]:
        places = [
            (index, number)
            for index, shelf in enumerate(self._shelves)
            for number in shelf.candidates(self._vector, highest(self._lexical[index], max(CANDIDATES, limit)))
        ]
        # Reading a passage's sentences is the slow part, so it is done only for those that may come first.
        likely = sorted(places, key=lambda place: (-self._rough_score(place), place))[: limit + _SPARE_CANDIDATES]
        return sorted(map(self.candidate, likely), key=lambda found: (-found.score, found.place))[:limit]

    def candidate(self, place: Place) -> Candidate:
        passage = self._shelves[place[0]].passage(place[1])
        sentences = [frozenset(terms_of(sentence.text)) for sentence in passage.sentences]
        score = self._rough_score(place) + _SENTENCE_WEIGHT * max(map(self.coverage, sentences))
        terms = frozenset(terms_of(passage.context)).union(*sentences)
        return Candidate(place, passage, terms, round(score, 6), *self._measures(place))

    def _rough_score(self, place: Place) -> float:
        """Each part is measured against the query alone, so a score means the same whatever else was found."""
        similarity, lexical = self._measures(place)
        return _SIMILARITY_WEIGHT * similarity + _BM25_WEIGHT * lexical / self._total_rarity

    def _measures(self, place: Place) -> tuple[float, float]:
        shelf, number = place
        similarity = (self._shelves[shelf].vectors(number).astype(np.float64) @ self._vector).max()
        return round(float(similarity), 6), round(float(self._lexical[shelf][number]), 6)


def highest(scores: NDArray[np.float64], limit: int) -> list[int]:
    """The positions of the best scores above zero. Of two that tie, the earlier comes first."""
    found = np.flatnonzero(scores)
    if len(found) > limit:
        found = found[scores[found] >= np.partition(scores[found], -limit)[-limit]]
    positions: list[int] = found[np.argsort(-scores[found], kind="stable")][:limit].tolist()
    return positions
