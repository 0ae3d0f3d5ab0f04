"""All the evidence that one check may draw on."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

from veridic.documents.document import Document, Sentence, Source, Unread
from veridic.documents.files import Exclusions, Paths
from veridic.documents.read import read_sources
from veridic.evidence.hit import Hit
from veridic.evidence.links import linked
from veridic.evidence.ranking import Ranking
from veridic.evidence.shelf import MemoryShelf, Shelf
from veridic.evidence.vectors import Embeds, VectorMemory


class Corpus:
    """An index, source files and a case's contexts, searched as one. It never changes once made."""

    def __init__(self, shelves: Sequence[Shelf], vectors: VectorMemory, unread: Sequence[Unread] = ()) -> None:
        self._shelves = tuple(shelves)
        self._vectors = vectors
        self.unread = tuple(unread)

    @classmethod
    def open(
        cls,
        sources: Iterable[str | Path] = (),
        index: str | Path | None = None,
        *,
        embedder: Embeds,
        exclude: Paths = (),
    ) -> Self:
        """`exclude` keeps files out of the source folders and the index."""
        vectors, exclude = VectorMemory(embedder), tuple(exclude)
        documents, unread = read_sources(sources, exclude)
        shelves: list[Shelf] = [MemoryShelf(documents, vectors)]
        if index is not None:
            from veridic.evidence.index.stored import StoredShelf

            stored = StoredShelf(Path(index).expanduser(), embedder, Exclusions(exclude))
            shelves += [MemoryShelf(stored.newer, vectors), stored]
            unread += stored.unread
        return cls(shelves, vectors, unread)

    def with_documents(self, documents: Sequence[Document]) -> Self:
        """A view with these added. Of two passages that score the same, theirs comes first."""
        return type(self)([MemoryShelf(documents, self._vectors), *self._shelves], self._vectors, self.unread)

    def __len__(self) -> int:
        """The number of passages."""
        return sum(len(shelf.lengths) for shelf in self._shelves)

    def search(self, query: str, limit: int = 5) -> list[Hit]:
        """The passages nearest to the query in words and meaning, best first."""
        return [found.hit() for found in self._rank(query).best(limit)] if len(self) else []

    def search_linked(self, query: str, limit: int = 4) -> list[Hit]:
        """For a query that takes two passages. The best pair comes first."""
        return [found.hit() for found in linked(self._rank(query), query, limit)] if len(self) else []

    def sentences(self, source: Source | str, start: int, stop: int) -> tuple[Sentence, ...]:
        """A part of a document. Pass a hit's `source` where two documents may share a name."""
        parts = (shelf.sentences(source, max(start, 0), max(stop, 0)) for shelf in self._shelves)
        return next((part for part in parts if part is not None), ())

    def hashes(self, names: Iterable[str] = ()) -> dict[str, str]:
        """The SHA-256 of every context and source file; of an index as a whole, and of its files that hold `names`."""
        cited = sorted(set(names))
        return {name: sha256 for shelf in self._shelves for name, sha256 in shelf.hashes(cited).items()}

    def _rank(self, query: str) -> Ranking:
        shelves = [shelf for shelf in self._shelves if len(shelf.lengths)]
        return Ranking(shelves, query, self._vectors.of_query(query))
