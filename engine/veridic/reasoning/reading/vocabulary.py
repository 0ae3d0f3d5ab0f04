"""The words and things that the rules can ask about, gathered at load so that a text is searched only once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from veridic.reasoning.language.program import Program
from veridic.reasoning.language.syntax import Constant, Datum, Rule, Sentence, Term, Variable, sentences
from veridic.reasoning.language.terms import Terms
from veridic.reasoning.reading.builtins import Builtin
from veridic.reasoning.reading.lexicon import Found, Lexicon, longest
from veridic.reasoning.reading.tokens import Token, tokenise

Slot = tuple[str, int]
D = TypeVar("D", bound=Datum)

# The kind of what a rule states a value for, when it is under no `terms`.
OTHER_THINGS = ""


class Vocabulary:
    def __init__(self, program: Program) -> None:
        self.terms = program.terms
        self.kinds_of: dict[str, list[str]] = {}
        for kind, names in program.terms.kinds.items():
            for name in names:
                self.kinds_of.setdefault(name, []).append(kind)

        # What a value can be stated for, besides the terms.
        things, _ = _trace(program, lambda builtin: builtin.thing)
        others = [thing for thing in things if isinstance(thing, str) and thing not in self.kinds_of]
        self._others = lexicon_of(others, self.terms)

        phrases, slots = _trace(program, lambda builtin: builtin.phrase)
        self.phrases: Lexicon[Datum] = lexicon_of(phrases, self.terms)
        # Built-in sentences whose values are looked for in turn. These differ from claim to claim.
        self.varying = [slot for slot in slots if program.builtins[slot[0]].phrase != slot[1]]
        # Every claim of an answer looks back over those before it.
        self.names_in = lru_cache(maxsize=8192)(self._names_in)

    def things_in(self, tokens: Sequence[Token]) -> dict[str, list[Found[str]]]:
        """By kind, in the order of the text."""
        things: dict[str, list[Found[str]]] = {}
        for found in (*self.terms.lexicon.find(tokens), *self._others.find(tokens)):
            for kind in self.kinds_of.get(found.meaning, (OTHER_THINGS,)):
                things.setdefault(kind, []).append(found)
        return {kind: longest(found) for kind, found in things.items()}

    def _names_in(self, text: str) -> dict[str, list[str]]:
        return {kind: [thing.meaning for thing in things] for kind, things in self.things_in(tokenise(text)).items()}


def lexicon_of(phrases: Iterable[D], terms: Terms) -> Lexicon[D]:
    """A term's canonical name is also found by its synonyms."""
    lexicon = Lexicon[D]()
    for phrase in phrases:
        for spelling in terms.spellings.get(str(phrase)) or [str(phrase)]:
            lexicon.add(spelling, phrase)
    return lexicon


def _trace(program: Program, slot_of: Callable[[Builtin], int | None]) -> tuple[list[Datum], list[Slot]]:
    """The constants and cells that can reach these slots through the rules' variables, and the built-ins that can."""
    values: dict[Datum, None] = {}
    slots: dict[Slot, None] = {}
    waiting: list[tuple[Rule, Term]] = []
    deriving: dict[str, list[Rule]] = {}
    for rule in program.rules:
        deriving.setdefault(rule.then.predicate, []).append(rule)
        for sentence in sentences(rule.conditions):
            builtin = program.builtins.get(sentence.predicate)
            if builtin and (position := slot_of(builtin)) is not None:
                waiting.append((rule, sentence.terms[position]))
    for rule, term in waiting:
        if isinstance(term, Constant):
            values[term.value] = None
            continue
        for predicate, position in _sources(rule, term, program):
            if (predicate, position) not in slots:
                slots[predicate, position] = None
                waiting += [(other, other.then.terms[position]) for other in deriving.get(predicate, ())]
    for table in program.tables:
        for predicate, position in slots:
            if predicate == table.says.predicate:
                values.update(dict.fromkeys(row[position] for row in table.rows))
    return list(values), [slot for slot in slots if slot[0] in program.builtins]


def _sources(rule: Rule, variable: Variable, program: Program) -> Iterator[Slot]:
    """Where a variable can get its value. If it must be a mentioned term, no table needs to be read for it."""
    slots = [
        (sentence.predicate, position)
        for sentence in sentences(rule.conditions)
        for position, term in enumerate(sentence.terms)
        if term == variable
    ]
    required = {condition.predicate for condition in rule.when if isinstance(condition, Sentence)}
    mentions = [
        slot for slot in slots if slot[0] in required and slot[0] in program.builtins and program.builtins[slot[0]].kind
    ]
    yield from mentions or slots
