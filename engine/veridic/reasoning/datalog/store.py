"""The sentences that hold, indexed by their values."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from msgspec import Struct

from veridic.reasoning.datalog.values import identity_of, key_of
from veridic.reasoning.language.syntax import Datum, Row, Rule

Bindings = dict[str, Datum]


class Entry(Struct, eq=False):
    """One sentence that holds: given, if it has an origin, or else derived by its firings."""

    predicate: str
    values: Row
    keys: tuple[str, ...]
    origin: str = ""
    note: str = ""
    firings: "Sequence[Firing]" = ()


# What satisfied a condition: an entry for a sentence, those counted for a count, and None for a comparison.
Premise = Entry | tuple[Entry, ...] | None


class Match(Struct):
    bindings: Bindings
    premises: list[Premise]
    doubts: tuple[int, ...] = ()  # the conditions that could not be decided


class Firing(Struct, eq=False):
    rule: Rule
    match: Match
    # Set when the rule withholds the claim for want of a comparison: that comparison, filled in.
    doubt: str = ""


def given(predicate: str, values: Row, origin: str, note: str = "") -> Entry:
    return Entry(predicate, values, tuple(map(key_of, values)), origin, note)


class Relation:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries = list(entries)
        self._indexes: dict[int, dict[str, list[Entry]]] = {}

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        for position, index in self._indexes.items():
            index.setdefault(entry.keys[position], []).append(entry)

    def index(self, position: int) -> dict[str, list[Entry]]:
        index = self._indexes.get(position)
        if index is None:
            # Filled before it is published, since threads share the tables.
            index = {}
            for entry in self.entries:
                index.setdefault(entry.keys[position], []).append(entry)
            self._indexes[position] = index
        return index

    def candidates(self, allowed: Sequence[tuple[int, Collection[str]]]) -> list[list[Entry]]:
        """Groups that hold every entry with an allowed key in each position, by the most telling position."""
        best, fewest = [self.entries], len(self.entries)
        for position, keys in allowed:
            if len(keys) < fewest:
                index = self.index(position)
                groups = [index[key] for key in keys if key in index]
                if (size := sum(map(len, groups))) < fewest:
                    best, fewest = groups, size
        return best


class Store:
    """What one derivation knows: relations that it shares and never changes, and its own."""

    def __init__(self, shared: Mapping[str, Relation], observe: Callable[[str], Relation | None]) -> None:
        self._shared = shared
        self._observe = observe
        self._parts: dict[str, list[Relation]] = {}
        self.derived: dict[str, Relation] = {}
        self._known: dict[tuple[object, ...], Entry] = {}

    def parts(self, predicate: str) -> list[Relation]:
        parts = self._parts.get(predicate)
        if parts is None:
            known = self._shared.get(predicate) or self._observe(predicate)
            parts = self._parts[predicate] = [known] if known and known.entries else []
        return parts

    def entries(self, predicate: str) -> list[Entry]:
        return [entry for part in self.parts(predicate) for entry in part.entries]

    def derive(self, predicate: str, values: Row, firing: Firing) -> Entry | None:
        """Records the firing. Returns the entry if it is new."""
        keys = tuple(map(key_of, values))
        known = self._known.get(identity := (predicate, identity_of(values, keys)))
        if known is not None:
            assert isinstance(known.firings, list)
            known.firings.append(firing)
            return None
        entry = Entry(predicate, values, keys, firings=[firing])
        self._known[identity] = entry
        if predicate not in self.derived:
            self.derived[predicate] = Relation()
            self.parts(predicate).append(self.derived[predicate])
        self.derived[predicate].add(entry)
        return entry
