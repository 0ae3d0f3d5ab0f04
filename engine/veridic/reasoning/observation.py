"""All that the parsers and models saw of one claim. The rules read nothing else."""

from msgspec import Struct

from veridic.claims.claim import Edit
from veridic.documents.document import Sentence, Source
from veridic.facts.statement import Statement
from veridic.facts.values import Value


class Fact(Struct, frozen=True, array_like=True):
    sentence: str  # as a rule writes it, such as "the evidence conflicts with $stated by giving $found"
    values: tuple[Value | float, ...] = ()  # one for each slot; a float is a score


class Excerpt(Struct, frozen=True):
    """One sentence of the evidence."""

    source: Source
    sentence: Sentence
    statement: Statement


class Reading(Struct, frozen=True, omit_defaults=True):
    """One look at the claim beside a few sentences."""

    evidence: tuple[int, ...]  # positions in the observation's evidence, from 1, the nearest first
    probabilities: tuple[float, float, float]  # of supported, contradicted and unspecified
    signals: dict[str, float] = {}  # what those were computed from


class Swap(Struct, frozen=True):
    """How to put a value from the evidence into the claim."""

    old: str
    new: str
    edit: Edit


class Observation(Struct, frozen=True, omit_defaults=True):
    statement: Statement
    evidence: tuple[Excerpt, ...] = ()
    readings: tuple[Reading, ...] = ()
    facts: tuple[Fact, ...] = ()  # of the sentences in `observed.py`
    swaps: tuple[Swap, ...] = ()
    verifiers: tuple[str, ...] = ()  # those that read this claim


class Scene(Struct, frozen=True):
    """An observation in its place in the answer: the input of one derivation."""

    observation: Observation
    question: str = ""
    earlier: tuple[str, ...] = ()  # the claims and headings before this one, in order, whose subject it may inherit
    facts: tuple[Fact, ...] = ()  # further observed sentences, such as the verdicts of its corrections
