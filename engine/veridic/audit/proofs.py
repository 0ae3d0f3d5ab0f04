"""Checks a proof step by step against the rules as written.

It derives nothing, and imports nothing of the evaluator: no plan, join, fixpoint or prover. What the two have in
common is the parsed rules, the comparison of values and the wording of a sentence.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol

from veridic.reasoning.datalog import values, wording
from veridic.reasoning.language.actions import ON_CLAIM, action_sentence
from veridic.reasoning.language.syntax import (
    Comparison,
    Condition,
    Constant,
    Count,
    Datum,
    Row,
    Rule,
    Sentence,
    Variable,
    variables,
)
from veridic.reasoning.proof import Proof

Bindings = dict[str, Datum]
Solution = tuple[Bindings, bool]  # and whether every comparison could be made
Rows = Callable[[Sentence], Iterable[Row]]


class Known(Protocol):
    """A sentence that holds. With an origin it is given. Without, it only serves to test an absence or a count."""

    values: Row
    origin: str


class Flaw(Exception):
    def __init__(self, path: str, step: Proof, fault: str) -> None:
        super().__init__(f"the step “{step.statement}” {fault}")
        self.path = path


class ProofChecker:
    def __init__(self, rules: Iterable[Rule], known: Callable[[str], Iterable[Known]]) -> None:
        self._rules = {rule.id: rule for rule in rules}
        self._known = known

    def check(self, proof: Proof, path: str = "proof") -> None:
        """Raises the first Flaw, from the leaves up."""
        self._derived(proof, None, path)

    def _established(self, step: Proof, predicate: str, path: str) -> list[Row]:
        """The values that the step can stand for: more than one where rounded scores read alike."""
        if step.rule is not None:
            return self._derived(step, predicate, path)
        given = (fact.values for fact in self._known(predicate) if fact.origin and fact.origin == step.origin)
        rows = [row for row in given if wording.statement(predicate, row) == step.statement]
        if not rows or step.premises:
            raise Flaw(path, step, "is not among the observations, tables and thresholds")
        return rows

    def _derived(self, step: Proof, predicate: str | None, path: str) -> list[Row]:
        rule = self._rules.get(step.rule or "")
        if rule is None:
            raise Flaw(path, step, "names no rule that was in force")
        doubted = step.origin == "doubt"
        head = action_sentence(ON_CLAIM["withhold"], rule.id, rule.place) if doubted else rule.then
        if predicate not in (None, head.predicate):
            raise Flaw(path, step, "is not the sentence that the step above it needs")
        if len(step.premises) != len(rule.when) + len(rule.exceptions):
            raise Flaw(path, step, f"does not have one premise for each condition of the rule {rule.id}")
        proved: dict[Sentence, list[Row]] = {}
        for index, (condition, premise) in enumerate(zip(rule.when, step.premises, strict=False)):
            where = f"{path}.premises[{index}]"
            if isinstance(condition, Sentence):
                proved[condition] = self._established(premise, condition.predicate, where)
            elif isinstance(condition, Count):
                for position, counted in enumerate(premise.premises):
                    self._established(counted, condition.sentence.predicate, f"{where}.premises[{position}]")

        fault = f"does not follow from its premises by the rule {rule.id}"
        rows = []
        for bindings, sure in self._solve(rule.when, {}, proved.__getitem__):
            row = tuple(term.value if isinstance(term, Constant) else bindings[term.name] for term in head.terms)
            if wording.statement(head.predicate, row) != step.statement or not _worded(step, rule, bindings):
                continue
            blockers = [sure for group in rule.exceptions for _, sure in self._solve(group, bindings, self._holding)]
            if any(blockers):
                fault = f"is blocked by an exception of the rule {rule.id}"
            elif (not sure or blockers) if doubted else sure:
                rows.append(row)
        if not rows:
            raise Flaw(path, step, fault)
        return rows

    def _holding(self, sentence: Sentence) -> Iterator[Row]:
        return (fact.values for fact in self._known(sentence.predicate))

    def _solve(self, conditions: Sequence[Condition], bindings: Bindings, rows: Rows) -> Iterator[Solution]:
        """Plain backtracking: the sentences in order, then whichever comparison or count has its values."""
        if not conditions:
            yield bindings, True
            return
        first = min(conditions, key=lambda condition: _waiting(condition, conditions, bindings))
        rest = [condition for condition in conditions if condition is not first]
        for extended, sure in self._satisfy(first, bindings, rows):
            yield from ((final, sure and also) for final, also in self._solve(rest, extended, rows))

    def _satisfy(self, condition: Condition, bindings: Bindings, rows: Rows) -> Iterator[Solution]:
        if isinstance(condition, Sentence):
            matched = (_match(condition, row, bindings) for row in rows(condition))
            yield from ((found, True) for found in matched if found is not None)
        elif isinstance(condition, Count):
            yield from _bind(condition.result.name, self._count(condition, bindings), bindings)
        elif assignment := _assignment(condition, bindings):
            yield from _bind(*assignment, bindings)
        elif (holds := values.decide(condition, bindings)) is not False:
            yield bindings, bool(holds)

    def _count(self, count: Count, bindings: Bindings) -> Datum | None:
        items = {
            tuple(map(values.key_of, row)): found[count.item.name]
            for row in self._holding(count.sentence)
            if (found := _match(count.sentence, row, bindings)) is not None
        }
        if count.function == "sum":
            return values.total(list(items.values()))
        return values.whole_number(len(set(map(values.key_of, items.values()))))


def _worded(step: Proof, rule: Rule, bindings: Bindings) -> bool:
    """Whether the step gives its comparisons, absences, reason and citation as the rule has them."""
    shown = [None if isinstance(each, Sentence) else wording.filled(each, bindings) for each in rule.when]
    for group in rule.exceptions:
        shown.append("it is not so that " + " and ".join(wording.filled(each, bindings) for each in group))
    return (
        all(text in (None, premise.statement) for text, premise in zip(shown, step.premises, strict=True))
        and step.cites == rule.cites
        and (step.origin == "doubt" or step.because == wording.explanation(rule.because, bindings))
    )


def _match(sentence: Sentence, row: Row, bindings: Bindings) -> Bindings | None:
    found = dict(bindings)
    for term, value in zip(sentence.terms, row, strict=True):
        if isinstance(term, Constant):
            if values.key_of(value) not in values.keys_of_constant(term.value):
                return None
        elif values.key_of(found.setdefault(term.name, value)) != values.key_of(value):
            return None
    return found


def _waiting(condition: Condition, all_left: Sequence[Condition], bindings: Bindings) -> tuple[int, str]:
    """Lowest for the condition to try next."""
    if isinstance(condition, Sentence):
        return 0, ""
    unbound = set(variables(condition)) - set(bindings)
    if isinstance(condition, Count):
        others = [each.result if isinstance(each, Count) else each for each in all_left if each is not condition]
        ready = not unbound.intersection(variables(condition.sentence)) & {n for o in others for n in variables(o)}
    else:
        ready = not unbound or _assignment(condition, bindings) is not None
    return (3 if not ready else 2 if unbound else 1), condition.text


def _assignment(comparison: Comparison, bindings: Bindings) -> tuple[str, Datum | None] | None:
    for target, source in ((comparison.left, comparison.right), (comparison.right, comparison.left)):
        ready = comparison.operator == "=" and set(variables(source)) <= set(bindings)
        if ready and isinstance(target, Variable) and target.name not in bindings:
            return target.name, values.evaluate(source, bindings)
    return None


def _bind(name: str, value: Datum | None, bindings: Bindings) -> Iterator[Solution]:
    if value is None:
        return
    if name not in bindings:
        yield {**bindings, name: value}, not isinstance(value, values.Unknown)
    elif (same := values.related(bindings[name], "=", value)) is not False:
        yield bindings, bool(same)
