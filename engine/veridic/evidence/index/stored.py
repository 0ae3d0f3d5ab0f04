"""Searches an index on disk. Only its vectors and passage lengths are held in memory."""

import shlex
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

import faiss
import msgspec
import numpy as np
from msgspec import msgpack

from veridic.documents.document import Document, Sentence, Source, Unread
from veridic.documents.files import INDEX_FILE, Exclusions
from veridic.documents.read import read_file
from veridic.errors import InputError
from veridic.evidence.index.changes import Changes, current_roots, find_changes
from veridic.evidence.index.database import Summary, open_published, read_summary
from veridic.evidence.passages import Passage
from veridic.evidence.ranking import CANDIDATES
from veridic.evidence.shelf import Integers, file_hashes
from veridic.evidence.vectors import Embeds, Vectors

_REMEMBERED_TERMS = 512
_NAMED_FILES = 3
_SENTENCES = msgpack.Decoder(tuple[Sentence, ...])
_SOURCE = msgpack.Decoder(Source)


class StoredShelf:
    def __init__(self, folder: Path, embedder: Embeds, excluded: Exclusions) -> None:
        self._folder = folder
        self._remembered_postings = lru_cache(_REMEMBERED_TERMS)(self._read_postings)
        if not (folder / INDEX_FILE).is_file():
            raise InputError(f"There is no complete index in {folder}. Build one: {self._command('PATH...')}")
        with self._reading():
            self._database = open_published(folder / INDEX_FILE)
            self._summary = self._trusted_summary(embedder)
            self._catch_up(find_changes(self._database, current_roots(self._summary, folder)), excluded)
            ids, lengths = self._database.execute("SELECT ids, lengths FROM layout").fetchone()
            self._ids, self.lengths = np.frombuffer(ids, "<i8"), np.frombuffer(lengths, "<i4")
            self._hidden = np.flatnonzero(np.isin(self._ids, self._passage_ids(self._hidden_files)))
            self._vectors, self._first_rows = self._load_vectors(embedder.dimensions)

    def postings(self, term: str) -> Integers:
        return self._remembered_postings(term)

    def candidates(self, query: Vectors, by_words: list[int]) -> list[int]:
        hidden_rows = int(np.diff(self._first_rows)[self._hidden].sum()) if len(self._hidden) else 0
        _, rows = self._vectors.search(query[np.newaxis], max(CANDIDATES, len(by_words)) + hidden_rows)
        nearest = np.searchsorted(self._first_rows, rows[rows >= 0], side="right") - 1
        return list(dict.fromkeys([*by_words, *nearest[~np.isin(nearest, self._hidden)].tolist()]))

    def passage(self, number: int) -> Passage:
        with self._reading():
            return load_passage(self._database, int(self._ids[number]))

    def vectors(self, number: int) -> Vectors:
        start, stop = self._first_rows[number : number + 2].tolist()
        vectors: Vectors = self._vectors.reconstruct_n(start, stop - start)
        return vectors

    def sentences(self, source: Source | str, start: int, stop: int) -> tuple[Sentence, ...] | None:
        with self._reading():
            named = self._sources(source if isinstance(source, str) else source.name)
            found = next((number for number, stored in named if source in (stored, stored.name)), None)
            if found is None:
                return None
            query = "SELECT start, sentences FROM passages WHERE source = ? AND start < ? AND stop > ? ORDER BY start"
            rows = self._database.execute(query, (found, stop, start)).fetchall()
            sentences = [sentence for _, body in rows for sentence in _SENTENCES.decode(body)]
            return tuple(sentences[start - rows[0][0] : stop - rows[0][0]]) if rows else ()

    def hashes(self, names: Sequence[str]) -> dict[str, str]:
        with self._reading():
            cited = file_hashes(source for name in names for _, source in self._sources(name))
        return {f"index:{self._folder.as_posix()}": self._summary.sha256, **cited}

    def _trusted_summary(self, embedder: Embeds) -> Summary:
        summary = read_summary(self._database, self._folder)
        if summary is None:
            raise InputError(f"The index {self._folder} has an older format. Build it anew: {self._command('PATH...')}")
        if summary.embedder != embedder.fingerprint:
            raise InputError(
                f"The index {self._folder} was built with another embedder. Use that one, or embed it again: "
                f"{self._command()}"
            )
        return summary

    def _catch_up(self, changes: Changes, excluded: Exclusions) -> None:
        """Sets aside what is out of date, and reads the newer files themselves."""
        if changes.deleted and not changes.paths:
            raise InputError(
                f"The index {self._folder} is stale: all of its files are gone, such as {changes.deleted[0]}. "
                f"Put them back, or index them where they are now: {self._command('PATH...')}"
            )
        left_out = {name for name, path in changes.paths.items() if path in excluded}
        self._hidden_files = left_out.union(changes.changed, changes.deleted)
        self.unread = [
            each for each in changes.unread + unread_files(self._database) if each.source not in self._hidden_files
        ]
        self.newer: list[Document] = []
        outdated = [f"{name} was deleted" for name in changes.deleted]
        for kind, names in (("changed", changes.changed), ("added", changes.added)):
            for name in (name for name in names if name not in left_out):
                documents, unread = read_file(changes.paths[name], name)
                self.newer += documents
                self.unread += unread
                outdated += [f"{name} was {kind}"] if documents or kind == "changed" else []
        if outdated:
            more = [f"and {len(outdated) - _NAMED_FILES} more"] if outdated[_NAMED_FILES:] else []
            why = f"the index is stale in part ({', '.join(outdated[:_NAMED_FILES] + more)}), so the files were used"
            self.unread.append(Unread(str(self._folder), f"{why} as they are now. Update it: {self._command()}"))

    def _passage_ids(self, files: set[str]) -> list[int]:
        query = "SELECT passages.id FROM sources JOIN passages ON passages.source = sources.id WHERE file = ?"
        return [row[0] for file in files for row in self._database.execute(query, [file])]

    def _load_vectors(self, dimensions: int) -> tuple[faiss.IndexFlatIP, Integers]:
        """The vectors of every piece, and the row at which those of each passage start."""
        vectors, sizes = faiss.IndexFlatIP(dimensions), [0]
        rows = self._database.execute(
            "SELECT pieces FROM sources JOIN passages ON passages.source = sources.id JOIN vectors USING (text_hash)"
            " ORDER BY file, sources.id, start"
        )
        while batch := [row[0] for row in rows.fetchmany(4096)]:
            vectors.add(np.frombuffer(b"".join(batch), "<f4").reshape(-1, dimensions))
            sizes += [len(pieces) // (4 * dimensions) for pieces in batch]
        if len(sizes) != len(self._ids) + 1:
            raise sqlite3.DatabaseError("some of its vectors are missing")
        return vectors, np.cumsum(sizes, dtype=np.int32)

    def _sources(self, name: str) -> list[tuple[int, Source]]:
        rows = self._database.execute("SELECT id, file, body FROM sources WHERE name = ? ORDER BY file", [name])
        return [(number, _SOURCE.decode(body)) for number, file, body in rows if file not in self._hidden_files]

    def _read_postings(self, term: str) -> Integers:
        with self._reading():
            row = self._database.execute("SELECT pairs FROM postings WHERE term = ?", [term]).fetchone()
            pairs = np.frombuffer(row[0] if row else b"", "<i4").reshape(-1, 2)
        return pairs[~np.isin(pairs[:, 0], self._hidden)] if len(self._hidden) else pairs

    def _command(self, *paths: str) -> str:
        return " ".join(["veridic index", *paths, "--index", shlex.quote(str(self._folder))])

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, msgspec.DecodeError, TypeError, ValueError) as error:
            raise InputError(
                f"The index {self._folder} is damaged ({error}). Delete {INDEX_FILE} there, and build it anew: "
                f"{self._command('PATH...')}"
            ) from error


def load_passage(database: sqlite3.Connection, passage_id: int) -> Passage:
    query = "SELECT body, start, sentences FROM passages JOIN sources ON sources.id = source WHERE passages.id = ?"
    source, start, sentences = database.execute(query, [passage_id]).fetchone()
    return Passage(_SOURCE.decode(source), start, _SENTENCES.decode(sentences))


def unread_files(database: sqlite3.Connection) -> list[Unread]:
    rows = database.execute("SELECT unread FROM files WHERE length(unread) > 1 ORDER BY name")
    return [unread for (body,) in rows for unread in msgpack.decode(body, type=list[Unread])]
