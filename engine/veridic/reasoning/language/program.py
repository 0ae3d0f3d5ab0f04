"""Puts the packs together: overrides, thresholds, terms and tables."""

from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from veridic.errors import RuleError
from veridic.facts.values import Period, Value
from veridic.reasoning.language import actions
from veridic.reasoning.language.cells import typed_table
from veridic.reasoning.language.files import PackFile
from veridic.reasoning.language.packs import read_pack
from veridic.reasoning.language.syntax import Condition, Constant, Count, Pack, Rule, Sentence, Table
from veridic.reasoning.language.tables import RawTable
from veridic.reasoning.language.terms import Terms
from veridic.reasoning.language.thresholds import gather_thresholds
from veridic.reasoning.language.written import day_of
from veridic.reasoning.problems import Place, Problems, suggestion
from veridic.reasoning.reading.builtins import Builtin, catalogue

E = TypeVar("E")


class Program(Struct, kw_only=True):
    files: list[PackFile]
    packs: list[Pack]
    rules: list[Rule]  # those in force, in file order
    tables: list[Table]
    terms: Terms
    thresholds: dict[str, Value]
    as_of: Period | None
    overrides: list[str]
    builtins: dict[str, Builtin]  # by predicate, as is `sentences`
    sentences: dict[str, str]  # every one that a rule may read


def assemble(
    files: Sequence[PackFile], thresholds: Mapping[str, str], as_of: str | None, problems: Problems
) -> Program:
    overrides: list[str] = []
    read = _read_all(files, overrides, problems)
    packs = [pack for _, pack, _ in read]
    kinds = dict.fromkeys(kind for pack in packs for kind in pack.kinds)
    terms = Terms(kinds, (name for pack in packs for name in pack.names), problems)
    builtins = catalogue(kinds)
    declared = [sentence for pack in packs for sentence in (*(s for s, _ in pack.open), *pack.declared)]
    fixed = {sentence.predicate for pack in packs if pack.core for sentence in pack.declared} | set(actions.PREDICATES)
    names = _Names(terms, builtins, fixed)
    return Program(
        files=[file for file, _, _ in read],
        packs=packs,
        rules=[rule if rule.core else names.resolve_rule(rule) for rule in _in_force(packs, overrides, problems)],
        tables=[typed_table(raw, names.resolve(raw.says), terms, problems) for _, _, raws in read for raw in raws],
        terms=terms,
        thresholds=gather_thresholds(packs, thresholds, overrides, problems),
        as_of=_as_of(packs, as_of, problems),
        overrides=overrides,
        builtins=builtins,
        sentences={
            **{sentence.predicate: sentence.text for sentence in reversed(declared)},
            **actions.PREDICATES,
            **{predicate: builtin.text for predicate, builtin in builtins.items()},
        },
    )


def _read_all(
    files: Sequence[PackFile], overrides: list[str], problems: Problems
) -> list[tuple[PackFile, Pack, list[RawTable]]]:
    """An edited copy of a core file, under the same file name, stands in for the shipped one."""
    read: list[tuple[PackFile, Pack, list[RawTable]]] = []
    unread = len(files)
    for file in files:
        with problems.gathered():
            pack, tables = read_pack(file, problems)
            unread -= 1
            if pack.core or pack.name != "core":
                read.append((file, pack, tables))
                continue
            name = f"core/{PurePosixPath(file.file.name).name}"
            position = next((i for i, (other, _, _) in enumerate(read) if other.file.name == name), None)
            if position is None:
                fix = "Give this pack another name. To change the core, use `thresholds`, `replaces` or `switch_off`."
                problems.error(pack.place, "`core` names the shipped pack, which has no file of this name", fix)
            elif file.file.text != read[position][0].file.text:
                overrides.append(f"{name} is replaced by {file.file.name}")
                file.file = replace(file.file, name=name, role="core")
                read[position] = (file, *read_pack(file, problems))
    # With a file unread, every sentence that it gives would be reported as unknown.
    if unread:
        problems.raise_errors()
    return read


def _in_force(packs: list[Pack], overrides: list[str], problems: Problems) -> list[Rule]:
    rules: dict[str, Rule] = {}  # by the id whose place each takes
    ids: dict[str, Rule] = {}
    for pack in packs:
        first: dict[str, Place] = {}
        for given in pack.ids:
            if (place := first.setdefault(given.text.lower(), given.place)) is not given.place:
                problems.error(
                    given.place, f"the id `{given.text}` is repeated: it is also at {place}", "Give it another id."
                )
    written = [rule for pack in packs for rule in pack.rules]
    for rule in sorted(written, key=lambda rule: rule.replaces is not None):
        key, slot = rule.id.lower(), (rule.replaces or rule.id).lower()
        if key in ids and not (rule.replaces and slot == key):
            fix = f"Give it another id, or add `replaces: {rule.id}` to override that rule."
            problems.error(rule.place, f"the id `{rule.id}` is repeated: it is also at {ids[key].place}", fix)
        elif rule.replaces and slot not in rules:
            problems.error(rule.place, f"there is no rule `{rule.replaces}` to replace", suggestion(slot, rules, "ids"))
        elif rule.replaces and rules[slot].replaces:
            message = f"`{rule.replaces}` is replaced twice: also at {rules[slot].place}"
            problems.error(rule.place, message, "Keep one of the two.")
        elif rule.replaces:
            overrides.append(f"the rule {rules[slot].id} is replaced by {rule.id} of the pack {rule.pack}")
            ids[key] = rules[slot] = replace(rule, core=rules[slot].core)
        else:
            ids[key] = rules[slot] = rule
    slots = {rule.id.lower(): slot for slot, rule in rules.items()} | {slot: slot for slot in rules}
    for pack in packs:
        for setting in pack.switch_off:
            if (key := setting.text.lower()) not in slots:
                problems.error(setting.place, f"there is no rule `{setting.text}`", suggestion(key, slots, "ids"))
            elif rules.pop(slots[key], None):
                overrides.append(f"the rule {setting.text} is switched off by the pack {pack.name}")
    return list(rules.values())


def _as_of(packs: list[Pack], given: str | None, problems: Problems) -> Period | None:
    day = None
    for setting in filter(None, (pack.as_of for pack in packs)):
        if not (day := day_of(setting.text)):
            problems.error(setting.place, f"`{setting.text}` is not a single day", "Write it as in 2026-01-31.")
    if given and not (day := day_of(given)):
        raise RuleError(f"The as-of date {given!r} is not a single day. Write it as in 2026-01-31.")
    return day


class _Names:
    """Turns a synonym in a sentence's slot into the canonical name, as happens to table cells."""

    def __init__(self, terms: Terms, builtins: Mapping[str, Builtin], fixed: set[str]) -> None:
        self._terms = terms
        self._builtins = builtins
        self._fixed = fixed

    def resolve_rule(self, rule: Rule) -> Rule:
        if not self._terms.spellings:
            return rule
        when, unless, unless_any = (tuple(map(self._condition, c)) for c in (rule.when, rule.unless, rule.unless_any))
        return replace(rule, when=when, unless=unless, unless_any=unless_any, then=self.resolve(rule.then))

    def _condition(self, condition: Condition) -> Condition:
        if isinstance(condition, Sentence):
            return self.resolve(condition)
        if isinstance(condition, Count):
            return replace(condition, sentence=self.resolve(condition.sentence))
        if condition.operator not in ("=", "!="):
            return condition
        return replace(condition, left=self._term(condition.left), right=self._term(condition.right))

    def resolve(self, sentence: Sentence) -> Sentence:
        builtin = self._builtins.get(sentence.predicate)
        if sentence.predicate in self._fixed or (builtin and not builtin.kind and builtin.thing is None):
            return sentence
        return replace(sentence, terms=tuple(map(self._term, sentence.terms)))

    def _term(self, part: E) -> E | Constant:
        name = self._terms.name_of(str(part.value)) if isinstance(part, Constant) else None
        return Constant(name) if name else part
