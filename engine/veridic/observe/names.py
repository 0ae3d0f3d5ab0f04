"""Looks names up in a window and in its sources, under any of their spellings."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from veridic.facts.names import find_aliases, same_name
from veridic.facts.statement import Name
from veridic.observe.alignment import Parse
from veridic.observe.lines import Line, stem_set
from veridic.observe.windows import Window, stems_in

# "Danish" follows from "Denmark", which only a verifier can tell.
ADJECTIVES = frozenset({"NORP", "LANGUAGE"})
_aliases_in = lru_cache(maxsize=20_000)(find_aliases)


class Names:
    """The names in one window, and in the sources around it."""

    def __init__(self, window: Window, parse: Parse, canonical: Callable[[str], str], opening: frozenset[str]) -> None:
        self._window, self._parse, self._canonical = window, parse, canonical
        lines = [line for pool in window.pools for line in pool.lines]
        self._aliases = [alias for line in lines for alias in _aliases_in(line.sentence.text)]
        self._in_source = opening.union(*(pool.stems for pool in window.pools))
        self._opening = opening

    def same(self, a: str, b: str) -> bool:
        return same_name(self._canonical(a), self._canonical(b), self._aliases) or _familiar(a, b)

    def stems(self, name: str) -> frozenset[str]:
        return stem_set(self._canonical(name))

    def of(self, line: Line) -> tuple[Name, ...]:
        return self._parse(line.sentence.text).names

    def among(self, name: str, lines: Sequence[Line]) -> bool:
        if self.stems(name) <= stems_in(lines, headings=True):
            return True
        return any(self.same(name, found.text) or _belongs(found, name) for line in lines for found in self.of(line))

    def in_source(self, name: str) -> bool:
        spellings = [
            name,
            *(other for pair in self._aliases for one, other in (pair, pair[::-1]) if self.same(name, one)),
        ]
        return any(not self.stems(spelling).isdisjoint(self._in_source) for spelling in spellings)

    def foreign(self, line: Line, own: Iterable[str]) -> list[Name]:
        """The line's names that the claim does not have."""
        own = list(own)
        claimed = self._window.weights.of.keys()
        return [
            found
            for found in self.of(line)
            if not self.stems(found.text) <= claimed
            and not any(self.same(name, found.text) or _belongs(found, name) for name in own)
        ]


def _familiar(a: str, b: str) -> bool:
    """As "Tim Roth" is to "Timothy Simon Roth"."""
    short, long = sorted((a.split(), b.split()), key=lambda words: len(words[0]) if words else 0)
    return len(short) > 1 < len(long) and short[-1] == long[-1] and len(short[0]) > 2 and long[0].startswith(short[0])


def _belongs(adjective: Name, place: str) -> bool:
    """As "Canadian" does to "Canada"."""
    return adjective.label in ADJECTIVES and adjective.text[:4] == place[:4]
