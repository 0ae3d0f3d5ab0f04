"""Warnings: what is allowed, but probably keeps a rule from doing what its writer meant."""

from collections import Counter

from veridic.reasoning.datalog.values import key_of
from veridic.reasoning.language.program import Program
from veridic.reasoning.language.syntax import Condition, Constant, Rule, Table, Variable, sentences, variables
from veridic.reasoning.problems import Problems, closest

# Looking for a near miss takes time for every row and name.
_MOST_SEARCHED = 1_000


def warn_of_slips(program: Program, problems: Problems) -> None:
    rules = [rule for rule in program.rules if not rule.core]
    for rule in rules:
        _warn_of_near_twins(rule, problems)
    _warn_of_unread(program, problems)
    _warn_of_unlisted_things(rules, program, problems)
    _warn_of_misspelt_cells(rules, program, problems)


def _warn_of_unlisted_things(rules: list[Rule], program: Program, problems: Problems) -> None:
    """A drug that is added to the table of limits and not to `terms` is never mentioned."""
    columns: dict[tuple[str, int], str] = {}
    for rule in rules:
        read = list(sentences(rule.when))
        kinds = {s.terms[-1]: b.kind for s in read if (b := program.builtins.get(s.predicate)) and b.kind}
        for sentence in read:
            for position, term in enumerate(sentence.terms):
                if isinstance(term, Variable) and term in kinds:
                    columns[sentence.predicate, position] = kinds[term]
    for table in program.tables:
        for (predicate, position), kind in columns.items():
            if predicate == table.says.predicate and (unlisted := _unlisted(table, position, program)):
                others = f" and {len(unlisted) - 1:,} more" if unlisted[1:] else ""
                message = f"no claim can mention `{unlisted[0]}`{others} of this table: it is not under `terms`"
                problems.warn(table.says.place, message, f"List it under `{kind}`, or mend its spelling.")


def _unlisted(table: Table, position: int, program: Program) -> list[str]:
    """A cell that another column has too is a group, such as "beta blockers"."""
    groups = {cell for row in table.rows for cell in row[:position] + row[position + 1 :] if isinstance(cell, str)}
    cells = dict.fromkeys(cell for row in table.rows if isinstance(cell := row[position], str))
    return [cell for cell in cells if cell not in program.terms.spellings and cell not in groups]


def _warn_of_misspelt_cells(rules: list[Rule], program: Program, problems: Problems) -> None:
    """A quoted value that no table or rule gives, and that is close to one that they do."""
    if sum(len(table.rows) for table in program.tables) + len(program.terms.spellings) > _MOST_SEARCHED:
        return
    heads = [term.value for rule in rules for term in rule.then.terms if isinstance(term, Constant)]
    cells = [cell for table in program.tables for row in table.rows for cell in row]
    given = {key_of(value): value for value in (*heads, *cells, *program.terms.spellings)}
    for sentence in sentences(condition for rule in rules for condition in rule.conditions):
        texts = [term.value for term in sentence.terms if isinstance(term, Constant) and isinstance(term.value, str)]
        for text in texts if sentence.predicate not in program.builtins else ():
            if key_of(text) not in given and (guess := closest(key_of(text), given, cutoff=0.85)):
                problems.warn(sentence.place, f'no table or rule gives "{text}"', f'Did you mean "{given[guess]}"?')


def _warn_of_near_twins(rule: Rule, problems: Problems) -> None:
    """A misspelt variable in a sentence matches anything."""
    parts: tuple[Condition, ...] = (*rule.conditions, rule.then)
    uses = Counter(name for part in parts for name in variables(part))
    for sentence in sentences(rule.conditions):
        for name in variables(sentence):
            if uses[name] == 1 and f"${name}" not in rule.because.lower() and not name[-1].isdigit():
                others = [other for other in uses if other not in variables(sentence)]
                if guess := closest(name, others, cutoff=0.75):
                    message = f"${name} is used only once, so it matches anything"
                    problems.warn(sentence.place, message, f"Did you mean `${guess}`?")


def _warn_of_unread(program: Program, problems: Problems) -> None:
    read = {s.predicate: s.text for pack in program.packs for rule in pack.rules for s in sentences(rule.conditions)}
    for pack in program.packs:
        for sentence in () if pack.core or problems.has_errors else pack.declared:
            if sentence.predicate not in read and not any(r.core and r.then == sentence for r in program.rules):
                fix = "Use it under `when` in a rule that rejects, withholds, supports, flags or replaces."
                problems.warn(sentence.place, f"no rule reads `{sentence.text}`, so it changes nothing", fix)
