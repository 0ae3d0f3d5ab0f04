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
_LITTER_NAMES = {"thumbs.db", "desktop.ini", "veridic.yaml", "veridic.yml"}

Paths = Iterable[str | Path | None]


class Exclusions:
    """Files and folders that are no evidence, such as the answer that is being checked."""

    def __init__(self, paths: Paths) -> None:
        self._prefixes = tuple(os.path.realpath(path) + os.sep for path in paths if path)

    def __contains__(self, path: Path) -> bool:
        return bool(self._prefixes) and (os.path.realpath(path) + os.sep).startswith(self._prefixes)


def find_files(paths: Iterable[str | Path], exclude: Paths = ()) -> tuple[list[Path], list[Unread]]:
    """Each file once, in an order that does not depend on the file system. A file named outright is never excluded."""
    excluded = Exclusions(exclude)
    files: dict[str, Path] = {}
    unread: list[Unread] = []
    entered: set[Path] = set()
    for path in require_sources(paths):
        for file, real in _walk(path, entered, unread, 0) if path.is_dir() else [(path, os.path.realpath(path))]:
            if file is not path and file in excluded:
                continue
            if not file.name.lower().endswith(SIDECAR_SUFFIX):
                files.setdefault(real, file)
            elif file.name != FOLDER_SIDECAR and not Path(str(file)[: -len(SIDECAR_SUFFIX)]).exists():
                why = f"it describes no file: name it after one in full, as in report.pdf{SIDECAR_SUFFIX}"
                unread.append(Unread(source_name(file), why))
    return list(files.values()), unread


def require_sources(paths: Iterable[str | Path]) -> list[Path]:
    found = []
    for path in paths:
        # An empty name, as from an unset shell variable, would mean the whole working folder.
        if not path or not Path(path).expanduser().exists():
            raise InputError(
                f"The source {str(path) or repr(path)} does not exist. Name a file or a folder of documents."
            )
        found.append(Path(path).expanduser())
    return found


def sidecars(file: Path) -> list[Path]:
    """The files that describe this one. The later outranks the earlier."""
    # Plain strings are several times faster than paths, and this runs for every file of an index.
    candidates = [str(file).removesuffix(file.name) + FOLDER_SIDECAR, f"{file}{SIDECAR_SUFFIX}"]
    return [Path(candidate) for candidate in candidates if os.path.isfile(candidate)]  # noqa: PTH113


def source_name(path: Path) -> str:
    """The path as text that can be stored and printed, whatever bytes its name has."""
    return os.fsencode(path.as_posix()).decode(errors="backslashreplace")


def _walk(folder: Path, entered: set[Path], unread: list[Unread], depth: int) -> Iterator[tuple[Path, str]]:
    """Each file, and where it really lies."""
    real = folder.resolve()
    if real in entered:
        return
    entered.add(real)
    try:
        limits.check_nesting(depth)
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except (OSError, InputError) as error:
        unread.append(Unread(source_name(folder), getattr(error, "strerror", None) or str(error)))
        return
    for entry in entries:
        if entry.name.startswith((*_LITTER_PREFIXES, INDEX_FILE)) or entry.name.lower() in _LITTER_NAMES:
            continue
        path = folder / entry.name
        if path.is_dir() if entry.is_symlink() else entry.is_dir():
            yield from _walk(path, entered, unread, depth + 1)
        else:
            yield path, os.path.realpath(path) if entry.is_symlink() else f"{real}{os.sep}{entry.name}"
