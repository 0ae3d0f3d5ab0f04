"""Finds the ways in which a list of conditions holds."""

from collections.abc import Collection, Iterator, Mapping
from itertools import product

from veridic.reasoning.datalog import values
from veridic.reasoning.datalog.join import Operand, join
from veridic.reasoning.datalog.plan import Assignment, Body, Pattern, Tally, Test
from veridic.reasoning.datalog.store import Bindings, Entry, Match, Premise, Relation, Store
from veridic.reasoning.datalog.values import LimitReached
from veridic.reasoning.language.syntax import Datum

Domains = dict[str, Collection[str]]
Narrowed = tuple[Pattern, list[Entry]]

# Passing over a row takes far less time than trying it.
_SCAN_COST = 0.1


class Matcher:
    def __init__(self, store: Store, steps: int) -> None:
        self.store = store
        self._limit = steps
        self._spent = 0.0
        self._joins: dict[tuple[Operand, ...], list[tuple[int, ...]]] = {}

    def possible(self, body: Body) -> bool:
        """A quick look that rules out most rules for most claims."""
        for pattern in body.patterns:
            parts = self.store.parts(pattern.predicate)
            if not parts:
                return False
            for position, keys in pattern.constants:
                if not any(key in part.index(position) for part in parts for key in keys):
                    return False
        return True

    def matches(self, body: Body, outer: Bindings, only: Mapping[int, Relation] | None = None) -> Iterator[Match]:
        """`only` confines the sentences at some indexes to the given entries."""
        narrowed = self._narrow(body, outer, only or {})
        if narrowed is None:
            return
        groups = _linked(narrowed, outer)
        patterns = [pattern for group in groups for pattern, _ in group]
        for choice in product(*map(self._join, groups)):
            self._spend()
            premises: list[Premise] = [None] * len(body.conditions)
            for pattern, entry in zip(patterns, (entry for entries in choice for entry in entries), strict=True):
                premises[pattern.index] = entry
            bindings = dict(outer)
            for pattern in body.patterns:
                premise = premises[pattern.index]
                assert isinstance(premise, Entry)
                for position, name in pattern.variables:
                    bindings.setdefault(name, premise.values[position])
            match = Match(bindings, premises)
            if all(self._take(step, match) for step in body.steps):
                yield match

    def _narrow(self, body: Body, outer: Bindings, only: Mapping[int, Relation]) -> list[Narrowed] | None:
        """For each sentence, the entries that can take part, starting from the sentence that has fewest."""
        domains: Domains = {
            name: (values.key_of(outer[name]),) for p in body.patterns for _, name in p.variables if name in outer
        }
        waiting = list(body.patterns)
        narrowed: list[Narrowed] = []
        while waiting:
            options = [self._candidates(pattern, domains, only.get(pattern.index)) for pattern in waiting]
            sizes = [sum(map(len, groups)) for groups in options]
            best = sizes.index(min(sizes))
            pattern = waiting.pop(best)
            self._spend(sizes[best] * _SCAN_COST)
            entries = _fitting(pattern, [entry for group in options[best] for entry in group], domains)
            if not entries:
                return None
            for position, name in pattern.variables:
                domains[name] = dict.fromkeys(entry.keys[position] for entry in entries)
            narrowed.append((pattern, entries))
        return [
            (pattern, _fitting(pattern, entries, domains) if entries[1:] else entries) for pattern, entries in narrowed
        ]

    def _candidates(self, pattern: Pattern, domains: Domains, only: Relation | None) -> list[list[Entry]]:
        allowed = _allowed(pattern, domains)
        parts = [only] if only else self.store.parts(pattern.predicate)
        return [group for part in parts for group in part.candidates(allowed)]

    def _join(self, group: list[Narrowed]) -> list[tuple[Entry, ...]]:
        if len(group) == 1:
            return [(entry,) for entry in group[0][1]]
        operands = tuple(
            (
                tuple(name for _, name in pattern.variables),
                tuple(tuple(entry.keys[position] for position, _ in pattern.variables) for entry in entries),
            )
            for pattern, entries in group
        )
        # Many rules of a pack begin with the same sentences.
        if operands not in self._joins:
            self._spend(sum(len(rows) for _, rows in operands))
            self._joins[operands] = join(operands, self._spend) if all(rows for _, rows in operands) else []
        return [tuple(group[i][1][number] for i, number in enumerate(numbers)) for numbers in self._joins[operands]]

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
