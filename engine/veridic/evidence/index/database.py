"""The index file's tables, and what it says about itself."""

import sqlite3
from pathlib import Path

import msgspec
from msgspec import Struct

from veridic.errors import InputError

# Raised whenever the same file would be read, cut or counted differently.
FORMAT = 1

SCHEMA = f"""
PRAGMA user_version = {FORMAT};
CREATE TABLE summary (body BLOB);
CREATE TABLE files (name TEXT PRIMARY KEY, stamp TEXT, digest TEXT, unread BLOB);
CREATE TABLE sources (id INTEGER PRIMARY KEY, file TEXT REFERENCES files ON DELETE CASCADE, name TEXT, body BLOB);
CREATE TABLE passages (
    id INTEGER PRIMARY KEY, source INTEGER REFERENCES sources ON DELETE CASCADE,
    start INTEGER, stop INTEGER, text_hash BLOB, terms BLOB, sentences BLOB
);
CREATE TABLE vectors (text_hash BLOB PRIMARY KEY, pieces BLOB);
CREATE TABLE postings (term TEXT PRIMARY KEY, pairs BLOB);
CREATE TABLE layout (ids BLOB, lengths BLOB);
CREATE INDEX sources_by_file ON sources (file);
CREATE INDEX sources_by_name ON sources (name);
CREATE INDEX passages_by_source ON passages (source, start);
"""


class Root(Struct, frozen=True):
    """A path that the user named."""

    name: str  # as typed, which is how its files are cited
    absolute: str
    relative: str  # to the index, for when the two are moved together


class Summary(Struct, frozen=True):
    embedder: str
    home: str  # where the index was built
    roots: tuple[Root, ...] = ()
    sha256: str = ""  # of every file's name and content


def open_published(file: Path) -> sqlite3.Connection:
    """A published file is never written again, so it needs no lock and may lie on a read-only disk."""
    return sqlite3.connect(f"{file.resolve().as_uri()}?immutable=1", uri=True, check_same_thread=False)


def read_summary(database: sqlite3.Connection, folder: Path) -> Summary | None:
    """None for an index in an older format. Raises sqlite3.DatabaseError for a damaged one."""
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise InputError(
            f"The index {folder} has format {version}, and this version of Veridic reads format {FORMAT}. "
            "Upgrade Veridic, or build an index in another folder."
        )
    row = database.execute("SELECT body FROM summary").fetchone()
    try:
        return msgspec.json.decode(row[0] if row else b"", type=Summary) if version == FORMAT else None
    except (msgspec.DecodeError, TypeError) as error:
        raise sqlite3.DatabaseError(str(error)) from error


def write_summary(database: sqlite3.Connection, summary: Summary) -> None:
    database.execute("DELETE FROM summary")
    database.execute("INSERT INTO summary VALUES (?)", [msgspec.json.encode(summary)])
