"""Decides when each rule runs: once at load, for each claim, or on the whole answer."""

from collections.abc import Callable, Collection, Iterable

from msgspec import Struct
from msgspec.structs import replace

from veridic.reasoning.datalog.fixpoint import Stratum
from veridic.reasoning.datalog.plan import Plan
from veridic.reasoning.datalog.strata import HELPS, HINDERS, Dependencies
from veridic.reasoning.language import actions
from veridic.reasoning.language.conditions import predicate_of
from veridic.reasoning.language.program import Program
from veridic.reasoning.language.syntax import Count, Sentence, sentences
from veridic.reasoning.problems import Problems

# In rows. All that follows from a smaller table is derived in well under a second.
_LARGE_TABLE = 500


class Schedule(Struct, frozen=True):
    once: list[Stratum]  # read only tables and settings
    on_demand: dict[str, list[Plan]]  # the same, over tables too large for that, by the predicate derived
    claim: list[Stratum]
    answer: list[Stratum]
    claim_in_answer: list[Stratum]  # read both a claim and the whole answer
    on_answer: set[Plan]  # those that read the answer, without the rules that only feed them


def make_schedule(program: Program, plans: list[Plan], problems: Problems) -> Schedule:
    def of_subjects(*subjects: str) -> set[str]:
        return {predicate for predicate, builtin in program.builtins.items() if builtin.subject in subjects}

    of_claim = of_subjects("claim", "evidence", "excerpt", "source", "observed")
    of_claim |= {predicate_of(text) for text in actions.ON_CLAIM.values()}
    of_answer = of_subjects("answer") | {predicate_of(text) for text in actions.ON_ANSWER.values()}
    on_answer = _readers(plans, of_answer)
    on_claim = _readers(plans, of_claim)
    varying = _readers(plans, of_claim | of_answer | of_subjects("question"))
    varying_heads = {plan.rule.then.predicate for plan in varying}
    once = {p for p in plans if not p.rule.action and p not in varying and p.rule.then.predicate not in varying_heads}

    for plan in plans:
        if plan in on_answer:
            _aim_at_answer(plan, problems)
    _mark_effects(plans, {sentence.predicate for pack in program.packs if pack.core for sentence, _ in pack.open})
    for plan in plans:
        if plan.protects and not all(isinstance(condition, Sentence) for condition in plan.rule.conditions):
            sentence = (actions.ON_ANSWER if plan in on_answer else actions.ON_CLAIM)["withhold"]
            plan.withholds = actions.action_sentence(sentence, plan.rule.id, plan.rule.place)
    dependencies = Dependencies(plans)
    strata = dependencies.strata(problems)

    def strata_of(wanted: Callable[[Plan], bool]) -> list[Stratum]:
        chosen = [Stratum(tuple(filter(wanted, stratum.plans)), stratum.recursive) for stratum in strata]
        return [stratum for stratum in chosen if stratum.plans]

    whole = dependencies.needed_by(on_answer - on_claim) - once
    mixed = dependencies.needed_by(on_answer & on_claim) - once
    on_demand = _on_demand(program, [plan for plan in plans if plan in once])
    return Schedule(
        once=strata_of(lambda plan: plan in once and plan.rule.then.predicate not in on_demand),
        on_demand=on_demand,
        claim=strata_of(lambda plan: plan not in once and plan not in on_answer),
        answer=strata_of(whole.__contains__),
        claim_in_answer=strata_of(mixed.__contains__),
        on_answer=on_answer,
    )


def _on_demand(program: Program, plans: list[Plan]) -> dict[str, list[Plan]]:
    """Rules can be run in part only if they, and all that they rest on, have no negation, count or doubt."""
    whole = {p for p in plans if p.exceptions or p.withholds or any(isinstance(c, Count) for c in p.rule.when)}
    whole |= _readers(plans, {plan.rule.then.predicate for plan in whole})
    by_predicate: dict[str, list[Plan]] = {}
    for plan in plans:
        by_predicate.setdefault(plan.rule.then.predicate, []).append(plan)
    large = _readers(plans, {table.says.predicate for table in program.tables if len(table.rows) > _LARGE_TABLE})
    waiting = [predicate for predicate, group in by_predicate.items() if large & {*group} and not whole & {*group}]
    chosen: dict[str, list[Plan]] = {}
    for predicate in waiting:
        if predicate in by_predicate and predicate not in chosen:
            chosen[predicate] = by_predicate[predicate]
            waiting += [pattern.predicate for plan in chosen[predicate] for pattern in plan.when.patterns]
    return chosen


def _readers(plans: Iterable[Plan], predicates: Collection[str]) -> set[Plan]:
    """The rules that read these sentences, themselves or through other rules."""
    by_predicate: dict[str, list[Plan]] = {}
    for plan in plans:
        for sentence in sentences(plan.rule.conditions):
            by_predicate.setdefault(sentence.predicate, []).append(plan)
    readers: set[Plan] = set()
    waiting = list(predicates)
    while waiting:
        for plan in by_predicate.pop(waiting.pop(), ()):
            readers.add(plan)
            if plan.rule.action is None:
                waiting.append(plan.rule.then.predicate)
    return readers


def _aim_at_answer(plan: Plan, problems: Problems) -> None:
    rule = plan.rule
    if rule.core:
        fix = "The core judges one claim at a time. Use `then: reject`, `withhold` or `flag` for the whole answer."
        problems.error(rule.place, f"the core rule `{rule.id}` would depend on `the answer ...`", fix)
    elif rule.action in actions.ON_ANSWER:
        plan.rule = replace(
            rule, then=actions.action_sentence(actions.ON_ANSWER[rule.action], rule.id, rule.then.place)
        )
    elif rule.action:
        fix = "Use reject, withhold or flag, or write the conditions with `the claim ...`."
        problems.error(rule.then.place, f"a rule that reads the whole answer cannot {rule.action}", fix)


def _mark_effects(plans: list[Plan], read_by_core: Collection[str]) -> None:
    """Follows each action back to the rules that feed it. A negation turns protecting into permitting."""
    packs = [plan for plan in plans if not plan.rule.core]
    dependencies = Dependencies(packs)
    waiting = [(plan, plan.rule.action != "support") for plan in packs if plan.rule.action not in (None, "flag")]
    waiting += [(plan, True) for plan in packs if plan.rule.then.predicate in read_by_core]
    while waiting:
        plan, protects = waiting.pop()
        if plan.protects if protects else plan.permits:
            continue
        plan.protects, plan.permits = plan.protects or protects, plan.permits or not protects
        for _, way, producer in dependencies.reads[plan]:
            if way != HINDERS:
                waiting.append((producer, protects))
            if way != HELPS:
                waiting.append((producer, not protects))
