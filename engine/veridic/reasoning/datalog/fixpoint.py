"""Fires rules, stratum by stratum, until nothing new follows."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from veridic.reasoning import limits
from veridic.reasoning.datalog.matching import Focus, Matcher
from veridic.reasoning.datalog.plan import Body, Plan
from veridic.reasoning.datalog.store import Entry, Firing, Match, Relation
from veridic.reasoning.datalog.values import LimitReached
from veridic.reasoning.datalog.wording import doubt_text
from veridic.reasoning.language.syntax import Constant, Row, Sentence
from veridic.reasoning.problems import mistake


class Stratum(Struct, frozen=True):
    """One rule, or rules that depend on each other."""

    plans: tuple[Plan, ...]
    recursive: bool


def run(strata: Iterable[Stratum], matcher: Matcher) -> None:
    for stratum in strata:
        new = [entry for plan in stratum.plans if matcher.possible(plan.when.patterns) for entry in fire(plan, matcher)]
        if stratum.recursive:
            _repeat(stratum, matcher, new)


def _repeat(stratum: Stratum, matcher: Matcher, new: list[Entry]) -> None:
    """Each round tries only the matches that use something from the round before."""
    for _ in range(limits.ROUNDS):
        if not new:
            return
        latest: dict[str, Relation] = {}
        for entry in new:
            latest.setdefault(entry.predicate, Relation()).add(entry)
        new = [
            entry
            for plan in stratum.plans
            for pattern in plan.when.patterns
            if pattern.predicate in latest
            for entry in fire(plan, matcher, Focus({pattern.index: latest[pattern.predicate]}))
        ]
    if new:
        rule = new[0].firings[0].rule if new[0].firings else stratum.plans[0].rule
        message = f"the rule `{rule.id}` is still deriving new sentences at the limit of {limits.ROUNDS:,} rounds"
        raise mistake(rule.place, message, "Add a comparison that bounds what it calculates, such as `$n < 100`.")


def fire(plan: Plan, matcher: Matcher, focus: Focus | None = None) -> Iterator[Entry]:
    rule = plan.rule
    try:
        firings = [
            firing for match in matcher.matches(plan.when, {}, focus) if (firing := _firing(plan, match, matcher))
        ]
    except LimitReached as limit:
        raise mistake(rule.place, f"the rule `{rule.id}` {limit.cause}", limit.fix) from None
    for firing in firings:
        head = plan.withholds if firing.doubt else rule.then
        if head and (entry := matcher.store.derive(head.predicate, _values(head, firing.match), firing)):
            yield entry


def _firing(plan: Plan, match: Match, matcher: Matcher) -> Firing | None:
    """A comparison that cannot be made is always taken against the claim."""
    doubt = _doubt(plan.when, match)
    for body in plan.exceptions:
        for blocker in matcher.matches(body, match.bindings):
            if not blocker.doubts:
                return None
            if plan.permits:
                doubt = doubt or _doubt(body, blocker)
    return Firing(plan.rule, match, doubt)


def _doubt(body: Body, match: Match) -> str:
    return doubt_text(body.conditions[match.doubts[0]], match.bindings) if match.doubts else ""


def _values(head: Sentence, match: Match) -> Row:
    return tuple(term.value if isinstance(term, Constant) else match.bindings[term.name] for term in head.terms)
