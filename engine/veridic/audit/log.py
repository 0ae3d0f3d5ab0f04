"""Appends to an audit log, safely among concurrent writers and after a kill."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout
from msgspec import Raw

from veridic.audit import entry
from veridic.audit.entry import Review
from veridic.errors import InputError
from veridic.result.report import Report
from veridic.serial import to_json

# A writer holds the lock for one write, so a wait this long means that one is stuck.
LOCK_SECONDS = 120
_BLOCK = 1 << 16


class LogError(InputError):
    """Nothing could be added to the log."""


def append(path: str | Path, report: Report) -> int:
    """Adds a check, and returns its entry's number once it is on disk."""
    return _append(Path(path), {"report": Raw(to_json(report))})


def append_review(path: str | Path, review: Review) -> int:
    return _append(Path(path), {"review": review})


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _append(path: Path, content: dict[str, object]) -> int:
    with _locked(path) as file:
        size = file.seek(0, os.SEEK_END)
        tail = _line_before(file, size)
        number, previous = _last_entry(file, size - len(tail), path)
        separator = b""
        if tail and entry.is_torn(tail, number + 1):
            # Its writer never returned, so nobody was told that it had been kept.
            file.truncate(size - len(tail))
            content = {"discarded_bytes": len(tail), **content}
        elif tail:
            number, previous = _last_entry(file, size, path)
            separator = b"\n"
        line = entry.seal(number + 1, {"previous": previous, "time": now(), **content})
        file.write(separator + line + b"\n")
        file.flush()
        os.fsync(file.fileno())
    return number + 1


@contextmanager
def _locked(path: Path) -> Iterator[BinaryIO]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{path.resolve()}.lock", timeout=LOCK_SECONDS), path.open("a+b") as file:
            yield file
    except Timeout as error:
        raise LogError(f"Another process has held the log {path} for {LOCK_SECONDS} s. Stop it first.") from error
    except OSError as error:
        raise LogError(f"Cannot write the log {path}: {error.strerror}.") from error


def _last_entry(file: BinaryIO, end: int, path: Path) -> tuple[int, str]:
    """The number and hash of the last entry before `end`."""
    while end > 0:
        line = _line_before(file, end)
        if line.strip():
            last = entry.parse(line.strip(), path)
            if last is None:
                raise LogError(
                    f"{path} does not end in an audit log entry, so nothing was added to it. "
                    f"Name another log, or look for the damage with: veridic audit verify {path}"
                )
            return last.number, last.sha256
        end -= len(line) + 1
    return 0, entry.NO_PREVIOUS


def _line_before(file: BinaryIO, end: int) -> bytes:
    """The bytes from the last line end up to `end`, read backwards so that the log's length does not matter."""
    blocks = []
    while end > 0:
        start = max(0, end - _BLOCK)
        file.seek(start)
        _, line_end, rest = file.read(end - start).rpartition(b"\n")
        blocks.append(rest)
        end = 0 if line_end else start
    return b"".join(reversed(blocks))
