"""Dates as the days that they can mean. Nothing here reads today's date."""

import re
from calendar import monthrange
from collections.abc import Callable, Iterator
from datetime import date
from fractions import Fraction
from functools import cache

from msgspec.structs import replace

from veridic.facts.context import Context
from veridic.facts.kinds import day_of_year
from veridic.facts.numbers import ORDINALS
from veridic.facts.statement import Mention
from veridic.facts.units import read_unit
from veridic.facts.values import UNREADABLE, Period, Quantity
from veridic.facts.vocabulary import MONTHS

_MONTH_NUMBERS = {name[:3]: number for number, name in enumerate(MONTHS, 1)}
_CENTURY_PIVOT = 69  # as in POSIX: "68" is 2068 and "69" is 1969
_LEAP_YEAR = 2000

_PIECES = {
    "MONTH": rf"(?:{'|'.join(MONTHS)}|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\.?)(?![a-z])",
    "DAY": r"\d\d?(?:st|nd|rd|th)?(?![\d:%]|[.,]\d{1,3}\b)",
    "YEAR": r"[12]\d{3}(?!\d|[.,]\d{3})",
    "COMMA": r"(?: ?, ?| of | )",
    "NTH": rf"(?:(?:twenty|thirty)[ -])?(?:{'|'.join(ORDINALS)}|\d\d?(?:st|nd|rd|th))",
    "PART": r"(?:(?P<part>early|mid|late)[ -](?:in )?(?:the )?)?",
    "FISCAL": r"(?:fiscal (?:year )?|FY ?)",
    "TO_LAST": r"(?: ?- ?| to | and )(?P<last>\d\d?(?:st|nd|rd|th)?)",
    "TIME": r"T[\d:.]+(?:Z|[-+][\d:]+)?",
    "AFTER_CUE": r"(?<=\bin )|(?<=\bsince )|(?<=\buntil )|(?<=\blast )|(?<=\bnext )",
}
Reading = Period | Quantity | None


def _integer(text: str) -> int:
    *tens, last = re.split(r"[ -]", text.lower())
    return (ORDINALS.get(last) or int(last.rstrip("stndrh"))) + sum(20 if word == "twenty" else 30 for word in tens)


def _year(text: str) -> int:
    year = int(text)
    return year if len(text) > 2 else year + (2000 if year < _CENTURY_PIVOT else 1900)


def _month(text: str) -> int:
    return int(text) if text.isdecimal() else _MONTH_NUMBERS[text[:3].lower()]


def _month_end(year: int, month: int) -> date:
    return date(year, month, monthrange(year, month)[1])


def _calendar_date(match: re.Match[str]) -> Reading:
    parts = match.groupdict()
    year, month = _year(parts["year"]) if parts.get("year") else _LEAP_YEAR, _month(parts["month"])
    if not parts.get("year") and parts["month"] in ("may", "march", "mar", "mar.", "dec", "sep"):
        return None  # as in "3 may be enough"
    if parts.get("day"):
        first = date(year, month, _integer(parts["day"]))
        last = first.replace(day=_integer(parts["last"])) if parts.get("last") else first
    else:
        first, last = date(year, month, 1), _month_end(year, month)
    if last < first:
        raise ValueError(match[0])
    if not parts.get("year"):
        return _in_any_year(first, last)
    return Period("", first, last, "day" if parts.get("day") else "month", ranged=bool(parts.get("last")))


def _numeric_date(match: re.Match[str]) -> Reading:
    year, a, b = _year(match["year"]), int(match["a"]), int(match["b"])
    days = sorted({date(year, month, day) for month, day in ((a, b), (b, a)) if month <= 12})
    if not days:
        return None
    return Period("", days[0], days[-1], "day", either=len(days) > 1)


def _part_of_year(match: re.Match[str]) -> Reading:
    months = 6 if match["size"].lower().startswith("h") else 3
    written = match["n"].lower()
    n = 12 // months if written in ("last", "final") else _integer(written)
    year = _year(match["year"]) if "year" in match.re.groupindex else _LEAP_YEAR
    first, last = date(year, (n - 1) * months + 1, 1), _month_end(year, n * months)
    return Period("", first, last, "quarter") if "year" in match.re.groupindex else _in_any_year(first, last)


def _in_any_year(first: date, last: date) -> Quantity:
    return Quantity("", "day of year", Fraction(day_of_year(first)), Fraction(day_of_year(last)))


def _narrow(first: int, size: int, part: str | None) -> tuple[int, int]:
    """Early, mid and late overlap, since people disagree on where each ends."""
    start, end = {"early": (0, 5), "mid": (3, 8), "late": (5, 10)}.get((part or "").lower(), (0, 10))
    return first + size * start // 10, first + size * end // 10 - 1


def _decade(match: re.Match[str]) -> Reading:
    start = _year(match["year"]) if len(match["year"]) > 2 else 1900 + int(match["year"])
    century = start % 100 == 0 and start < 2000
    first, last = _narrow(start, 100 if century else 10, match["part"])
    return Period("", date(first, 1, 1), date(last, 12, 31), "century" if century else "decade")


def _century(match: re.Match[str]) -> Reading:
    if match["era"]:
        return Quantity("", "identifier", None, None, unit="century BC", code=str(_integer(match["n"])))
    first, last = _narrow((_integer(match["n"]) - 1) * 100, 100, match["part"])
    return Period("", date(max(first, 1), 1, 1), date(last + 1, 12, 31), "century")


def _whole_year(match: re.Match[str]) -> Reading:
    year = _year(match["year"]) if match[0][0] in "Ff" else int(match["year"])
    first, last = _narrow(1, 12, match.groupdict().get("part"))
    return Period("", date(year, first, 1), _month_end(year, last), "year")


def _year_and_two_digits(match: re.Match[str]) -> Reading:
    """2019-20 is a season, and 2019-03 a month."""
    year, short = int(match["year"]), int(match["short"])
    if short == (year + 1) % 100 or short > max(year % 100, 12):
        return Period("", date(year, 1, 1), date(year + (short - year) % 100, 12, 31), "year", ranged=True)
    return Period("", date(year, short, 1), _month_end(year, short), "month") if 1 <= short <= 12 else None


def _before_christ(match: re.Match[str]) -> Reading:
    year = -Fraction(int(match["year"].replace(",", "")))
    return Quantity("", "year BC", year, year)


_SPELLINGS: tuple[tuple[str, Callable[[re.Match[str]], Reading]], ...] = (
    (r"(?P<year>YEAR)(?P<s>[-/.])(?P<month>\d\d?|MONTH)(?P=s)(?P<day>\d\d?)TIME?", _calendar_date),
    (r"(?P<a>\d\d?)(?P<s>[-/.])(?P<b>\d\d?)(?P=s)(?P<year>YEAR|(?<=/)\d\d)(?![-/.]\d)", _numeric_date),
    (r"(?P<day>\d\d?)(?P<s>[-/]?)(?P<month>MONTH)(?P=s)(?P<year>YEAR|\d\d)", _calendar_date),
    (r"(?P<day>DAY|NTH)TO_LAST?(?: (?:day )?of |\.? )(?P<month>MONTH)COMMA(?P<year>YEAR)", _calendar_date),
    (r"(?P<month>MONTH) ?(?:the )?(?P<day>DAY|NTH)TO_LAST?COMMA(?P<year>YEAR)", _calendar_date),
    (r"(?P<month>MONTH)(?:COMMA|-| '(?=\d\d\b))(?P<year>YEAR|(?<=')\d\d)", _calendar_date),
    (r"(?P<month>0[1-9]|1[0-2])/(?P<year>(?:19|20)\d\d)", _calendar_date),
    (r"(?P<size>[QH])(?P<n>[1-4])(?:COMMA|[-/]| ?')?FISCAL?(?P<year>YEAR|(?<=['Y])\d\d)", _part_of_year),
    (r"(?P<n>[1-4])(?P<size>(?-i:[QH])) ?(?P<year>YEAR|\d\d)", _part_of_year),
    (r"FISCAL?(?P<year>YEAR)[ -]?(?P<size>(?-i:[QH]))(?P<n>[1-4])", _part_of_year),
    (r"(?P<n>NTH|last|final)[ -](?:fiscal )?(?P<size>quarter|half)(?:COMMA| in )FISCAL?(?P<year>YEAR)", _part_of_year),
    (r"(?P<size>(?-i:Q))(?P<n>[1-4])", _part_of_year),
    (r"(?P<n>first|second|third|fourth|[1-4](?:st|nd|rd|th))[ -](?:fiscal )?(?P<size>quarter)", _part_of_year),
    (r"PART'?(?P<year>[12]\d\d0|(?:(?<=')|(?<=\bthe ))[2-9]0)'?s", _decade),
    (r"PART(?P<n>NTH)[ -]century(?P<era> BCE?)?", _century),
    (r"(?P<year>\d{1,3},\d{3}|\d{1,6}) ?(?-i:BCE?|B\.C\.(?:E\.)?)", _before_christ),
    (r"(?P<year>\d{1,4}) ?(?-i:AD|CE|A\.D\.)", _whole_year),
    (r"(?-i:AD|A\.D\.) (?P<year>\d{1,4})", _whole_year),
    (r"(?P<year>1[5-9]\d\d|20\d\d)[-/](?P<short>\d\d)(?![-/.,]\d)", _year_and_two_digits),
    (r"FISCAL'?(?P<year>YEAR|(?<=[Y'])\d\d)", _whole_year),
    (r"(?=early|mid|late)PART(?P<year>YEAR)", _whole_year),
    (r"(?P<day>DAY|NTH(?= of))(?:-(?P<last>DAY))?(?: of)? (?P<month>MONTH)", _calendar_date),
    (r"(?P<month>MONTH) (?:the )?(?P<day>DAY)(?:-(?P<last>DAY))?", _calendar_date),
    (r"AFTER_CUE(?P<month>MONTH)(?! (?-i:[A-Z])|')", _calendar_date),
)  # fmt: skip
_MAY_HOLD_A_DATE = re.compile(
    rf"\d{{4}}|\d/\d+/|\d ?[ABC][.CDE]|AD |\d[QH]|Q\d|quarter|FY|'\d|0'?s|century|{_PIECES['MONTH']}", re.I
)


@cache
def _patterns() -> list[tuple[re.Pattern[str], Callable[[re.Match[str]], Reading]]]:
    def compiled(spelling: str) -> re.Pattern[str]:
        pattern = re.sub("|".join(_PIECES), lambda piece: f"(?:{_PIECES[piece[0]]})", spelling)
        return re.compile(rf"(?<![\w$€£¥])(?<!\d[.,:])(?:{pattern})(?!\w)", re.I)

    return [(compiled(spelling), read) for spelling, read in _SPELLINGS]


def read_dates(context: Context) -> list[Mention]:
    """Every date but a bare year, which only its neighbours can tell from an amount."""
    if not _MAY_HOLD_A_DATE.search(context.text):
        return []
    mentions: list[Mention] = []
    for pattern, read in _patterns():
        if found := list(_matches(context, pattern, read)):
            context.mask([(mention.start, mention.end) for mention in found])
            mentions += found
    return mentions


def _matches(context: Context, pattern: re.Pattern[str], read: Callable[[re.Match[str]], Reading]) -> Iterator[Mention]:
    for match in pattern.finditer(context.text):
        start, end = match.span()
        unit = match[0][-1].isdigit() and read_unit(context.text, end + 1)
        if unit and context.text[end] == " " and unit.kind != "time":  # "in May 20 mg was given"
            continue
        try:
            value = read(match)
        except ValueError:  # such as 31 February
            value = Quantity("", UNREADABLE, None, None, unit="date")
        if value:
            yield Mention(replace(value, text=context.original[start:end]), start, end, start, end)
