"""The words that bound or soften a value, before or after it."""

import re
from datetime import timedelta
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from veridic.facts.context import Context
from veridic.facts.statement import Mention
from veridic.facts.values import LABEL_KINDS, ZERO, Period

_MORE = "more|greater|higher|larger|longer|older|bigger|heavier|later|taller|faster"
_LESS = "less|fewer|lower|smaller|shorter|younger|lighter|earlier|sooner|slower"
_AGE = r"(?:(?:the )?age (?:of )?)?"
_BEFORE = re.compile(
    r"(?:(?<![\w-])(?P<not>(?:no|not|never|cannot)(?: to| be)? )?(?:just |well |slightly |a little )?(?:"
    rf"(?P<ge>at least|(?:a )?minimum(?: of)?|(?:{_MORE}) than or equal to|at or above|equal to or (?:{_MORE}) than)"
    rf"|(?P<le>at most|(?:{_LESS}) than or equal to|at or below|equal to or (?:{_LESS}) than)"
    r"|(?P<limit>up to(?: a maximum of)?|within|(?:a )?maximum(?: of)?|max\.?|as (?:much|many|high|long) as)"
    rf"|(?P<gt>(?:{_MORE}) than|over|above|exceed(?:s|ed|ing)?|in excess of|upwards of)"
    rf"|(?P<lt>(?:{_LESS}) than|under|below)"
    r"|(?P<about>about|around|approximately|approx\.?|roughly|circa|an estimated|some|close to)"
    r"|(?P<nearly>nearly|almost)|(?P<exact>exactly|precisely)"
    rf")[ -]{_AGE}|(?P<sign>[<>]=?|[≤≥~≈]|[<>] or =) ?)$",
    re.I,
)
_AFTER = re.compile(
    r"(?: of age| old)?(?:,? (?:or|and) (?:"
    rf"(?P<ge>{_MORE}|above|over|up(?:wards?)?)|(?P<le>{_LESS}|below|under)|(?P<about>so)"
    r")\b(?! than| (?:to |the age )?[$€£]?\d)| (?P<limit>at most|max(?:imum)?)(?= ?[.,;)]|$))|(?P<plus>\+(?![\w/]))",
    re.I,
)
_SIGNS = {"<": "lt", ">": "gt", "<=": "le", "≤": "le", "< or =": "le", ">=": "ge", "≥": "ge", "> or =": "ge"}
_OPPOSITES = {"gt": "limit", "lt": "ge", "ge": "lt", "le": "gt"}
_NAMED_LIMIT = re.compile(
    r"\b(?:(?P<maximum>maximum|max|limit(?:ed)?|cap(?:ped)?|ceiling|deadline)|(?P<minimum>minimum))\b[^,;\d]*$", re.I
)
_PASSES_TIME = re.compile(r"\b(?:spread|paid|given|infused|taken|administered|period|\d[\w%]*(?: \w+)?) $")
_DATE_BEFORE = re.compile(
    r"\b(?:(?P<le>on or before|in or before|no later than|not later than|by(?: the end of)?)"
    r"|(?P<ge>on or after|in or after|no earlier than|not before)"
    r"|(?P<lt>before|prior to|earlier than|pre)|(?P<gt>after|later than|post))[ -](?:the )?$",
    re.I,
)
_DATE_AFTER = re.compile(r" (?:(?P<ge>or later|or after|onwards?)|(?P<le>or earlier|or before))\b(?! \w*\d)", re.I)


def with_bounds(context: Context, mention: Mention, floor: int, ceiling: int) -> Mention:
    """Widens a mention by its bound words, which lie between its neighbours at `floor` and `ceiling`."""
    value = mention.value
    if isinstance(value, Period):
        return _bound_date(context, mention, value, floor)
    if value.kind in LABEL_KINDS or value.low is None or value.high is None:
        return mention
    start, end, relation = mention.start, mention.end, ""
    before = context.before(_BEFORE, start, min(50, start - floor))
    # "Infused over 2 hours" is a length of time, and no bound.
    if (
        before
        and value.kind == "time"
        and before[0].lower() == "over "
        and context.before(_PASSES_TIME, before.start())
    ):
        before = None
    if before:
        start, relation = (
            before.start(),
            _SIGNS.get(before["sign"], "about") if before["sign"] else str(before.lastgroup),
        )
        if before["not"] and relation in _OPPOSITES:
            relation = _OPPOSITES[relation]
        elif before["not"]:
            start = before.end("not")
    after = _AFTER.match(context.text, end)
    if after and after.end() <= ceiling and relation in ("", "about"):
        end, relation = after.end(), "ge" if after["plus"] else str(after.lastgroup)
    elif "+" in context.text[mention.value_start + 1 : mention.end] and value.low == value.high and not relation:
        relation = "ge"  # "65+ years"
    changes = _changes(relation)
    if not relation and (named := context.before(_NAMED_LIMIT, start, min(70, start - floor))):
        changes = {"limit": named.lastgroup}
    bounded = replace(value, text=context.original[start:end], **changes)
    return replace(mention, value=bounded, start=start, end=end)


def _changes(relation: str) -> dict[str, Any]:
    changes: dict[str, dict[str, Fraction | bool | str | None]] = {
        "gt": {"high": None, "low_open": True},
        "ge": {"high": None},
        "lt": {"low": None, "high_open": True},
        "le": {"low": None},
        "limit": {"low": None, "limit": "maximum"},
        "about": {"approximate": True},
        "nearly": {"approximate": True, "nearly": True},
        "exact": {"rounding": ZERO},
    }
    return changes.get(relation, {})


def _bound_date(context: Context, mention: Mention, value: Period, floor: int) -> Mention:
    before = context.before(_DATE_BEFORE, mention.start, min(30, mention.start - floor))
    bound = before or _DATE_AFTER.match(context.text, mention.end)
    if not bound or not value.first or not value.last or value.first.year < 2 or value.either:
        return mention
    day = timedelta(days=1)
    first, last = {
        "lt": (None, value.first - day),
        "le": (None, value.last),
        "gt": (value.last + day, None),
        "ge": (value.first, None),
    }[str(bound.lastgroup)]
    start, end = min(bound.start(), mention.start), max(bound.end(), mention.end)
    bounded = Period(
        context.original[start:end], first, last, value.precision, inclusive=bound.lastgroup in ("le", "ge")
    )
    return replace(mention, value=bounded, start=start, end=end)
