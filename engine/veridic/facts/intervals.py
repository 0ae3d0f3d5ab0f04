"""The values that a range, a bound or a vague date can take, on one number line."""

from fractions import Fraction
from math import inf
from typing import NamedTuple

from veridic.facts.values import Period, Quantity

End = Fraction | float | int


class Interval(NamedTuple):
    low: End
    high: End
    low_open: bool = False
    high_open: bool = False

    @property
    def is_point(self) -> bool:
        return self.low == self.high

    @property
    def is_bound(self) -> bool:
        return self.low == -inf or self.high == inf

    def contains(self, other: "Interval") -> bool:
        return (self.low, self.low_open) <= (other.low, other.low_open) and (
            (other.high, not other.high_open) <= (self.high, not self.high_open)
        )

    def reaches(self, other: "Interval") -> bool:
        """Some value here is at or below some value there."""
        return self.low < other.high or (self.low == other.high and not self.low_open and not other.high_open)

    def overlaps(self, other: "Interval") -> bool:
        return self.reaches(other) and other.reaches(self)


def interval_of(value: Quantity | Period) -> Interval:
    if isinstance(value, Period):
        return Interval(value.first.toordinal() if value.first else -inf, value.last.toordinal() if value.last else inf)
    low, high = -inf if value.low is None else value.low, inf if value.high is None else value.high
    return Interval(low, high, value.low_open, value.high_open)


_NEGATIONS = {"<": ">=", "<=": ">", "=": "!=", "!=": "=", ">=": "<", ">": "<="}
OPERATORS = tuple(_NEGATIONS)


def holds(a: Interval, op: str, b: Interval, every: bool) -> bool:
    """Whether `a op b` holds for some pair of their values or, with `every`, for all pairs."""
    if every:
        return not holds(a, _NEGATIONS[op], b, every=False)
    match op:
        case "<":
            return a.low < b.high
        case ">":
            return b.low < a.high
        case "<=":
            return a.reaches(b)
        case ">=":
            return b.reaches(a)
        case "=":
            return a.overlaps(b)
        case _:
            return not (a.is_point and b.is_point and a.low == b.low)
