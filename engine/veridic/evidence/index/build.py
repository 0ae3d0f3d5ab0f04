"""Builds or updates an index in a draft file, which takes the place of the last index only when it is complete."""

import hashlib
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock, Timeout
from msgspec import Struct, msgpack
from msgspec.structs import replace

from veridic.documents.document import Document, Unread
from veridic.documents.files import INDEX_FILE, require_sources
from veridic.documents.read import read_file
from veridic.errors import InputError
from veridic.evidence.index.changes import Changes, current_roots, digest_of, find_changes, root_of, stamp_of
from veridic.evidence.index.database import SCHEMA, Root, Summary, open_published, read_summary, write_summary
from veridic.evidence.index.stored import load_passage, unread_files
from veridic.evidence.passages import passages_of
from veridic.evidence.shelf import Postings
from veridic.evidence.terms import count_terms
from veridic.evidence.vectors import Embeds, pieces_of

Progress = Callable[[Sequence[Any], str], Iterable[Any]]

_SAVE_SECONDS = 2  # the most work that a kill can cost


class Outcome(Struct, frozen=True):
    changes: Changes
    roots: list[Root]
    documents: int
    passages: int
    embedded: int
    unread: list[Unread]


def build_index(
    paths: Iterable[str | Path],
    folder: str | Path,
    embedder: Embeds,
    *,
    only: bool = False,
    progress: Progress = lambda items, _: items,
) -> Outcome:
    """Indexes `paths`, and brings up to date those indexed before, unless `only` drops them."""
    named, folder = require_sources(paths), Path(folder).expanduser()
    if folder.exists() and not folder.is_dir():
        raise InputError(f"The index must be a folder, and {folder} is a file. Name another place.")
    if not named and (only or not (folder / INDEX_FILE).exists()):
        raise InputError("Name the files or folders to index.")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / f"{INDEX_FILE}.lock", timeout=0):
            return _Builder(folder, embedder, progress).build(named, only)
    except Timeout as error:
        raise InputError(f"Another process is building the index {folder}. Wait for it to finish.") from error
    except sqlite3.Error as error:
        raise InputError(f"Cannot write the index {folder}: {error}. The last complete index is unharmed.") from error


class _Builder:
    def __init__(self, folder: Path, embedder: Embeds, progress: Progress) -> None:
        self._folder, self._embedder, self._progress = folder, embedder, progress
        self._published, self._draft = folder / INDEX_FILE, folder / f"{INDEX_FILE}.draft"

    def build(self, named: list[Path], only: bool) -> Outcome:
        last = self._sound_summary(self._published, open_published)
        if not (last or named):
            raise InputError(f"The index {self._folder} cannot be updated. Name the files or folders to build it anew.")
        roots = self._roots(named, [] if only or not last else current_roots(last, self._folder))
        summary = Summary(self._embedder.fingerprint, str(self._folder.resolve()), tuple(roots))
        changes = None
        if last:
            with closing(open_published(self._published)) as database:
                changes = find_changes(database, roots)
                if (
                    not (changes.stale or changes.touched or self._draft.exists())
                    and replace(last, sha256="") == summary
                ):
                    return _outcome(database, changes, roots, 0)
        with closing(self._open_draft(summary, copy=bool(last))) as database:
            # A draft that was interrupted has done some of the work already.
            remaining = find_changes(database, roots)
            self._read_files(database, remaining)
            embedded = self._embed(database)
            _finish(database, summary)
            outcome = _outcome(
                database, changes or Changes(remaining.paths, remaining.unread, list(remaining.paths)), roots, embedded
            )
        self._draft.replace(self._published)
        return outcome

    def _roots(self, named: list[Path], earlier: list[Root]) -> list[Root]:
        roots = {root.absolute: root for root in earlier if Path(root.absolute).exists()}
        for path in named:
            root = root_of(path, self._folder)
            roots.setdefault(root.absolute, root)
        return list(roots.values())

    def _sound_summary(self, file: Path, connect: Callable[[Path], sqlite3.Connection]) -> Summary | None:
        """None if the file is missing, damaged or of an older format."""
        if not file.exists():
            return None
        try:
            with closing(connect(file)) as database:
                summary = read_summary(database, self._folder)
                return summary if database.execute("PRAGMA quick_check(1)").fetchone() == ("ok",) else None
        except sqlite3.DatabaseError:
            return None

    def _open_draft(self, summary: Summary, copy: bool) -> sqlite3.Connection:
        if not self._sound_summary(self._draft, sqlite3.connect):
            self._start_draft(summary, copy)
        database = sqlite3.connect(self._draft)
        # The text of a deleted file must not linger in free pages.
        database.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")
        with database:
            if (begun := read_summary(database, self._folder)) and begun.embedder != summary.embedder:
                database.execute("DELETE FROM vectors")
            write_summary(database, summary)
        return database

    def _start_draft(self, summary: Summary, copy: bool) -> None:
        start = self._folder / f"{INDEX_FILE}.start"
        for leftover in (self._draft, f"{self._draft}-journal", start, f"{start}-journal"):
            Path(leftover).unlink(missing_ok=True)
        if copy:
            shutil.copy(self._published, start)
        else:
            with closing(sqlite3.connect(start)) as database, database:
                database.executescript(SCHEMA)
                write_summary(database, summary)
        start.replace(self._draft)

    def _read_files(self, database: sqlite3.Connection, changes: Changes) -> None:
        database.executemany("DELETE FROM files WHERE name = ?", [[name] for name in changes.deleted + changes.changed])
        stamps = [(stamp_of(changes.paths[name]), name) for name in changes.touched]
        database.executemany("UPDATE files SET stamp = ? WHERE name = ?", stamps)
        for name in self._saving(database, changes.added + changes.changed, "Reading"):
            path = changes.paths[name]
            # Taken first, so that a file which is edited while we read it counts as changed.
            stamp, digest = stamp_of(path), digest_of(path)
            documents, unread = read_file(path, name)
            database.execute("INSERT INTO files VALUES (?, ?, ?, ?)", (name, stamp, digest, msgpack.encode(unread)))
            for document in documents:
                _insert(database, name, document)

    def _embed(self, database: sqlite3.Connection) -> int:
        """Vectors go by their text, so a renamed file, or the rest of an edited one, costs nothing."""
        missing = database.execute(
            "SELECT min(id), text_hash FROM passages WHERE text_hash NOT IN (SELECT text_hash FROM vectors)"
            " GROUP BY text_hash ORDER BY 1"
        ).fetchall()
        for passage_id, text_hash in self._saving(database, missing, "Embedding"):
            vectors = self._embedder.embed(pieces_of(load_passage(database, passage_id)))
            database.execute("INSERT INTO vectors VALUES (?, ?)", (text_hash, vectors.astype("<f4").tobytes()))
        return len(missing)

    def _saving(self, database: sqlite3.Connection, items: Sequence[Any], step: str) -> Iterator[Any]:
        saved = time.monotonic()
        for item in self._progress(items, step) if items else ():
            yield item
            if time.monotonic() - saved > _SAVE_SECONDS:
                database.commit()
                saved = time.monotonic()
        database.commit()


def _insert(database: sqlite3.Connection, file: str, document: Document) -> None:
    source = (file, document.source.name, msgpack.encode(document.source))
    source_id = database.execute("INSERT INTO sources VALUES (NULL, ?, ?, ?)", source).lastrowid
    passages = passages_of(document)
    for passage, counts in zip(passages, count_terms(passages), strict=True):
        text_hash = hashlib.sha256(passage.text.encode()).digest()[:16]
        bodies = msgpack.encode(dict(counts)), msgpack.encode(passage.sentences)
        place = source_id, passage.position, passage.position + len(passage.sentences)
        database.execute("INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?, ?)", (*place, text_hash, *bodies))


def _finish(database: sqlite3.Connection, summary: Summary) -> None:
    """Numbers the passages by file, so that an updated index ranks just as a new one would."""
    in_order = "FROM sources JOIN passages ON passages.source = sources.id ORDER BY file, sources.id, start"
    ids = np.array([row[0] for row in database.execute(f"SELECT passages.id {in_order}")], dtype="<i8")
    postings = Postings(msgpack.decode(row[0]) for row in database.execute(f"SELECT terms {in_order}"))
    files = database.execute("SELECT name, digest FROM files ORDER BY name").fetchall()
    with database:
        database.execute("DELETE FROM vectors WHERE text_hash NOT IN (SELECT text_hash FROM passages)")
        database.execute("DELETE FROM postings")
        pairs = ((term, postings[term].astype("<i4").tobytes()) for term in sorted(postings))
        database.executemany("INSERT INTO postings VALUES (?, ?)", pairs)
        database.execute("DELETE FROM layout")
        database.execute("INSERT INTO layout VALUES (?, ?)", (ids.tobytes(), postings.lengths.astype("<i4").tobytes()))
        write_summary(database, replace(summary, sha256=hashlib.sha256(msgpack.encode(files)).hexdigest()))


def _outcome(database: sqlite3.Connection, changes: Changes, roots: list[Root], embedded: int) -> Outcome:
    counts = database.execute("SELECT (SELECT count(*) FROM sources), (SELECT count(*) FROM passages)").fetchone()
    return Outcome(changes, roots, counts[0], counts[1], embedded, changes.unread + unread_files(database))
