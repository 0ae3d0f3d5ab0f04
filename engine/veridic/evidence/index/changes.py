"""How the files on disk differ from those in an index."""

import hashlib
import os
import sqlite3
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec import Struct

from veridic.documents.document import Unread
from veridic.documents.files import find_files, sidecars, source_name
from veridic.documents.read import is_readable
from veridic.evidence.index.database import Root, Summary


class Changes(Struct):
    paths: dict[str, Path]  # every file that is there now, by name
    unread: list[Unread]  # folders that could not be listed
    added: list[str] = []
    changed: list[str] = []
    deleted: list[str] = []
    touched: list[str] = []  # saved or copied again, with the same content

    @property
    def stale(self) -> bool:
        return bool(self.added or self.changed or self.deleted)


def root_of(path: Path, folder: Path, name: str = "") -> Root:
    absolute = os.path.abspath(path)  # noqa: PTH100 (a link must be followed afresh each time)
    return Root(name or source_name(path), absolute, os.path.relpath(absolute, folder.resolve()))


def current_roots(summary: Summary, folder: Path) -> list[Root]:
    """Where the indexed paths are now. They are looked for beside an index that has moved."""
    if str(folder.resolve()) == summary.home:
        return list(summary.roots)
    moved = [root_of(folder.resolve() / root.relative, folder, root.name) for root in summary.roots]
    return [new if Path(new.absolute).exists() else old for old, new in zip(summary.roots, moved, strict=True)]


def find_changes(database: sqlite3.Connection | None, roots: Sequence[Root]) -> Changes:
    present = [root for root in roots if Path(root.absolute).exists()]
    files, unread = find_files(root.absolute for root in present)
    changes = Changes(_by_name(files, present), unread)
    rows = database.execute("SELECT name, stamp, digest FROM files") if database else ()
    known = {name: (stamp, digest) for name, stamp, digest in rows}
    for name, path in changes.paths.items():
        if name not in known:
            changes.added.append(name)
        elif stamp_of(path) != known[name][0]:
            (changes.touched if digest_of(path) == known[name][1] else changes.changed).append(name)
    changes.deleted = [name for name in known if name not in changes.paths]
    return changes


def stamp_of(path: Path) -> str:
    """Cheap, and different after any write: the change time cannot be set back as the modification time can."""
    try:
        statuses = [file.stat() for file in (path, *sidecars(path))]
    except OSError:
        return ""
    return " ".join(f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}" for status in statuses)


def digest_of(path: Path) -> str:
    """Of the file and of those that describe it. Empty for one that cannot be read."""
    digests = []
    try:
        for file in (path, *sidecars(path)) if is_readable(path) else ():
            with file.open("rb") as stream:
                digests.append(hashlib.file_digest(stream, "sha256").hexdigest())
    except OSError:
        return ""
    return " ".join(digests)


def _by_name(files: Iterable[Path], roots: Sequence[Root]) -> dict[str, Path]:
    names = {root.absolute: root.name for root in roots}
    paths: dict[str, Path] = {}
    for file in files:
        root = text = str(file)
        while root not in names:
            root = os.path.dirname(root)  # noqa: PTH120 (ten times faster, and there may be 50,000)
        name = source_name(Path(names[root], text[len(root) :].lstrip(os.sep)))
        # "docs" may have been named from two different working folders.
        paths[source_name(file) if name in paths else name] = file
    return paths
