"""A set of passages that can be searched together with others."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from veridic.documents.document import Document, Sentence, Source
from veridic.evidence.passages import Passage, passages_of
from veridic.evidence.terms import count_terms
from veridic.evidence.vectors import VectorMemory, Vectors

Integers = NDArray[np.int32]

# Up to this many passages are all embedded. Beyond it, only those that share words with a query are.
EMBEDDED_WHOLE = 60
_SHORTLIST = 20


class Shelf(Protocol):
    """Its passages are numbered from 0."""

    lengths: Integers  # of each passage, in terms

    def postings(self, term: str) -> Integers:
        """A row (passage, count) for each passage that holds the term."""

    def candidates(self, query: Vectors, by_words: list[int]) -> list[int]:
        """The passages worth scoring in full, given the best by BM25."""

    def passage(self, number: int) -> Passage: ...

    def vectors(self, number: int) -> Vectors:
        """A row for each piece of the passage."""

    def sentences(self, source: Source | str, start: int, stop: int) -> tuple[Sentence, ...] | None:
        """None if the source is not on this shelf."""

    def hashes(self, names: Sequence[str]) -> dict[str, str]: ...


class Postings:
    """Inverts term counts, one passage after another."""

    def __init__(self, passages: Iterable[Mapping[str, int]]) -> None:
        self._pairs: defaultdict[str, array[int]] = defaultdict(lambda: array("i"))
        lengths = []
        for number, counts in enumerate(passages):
            lengths.append(sum(counts.values()))
            for term, count in counts.items():
                self._pairs[term].extend((number, count))
        self.lengths = np.array(lengths, dtype=np.int32)

    def __iter__(self) -> Iterator[str]:
        return iter(self._pairs)

    def __getitem__(self, term: str) -> Integers:
        return np.array(self._pairs.get(term, ()), dtype=np.int32).reshape(-1, 2)


class MemoryShelf:
    """Documents that were read for this run. A passage is embedded only when a search needs it."""

    def __init__(self, documents: Sequence[Document], vectors: VectorMemory) -> None:
        self._documents: defaultdict[str, list[Document]] = defaultdict(list)
        for document in documents:
            self._documents[document.source.name].append(document)
        self._hashes = file_hashes(document.source for document in documents)
        by_document = [passages_of(document) for document in documents]
        self._passages = list(chain(*by_document))
        self._postings = Postings(chain.from_iterable(map(count_terms, by_document)))
        self._vectors = vectors
        self.lengths = self._postings.lengths

    def postings(self, term: str) -> Integers:
        return self._postings[term]

    def candidates(self, query: Vectors, by_words: list[int]) -> list[int]:
        return list(range(len(self._passages))) if len(self._passages) <= EMBEDDED_WHOLE else by_words[:_SHORTLIST]

    def passage(self, number: int) -> Passage:
        return self._passages[number]

    def vectors(self, number: int) -> Vectors:
        return self._vectors.of_passage(self._passages[number])

    def sentences(self, source: Source | str, start: int, stop: int) -> tuple[Sentence, ...] | None:
        for document in self._documents.get(source if isinstance(source, str) else source.name, ()):
            if source in (document.source, document.source.name):
                return document.sentences[start:stop]
        return None

    def hashes(self, names: Sequence[str]) -> dict[str, str]:
        return self._hashes


def file_hashes(sources: Iterable[Source]) -> dict[str, str]:
    """By file, so that a corpus is one line. Contexts that share a name are numbered."""
    hashes: dict[str, str] = {}
    for source in sources:
        name = source.file or source.name
        if hashes.setdefault(name, source.sha256) != source.sha256:
            hashes[f"{name} ({len(hashes) + 1})"] = source.sha256
    return hashes
