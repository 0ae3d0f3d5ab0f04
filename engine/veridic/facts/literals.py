"""A whole rule literal or table cell as a value."""

import re
from datetime import date, datetime
from fractions import Fraction
from functools import lru_cache

from veridic.errors import InputError
from veridic.facts.currencies import currency_of
from veridic.facts.numbers import CARDINALS
from veridic.facts.units import COUNT, Unit, find_unit, suggest_unit
from veridic.facts.values import UNREADABLE, Period, Quantity, Value

__all__ = ["AmbiguousValue", "misspelt_unit", "parse_value"]

_LONGEST_LITERAL = 120
# Nearly every cell of a large table has one of these two shapes.
_SIMPLE = re.compile(r"([$€£])?(0|[1-9]\d{0,14}|[1-9]\d{0,2}(?:,\d{3}){1,4})(?:\.(\d{1,12}))?(?: ?(%)| ([a-zA-Zµμ]+))?")
_ISO_DAY = re.compile(r"[12]\d{3}-\d\d-\d\d")
_DIGIT = re.compile(r"[\d½⅓⅔¼¾⅕⅛]")
_LEADING_WORDS = frozenset({*CARDINALS, "half", "once", "twice", "every", "up", "at", "more", "less", "a", "an"})
_NAME_WITH_NUMBER = re.compile(r"[^\W\d]{2,}[ -]?\d+[a-z]?", re.I)
_DATE_WORDS = re.compile(r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|\d:\d\d", re.I)


class AmbiguousValue(InputError):
    """A literal has two readings, or looks like a value and has none."""


def parse_value(text: str, *, decimal_comma: bool = False, day_first: bool | None = None) -> Value:
    """A Quantity or a Period when the whole of `text` states one, or else `text` itself.

    A misspelt unit gives a Quantity of kind "unreadable": see `misspelt_unit`. A bare "2015" is a number, which
    compares with a date as a year.
    """
    written = text.strip()
    if not decimal_comma and (simple := _SIMPLE.fullmatch(written)) and (quantity := _simple_quantity(simple)):
        return quantity
    if _ISO_DAY.fullmatch(written):
        try:
            day = date.fromisoformat(written)
        except ValueError:
            raise AmbiguousValue(f"{written!r} is not a day of the calendar. Write it as YYYY-MM-DD.") from None
        return Period(written, day, day, "day")
    if len(written) > _LONGEST_LITERAL:
        return text
    if not _DIGIT.search(written) and written.replace("-", " ").partition(" ")[0].lower() not in _LEADING_WORDS:
        return text
    if _NAME_WITH_NUMBER.fullmatch(written) and not _may_open_a_value(written.rstrip("0123456789")):
        return text
    return _parse_in_full(written, decimal_comma, day_first) or text


def misspelt_unit(value: Value) -> str | None:
    """The unit that was probably meant: "mg" for "40 mgg", and None for "40 mg" or "3 tablets"."""
    return suggest_unit(value.unit) if isinstance(value, Quantity) and value.kind == UNREADABLE else None


def _simple_quantity(match: re.Match[str]) -> Quantity | None:
    sign, whole, decimals, percent, spelling = match.groups("")
    shape = _shape(sign, percent or spelling, len(decimals))
    if not shape:
        return None
    unit, rounding, numerator, denominator = shape
    value = Fraction(int(whole.replace(",", "") + decimals) * numerator, denominator)
    return Quantity(match[0], unit.kind, value, value, unit=unit.text, rounding=rounding, factor=unit.factor)


@lru_cache(maxsize=1024)
def _shape(sign: str, spelling: str, decimals: int) -> tuple[Unit, Fraction, int, int] | None:
    """The unit, the rounding and the size of the last digit, which all cells of one shape share."""
    unit = (None if spelling else currency_of(sign)) if sign else (find_unit(spelling) if spelling else COUNT)
    if not unit or unit.offset:
        return None
    step = unit.factor / 10**decimals
    return unit, step / 2, step.numerator, step.denominator


@lru_cache(maxsize=1024)
def _may_open_a_value(word: str) -> bool:
    """True of the "USD" of "USD 300", and false of the "drug" of "drug 300"."""
    return any(_parse_in_full(word + number, False, None) for number in ("12", "2012"))


@lru_cache(maxsize=4096)
def _parse_in_full(text: str, decimal_comma: bool, day_first: bool | None) -> Quantity | Period | None:
    from veridic.facts.mentions import read_mentions

    mentions = read_mentions(text, decimal_comma=decimal_comma)
    if not mentions:
        return None
    first, value = mentions[0], mentions[0].value
    if value.text != text:
        if isinstance(value, Quantity) and value.kind == "day of year" and first.start == 0 and len(mentions) == 1:
            return None
        return _parse_unusual_date(text)
    if isinstance(value, Period):
        return _one_reading(value, day_first)
    if value.kind == UNREADABLE and value.unit == "date":
        raise AmbiguousValue(f"{text!r} is not a day of the calendar. Write it as YYYY-MM-DD.")
    if value.kind in (UNREADABLE, "identifier") and re.search(r"\d,\d", value.code) and not value.code.count(",") > 1:
        raise AmbiguousValue(
            f"The comma in {text!r} could mark decimals or thousands. Write decimals with a point, as in 3.4, "
            "and thousands in groups of three, as in 3,400."
        )
    if value.kind == "identifier" and value.unit not in ("", "phone"):
        return None  # "type 2" and "class 3" are names in a table
    return None if value.kind == "number" and value.unit.istitle() and not value.unit.endswith("s") else value


def _one_reading(period: Period, day_first: bool | None) -> Period:
    if not period.either:
        return period
    assert period.first and period.last
    if day_first is None:
        raise AmbiguousValue(
            f"{period.text!r} could be {period.first.isoformat()} or {period.last.isoformat()}. Write it as one of these."
        )
    leading = int(re.split(r"\D", period.text)[0])
    day = period.first if (period.first.day == leading) == day_first else period.last
    return Period(period.text, day, day, "day")


def _parse_unusual_date(text: str) -> Period | None:
    """A day with a weekday or a time, or in an odd order. With all three parts required, today's date plays no part."""
    if (
        not re.search(r"\b[12]\d{3}\b", text)
        or not _DATE_WORDS.search(text)
        or re.search(r"\b\d\d?[/.-]\d\d?[/.-]", text[:6])
    ):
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
