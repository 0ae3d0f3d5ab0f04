"""Dates that are written as the two ends of a stretch of time."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from msgspec.structs import replace

from veridic.facts.context import Context
from veridic.facts.statement import Mention
from veridic.facts.values import Period, Quantity

_BETWEEN = re.compile(r"\bbetween (?:the )?$", re.I)
_AND = re.compile(r" and (?:the )?")
_TO = re.compile(r" ?[-—] ?| (?:to|through|until|and|or) (?:the )?")
_FROM = re.compile(r"(?:from )?", re.I)


def join_dates(context: Context, mentions: Sequence[Mention]) -> Iterator[Mention]:
    """One vague date for "between 1990 and 1995". Two stay two in "from 1990 to 1995", unless that is all the text."""
    index = 0
    while index < len(mentions):
        first, last = mentions[index], mentions[min(index + 1, len(mentions) - 1)]
        index += 1
        if (
            first is last
            or not isinstance(last.value, Period)
            or not _TO.fullmatch(context.text, first.end, last.start)
        ):
            yield first
            continue
        first = _with_year_of(first, last.value)
        anded = _AND.fullmatch(context.text, first.end, last.start)
        whole = last.end == len(context.text) and _FROM.fullmatch(context.text, 0, first.start)
        opening = context.before(_BETWEEN, first.start) if anded else whole
        opens, closes = first.value.first if isinstance(first.value, Period) else None, last.value.last
        if not opening or not opens or not closes or opens > closes or " or " in context.text[first.end : last.start]:
            yield first
            continue
        value = Period(context.original[opening.start() : last.end], opens, closes, last.value.precision, ranged=True)
        yield Mention(value, opening.start(), last.end, first.start, last.end)
        index += 1


def _with_year_of(mention: Mention, later: Period) -> Mention:
    """The first date of "March 4 to June 6, 2021" takes its year from the second."""
    value = mention.value
    if not isinstance(value, Quantity) or value.kind != "day of year" or not later.last:
        return mention
    assert value.low and value.high
    ends = [divmod(int(end), 100) for end in (value.low, value.high)]
    year = later.last.year - (ends[0] > (later.last.month, later.last.day))
    try:
        first, last = (date(year, *end) for end in ends)
    except ValueError:  # 29 February, in a year that has none
        return mention
    return replace(mention, value=Period(value.text, first, last, "day" if first == last else "month"))
