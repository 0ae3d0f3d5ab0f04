"""A sentence as the rules see it. It depends on no rule, so any rule can be replayed on it without a model."""

from msgspec import Struct

from veridic.facts.values import Period, Quantity


class Word(Struct, frozen=True, array_like=True):
    text: str
    start: int
    lemma: str  # lower case
    pos: str
    dep: str
    head: int  # an index into the statement's words; the root is its own head
    negated: bool  # in the scope of "not", "no", "never", "without", ...


class Mention(Struct, frozen=True, omit_defaults=True):
    """A quantity or a date, with the characters that state it: bound, sign, number, scale and unit."""

    value: Quantity | Period
    start: int
    end: int
    # What a correction replaces: the value and its unit, without bound words, a counted noun or a rate's tail.
    value_start: int = 0
    value_end: int = 0


class Name(Struct, frozen=True, omit_defaults=True):
    text: str
    start: int
    end: int
    label: str  # PERSON, ORG, GPE, ..., or NAME when unknown


class Statement(Struct, frozen=True, omit_defaults=True):
    text: str
    words: tuple[Word, ...] = ()
    mentions: tuple[Mention, ...] = ()
    names: tuple[Name, ...] = ()
