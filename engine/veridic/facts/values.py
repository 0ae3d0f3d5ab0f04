"""Exact values. Importing this module loads no parser and no unit registry."""

from datetime import date
from fractions import Fraction
from typing import Literal

from msgspec import Struct, field

ZERO = Fraction(0)
ONE = Fraction(1)

# These name something, where other kinds measure it: they are never rounded, converted or added.
LABEL_KINDS = frozenset({"identifier", "version", "clock", "day of year", "year BC", "ordinal"})
UNREADABLE = "unreadable"


class Quantity(Struct, frozen=True, omit_defaults=True, tag="quantity"):
    """An amount, a range or a bound, in the base unit of its kind."""

    text: str
    kind: str  # "number", "ratio", "mass", "mass/time", "money:USD", ...
    low: Fraction | None  # None is unbounded
    high: Fraction | None
    low_open: bool = False
    high_open: bool = False
    unit: str = ""  # as written, or the thing counted
    rounding: Fraction = field(default_factory=lambda: ZERO)  # half of the last written digit
    approximate: bool = False
    nearly: bool = False  # approximate from below, as in "almost 40"
    limit: Literal["", "maximum", "minimum"] = ""  # stated as a limit: "up to 40 mg", "the maximum is 40 mg"
    factor: Fraction = field(default_factory=lambda: ONE)  # base units in one written unit
    offset: Fraction = field(default_factory=lambda: ZERO)  # base units at the written unit's zero, for temperatures
    each: "Quantity | None" = None  # the "500 mg" of "500 mg twice a day", or the "4" of "4 out of 5"
    period: Fraction | None = None  # seconds in the "day" of "twice a day", or the "6 hours" of "every 6 hours"
    count: Fraction | None = None  # the "two" of "two 30 mg tablets"
    per: str = ""  # the "share" of "$4 per share"
    code: str = ""  # a version or an identifier, in one spelling

    def __str__(self) -> str:
        return self.text


class Period(Struct, frozen=True, omit_defaults=True, tag="date"):
    """The days that a written date can mean, both ends included."""

    text: str
    first: date | None  # None is unbounded, as in "before 1990"
    last: date | None
    precision: Literal["day", "month", "quarter", "year", "decade", "century"]
    either: bool = False  # 01/02/2024 is one of the two ends, and no day between them
    inclusive: bool = False  # a bound that takes in its own date: "by 2030", "1990 or later"
    ranged: bool = False  # written with two ends
    approximate: bool = False

    def __str__(self) -> str:
        return self.text


Value = str | Quantity | Period
Relation = Literal["agrees", "conflicts", "unsettled", "unrelated"]
