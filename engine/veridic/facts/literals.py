"""A whole rule literal or table cell as a value."""

import re
from collections.abc import Callable
from datetime import date, datetime
from fractions import Fraction
from functools import lru_cache

from veridic.errors import InputError
from veridic.facts.currencies import CODES, SIGNS, currency_of
from veridic.facts.numbers import CARDINALS, ORDINALS
from veridic.facts.units import COUNT, find_unit, suggest_unit
from veridic.facts.values import LABEL_KINDS, UNREADABLE, Period, Quantity, Value
from veridic.facts.vocabulary import MONTHS, word_set

__all__ = ["AmbiguousValue", "misspelt_unit", "parse_value"]

_LONGEST_LITERAL = 120
# Nearly every cell of a large table is one plain number between a sign and a unit, or an ISO date.
_ONE_NUMBER = re.compile(r"([$€£]?)(0|[1-9]\d{0,14}|[1-9]\d{0,2}(?:,\d{3}){1,4})(?:\.(\d{1,12}))?(%?| [^\W\d][^\d]*)")
_ISO_DAY = re.compile(r"[12]\d{3}-\d\d-\d\d")
_FIRST_WORD = re.compile(r"[^\W\d_]+")
_OPENING_WORDS = word_set(
    "a an half once twice every between from up at no not more less fewer greater over under above below within "
    "about around approximately approx roughly nearly almost exactly max maximum minimum minus negative before after "
    "by on in prior early mid late fiscal fy q h v version ad sept mon tue wed thu fri sat sun monday tuesday "
    "wednesday thursday friday saturday sunday noon midnight"
).union(CARDINALS, ORDINALS, MONTHS, (month[:3] for month in MONTHS))
_OPENING_CURRENCIES = CODES.union(sign.rstrip("$¥.") for sign in SIGNS)
# The month has to be a word, or the order of day and month would be a guess.
_SPELT_DATE = re.compile(
    rf"(?=.*\b[12]\d{{3}}\b).*\b(?:{'|'.join(month[:3] for month in MONTHS)})|\d{{4}}-\d\d-\d\d ", re.I
)


class AmbiguousValue(InputError):
    """A literal has two readings, or looks like a value and has none."""


def parse_value(text: str, *, decimal_comma: bool = False, day_first: bool | None = None) -> Value:
    """A Quantity or a Period when the whole of `text` states one, or else `text` itself.

    A misspelt unit gives a Quantity of kind "unreadable": see `misspelt_unit`. A bare "2015" is a number, which
    compares with a date as a year.
    """
    written = text.strip()
    if len(written) > _LONGEST_LITERAL:
        return text
    if word := _FIRST_WORD.match(written):
        if word[0].lower() not in _OPENING_WORDS and word[0] not in _OPENING_CURRENCIES and word[0] not in "½¼¾⅓⅔":
            return text
    elif not decimal_comma and (cell := _ONE_NUMBER.fullmatch(written)):
        sign, whole, decimals, tail = cell.groups("")
        if build := _builder(sign, tail, len(decimals)):
            return build(written, int(whole.replace(",", "") + decimals))
    elif _ISO_DAY.fullmatch(written):
        try:
            day = date.fromisoformat(written)
        except ValueError:
            raise _no_such_day(written) from None
        return Period(written, day, day, "day")
    return _parse_in_full(written, decimal_comma, day_first) or text


def misspelt_unit(value: Value) -> str | None:
    """The unit that was probably meant: "mg" for "40 mgg", and None for "40 mg" or "3 tablets"."""
    return suggest_unit(value.unit) if isinstance(value, Quantity) and value.kind == UNREADABLE else None


@lru_cache(maxsize=1024)
def _builder(sign: str, tail: str, decimals: int) -> Callable[[str, int], Quantity] | None:
    """Builds all cells that differ only in their digits from one reading of the same cell with the number 1."""
    unit = (None if tail else currency_of(sign)) if sign else (find_unit(tail.strip()) if tail else COUNT)
    one: Value | None
    if unit:
        one = Quantity(
            "",
            unit.kind,
            unit.factor,
            unit.factor,
            unit=unit.text,
            rounding=unit.factor / 2,
            factor=unit.factor,
            offset=unit.offset,
        )
    else:
        one = _parse_in_full(f"{sign}1{tail}", False, None)
    if not isinstance(one, Quantity) or one.kind in LABEL_KINDS or one.offset or not one.low or one.low != one.high:
        return None
    return _scaling(one, decimals) if one.rounding * 2 == one.low else None


def _scaling(one: Quantity, decimals: int) -> Callable[[str, int], Quantity]:
    step = one.rounding * 2 / 10**decimals
    numerator, denominator, rounding = step.numerator, step.denominator, step / 2
    build_each = one.each and _scaling(one.each, decimals)
    # What the whole adds to its part, such as the " a day" of "4 g a day".
    added = len(one.text) - len(one.each.text) if one.each else 0

    def build(text: str, digits: int) -> Quantity:
        value = Fraction(digits * numerator, denominator)
        each = build_each(text[: len(text) - added], digits) if build_each else None
        return Quantity(
            text, one.kind, value, value, unit=one.unit, rounding=rounding, approximate=one.approximate,
            factor=one.factor, each=each, period=one.period, per=one.per,
        )  # fmt: skip

    return build


@lru_cache(maxsize=16_384)
def _parse_in_full(text: str, decimal_comma: bool, day_first: bool | None) -> Quantity | Period | None:
    from veridic.facts.mentions import read_mentions

    mentions = read_mentions(text, decimal_comma=decimal_comma)
    if not mentions:
        return None
    value = mentions[0].value
    if value.text != text:
        return _parse_unusual_date(text)
    if isinstance(value, Period):
        return _one_reading(value, day_first)
    if value.kind == UNREADABLE and value.unit == "date":
        raise _no_such_day(text)
    if value.code.count(",") == 1:
        raise AmbiguousValue(
            f"The comma in {text!r} could mark decimals or thousands. Write decimals with a point, as in 3.4, "
            "and thousands in groups of three, as in 3,400."
        )
    is_name = value.kind == "number" and value.unit.istitle() and not value.unit.endswith("s")  # "7 Eleven"
    # In a table, "May" and "first" are more often names than values.
    is_word = value.kind in LABEL_KINDS and text.isalpha()
    return None if is_name or is_word else value


def _no_such_day(text: str) -> AmbiguousValue:
    return AmbiguousValue(f"{text!r} is not a day of the calendar. Write it as YYYY-MM-DD.")


def _one_reading(period: Period, day_first: bool | None) -> Period:
    if not period.either:
        return period
    assert period.first and period.last
    if day_first is None:
        raise AmbiguousValue(f"{period.text!r} could be {period.first} or {period.last}. Write it as one of these.")
    leading = int(re.split(r"\D", period.text)[0])
    day = period.first if (period.first.day == leading) == day_first else period.last
    return Period(period.text, day, day, "day")


def _parse_unusual_date(text: str) -> Period | None:
    """A day with a weekday or a time, or in an odd order. With all three parts required, today's date plays no part."""
    if not _SPELT_DATE.match(text):
        return None
    from dateparser.date import DateDataParser

    settings = {
        "PARSERS": ["absolute-time"],
        "REQUIRE_PARTS": ["day", "month", "year"],
        "RELATIVE_BASE": datetime(2000, 1, 1),
        "PREFER_DAY_OF_MONTH": "first",
        "PREFER_MONTH_OF_YEAR": "first",
        "PREFER_DATES_FROM": "current_period",
    }
    moment = DateDataParser(languages=["en"], settings=settings).get_date_data(text).date_obj
    return Period(text, moment.date(), moment.date(), "day") if moment else None
