"""Finds the source files under the paths that the user names."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from veridic.documents import limits
from veridic.documents.document import Unread
from veridic.errors import InputError

SIDECAR_SUFFIX = ".meta.yaml"
FOLDER_SIDECAR = "folder" + SIDECAR_SUFFIX
INDEX_FILE = "veridic-index.sqlite"
# Left by editors, archivers and file managers.
_LITTER_PREFIXES = (".", "~$", "__MACOSX")
_LITTER_NAMES = {"thumbs.db", "desktop.ini"}


def find_files(paths: Iterable[str | Path]) -> tuple[list[Path], list[Unread]]:
    """Each file once, in an order that does not depend on the file system."""
    files: dict[str, Path] = {}
    unread: list[Unread] = []
    entered: set[Path] = set()
    for path in (Path(path).expanduser() for path in paths):
        if not path.exists():
            raise InputError(f"The source {path} does not exist. Name a file or a folder of documents.")
        for file in _walk(path, entered, unread, 0) if path.is_dir() else [path]:
            if not file.name.lower().endswith(SIDECAR_SUFFIX):
                files.setdefault(os.path.realpath(file), file)
            elif file.name != FOLDER_SIDECAR and not Path(str(file)[: -len(SIDECAR_SUFFIX)]).exists():
                why = f"it describes no file: name it after one in full, as in report.pdf{SIDECAR_SUFFIX}"
                unread.append(Unread(source_name(file), why))
    return list(files.values()), unread


def sidecars(file: Path) -> list[Path]:
    """The files that describe this one. The later outranks the earlier."""
    candidates = [file.with_name(FOLDER_SIDECAR), file.with_name(file.name + SIDECAR_SUFFIX)]
    return [candidate for candidate in candidates if os.path.isfile(candidate)]  # noqa: PTH113 (a long name raises)


def source_name(path: Path) -> str:
    """The path as text that can be stored and printed, whatever bytes its name has."""
    return os.fsencode(path.as_posix()).decode(errors="backslashreplace")


def _walk(folder: Path, entered: set[Path], unread: list[Unread], depth: int) -> Iterator[Path]:
    if folder.resolve() in entered:
        return
    entered.add(folder.resolve())
    try:
        limits.check_nesting(depth)
        entries = sorted(folder.iterdir())
    except (OSError, InputError) as error:
        unread.append(Unread(source_name(folder), getattr(error, "strerror", None) or str(error)))
        return
    for entry in entries:
        if entry.name.startswith((*_LITTER_PREFIXES, INDEX_FILE)) or entry.name.lower() in _LITTER_NAMES:
            continue
        if entry.is_dir():
            yield from _walk(entry, entered, unread, depth + 1)
        else:
            yield entry
