"""Derives from a large table only what a claim asks about: one drug's groups, and not every drug's."""

from collections.abc import Collection, Iterable, Mapping
from math import inf

from veridic.reasoning.datalog.fixpoint import fire
from veridic.reasoning.datalog.matching import Domains, Focus, Matcher
from veridic.reasoning.datalog.plan import Pattern, Plan, pattern_of
from veridic.reasoning.datalog.store import Entry, Store

# All entries of a predicate that have this key in this position; or, with no position, all its entries.
Goal = tuple[str, int | None, str]

# Guesses at the entries for one key. A constant is usually a class, and a variable one of its members.
_PER_VARIABLE = 10
_PER_CONSTANT = 1_000


class DemandMatcher(Matcher):
    """A goal is tried again whenever one that it used gains an entry. That is complete for rules with no negation."""

    def __init__(self, store: Store, steps: int, plans: Mapping[str, list[Plan]]) -> None:
        super().__init__(store, steps)
        self._plans = plans
        self._users: dict[Goal, dict[Goal, None]] = {}
        self._waiting: dict[Goal, None] = {}
        self._current: Goal | None = None

    def entries(self, predicate: str) -> list[Entry]:
        if predicate in self._plans:
            self._require(predicate, None, [""])
        return super().entries(predicate)

    def possible(self, patterns: Iterable[Pattern]) -> bool:
        return super().possible([p for p in patterns if p.predicate not in self._plans] if self._plans else patterns)

    def _choose(self, patterns: list[Pattern], domains: Domains, focus: Focus) -> tuple[Pattern, list[list[Entry]]]:
        ready = [pattern for pattern in patterns if pattern.predicate not in self._plans]
        if len(ready) == len(patterns):
            return super()._choose(patterns, domains, focus)
        demands = [demand for p in patterns if p.predicate in self._plans for demand in _demands(p, domains)]
        guess, pattern, position, keys = min(demands, key=lambda demand: demand[0])
        if ready and sum(map(len, (choice := super()._choose(ready, domains, focus))[1])) <= guess:
            return choice
        self._require(pattern.predicate, position, keys)
        return super()._choose([pattern], domains, focus)

    def _require(self, predicate: str, position: int | None, keys: Iterable[str]) -> None:
        for goal in ((predicate, position, key) for key in keys):
            if goal not in self._users:
                self._users[goal], self._waiting[goal] = {}, None
            if self._current:
                self._users[goal][self._current] = None
        if self._current is None:
            while self._waiting:
                self._current, _ = self._waiting.popitem()
                self._pursue(*self._current)
            self._current = None

    def _pursue(self, predicate: str, position: int | None, key: str) -> None:
        for plan in self._plans[predicate]:
            head = pattern_of(plan.rule.then)
            if any(at == position and key not in keys for at, keys in head.constants):
                continue
            domains: Domains = {name: (key,) for at, name in head.variables if at == position}
            for entry in fire(plan, self, Focus(domains=domains)):
                answered: list[Goal] = [(predicate, None, ""), *((predicate, *slot) for slot in enumerate(entry.keys))]
                for goal in answered:
                    self._waiting.update(self._users.get(goal, ()))


def _demands(pattern: Pattern, domains: Domains) -> list[tuple[float, Pattern, int | None, Collection[str]]]:
    """Each way to ask for the entries of a pattern, with a guess at how many it brings."""
    known = [(at, domains[name]) for at, name in pattern.variables if name in domains]
    return [
        *((len(keys) * _PER_VARIABLE, pattern, at, keys) for at, keys in known),
        *((_PER_CONSTANT, pattern, at, keys) for at, keys in pattern.constants),
        (inf, pattern, None, [""]),
    ]
