"""Reads a claim that compares two things, and finds the value of each. The rules then compare the values."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from veridic.facts.statement import Mention, Statement
from veridic.facts.values import Period, Quantity
from veridic.observe.alignment import Parse
from veridic.observe.lines import Line, stem_set
from veridic.observe.relations import is_measure
from veridic.observe.ties import tie_of
from veridic.observe.windows import inherited_stems


@dataclass(frozen=True)
class _Scale:
    more: str  # the words that put the first thing above the second
    less: str
    kind: str  # of the values: "date", the start of a quantity's kind, or "" for any
    cues: str = ""  # the evidence needs one of these, unless the claim names what is measured


_ORIGINS = "born founded established built opened formed created released launched published completed incorporated"
_SCALES = (
    _Scale("taller|higher", "shorter|lower", "length", "tall height high stands rises elevation"),
    _Scale("longer", "shorter", "length", "long length runs spans stretches"),
    _Scale("longer", "shorter", "time", "long lasts runs takes duration"),
    _Scale("deeper", "shallower", "length", "deep depth"),
    _Scale("wider", "narrower", "length", "wide width"),
    _Scale("heavier", "lighter", "mass", "weighs weight mass"),
    _Scale("faster", "slower", "length/time", "speed reaches"),
    _Scale("more expensive|dearer|pricier", "cheaper|less expensive", "money", "costs price priced fee sells"),
    _Scale("more populous", "less populous", "number", "population inhabitants residents people"),
    _Scale("younger|newer|more recent", "older", "date", _ORIGINS),
    _Scale("older", "younger", "time", "old age aged"),
    _Scale("after|later|more recently|last", "before|earlier|prior to|first", "date"),
    _Scale("larger|bigger", "smaller", "length", "area covers size"),
    _Scale("more|higher|greater|larger|bigger", "less|fewer|lower|smaller", ""),
)
_CHOICE = re.compile(r"([A-Z][^,:?]*?),? or (?:the )?([A-Z][^,?]*)")
_FILLER = stem_set("than one two both came come took place happened occurred")


@dataclass(frozen=True)
class Measure:
    thing: str
    value: Quantity | Period
    line: Line


@dataclass(frozen=True)
class Comparison:
    higher: Measure
    lower: Measure


def find_comparison(claim: Statement, question: Statement, lines: Sequence[Line], parse: Parse) -> Comparison | None:
    if claim.mentions and any(is_measure(each.value) or isinstance(each.value, Period) for each in claim.mentions):
        return None
    if any(word.negated or word.lemma in ("may", "might", "if", "much", "far", "twice") for word in claim.words):
        return None
    for scale in _SCALES:
        for match in re.finditer(rf"\b(?:({scale.more})|{scale.less})\b", claim.text):
            sides = _sides(claim, question, match)
            if sides is None:
                continue
            attribute = stem_set(claim.text) - stem_set(" ".join([*sides, match[0]])) - _FILLER
            if attribute or scale.cues or scale.kind == "date":
                first, second = (_measure(a, b, attribute, scale, lines, parse) for a, b in (sides, sides[::-1]))
                if first and second and _same_kind(first.value, second.value):
                    return Comparison(first, second) if match[1] else Comparison(second, first)
    return None


def _sides(claim: Statement, question: Statement, match: re.Match[str]) -> tuple[str, str] | None:
    """The two things compared. "X came first" takes the other from a question that offers the choice."""
    before = [name.text for name in claim.names if name.end <= match.start()]
    after = [name.text for name in claim.names if name.start >= match.end()]
    joined = match[0] in ("before", "after", "prior to") or " than " in claim.text[match.end() :]
    if len(before) == len(after) == 1 and joined:
        return before[0], after[0]
    choice = _CHOICE.search(question.text)
    if choice and len(question.names) == 2 and len(claim.names) == 1 and not joined:
        chosen = claim.names[0].text
        others = [name.text for name in question.names if not stem_set(chosen) <= stem_set(name.text)]
        return (chosen, others[0]) if len(others) == 1 else None
    return None


def _measure(
    thing: str, other: str, attribute: frozenset[str], scale: _Scale, lines: Sequence[Line], parse: Parse
) -> Measure | None:
    """The one value that the evidence gives the thing. With two that differ, there is none."""
    found: dict[str, Measure] = {}
    own, others = stem_set(thing) - stem_set(other) or stem_set(thing), stem_set(other) - stem_set(thing)
    for line in lines:
        inherited = inherited_stems(line)
        if not own <= line.stems | inherited:
            continue
        statement = parse(line.sentence.text)
        for mention in statement.mentions:
            if not _on_scale(mention, scale):
                continue
            phrase = tie_of(statement, mention).phrase
            about = own <= phrase or (own <= inherited and (not others or not others <= phrase | inherited))
            cued = attribute <= phrase | line.above and (attribute or not scale.cues or stem_set(scale.cues) & phrase)
            if about and cued and not (others and others <= phrase):
                found.setdefault(str(mention.value), Measure(thing, mention.value, line))
    return next(iter(found.values())) if len(found) == 1 else None


def _on_scale(mention: Mention, scale: _Scale) -> bool:
    value = mention.value
    if isinstance(value, Period):
        return scale.kind == "date"
    return is_measure(value) and scale.kind != "date" and value.kind.startswith(scale.kind)


def _same_kind(a: Quantity | Period, b: Quantity | Period) -> bool:
    return isinstance(a, Period) or (isinstance(b, Quantity) and a.kind == b.kind)
