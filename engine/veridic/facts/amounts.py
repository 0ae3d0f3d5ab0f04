"""Amounts and ranges. Neighbours share a unit, as in "5 to 10 million" and "10, 20 or 40 mg"."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from msgspec.structs import replace

from veridic.facts.context import Context
from veridic.facts.kinds import is_year, year_period
from veridic.facts.statement import Mention
from veridic.facts.terms import Term, read_term
from veridic.facts.units import COUNT, YEAR, Unit, suggest_unit
from veridic.facts.values import UNREADABLE, Quantity

_JOINT = re.compile(
    r" ?(?:-{1,2}|—) ?|-? to |-to-| through |,? (?:and|or) |, | (?:in|out of|per) (?:every )?| ?(?:±|\+/?-) ?| "
)
_RANGE_JOINTS = ("-", "--", "—", "to", "-to-", "- to", "through")
_MARGIN_JOINTS = ("±", "+/-", "+-")
_LONGEST_CHAIN = 12
_OLDEST_AGE = 130
_BETWEEN = re.compile(r"\bbetween (?:the )?(?:ages? (?:of )?)?$", re.I)
_CHANGE = re.compile(
    r"\b(?:(?:r[io]se|rising|f[ae]ll|gr[eo]w|increas|decreas|declin|drop|climb|jump|rais|reduc|cut|lower|improv|went"
    r"|gone|chang|up\b|down\b|doubl|expand|extend|shr[aiu]nk|surg|soar|slip|mov|revis|narrow|widen|boost|titrat)"
    r"(?:(?!rang|var[iy])[^;])*\bfrom|by) (?:about |around )?$",
    re.I,
)
_AGED = re.compile(r"\b(?:ages?|aged)(?: of| is|:)? (?:(?:over|under|above|below|between|from|at least) )?$", re.I)
_BEFORE_YEAR = re.compile(
    r"\b(?:in|since|until|till|during|before|after|year|circa|early|late|mid|the|its|a)[ -]$", re.I
)
_BEFORE_AMOUNT = re.compile(
    r"(?<!later )(?<!earlier )\b(?:than|least|most|up to|approximately|nearly|almost|n ?="
    r"|seats|holds|employs|costs|takes?|(?:population|price|total|number|count|capacity|score|dose|limit)"
    r"(?: is| was| of|:)) ?$",
    re.I,
)
_BEFORE_SHORT_YEAR = re.compile(r"\b(?:year|(?:born|died|founded|built|fell|began|ended) in) $", re.I)
_ATTACHED = re.compile(r" ?([^\W\d_]+)")
_OF_A = re.compile(r"(?: of)? an?(?= )")
_TIMES = re.compile(r" ?[x×](?!\w| ?\d)|[ -]?fold\b| times\b")


def read_chain(context: Context, first: Term) -> tuple[list[Term], list[str]]:
    """The terms that follow `first` in one list or range, and the words between them."""
    terms, joints = [first], []
    while len(terms) < _LONGEST_CHAIN and (joint := _JOINT.match(context.text, terms[-1].end)):
        term = read_term(context, joint.end())
        if not term or "ordinal" in (term.number.form, first.number.form):
            break
        if context.text[term.start] in "aA" and (term.number.form != "words" or term.scale == 1):
            break
        if joint[0] == " " and not _is_smaller_part(terms[-1], term):
            break
        terms.append(term)
        joints.append(joint[0].strip(" ,") or joint[0])
    return terms, joints


def read_amounts(context: Context, terms: list[Term], joints: list[str]) -> Iterator[Mention]:
    _share_units(context, terms, joints)
    index = 0
    while index < len(terms):
        pair = _read_pair(context, terms[index], joints[index], terms[index + 1]) if index < len(joints) else None
        yield pair or _read_single(context, terms[index])
        index += 2 if pair else 1


def quantity_of(term: Term, text: str) -> Quantity:
    unit = term.unit or COUNT
    if term.value is None:
        return Quantity(text, UNREADABLE if term.unit else "identifier", None, None, unit=unit.text, code=text)
    kind = unit.kind
    if term.bare and term.number.form in ("fraction", "ordinal"):
        kind = "ratio" if term.number.form == "fraction" else "ordinal"
    value = term.value * unit.factor + unit.offset
    rounding = term.number.rounding * term.scale * unit.factor
    return Quantity(text, kind, value, value, unit=unit.text, rounding=rounding, factor=unit.factor, offset=unit.offset)


def _is_smaller_part(larger: Term, smaller: Term) -> bool:
    """True of "5 ft 10 inches" and "2 hours 30 minutes"."""
    if not larger.unit or not smaller.unit or larger.unit.kind != smaller.unit.kind or not smaller.value:
        return False
    return 0 < smaller.value * smaller.unit.factor < larger.unit.factor


def _looks_like_year(context: Context, term: Term) -> bool:
    return term.bare and is_year(context.text[term.start : term.end])


def _share_units(context: Context, terms: list[Term], joints: list[str]) -> None:
    listed = False
    for (left, right), joint in reversed(list(zip(pairwise(terms), joints, strict=True))):
        listed = joint in ("and", "or") or (listed and joint == ", ")
        if listed or joint in _RANGE_JOINTS or joint in _MARGIN_JOINTS:
            _share_unit(context, left, right, listed)
    if context.before(_AGED, terms[0].start):
        for term in terms[:2]:
            if term.bare and term.value is not None and term.value < _OLDEST_AGE:
                term.unit = Unit("", "time", Fraction(YEAR))


def _share_unit(context: Context, left: Term, right: Term, listed: bool) -> None:
    first, second = left.number.value, right.number.value
    if first is None or second is None:
        return
    if _looks_like_year(context, left) and (first > second or context.before(_BEFORE_YEAR, left.start)):
        return
    # "From 12 to 10 million" shares its scale, and "from 900,000 to 2 million" does not.
    if left.scale == 1 and first < second * 10 and (left.prefixed or not (left.unit or right.prefixed)):
        left.scale = right.scale
    bare_degrees = left.unit and right.unit and (left.unit.kind, right.unit.kind) == ("degrees", "temperature")
    if bare_degrees or (not left.unit and not right.prefixed):
        left.unit = right.unit
    elif left.prefixed and not right.unit and not listed and not _looks_like_year(context, right):
        right.unit = left.unit


def _read_pair(context: Context, left: Term, joint: str, right: Term) -> Mention | None:
    between = context.before(_BETWEEN, left.start) if joint == "and" else None
    start = between.start() if between else left.start
    text = context.original[start : right.end]
    a, b = quantity_of(left, context.original[left.start : left.end]), quantity_of(right, text)
    if a.low is None or b.low is None or a.kind != b.kind:
        return None
    if joint.startswith(("in", "out of", "per")):
        is_year = _looks_like_year(context, right) and b.low != 1000  # "won 3 in 2019"
        if a.kind != "number" or not 0 <= a.low <= b.low or b.low < 2 or is_year:
            return None
        share = a.low / b.low
        value = Quantity(text, "ratio", share, share, unit=joint, rounding=min(share / 50, Fraction(1, 200)), each=a)
    elif joint in _MARGIN_JOINTS:
        margin = abs(b.low - b.offset)
        value = replace(a, text=text, low=a.low - margin, high=a.low + margin, each=a)
    elif (between or _is_range(context, left, joint, right)) and a.low < b.low:
        if _looks_like_year(context, left) and _looks_like_year(context, right) and _is_a_year(context, left, right):
            return None
        value = replace(b, low=a.low, rounding=min(a.rounding, b.rounding))
    elif joint in (" ", "and") and not between and _is_smaller_part(left, right) and (joint == " " or a.kind == "time"):
        value = replace(b, low=a.low + b.low, high=a.low + b.low)
    else:
        return None
    return _with_noun(context, Mention(value, start, right.end, left.start, right.end))


def _is_range(context: Context, left: Term, joint: str, right: Term) -> bool:
    """A change such as "rose from 10% to 12%" states two values, and no range."""
    if joint == "or":  # "two or three times a day"
        return left.value is not None and left.value + 1 == right.value
    return joint in _RANGE_JOINTS and not (joint == "to" and context.before(_CHANGE, left.start, 120))


def _is_a_year(context: Context, first: Term, last: Term) -> bool:
    if context.before(_BEFORE_AMOUNT, first.start):
        return False
    noun = context.noun_after(last.end)
    if not noun or not (noun[0].endswith("s") or noun[0] in ("people", "men", "women", "children", "staff")):
        return True
    if context.before(_BEFORE_YEAR, first.start) or noun[0][0].isupper():
        return True
    # "2023 revenues rose" and "Apple's 2023 results" name a year; "employs 2000 people" does not.
    previous = context.word_before(first.start)
    recent = last.value is not None and 1950 < last.value < 2050 and last.value != 2000
    return recent and bool(context.words) and (previous is None or previous.pos not in ("VERB", "AUX"))


def _read_single(context: Context, term: Term) -> Mention:
    start, end = term.start, term.end
    text = context.original[start:end]
    is_short_year = len(text) == 3 and text.isdecimal() and int(text) and context.before(_BEFORE_SHORT_YEAR, start)
    if (is_short_year and not context.noun_after(end)) or (
        _looks_like_year(context, term) and _is_a_year(context, term, term)
    ):
        return Mention(year_period(text, int(text)), start, end, start, end)
    return _with_noun(context, Mention(quantity_of(term, text), start, end, start, end))


def _with_noun(context: Context, mention: Mention) -> Mention:
    value = mention.value
    assert isinstance(value, Quantity)
    if value.kind != "number" and (value.kind != "ratio" or value.unit):
        return mention
    word = _ATTACHED.match(context.text, mention.end)
    article = _OF_A.match(context.text, mention.end) if value.kind == "ratio" else None  # "half a tablet"
    if times := _TIMES.match(context.text, mention.end):
        value, end = replace(value, unit="times"), times.end()
    elif word and suggest_unit(word[1]):
        value, end = Quantity("", UNREADABLE, None, None, unit=word[1]), word.end()
    elif noun := context.noun_after(article.end() if article else mention.end):
        value, end = replace(value, kind="number", unit=noun[0]), noun[1]
    else:
        return mention
    return replace(mention, value=replace(value, text=context.original[mention.start : end]), end=end)
