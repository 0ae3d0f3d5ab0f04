"""Exact values. Importing this module loads no parser and no unit registry."""

from datetime import date
from fractions import Fraction
from typing import Literal

from msgspec import Struct, field


class Quantity(Struct, frozen=True, omit_defaults=True, tag="quantity"):
    """An amount, a range or a bound, in the base unit of its kind."""

    text: str
    kind: str  # "number", "ratio", "mass", "mass/time", "money:USD", ...
    low: Fraction | None  # None is unbounded
    high: Fraction | None
    low_open: bool = False
    high_open: bool = False
    unit: str = ""  # as written, or the thing counted
    rounding: Fraction = field(default_factory=Fraction)  # half of the last written digit
    approximate: bool = False

    def __str__(self) -> str:
        return self.text


class Period(Struct, frozen=True, omit_defaults=True, tag="date"):
    """The days that a written date can mean, both ends included."""

    text: str
    first: date | None  # None is unbounded, as in "before 1990"
    last: date | None
    precision: Literal["day", "month", "quarter", "year", "decade", "century"]

    def __str__(self) -> str:
        return self.text


Value = str | Quantity | Period
