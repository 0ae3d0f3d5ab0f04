"""Finds the ways in which a list of conditions holds."""

from collections.abc import Collection, Iterable, Iterator
from itertools import product
from typing import cast

from msgspec import Struct

from veridic.reasoning.datalog import values
from veridic.reasoning.datalog.join import join
from veridic.reasoning.datalog.plan import Assignment, Body, Pattern, Tally, Test
from veridic.reasoning.datalog.store import Bindings, Entry, Match, Premise, Relation, Store
from veridic.reasoning.datalog.values import LimitReached
from veridic.reasoning.language.syntax import Datum

Domains = dict[str, Collection[str]]
Narrowed = tuple[Pattern, list[Entry]]
Choice = tuple[tuple[int, Entry], ...]  # an entry for each of some conditions, by index

# Passing over a row takes far less time than trying it.
_SCAN_COST = 0.1


class Focus(Struct, frozen=True):
    """Confines a search to some entries for a condition, or to some keys for a variable."""

    entries: dict[int, Relation] = {}
    domains: Domains = {}


class Matcher:
    def __init__(self, store: Store, steps: int) -> None:
        self.store = store
        self._limit = steps
        self._spent = 0.0
        self._remembered: dict[tuple[object, ...], list[list[Choice]]] = {}

    def entries(self, predicate: str) -> list[Entry]:
        return self.store.entries(predicate)

    def possible(self, patterns: Iterable[Pattern]) -> bool:
        """A quick look that rules out most rules for most claims."""
        for pattern in patterns:
            parts = self.store.parts(pattern.predicate)
            if not parts:
                return False
            for position, keys in pattern.constants:
                if not any(key in part.index(position) for part in parts for key in keys):
                    return False
        return True

    def matches(self, body: Body, outer: Bindings, focus: Focus | None = None) -> Iterator[Match]:
        """`outer` holds the variables that are already bound."""
        if outer or focus:
            joined = self._joined(body, outer, focus or Focus())
        else:
            # Many rules of a pack differ only in their comparisons. Relations only grow, so their sizes date them.
            sizes = (len(part.entries) for pattern in body.patterns for part in self.store.parts(pattern.predicate))
            if (key := (body.patterns, *sizes)) not in self._remembered:
                self._remembered[key] = self._joined(body, outer, Focus())
            joined = self._remembered[key]
        for choice in product(*joined):
            self._spend()
            premises: list[Premise] = [None] * len(body.conditions)
            for part in choice:
                for index, entry in part:
                    premises[index] = entry
            bindings = dict(outer)
            for pattern in body.patterns:
                values_held = cast(Entry, premises[pattern.index]).values
                for position, name in pattern.variables:
                    bindings.setdefault(name, values_held[position])
            match = Match(bindings, premises)
            if all(self._take(step, match) for step in body.steps):
                yield match

    def _joined(self, body: Body, outer: Bindings, focus: Focus) -> list[list[Choice]]:
        """For each group of linked sentences, the ways to satisfy it."""
        narrowed = self._narrow(body, outer, focus)
        return [[]] if narrowed is None else [self._join(group) for group in _linked(narrowed, outer)]

    def _narrow(self, body: Body, outer: Bindings, focus: Focus) -> list[Narrowed] | None:
        """For each sentence, the entries that can take part, starting from the sentence that has fewest."""
        names = (name for pattern in body.patterns for _, name in pattern.variables)
        domains = focus.domains | {name: (values.key_of(outer[name]),) for name in names if name in outer}
        waiting = list(body.patterns)
        narrowed: list[Narrowed] = []
        while waiting:
            pattern, groups = self._choose(waiting, domains, focus)
            waiting.remove(pattern)
            candidates = [entry for group in groups for entry in group]
            self._spend(len(candidates) * _SCAN_COST)
            entries = _fitting(pattern, candidates, domains)
            if not entries:
                return None
            for position, name in pattern.variables:
                domains[name] = dict.fromkeys(entry.keys[position] for entry in entries)
            narrowed.append((pattern, entries))
        return [(pattern, _fitting(pattern, rows, domains) if len(rows) > 1 else rows) for pattern, rows in narrowed]

    def _choose(self, patterns: list[Pattern], domains: Domains, focus: Focus) -> tuple[Pattern, list[list[Entry]]]:
        options = []
        for pattern in patterns:
            confined = focus.entries.get(pattern.index)
            parts = [confined] if confined else self.store.parts(pattern.predicate)
            options.append((pattern, [g for part in parts for g in part.candidates(_allowed(pattern, domains))]))
        return min(options, key=lambda option: sum(map(len, option[1])))

    def _join(self, group: list[Narrowed]) -> list[Choice]:
        choices = [[(pattern.index, entry) for entry in entries] for pattern, entries in group]
        if len(group) == 1:
            return [(choice,) for choice in choices[0]]
        operands = [
            (
                [name for _, name in pattern.variables],
                [[entry.keys[position] for position, _ in pattern.variables] for entry in entries],
            )
            for pattern, entries in group
        ]
        self._spend(sum(map(len, choices)))
        found = join(operands, self._spend) if all(choices) else []
        return [tuple(rows[number] for rows, number in zip(choices, numbers, strict=True)) for numbers in found]

    def _take(self, step: Test | Assignment | Tally, match: Match) -> bool:
        """False if the step fails. One that cannot be decided is noted as a doubt."""
        if isinstance(step, Test):
            holds = values.decide(step.comparison, match.bindings)
        else:
            if isinstance(step, Assignment):
                name, value = step.name, values.evaluate(step.expression, match.bindings)
            else:
                name, value = step.count.result.name, self._tally(step, match)
            if value is None:
                return False
            if name in match.bindings:
                holds = values.related(match.bindings[name], "=", value)
            else:
                match.bindings[name] = value
                holds = None if isinstance(value, values.Unknown) else True
        if holds is None:
            match.doubts += (step.index,)
        return holds is not False

    def _tally(self, step: Tally, match: Match) -> Datum | None:
        """A number counts distinct values, and a sum adds up distinct sentences."""
        item = step.count.item.name
        counted: dict[object, Match] = {}
        for found in self.matches(step.body, match.bindings):
            [entry] = found.premises
            assert isinstance(entry, Entry)
            distinct = values.key_of(found.bindings[item]) if step.count.function == "number" else entry.keys
            counted.setdefault(distinct, found)
        match.premises[step.index] = tuple(p for m in counted.values() for p in m.premises if isinstance(p, Entry))
        if step.count.function == "number":
            return values.whole_number(len(counted))
        return values.total([found.bindings[item] for found in counted.values()])

    def _spend(self, steps: float = 1) -> None:
        self._spent += steps
        if self._spent > self._limit:
            raise LimitReached(
                f"tries more than the limit of {self._limit:,} combinations of rows",
                "Link its conditions by shared variables, and bound any calculation that feeds itself.",
            )


def _allowed(pattern: Pattern, domains: Domains) -> list[tuple[int, Collection[str]]]:
    return [*pattern.constants, *((at, domains[name]) for at, name in pattern.variables if name in domains)]


def _fitting(pattern: Pattern, entries: list[Entry], domains: Domains) -> list[Entry]:
    for position, keys in _allowed(pattern, domains):
        entries = [entry for entry in entries if entry.keys[position] in keys]
    first: dict[str, int] = {}
    for position, name in pattern.variables:
        if first.setdefault(name, position) != position:
            entries = [entry for entry in entries if entry.keys[position] == entry.keys[first[name]]]
    return entries


def _linked(narrowed: list[Narrowed], outer: Bindings) -> list[list[Narrowed]]:
    """Groups the sentences that share variables, each linked to one before it. Between groups there is no join."""
    waiting = list(narrowed)
    groups: list[list[Narrowed]] = []
    names: set[str] = set()
    while waiting:
        linked = next((i for i, (p, _) in enumerate(waiting) if any(name in names for _, name in p.variables)), None)
        if linked is None:
            groups.append([])
            names = set()
        groups[-1].append(waiting.pop(linked or 0))
        names.update(name for _, name in groups[-1][-1][0].variables if name not in outer)
    return groups
