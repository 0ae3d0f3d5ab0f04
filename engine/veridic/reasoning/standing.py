"""What holds for every claim: the tables, the settings, and all that follows from these alone."""

from collections.abc import Iterable

from veridic.reasoning import limits
from veridic.reasoning.datalog.demand import DemandMatcher
from veridic.reasoning.datalog.fixpoint import run
from veridic.reasoning.datalog.plan import Plan, pattern_of
from veridic.reasoning.datalog.store import Entry, Relation, Store, given
from veridic.reasoning.datalog.values import key_of
from veridic.reasoning.language import actions
from veridic.reasoning.language.conditions import predicate_of
from veridic.reasoning.language.program import Program
from veridic.reasoning.language.syntax import Table
from veridic.reasoning.problems import mistake
from veridic.reasoning.reading.builtins import AS_OF, THRESHOLD
from veridic.reasoning.schedule import Schedule


def standing_relations(
    program: Program, plans: Iterable[Plan], schedule: Schedule
) -> tuple[dict[str, Relation], frozenset[str]]:
    """The relations by predicate, and the ids of the rules that fired."""
    threshold, as_of = predicate_of(THRESHOLD), predicate_of(AS_OF)
    relations = {
        threshold: Relation(given(threshold, row, "threshold") for row in program.thresholds.items()),
        as_of: Relation([given(as_of, (program.as_of,), "threshold")] if program.as_of else []),
    }
    for table in program.tables:
        relations.setdefault(table.says.predicate, Relation()).entries += _entries(table)

    store = Store(relations, lambda _: None)
    run(schedule.once, DemandMatcher(store, limits.TABLE_STEPS, schedule.on_demand))
    for doubt in store.entries(predicate_of(actions.ON_CLAIM["withhold"])):
        firing = doubt.firings[0]
        raise mistake(
            firing.rule.place, f"in the rule `{firing.rule.id}`, {firing.doubt}", "Mend the table or the rule."
        )
    fired = frozenset(f.rule.id for part in store.derived.values() for entry in part.entries for f in entry.firings)
    finished = [predicate for predicate in store.derived if predicate not in schedule.on_demand]
    relations = relations | {predicate: Relation(store.entries(predicate)) for predicate in finished}
    _index_for(plans, relations)
    return relations, fired


def _entries(table: Table) -> list[Entry]:
    # Equal cells are one object, and most columns repeat themselves.
    values = {id(value): value for row in table.rows for value in row}
    keys = {identity: key_of(value) for identity, value in values.items()}
    predicate, origin = table.says.predicate, f"{table.file}, {'line' if table.inline else 'row'}"
    return [
        Entry(predicate, row, tuple([keys[id(value)] for value in row]), f"{origin} {line}")
        for row, line in zip(table.rows, table.lines, strict=True)
    ]


def _index_for(plans: Iterable[Plan], relations: dict[str, Relation]) -> None:
    """Builds now the indexes that the first claim would otherwise wait for."""
    for plan in plans:
        for body in (plan.when, *plan.exceptions):
            patterns = (*plan.when.patterns, *body.patterns, pattern_of(plan.rule.then))
            for pattern in body.patterns:
                if pattern.predicate in relations:
                    linked = {name for other in patterns if other is not pattern for _, name in other.variables}
                    for position, name in (*pattern.constants, *pattern.variables):
                        if not isinstance(name, str) or name in linked:
                            relations[pattern.predicate].index(position)
