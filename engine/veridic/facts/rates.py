"""Rates and frequencies: "5 mg/kg", "$9 a month", "500 mg twice a day", "every 6 hours"."""

import re
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from veridic.facts.context import Context
from veridic.facts.kinds import as_frequency, kind_per, with_ends
from veridic.facts.numbers import HALF, read_number
from veridic.facts.statement import Mention
from veridic.facts.units import DAY, HOUR, MONTH, YEAR, read_unit
from veridic.facts.values import LABEL_KINDS, ONE, UNREADABLE, Quantity

_ADVERBS = {
    "hourly": HOUR, "daily": DAY, "nightly": DAY, "weekly": 7 * DAY, "fortnightly": 14 * DAY, "monthly": MONTH,
    "quarterly": 3 * MONTH, "yearly": YEAR, "annually": YEAR, "annual": YEAR, "p.a.": YEAR,
}  # fmt: skip
_PERIOD_NOUNS = {"night": DAY, "morning": DAY, "evening": DAY, "quarter": 3 * MONTH, "other day": 2 * DAY}
_ADVERB = "|".join(re.escape(word) for word in _ADVERBS if word != "annual")
_TAIL = re.compile(
    rf" ?(?P<slash>/) ?|[ -](?P<per>per)[ -]| (?:an?|each|every(?! \d)|in(?: any| a)?(?= 24[ -]h)) "
    rf"| (?P<adverb>{_ADVERB})(?!\w)",
    re.I,
)
_PERIOD_NOUN = re.compile(rf"({'|'.join(_PERIOD_NOUNS)})\b", re.I)
_NOUN = re.compile(r"(?:diluted |basic )?(?!(?:every|each|the)\b)([a-z]{3,})\b", re.I)
_NOT_A_RATE = re.compile(r" (?:ago|earlier|later|before|after|old)\b|'s")
_BODY_WEIGHT = re.compile(r"(?: of)? body ?weight")
_NAMED_FREQUENCY = re.compile(
    r"\b(?:(?P<times>(?P<or>once or )?twice|once|thrice)\b"
    r"|(?P<latin>(?:[btq]\.?i|q)\.?d\b\.?)|q(?P<hours>[1-9]\d?) ?h\b)",
    re.I,
)
_TIMES = {"twice": 2, "thrice": 3, "bid": 2, "tid": 3, "qid": 4}
_EVERY = re.compile(r"\b(?:once )?(?:every|each) $", re.I)
# What may stand between an amount and its frequency: "500 mg of metformin, by mouth, twice a day".
_GAP = re.compile(
    r",?(?: \(?(?!(?:and|or|but|then|while|who|which|if|is|are|was|were)\b)[^\W\d][\w'-]*\)?,?){0,8}? ", re.I
)
_OF_THING = re.compile(
    r"(?: (?!(?:and|or|but|in|for|is|are|was|were|once|twice)\b)[^\W\d][\w'-]*){1,4}?"
    r"(?= (?:per|an?|each|every) | \w+ly\b)"
)
_PERIODIC_NOUN = re.compile(
    rf"\b({'|'.join(word for word in _ADVERBS if word.isalpha())}) (?:\w+ ){{0,2}}?"
    r"(?:dos(?:e|age)|intake|price|fee|cost|rent|salary|wage|limit|allowance|payment|charge|premium)s?\b[^,;\d]{0,40}$",
    re.I,
)


class _Divisor(Struct, frozen=True):
    end: int
    kind: str = ""  # empty for a plain noun, as in "per share"
    size: Fraction = ONE
    noun: str = ""


def read_named_frequencies(context: Context) -> list[Mention]:
    """Frequencies with no number of their own: "twice", "once a day", "b.i.d.", "q6h"."""
    mentions = []
    for match in _NAMED_FREQUENCY.finditer(context.text):
        start, end = match.span()
        word = match[0].casefold().replace(".", "").rpartition(" ")[2]
        count = Fraction(_TIMES.get(word, 1))
        value = Quantity(
            context.original[start:end], "number", ONE if match["or"] else count, count, unit="times", rounding=HALF
        )
        if match["hours"]:
            seconds = Fraction(int(match["hours"]) * HOUR)
            value = Quantity(value.text, "time", seconds, seconds, unit="h", factor=Fraction(HOUR), period=seconds)
        elif match["latin"]:
            if match[0].lower() == "bid" and not match[0].isupper():
                continue
            value = _per_time(value, Fraction(DAY))
        elif word == "once" and not ((divisor := _read_divisor(context, end)) and divisor.kind == "time"):
            continue
        mentions.append(Mention(value, start, end, start, end))
    context.mask([(mention.start, mention.end) for mention in mentions])
    return mentions


def with_tail(context: Context, mention: Mention) -> Mention:
    """Takes in each "per" that follows the amount."""
    value, end = mention.value, mention.end
    if not isinstance(value, Quantity) or not _is_amount(value):
        return mention
    if value.kind == "time" and (every := context.before(_EVERY, mention.start)) and value.low:
        interval = replace(value, text=context.original[every.start() : end], period=value.low)
        return replace(mention, value=interval, start=every.start())
    for _ in range(3):
        divisor = _read_divisor(context, end)
        if not divisor:
            break
        value, end = _divide(value, divisor), divisor.end
    return replace(mention, value=replace(value, text=context.original[mention.start : end]), end=end)


def with_frequency(context: Context, mention: Mention, previous: Mention | None, following: Mention | None) -> Mention:
    """Gives an amount the rate that stands apart from it. Its span stays, since other words lie between."""
    value = mention.value
    if not isinstance(value, Quantity) or not _is_amount(value) or value.period or value.unit == "times":
        return mention
    if value.kind.partition("/")[0] in ("time", "ratio", "points", "temperature") or not value.unit:
        return mention
    opening = previous if previous and previous.start == 0 else None  # "Twice a day, take 500 mg"
    for other in filter(None, (following, opening)):
        frequency = as_frequency(other.value) if isinstance(other.value, Quantity) else None
        if frequency and _GAP.fullmatch(context.text, min(mention.end, other.end), max(mention.start, other.start)):
            return replace(mention, value=_repeat(value, frequency, f"{value.text} {other.value.text}"))
    thing = _OF_THING.match(context.text, mention.end)
    if thing and (value.kind.startswith("mass") or thing[0].startswith((" of ", " in "))):
        rated = with_tail(context, replace(mention, start=thing.end(), end=thing.end())).value
        if isinstance(rated, Quantity) and rated.kind != value.kind:
            return replace(mention, value=replace(rated, text=value.text + rated.text))
    floor = previous.end if previous else 0
    if periodic := context.before(_PERIODIC_NOUN, mention.start, min(80, mention.start - floor)):
        return replace(mention, value=_per_time(value, Fraction(_ADVERBS[periodic[1].lower()])))
    return mention


def _is_amount(value: Quantity) -> bool:
    return value.kind not in LABEL_KINDS and value.kind != UNREADABLE


def _read_divisor(context: Context, start: int) -> _Divisor | None:
    text = context.text
    tail = _TAIL.match(text, start)
    if not tail:
        return None
    if tail["adverb"]:
        word = context.word_at(tail.start("adverb"))
        counts = word and word.dep == "amod" and context.words[word.head].text.endswith("s")  # "5 daily flights"
        return None if counts else _Divisor(tail.end(), "time", Fraction(_ADVERBS[tail["adverb"].lower()]))
    position, count = tail.end(), ONE
    if period := _PERIOD_NOUN.match(text, position):
        return _Divisor(period.end(), "time", Fraction(_PERIOD_NOUNS[period[1].lower()]))
    if text[position : position + 1].isdigit() and (number := read_number(text, position)) and number.value:
        position, count = number.end + (text[number.end : number.end + 1] in (" ", "-")), number.value
    strict = tail["slash"] or tail["per"]
    if unit := read_unit(text, position):
        end = position + len(unit.text)
        if not strict and (len(unit.text) < 2 or _NOT_A_RATE.match(text, end)) and count == 1:
            return None
        weight = _BODY_WEIGHT.match(text, end)
        return _Divisor(weight.end() if weight else end, unit.kind, count * unit.factor)
    if strict and position > tail.end():  # "per 100,000 people"
        return _Divisor(position - (text[position - 1] in " -"), "number", count)
    noun = _NOUN.match(text, position)
    return _Divisor(noun.end(), noun=noun[1].lower()) if noun and strict else None


def _scaled(value: Quantity, kind: str, size: Fraction) -> Quantity:
    return replace(with_ends(value, 1 / size), kind=kind, factor=value.factor / size)


def _per_time(value: Quantity, seconds: Fraction) -> Quantity:
    if value.kind == "length" and seconds <= HOUR:
        return _scaled(value, "speed", seconds)
    if value.kind == "information" and seconds == 1:
        return _scaled(value, "data rate", seconds)
    return replace(_scaled(value, kind_per(value.kind, "time"), seconds), each=value, period=seconds)


def _divide(value: Quantity, divisor: _Divisor) -> Quantity:
    if not divisor.kind:
        return replace(value, per=divisor.noun)
    if divisor.kind == "time" and not value.period:
        return _per_time(value, divisor.size)
    if value.kind == divisor.kind == "number":
        return replace(_scaled(value, "ratio", divisor.size), each=value)
    each = value.each and _divide(value.each, divisor)
    return replace(_scaled(value, kind_per(value.kind, divisor.kind), divisor.size), each=each)


def _repeat(amount: Quantity, frequency: Quantity, text: str) -> Quantity:
    low = None if amount.low is None or frequency.low is None else amount.low * frequency.low
    high = None if amount.high is None or frequency.high is None else amount.high * frequency.high
    often = frequency.high or frequency.low or ONE
    rate = _scaled(amount, kind_per(amount.kind, "time"), 1 / often)
    return replace(rate, text=text, low=low, high=high, each=amount, period=frequency.period)


def bound_each(mention: Mention) -> Mention:
    """Carries the bound of "up to 4 g a day" over to its "4 g"."""
    value = mention.value
    if not isinstance(value, Quantity) or not value.each or not value.period:
        return mention
    each = replace(_scaled(value, value.each.kind, 1 / value.period), text=value.each.text, each=None, period=None)
    return replace(mention, value=replace(value, each=each))
