"""Why a rule did not fire: how far its conditions hold, and what holds instead."""

from itertools import islice

from veridic.reasoning.datalog import values, wording
from veridic.reasoning.datalog.matching import Matcher
from veridic.reasoning.datalog.plan import Plan, plan_body
from veridic.reasoning.datalog.store import Bindings, Match
from veridic.reasoning.language.syntax import Calculation, Comparison, Condition, Constant, Sentence, Variable

_MOST_SHOWN = 3
_MOST_TRIED = 200


def why_not(plan: Plan, matcher: Matcher) -> list[str]:
    """One line for each condition, up to the first that fails, with the values of its variables."""
    held: list[Condition] = []
    matches = [Match({}, [])]
    for condition in _in_order(plan):
        further = list(islice(matcher.matches(plan_body((*held, condition)), {}), _MOST_TRIED))
        sure = [match for match in further if not match.doubts]
        if not sure:
            lines = _holding(held, matches)
            if further:
                return [*lines, f"undecided: {wording.doubt_text(condition, further[0].bindings)}"]
            return [*lines, *_failing(condition, matches, matcher)]
        held.append(condition)
        matches = sure
    lines = _holding(held, matches)
    for match in matches[:_MOST_SHOWN]:
        for body in plan.exceptions:
            blockers = sorted(islice(matcher.matches(body, match.bindings), _MOST_TRIED), key=lambda m: bool(m.doubts))
            if blockers and (plan.permits or not blockers[0].doubts):
                shown = " and ".join(wording.filled(condition, blockers[0].bindings) for condition in body.conditions)
                lines.append(f"blocked:   `unless` {'may hold' if blockers[0].doubts else 'holds'}: {shown}")
                break
    return list(dict.fromkeys(lines))


def _in_order(plan: Plan) -> list[Condition]:
    """Sentences as written, but each linked to those before it where it can be; then the comparisons."""
    waiting = list(plan.when.patterns)
    ordered: list[int] = []
    bound: set[str] = set()
    while waiting:
        linked = (p for p in waiting if not p.variables or bound.intersection(name for _, name in p.variables))
        pattern = next(linked, waiting[0]) if ordered else waiting[0]
        waiting.remove(pattern)
        ordered.append(pattern.index)
        bound.update(name for _, name in pattern.variables)
    return [plan.rule.when[index] for index in (*ordered, *(step.index for step in plan.when.steps))]


def _holding(conditions: list[Condition], matches: list[Match]) -> list[str]:
    lines = (f"holds:     {wording.filled(c, match.bindings)}" for c in conditions for match in matches[:_MOST_SHOWN])
    return list(dict.fromkeys(lines))


def _failing(condition: Condition, matches: list[Match], matcher: Matcher) -> list[str]:
    lines = [f"fails:     {condition.text}    ({condition.place.file}, line {condition.place.line})"]
    for match in matches[:_MOST_SHOWN]:
        if (filled := wording.filled(condition, match.bindings)) != condition.text:
            lines.append(f"  that is: {filled}{_remark(condition, match.bindings)}")
    if isinstance(condition, Sentence):
        lines += [f"  there is only: {other}" for other in _near_misses(condition, matches[0].bindings, matcher)]
    return list(dict.fromkeys(lines))


def _remark(condition: Condition, bindings: Bindings) -> str:
    if not isinstance(condition, Comparison):
        return ""
    sides = (condition.left, condition.right)
    if any(isinstance(side, Variable) and side.name not in bindings for side in sides):
        return ", which has no result"
    left, right = (values.evaluate(side, bindings) for side in sides)
    if left is None or right is None:
        return ", which has no result"
    if not any(values.related(left, operator, right) is not False for operator in ("=", "!=")):
        return ", and these are different kinds of value"
    if any(isinstance(side, Calculation) for side in sides) and condition.tolerance is None:
        return f", or {wording.plain(left)} {condition.operator} {wording.plain(right)}"
    return ""


def _near_misses(sentence: Sentence, bindings: Bindings, matcher: Matcher) -> list[str]:
    """The sentences of the same form that agree in the most slots."""
    known = [term.value if isinstance(term, Constant) else bindings.get(term.name) for term in sentence.terms]
    keys = [None if value is None else values.key_of(value) for value in known]
    entries = matcher.store.entries(sentence.predicate)
    nearest = sorted(entries, key=lambda entry: -sum(a == b for a, b in zip(entry.keys, keys, strict=True)))
    return [wording.statement(entry.predicate, entry.values) for entry in nearest[:_MOST_SHOWN]]
