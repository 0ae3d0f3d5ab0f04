"""Finds the mistakes that only show once all packs are read."""

import re
from collections import Counter
from collections.abc import Iterable

from veridic.reasoning.datalog.plan import Body, Plan
from veridic.reasoning.language import actions
from veridic.reasoning.language.conditions import predicate_of
from veridic.reasoning.language.expressions import VARIABLE
from veridic.reasoning.language.hints import sentence_fix
from veridic.reasoning.language.program import Program
from veridic.reasoning.language.slips import warn_of_slips
from veridic.reasoning.language.syntax import (
    Comparison,
    Constant,
    Rule,
    Sentence,
    Variable,
    sentences,
    variables,
)
from veridic.reasoning.problems import Place, Problems, closest, suggestion
from veridic.reasoning.reading.builtins import AS_OF, THRESHOLD
from veridic.reasoning.reading.tokens import tokenise


def check_program(program: Program, plans: list[Plan], problems: Problems, need_as_of: bool) -> None:
    _check_conclusions(program, problems)
    for sentence in sentences(condition for pack in program.packs for condition in pack.loose):
        _check_sentence(sentence, program, problems)
    for plan in plans:
        for sentence in sentences(plan.rule.conditions):
            _check_sentence(sentence, program, problems)
            if need_as_of and program.as_of is None and sentence.predicate == predicate_of(AS_OF):
                fix = "Pass --as-of YYYY-MM-DD, or put `as_of:` in the pack or the example. Today is never assumed."
                problems.error(sentence.place, "this rule needs the as-of date, which is not set", fix)
        _check_variables(plan, program, problems)
        _check_orderings(plan.rule, problems)
    _check_examples(program, problems)
    warn_of_slips(program, problems)


def _check_conclusions(program: Program, problems: Problems) -> None:
    core = [pack for pack in program.packs if pack.core]
    reserved = {s.predicate for pack in core for s in pack.declared} - {s.predicate for p in core for s, _ in p.open}
    given = [(rule.then, rule.core) for rule in program.rules if rule.action is None]
    given += [(table.says, any(table.says.place.file == pack.place.file for pack in core)) for table in program.tables]
    for sentence, by_core in given:
        if sentence.predicate in program.builtins:
            fix = "Only the engine can say this. Use a sentence of your own."
            problems.error(sentence.place, f"`{sentence.text}` is built in, so it cannot be derived", fix)
        elif sentence.predicate in actions.PREDICATES:
            fix = "Write `then: reject`, or another action."
            problems.error(sentence.place, f"`{sentence.text}` is derived by actions alone", fix)
        elif sentence.predicate in reserved and not by_core:
            fix = "Use an action such as `then: reject` or a sentence of your own, or add `replaces: CORE-RULE-ID`."
            problems.error(sentence.place, f"only the core pack may derive `{sentence.text}`", fix)


def _check_sentence(sentence: Sentence, program: Program, problems: Problems) -> None:
    if sentence.predicate not in program.sentences:
        message = f"no built-in sentence, table or rule gives `{sentence.text}`"
        problems.error(sentence.place, message, sentence_fix(sentence, program.sentences))
        return
    builtin = program.builtins.get(sentence.predicate)
    for position, term in enumerate(sentence.terms):
        if not isinstance(term, Constant):
            continue
        text = str(term.value)
        if sentence.predicate in actions.PREDICATES and position == 0:
            _check_id(text, sentence.place, program, problems)
        elif sentence.predicate == predicate_of(THRESHOLD) and position == 0 and text.lower() not in program.thresholds:
            fix = suggestion(text, program.thresholds, "thresholds") + " Declare a new one under `thresholds:`."
            problems.error(sentence.place, f"there is no threshold `{text}`", fix)
        elif builtin and position == builtin.phrase and not tokenise(text):
            problems.error(sentence.place, f'"{text}" holds no word to look for', "Give a word, a number or a phrase.")
        elif builtin and builtin.kind and position == len(sentence.terms) - 1:
            names = program.terms.kinds[builtin.kind]
            if text not in names:
                fix = f"{suggestion(text, names, 'names')} Add a new one under `terms`."
                problems.error(sentence.place, f"`{text}` is not listed under `{builtin.kind}`", fix)


def _check_variables(plan: Plan, program: Program, problems: Problems) -> None:
    rule, bound = plan.rule, plan.when.bound
    for body in (plan.when, *plan.exceptions):
        for stuck in body.stuck:
            _report_unbound(variables(stuck), stuck.text, stuck.place, body.bound, problems)
        _check_phrases(body, bound if body is not plan.when else (), program, problems)
    if not plan.when.stuck:
        _report_unbound(variables(rule.then), rule.then.text, rule.then.place, bound, problems)
        named = (name[1:].lower() for name in re.findall(VARIABLE, rule.because))
        _report_unbound(named, rule.because, rule.because_place or rule.place, bound, problems)
    # `$dsoe = 40 mg` would give a new variable a value, and so always hold.
    uses = Counter([*(name for part in (*rule.conditions, rule.then) for name in variables(part))])
    uses.update(name[1:].lower() for name in re.findall(VARIABLE, rule.because))
    for condition in rule.conditions:
        if isinstance(condition, Comparison):
            for side in (condition.left, condition.right):
                if isinstance(side, Variable) and uses[side.name] == 1:
                    known = [name for name in uses if uses[name] > 1 or name not in variables(condition)]
                    _report_unbound([side.name], condition.text, condition.place, known, problems)


def _report_unbound(names: Iterable[str], text: str, place: Place, bound: Iterable[str], problems: Problems) -> None:
    known = sorted(bound)
    for name in names:
        if name not in known:
            guess = closest(name, known)
            fix = f"Did you mean `${guess}`?" if guess else f"Use ${name} in a sentence under `when`."
            written = re.search(rf"\${re.escape(name)}\b", text, re.IGNORECASE)
            where = place.shifted(written.start() if written else 0)
            problems.error(where, f"${name} is unbound: no sentence under `when` gives it a value", fix)


def _check_phrases(body: Body, outer: Iterable[str], program: Program, problems: Problems) -> None:
    """`the claim says $word` looks for a word. It does not list the claim's words."""
    wanted: list[tuple[str, Sentence]] = []
    given = set(outer)
    for sentence in sentences(body.conditions):
        builtin = program.builtins.get(sentence.predicate)
        for position, term in enumerate(sentence.terms):
            if isinstance(term, Variable):
                if builtin and position == builtin.phrase:
                    wanted.append((term.name, sentence))
                elif sentence in body.conditions:
                    given.add(term.name)
    for name, sentence in wanted:
        if name not in given:
            fix = f"Put the words in quotes, or take ${name} from a table with another condition."
            problems.error(sentence.place, f"${name} is unbound: nothing says which words to look for", fix)


def _check_orderings(rule: Rule, problems: Problems) -> None:
    for condition in rule.conditions:
        if isinstance(condition, Comparison) and condition.operator not in ("=", "!="):
            for side in (condition.left, condition.right):
                if isinstance(side, Constant) and isinstance(side.value, str) and not side.value[:1].isdigit():
                    message = f'"{side.value}" is text, which cannot be ordered'
                    problems.error(
                        condition.place, message, "Compare text with = or !=, or give it a number in a table."
                    )


def _check_examples(program: Program, problems: Problems) -> None:
    for pack in program.packs:
        for example in (*pack.examples, *(example for rule in pack.rules for example in rule.examples)):
            for rule_id in (*example.fires, *example.silent):
                _check_id(rule_id, example.place, program, problems)


def _check_id(rule_id: str, place: Place, program: Program, problems: Problems) -> None:
    ids = [written.text for pack in program.packs for written in pack.ids]
    if rule_id not in ids:
        problems.error(place, f"there is no rule `{rule_id}`", suggestion(rule_id, ids, "ids"))
