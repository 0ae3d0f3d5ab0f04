"""Puts conditions in an order in which they can be tried, so that the order they were written in never matters."""

from collections.abc import Collection

from msgspec import Struct

from veridic.reasoning.datalog.values import keys_of_constant
from veridic.reasoning.language.syntax import (
    Comparison,
    Condition,
    Constant,
    Count,
    Expression,
    Rule,
    Sentence,
    Variable,
    variables,
)


class Pattern(Struct, frozen=True):
    index: int  # among the conditions
    predicate: str
    constants: tuple[tuple[int, tuple[str, ...]], ...]  # a position, and the keys that match there
    variables: tuple[tuple[int, str], ...]


class Test(Struct, frozen=True):
    index: int
    comparison: Comparison


class Assignment(Struct, frozen=True):
    index: int
    name: str
    expression: Expression


class Tally(Struct, frozen=True):
    index: int
    count: Count
    body: "Body"


class Body(Struct, frozen=True):
    """Conditions that must all hold: the sentences are joined first, and then the steps are taken in order."""

    conditions: tuple[Condition, ...]
    patterns: tuple[Pattern, ...]
    steps: tuple[Test | Assignment | Tally, ...]
    bound: frozenset[str]
    stuck: tuple[Comparison | Count, ...]  # with a variable that nothing binds: the check refuses these


class Plan(Struct, eq=False):
    rule: Rule
    when: Body
    exceptions: tuple[Body, ...]
    # What its firing does to a claim in the end. This decides how a comparison that cannot be made is taken.
    protects: bool = False
    permits: bool = False
    withholds: Sentence | None = None  # what it derives from such a comparison


def plan_rule(rule: Rule) -> Plan:
    when = plan_body(rule.when)
    return Plan(rule, when, tuple(plan_body(group, when.bound) for group in rule.exceptions))


def pattern_of(sentence: Sentence, index: int = 0) -> Pattern:
    terms = list(enumerate(sentence.terms))
    constants = tuple((at, keys_of_constant(term.value)) for at, term in terms if isinstance(term, Constant))
    names = tuple((at, term.name) for at, term in terms if isinstance(term, Variable))
    return Pattern(index, sentence.predicate, constants, names)


def plan_body(conditions: tuple[Condition, ...], outer: Collection[str] = ()) -> Body:
    patterns = tuple(pattern_of(c, index) for index, c in enumerate(conditions) if isinstance(c, Sentence))
    bound = {*outer, *(name for pattern in patterns for _, name in pattern.variables)}
    waiting = {index: c for index, c in enumerate(conditions) if not isinstance(c, Sentence)}
    # A variable that only counts have is local to each of them.
    shared = bound.union(*(variables(c) if isinstance(c, Comparison) else [c.result.name] for c in waiting.values()))
    steps: list[Test | Assignment | Tally] = []
    while ready := [step for index, c in waiting.items() if (step := _step(index, c, bound, shared))]:
        # Tests first, since they are cheap and spare the work of the others.
        step = min(ready, key=lambda step: (not isinstance(step, Test), waiting[step.index].text))
        steps.append(step)
        del waiting[step.index]
        if not isinstance(step, Test):
            bound.add(step.name if isinstance(step, Assignment) else step.count.result.name)
    return Body(conditions, patterns, tuple(steps), frozenset(bound), tuple(waiting.values()))


def _step(
    index: int, condition: Comparison | Count, bound: set[str], shared: set[str]
) -> Test | Assignment | Tally | None:
    if isinstance(condition, Count):
        needed = shared.intersection(variables(condition.sentence))
        return Tally(index, condition, plan_body((condition.sentence,), needed)) if needed <= bound else None
    if bound.issuperset(variables(condition)):
        return Test(index, condition)
    if condition.operator == "=":
        for target, expression in ((condition.left, condition.right), (condition.right, condition.left)):
            if isinstance(target, Variable) and bound.issuperset(variables(expression)):
                return Assignment(index, target.name, expression)
    return None
