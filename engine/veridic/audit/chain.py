"""Verifies an audit log, and says where it was changed."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from msgspec import Struct

from veridic.audit import entry
from veridic.audit.entry import Entry
from veridic.errors import InputError


class Head(Struct, frozen=True, kw_only=True):
    """Where a log stood. Kept apart from the log, it shows that the log was not cut or rewritten since."""

    format: int = entry.FORMAT
    entries: int
    sha256: str
    time: str


class Link(Struct, frozen=True):
    line: int
    number: int
    previous: str | None  # None, like `sha256`, where the entry is damaged
    sha256: str | None


class Chain(Struct, frozen=True):
    links: dict[int, Link]  # by entry number
    problems: tuple[str, ...]
    torn_bytes: int  # of an interrupted write at the end

    @property
    def last_hash(self) -> str:
        last = self.links.get(len(self.links))
        return last.sha256 if last and last.sha256 else entry.NO_PREVIOUS

    def against(self, head: Head) -> Iterator[str]:
        last = max(self.links, default=0)
        if last < head.entries:
            yield f"The tail was cut: the log ends at entry {last}, and the head of {head.time} at {head.entries}."
        elif (link := self.links.get(head.entries)) and link.sha256 not in (head.sha256, None):
            yield (
                f"Line {link.line}: entry {link.number} is not the one in the head of {head.time}. "
                "The log was rewritten at or before it, or the head is another log's."
            )


def is_log(path: Path) -> bool:
    with path.open("rb") as file:
        return re.match(rb'\{"format":\d+,"number":', file.read(64)) is not None


def verify(path: Path) -> Chain:
    links: list[Link] = []
    problems: list[str] = []
    torn_bytes = 0
    recognised = False
    for line_number, line in _lines(path):
        expected = links[-1].number + 1 if links else 1
        if not line.endswith(b"\n") and entry.is_torn(line, expected):
            torn_bytes = len(line)
            break
        line = line.strip()
        found = entry.parse(line, path)
        recognised = recognised or found is not None or line.startswith(entry.opening(expected))
        if found and entry.is_intact(line):
            links.append(Link(line_number, found.number, found.previous, found.sha256))
        elif found or line.startswith(entry.opening(expected)):
            problems.append(f"Line {line_number}: entry {expected} was edited, since it no longer matches its hash.")
            links.append(Link(line_number, expected, None, None))
        else:
            problems.append(f"Line {line_number} is not a log entry.")
    if problems and not recognised:
        raise InputError(f"{path} is not an audit log. Start one with: veridic check ANSWER --log FILE")
    by_number = {link.number: link for link in reversed(links)}
    problems += [*_order_problems(links, by_number), *_link_problems(by_number)]
    return Chain(by_number, tuple(problems), torn_bytes)


def sound(path: Path) -> Chain:
    """The chain of a log that is fit to build on."""
    chain = verify(path)
    if chain.problems:
        raise InputError(f"{path} does not verify. {chain.problems[0]} See all with: veridic audit verify {path}")
    return chain


def entries(path: Path) -> Iterator[Entry]:
    """The entries of a sound log, as it stood when it was verified."""
    count = len(sound(path).links)
    for _, (_, line) in zip(range(count), _lines(path), strict=False):
        if found := entry.parse(line, path):
            yield found


def _lines(path: Path) -> Iterator[tuple[int, bytes]]:
    with path.open("rb") as file:
        yield from ((number, line) for number, line in enumerate(file, 1) if line.strip())


def _order_problems(links: list[Link], by_number: dict[int, Link]) -> Iterator[str]:
    for before, link in pairwise(links):
        first = by_number[link.number]
        if first is not link:
            yield f"Line {link.line}: entry {link.number} appears a second time, after line {first.line}."
        elif link.number < before.number:
            yield f"Line {link.line}: entry {link.number} is out of order, after entry {before.number}."
    for low, high in pairwise([0, *sorted(by_number)]):
        if high - low > 1:
            gone = f"entry {low + 1} was" if high - low == 2 else f"entries {low + 1} to {high - 1} were"
            yield f"Line {by_number[high].line}: {gone} removed before it."


def _link_problems(by_number: dict[int, Link]) -> Iterator[str]:
    if 1 in by_number and by_number[1].previous not in (entry.NO_PREVIOUS, None):
        yield f"Line {by_number[1].line}: entry 1 follows an entry that was removed."
    for number, link in sorted(by_number.items()):
        before = by_number.get(number - 1)
        if before and before.sha256 and link.previous and link.previous != before.sha256:
            yield (
                f"Line {before.line}: entry {before.number} is not the one that entry {number} followed. "
                "One of the two was replaced, and its hash recomputed."
            )
