"""A batch's output file, which is also its only record of how far it has come."""

import os
import sys
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from veridic.batch import lines
from veridic.batch.lines import Mark
from veridic.cases import CaseLine
from veridic.errors import InputError


class Stream:
    """Standard output, a pipe or a device, where nothing can be resumed."""

    def __init__(self, path: Path, stack: ExitStack) -> None:
        self._file: BinaryIO = sys.stdout.buffer if path == Path("-") else stack.enter_context(path.open("wb"))

    def holds(self, mark: Mark, line: CaseLine) -> bytes | None:
        return None

    def earlier_report(self, mark: Mark) -> bytes | None:
        return None

    def write(self, text: bytes) -> None:
        self._file.write(text)
        self._file.flush()

    def finish(self) -> None:
        pass


class Journal:
    """Keeps the lines at the start of the file for as long as they are those of the input's cases.

    If whole lines follow that are not, the file is set aside, and its reports serve whichever cases they still fit.
    """

    def __init__(self, path: Path, stack: ExitStack, overwrite: bool, say: Callable[[str], None]) -> None:
        self._path, self._stack, self._say = path.resolve(), stack, say
        self._path.parent.mkdir(parents=True, exist_ok=True)
        lock = self._path.with_name(f".{self._path.name}.lock")
        try:
            stack.enter_context(FileLock(lock, timeout=0))
        except Timeout as error:
            raise InputError(f"Another batch is writing {path}. Wait for it, or name another file.") from error
        if os.name == "posix":  # on Windows it cannot be removed while it is held
            stack.callback(lock.unlink, missing_ok=True)
        self._file: BinaryIO = stack.enter_context(self._path.open("a+b"))
        self._old: BinaryIO = self._file
        self._old.seek(0)
        if not overwrite and not _is_ours(self._old.read(len(lines.OPENING))):
            raise InputError(f"{path} exists, and is not the output of a batch. Name another file, or add --overwrite.")
        self._old.seek(0)
        self._overwrite, self._matching = overwrite, True
        self._aside: Path | None = None
        self._unused: defaultdict[str, deque[int]] = defaultdict(deque)  # where the old reports start, by key

    def holds(self, mark: Mark, line: CaseLine) -> bytes | None:
        """The file's next line, if it is this case's and need not be made again."""
        if not self._matching:
            return None
        start = self._old.tell()
        text = b"" if self._overwrite else self._old.readline()
        written = lines.parse(text)
        # A check that failed may succeed now. A line that could not be read cannot.
        if written and written.batch == mark and (written.error is None or line.error):
            return text
        self._branch(start)
        return None

    def earlier_report(self, mark: Mark) -> bytes | None:
        if not self._unused.get(mark.key):
            return None
        self._old.seek(self._unused[mark.key].popleft())
        return lines.report_in(self._old.readline())

    def write(self, text: bytes) -> None:
        self._file.write(text)
        self._file.flush()
        os.fsync(self._file.fileno())

    def finish(self) -> None:
        if self._matching:
            self._branch(self._old.tell())
        if self._aside and not any(self._unused.values()):
            self._old.close()
            self._aside.unlink()
        elif self._aside:
            self._say(f"Earlier reports, of other cases, sources, rules or settings, are kept in {self._aside}")

    def _branch(self, kept: int) -> None:
        """Leaves the file with its first `kept` bytes."""
        self._matching = False
        self._old.seek(kept)
        first = self._old.readline()
        if self._overwrite or (not first.endswith(b"\n") and _is_ours(first)):  # nothing follows, or a torn line
            self._file.truncate(kept)
            return
        self._note_reports(kept)
        self._old.close()
        names = (self._path.with_name(f"{self._path.name}.old-{number}") for number in count(1))
        self._aside = self._path.rename(next(name for name in names if not name.exists()))
        self._say(f"{self._path.name} differs from what this batch needs, so what has changed is checked again")
        self._old = self._stack.enter_context(self._aside.open("rb"))
        self._file = self._stack.enter_context(self._path.open("ab"))
        self._path.chmod(self._aside.stat().st_mode)
        while self._old.tell() < kept:
            self._file.write(self._old.readline())
        self._file.flush()

    def _note_reports(self, start: int) -> None:
        self._old.seek(start)
        for text in self._old:
            written = lines.parse(text)
            if written and written.error is None:
                self._unused[written.batch.key].append(start)
            elif not written and text.strip() and (text.endswith(b"\n") or not _is_ours(text)):
                self._unused["someone else's"].append(start)  # never used, so the old file is kept
            start += len(text)


def _is_ours(start: bytes) -> bool:
    # After a power cut, the blocks that never reached the disk read as zeros.
    return lines.OPENING.startswith(start[: len(lines.OPENING)].rstrip(b"\0"))
