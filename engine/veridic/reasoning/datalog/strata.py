"""Which rules feed which, and an order in which each negation is asked only of finished work."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from veridic.reasoning.datalog.fixpoint import Stratum
from veridic.reasoning.datalog.plan import Pattern, Plan, pattern_of
from veridic.reasoning.language.syntax import Count, Sentence, sentences
from veridic.reasoning.problems import Problems

# How a rule reads a sentence: more of it can only help the rule fire, only hinder it, or, in a count, do either.
HELPS, HINDERS, COUNTS = "helps", "hinders", "counts"
Reading = tuple[Sentence, str, Plan]


class Dependencies:
    """Between rules, not predicates: `x is "a"` may depend on the absence of `x is "b"`."""

    def __init__(self, plans: Sequence[Plan]) -> None:
        self._plans = plans
        self._heads: dict[str, list[tuple[Pattern, Plan]]] = {}
        self._producers: dict[object, list[Plan]] = {}
        for plan in plans:
            for head in filter(None, (plan.rule.then, plan.withholds)):
                self._heads.setdefault(head.predicate, []).append((pattern_of(head), plan))
        self.reads: dict[Plan, list[Reading]] = {plan: list(self._readings(plan)) for plan in plans}

    def _readings(self, plan: Plan) -> Iterator[Reading]:
        for conditions, way in ((plan.rule.when, HELPS), (plan.rule.unless + plan.rule.unless_any, HINDERS)):
            for condition in conditions:
                for sentence in sentences((condition,)):
                    for producer in self.producers(sentence):
                        yield sentence, COUNTS if isinstance(condition, Count) else way, producer

    def producers(self, sentence: Sentence) -> list[Plan]:
        if sentence.predicate not in self._heads:
            return []
        wanted = pattern_of(sentence)
        signature = (wanted.predicate, wanted.constants)
        if signature not in self._producers:
            keys = dict(wanted.constants)
            self._producers[signature] = [
                plan
                for head, plan in self._heads[sentence.predicate]
                if all(at not in keys or any(key in keys[at] for key in given) for at, given in head.constants)
            ]
        return self._producers[signature]

    def needed_by(self, plans: Iterable[Plan]) -> set[Plan]:
        needed = set(plans)
        waiting = list(needed)
        while waiting:
            new = {producer for _, _, producer in self.reads[waiting.pop()]} - needed
            needed |= new
            waiting += new
        return needed

    def strata(self, problems: Problems) -> list[Stratum]:
        position = {plan: number for number, plan in enumerate(self._plans)}
        strata = []
        for members in self._components():
            inside = set(members)
            loops = [(plan, read) for plan in members for read in self.reads[plan] if read[2] in inside]
            for plan, (sentence, way, producer) in loops:
                if way != HELPS:
                    chain = " → ".join(step.rule.id for step in [plan, *self._path(producer, plan, inside)])
                    how = "a count" if way == COUNTS else "negation"
                    fix = "Give the conclusion a sentence of its own, so that it cannot lead back to this condition."
                    problems.error(sentence.place, f"a cycle through {how}: {chain} (each reads the next)", fix)
                    break
            strata.append(Stratum(tuple(sorted(members, key=position.__getitem__)), bool(loops)))
        return strata

    def _path(self, start: Plan, end: Plan, inside: Collection[Plan]) -> list[Plan]:
        paths = {start: [start]}
        reached = [start]
        for plan in reached:
            for _, _, producer in self.reads[plan]:
                if producer in inside and producer not in paths:
                    paths[producer] = [*paths[plan], producer]
                    reached.append(producer)
        return paths[end]

    def _components(self) -> Iterator[list[Plan]]:
        """Tarjan's algorithm, without recursion. Each component comes after those that it reads."""
        order: dict[Plan, int] = {}
        lowest: dict[Plan, int] = {}  # of the plans that are not yet in a component
        stack: list[Plan] = []
        path: list[tuple[Plan, Iterator[Reading], int]] = []

        def enter(plan: Plan) -> None:
            order[plan] = lowest[plan] = len(order)
            path.append((plan, iter(self.reads[plan]), len(stack)))
            stack.append(plan)

        for root in self._plans:
            if root not in order:
                enter(root)
            while path:
                plan, readings, height = path[-1]
                producer = next((producer for _, _, producer in readings if producer not in order), None)
                if producer is not None:
                    enter(producer)
                    continue
                path.pop()
                lowest[plan] = min(
                    lowest[other] for other in (plan, *(r[2] for r in self.reads[plan])) if other in lowest
                )
                if lowest[plan] == order[plan]:
                    members, stack[height:] = stack[height:], []
                    for member in members:
                        del lowest[member]
                    yield members
