"""The words that bound or soften a value, before or after it."""

import re
from datetime import date, timedelta
from typing import Any

from msgspec.structs import replace

from veridic.facts.context import Context
from veridic.facts.statement import Mention
from veridic.facts.values import LABEL_KINDS, ZERO, Period

_MORE = "more|greater|higher|larger|longer|older|bigger|heavier|later|taller|faster"
_LESS = "less|fewer|lower|smaller|shorter|younger|lighter|earlier|sooner|slower"
# "Do not take more than 4 g" sets a limit. Other verbs may not: "do not fear more than 4 g".
_LIMITED_ACTS = "take|use|give|receive|consume|drink|administer|prescribe|charge|pay|spend|borrow|lend|last|contain"
_AGE = r"(?:(?:the )?age (?:of )?)?"
_BEFORE = re.compile(
    rf"(?:(?<![\w-])(?P<not>(?:no|not|never|cannot|\w+n't)(?: to| be)? (?:(?:{_LIMITED_ACTS})\w{{0,3}} )?)?"
    r"(?:just |well |slightly |a little )?(?:"
    rf"(?P<ge>at least|(?:a )?minimum(?: of)?|(?:{_MORE}) than or equal to|at or above|equal to or (?:{_MORE}) than)"
    rf"|(?P<le>at most|(?:{_LESS}) than or equal to|at or below|equal to or (?:{_LESS}) than)"
    r"|(?P<limit>(?<!went )(?<!gone )(?<!goes )(?<!add )(?<!adds )up to(?: a maximum of)?"
    r"|within|(?:a )?maximum(?: of)?|max\.?|as (?:much|many|high|long) as)"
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
_CHANGES: dict[str, dict[str, Any]] = {
    "gt": {"high": None, "low_open": True},
    "ge": {"high": None},
    "lt": {"low": None, "high_open": True},
    "le": {"low": None},
    "limit": {"low": None, "limit": "maximum"},
    "about": {"approximate": True},
    "nearly": {"approximate": True, "nearly": True},
    "exact": {"rounding": ZERO},
}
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
_DATE_ABOUT = re.compile(r"\b(?:around|circa|ca?\.) $", re.I)
_DATE_AFTER = re.compile(r" (?:(?P<ge>or later|or after|onwards?)|(?P<le>or earlier|or before))\b(?! \w*\d)", re.I)


def with_bounds(context: Context, mention: Mention, floor: int, ceiling: int) -> Mention:
    """Widens a mention by its bound words, which lie between its neighbours at `floor` and `ceiling`."""
    value = mention.value
    if isinstance(value, Period):
        return _bound_date(context, mention, value, floor)
    if value.kind in LABEL_KINDS or value.low is None or value.high is None:
        return mention
    relation, start = _relation_before(context, mention.start, floor, value.kind)
    end = mention.end
    after = _AFTER.match(context.text, end)
    if after and after.end() <= ceiling and relation in ("", "about"):
        relation, end = "ge" if after["plus"] else str(after.lastgroup), after.end()
    elif not relation and "+ " in context.text[mention.value_start : mention.end]:  # "65+ years"
        relation = "ge"
    changes = _CHANGES.get(relation, {})
    if not relation and (named := context.before(_NAMED_LIMIT, start, min(70, start - floor))):
        changes = {"limit": named.lastgroup}
    return replace(mention, value=replace(value, text=context.original[start:end], **changes), start=start, end=end)


def _relation_before(context: Context, start: int, floor: int, kind: str) -> tuple[str, int]:
    words = context.before(_BEFORE, start, min(60, start - floor))
    if not words:
        return "", start
    if words["sign"]:
        return _SIGNS.get(words["sign"], "about"), words.start()
    if kind == "time" and words[0].lower() == "over " and context.before(_PASSES_TIME, words.start()):
        return "", start  # "infused over 2 hours" is no bound
    relation = str(words.lastgroup)
    if not words["not"]:
        return relation, words.start()
    return (_OPPOSITES[relation], words.start()) if relation in _OPPOSITES else (relation, words.end("not"))


def _bound_date(context: Context, mention: Mention, value: Period, floor: int) -> Mention:
    if about := context.before(_DATE_ABOUT, mention.start, min(20, mention.start - floor)):
        vague = replace(value, text=context.original[about.start() : mention.end], approximate=True)
        return replace(mention, value=vague, start=about.start())
    before = context.before(_DATE_BEFORE, mention.start, min(30, mention.start - floor))
    bound = before or _DATE_AFTER.match(context.text, mention.end)
    if not bound or not value.first or not value.last or value.either:
        return mention
    if value.first == date.min or value.last == date.max:  # no day lies beyond these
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
