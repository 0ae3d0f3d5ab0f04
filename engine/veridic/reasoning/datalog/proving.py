"""The smallest proof of a sentence."""

from heapq import heappop, heappush

from veridic.reasoning import limits
from veridic.reasoning.datalog import wording
from veridic.reasoning.datalog.store import Entry, Firing
from veridic.reasoning.language.syntax import Condition
from veridic.reasoning.problems import mistake
from veridic.reasoning.proof import Proof


class Prover:
    """Settles sentences in order of proof size, as Dijkstra's algorithm settles distances.

    A firing is used only once all its premises are settled, so no sentence rests on itself.
    """

    def __init__(self) -> None:
        self._proofs: dict[Entry, Proof] = {}
        self._sizes: dict[Entry, int] = {}
        self._depths: dict[Entry, int] = {}

    def smallest(self, entries: list[Entry]) -> Proof:
        for entry in entries:
            if entry not in self._proofs:
                self._settle(entry)
        entry = min(entries, key=self._sizes.__getitem__)
        if entry.firings and (self._sizes[entry] > limits.PROOF_SIZE or self._depths[entry] > limits.PROOF_DEPTH):
            rule = entry.firings[0].rule
            limit = f"{limits.PROOF_DEPTH} levels or {limits.PROOF_SIZE:,} steps"
            message = f"a proof by the rule `{rule.id}` is past the limit of {limit}"
            raise mistake(rule.place, message, "Shorten the chain of rules or rows that it follows.")
        return self._proofs[entry]

    def _settle(self, goal: Entry) -> None:
        """Ties go to the firing that came first, so the result does not depend on what was proved before."""
        users: dict[Entry, list[tuple[Entry, int]]] = {goal: []}
        missing: dict[tuple[Entry, int], int] = {}
        ready: list[tuple[int, int, int, Entry]] = []
        reached = [goal]

        def offer(entry: Entry, number: int) -> None:
            firing = entry.firings[number]
            leaves = sum(not isinstance(premise, Entry) for premise in firing.match.premises)
            size = 1 + leaves + len(firing.rule.exceptions) + sum(self._sizes[p] for p in _premises(firing))
            heappush(ready, (size, number, id(entry), entry))

        for entry in reached:
            if entry.origin:
                heappush(ready, (1, 0, id(entry), entry))
            for number, firing in enumerate(entry.firings):
                unsettled = [premise for premise in dict.fromkeys(_premises(firing)) if premise not in self._proofs]
                missing[entry, number] = len(unsettled)
                for premise in unsettled:
                    if premise not in users:
                        reached.append(premise)
                    users.setdefault(premise, []).append((entry, number))
                if not unsettled:
                    offer(entry, number)
        while goal not in self._proofs:
            size, number, _, entry = heappop(ready)
            if entry not in self._proofs:
                self._record(entry, entry.firings[number] if entry.firings else None, size)
                for user in users[entry]:
                    missing[user] -= 1
                    if not missing[user]:
                        offer(*user)

    def _record(self, entry: Entry, firing: Firing | None, size: int) -> None:
        statement = wording.statement(entry.predicate, entry.values)
        self._sizes[entry] = size
        if firing is None:
            self._proofs[entry], self._depths[entry] = Proof(statement, None, (), entry.origin, entry.note), 1
            return
        rule, bindings = firing.rule, firing.match.bindings
        held = [self._premise(firing, index, condition) for index, condition in enumerate(rule.when)]
        absent = [
            Proof("it is not so that " + " and ".join(wording.filled(c, bindings) for c in group), None, (), "absent")
            for group in rule.exceptions
        ]
        self._depths[entry] = 1 + max((self._depths[premise] for premise in _premises(firing)), default=0)
        self._proofs[entry] = Proof(
            statement,
            rule.id,
            (*held, *absent),
            origin="doubt" if firing.doubt else "",
            because=reason(firing),
            cites=rule.cites,
            bindings={name: str(value) for name, value in bindings.items()},
        )

    def _premise(self, firing: Firing, index: int, condition: Condition) -> Proof:
        premise = firing.match.premises[index]
        if isinstance(premise, Entry):
            return self._proofs[premise]
        origin = "doubt" if index in firing.match.doubts else "comparison" if premise is None else "count"
        counted = tuple(self._proofs[entry] for entry in premise or ())
        return Proof(wording.filled(condition, firing.match.bindings), None, counted, origin)


def reason(firing: Firing) -> str:
    return firing.doubt or wording.explanation(firing.rule.because, firing.match.bindings)


def _premises(firing: Firing) -> list[Entry]:
    groups = [(premise,) if isinstance(premise, Entry) else premise or () for premise in firing.match.premises]
    return [entry for group in groups for entry in group]
