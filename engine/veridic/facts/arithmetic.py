"""Exact arithmetic on quantities and dates. A range gives a range."""

from calendar import monthrange
from datetime import date, timedelta
from fractions import Fraction
from math import ceil, floor, inf, isfinite

from msgspec.structs import replace

from veridic.facts.describe import describe
from veridic.facts.intervals import End, Interval, interval_of
from veridic.facts.kinds import as_score, as_year, is_bare, kind_per, on_one_scale, thing_counted
from veridic.facts.units import DAY, MONTH, find_unit
from veridic.facts.values import LABEL_KINDS, ONE, UNREADABLE, ZERO, Period, Quantity, Value

# A recursive rule that squares a number would otherwise fill the memory.
_MOST_BITS = 1024
_DAYS = Quantity("", "time", None, None, unit="days", factor=Fraction(DAY))


def calculate(a: Value | float, op: str, b: Value | float) -> Value | None:
    """`a op b` for + - * /, or None when it has no meaning: a dose plus a date, or a division by zero."""
    if op not in ("+", "-", "*", "/"):
        raise ValueError(f"op={op!r} is not one of + - * /")
    left, right = _operand(a), _operand(b)
    if left is None or right is None:
        return None
    if isinstance(left, Quantity) and isinstance(right, Quantity):
        return _add(left, op, right) if op in "+-" else _multiply(left, right) if op == "*" else _divide(left, right)
    left, right = as_year(left), as_year(right)
    if isinstance(left, Period) and isinstance(right, Period):
        return _days_between(left, right) if op == "-" else None
    if op == "+" and isinstance(right, Period):
        left, right = right, left
    if op in "+-" and isinstance(left, Period) and isinstance(right, Quantity) and right.kind == "time":
        return _shift(left, op, right)
    return None


def _operand(value: Value | float) -> Quantity | Period | None:
    if isinstance(value, Quantity):
        return None if value.kind in LABEL_KINDS or value.kind == UNREADABLE else value
    if isinstance(value, str | Period):
        return None if isinstance(value, str) else value
    return as_score(value) if isfinite(value) else None


def _signed(interval: Interval, op: str) -> Interval:
    return interval if op == "+" else Interval(-interval.high, -interval.low, interval.high_open, interval.low_open)


def _sum(a: Interval, b: Interval) -> Interval:
    return Interval(a.low + b.low, a.high + b.high, a.low_open or b.low_open, a.high_open or b.high_open)


def _add(a: Quantity, op: str, b: Quantity) -> Quantity | None:
    if not on_one_scale(a, b):
        return None
    change, shape = interval_of(b), a if a.unit or not b.unit else b
    if a.kind == "temperature":  # the right side is a difference, which has no zero point
        change = change._replace(low=change.low - b.offset, high=change.high - b.offset)
    if op == "-" and a.kind == b.kind == "ratio" and a.unit:
        shape = replace(a, kind="points", unit="percentage points", factor=Fraction(1, 100))
    return _result(shape, _sum(interval_of(a), _signed(change, op)))


def _magnitudes(quantity: Quantity) -> Interval:
    """Starts "up to 40 mg" at zero: as a factor, its negative values would make every product unbounded."""
    interval = interval_of(quantity)
    return interval._replace(low=ZERO) if interval.low == -inf and interval.high > 0 else interval


def _product(a: Interval, b: Interval) -> Interval:
    corners = [
        (x * y if x and y else ZERO, bool((x_open and y) or (y_open and x)))
        for x, x_open in ((a.low, a.low_open), (a.high, a.high_open))
        for y, y_open in ((b.low, b.low_open), (b.high, b.high_open))
    ]
    low, high = min(corners), max(corners, key=lambda corner: (corner[0], not corner[1]))
    return Interval(low[0], high[0], low[1], high[1])


def _is_multiplier(quantity: Quantity) -> bool:
    return quantity.kind in ("number", "ratio", "points")


def _multiply(a: Quantity, b: Quantity) -> Quantity | None:
    if a.offset or b.offset:
        return None
    product = _product(_magnitudes(a), _magnitudes(b))
    if _is_multiplier(a) and _is_multiplier(b):
        return _result(b if not a.unit or (thing_counted(b) and not thing_counted(a)) else a, product)
    for x, y in ((a, b), (b, a)):
        head, *divisors = x.kind.split("/")
        if _is_multiplier(y):
            return _result(x, product)
        if y.kind in divisors:  # 5 mg/kg × 70 kg
            divisors.remove(y.kind)
            return _result(_without_divisor(x, "/".join([head, *divisors])), product)
        if y.kind == "number/time" and "time" not in divisors:  # 500 mg × twice a day
            return _result(replace(x, kind=f"{x.kind}/time", period=y.period), product)
    kinds = {("length", "length"): ("area", "m²"), ("area", "length"): ("volume", "m³")}
    kinds |= {("speed", "time"): ("length", "m"), ("power", "time"): ("energy", "J")}
    known = kinds.get((min(a.kind, b.kind), max(a.kind, b.kind)))
    return _result(Quantity("", known[0], None, None, unit=known[1]), product) if known else None


def _without_divisor(rate: Quantity, kind: str) -> Quantity:
    unit = find_unit(rate.unit)
    return replace(
        rate, kind=kind, factor=unit.factor if unit else ONE, period=rate.period if "/time" in kind else None
    )


def _divide(a: Quantity, b: Quantity) -> Quantity | None:
    divisor = _magnitudes(b)
    if divisor.low <= 0 <= divisor.high or a.offset or b.offset:
        return None
    low, high = (ZERO if abs(end) == inf else 1 / Fraction(end) for end in (divisor.high, divisor.low))
    quotient = _product(_magnitudes(a), Interval(low, high, divisor.high_open, divisor.low_open))
    by_weight = a.kind == b.kind == "mass" and a.factor * 1000 < b.factor  # 350 mg / 70 kg is a dose, and no share
    if a.kind == b.kind and not by_weight and not (is_bare(b) and a.unit):
        return _result(Quantity("", "ratio", None, None), quotient)
    if _is_multiplier(b):
        return _result(a, quotient)
    if "/" in b.kind:
        return None
    if (a.kind, b.kind) == ("length", "time"):
        return _result(Quantity("", "speed", None, None, unit="m/s"), quotient)
    period = b.factor if b.kind == "time" else a.period
    shape = replace(a, kind=kind_per(a.kind, b.kind), factor=a.factor / b.factor, period=period)
    return _result(shape, quotient)


def _result(shape: Quantity, interval: Interval) -> Quantity | None:
    """The interval, written in the unit of `shape`."""
    low, high = (None if abs(end) == inf else Fraction(end) for end in interval[:2])
    if any(end and max(end.numerator.bit_length(), end.denominator.bit_length()) > _MOST_BITS for end in (low, high)):
        return None
    value = Quantity(
        "", shape.kind, low, high, interval.low_open, interval.high_open, unit=shape.unit,
        factor=shape.factor, offset=shape.offset, per=shape.per, period=shape.period if "/" in shape.kind else None,
    )  # fmt: skip
    if value.period:
        each = _result(
            _without_divisor(value, value.kind.removesuffix("/time")),
            _product(interval, Interval(value.period, value.period)),
        )
        value = replace(value, each=each)
    return replace(value, text=describe(value))


def _days_between(a: Period, b: Period) -> Quantity | None:
    days = _sum(interval_of(a), _signed(interval_of(b), "-"))
    return _result(_DAYS, Interval(days.low * DAY, days.high * DAY))


def _shift(period: Period, op: str, duration: Quantity) -> Period | None:
    change = _signed(_magnitudes(duration), op)
    by_months = duration.factor % MONTH == 0
    try:
        first, last = (
            _moved(period.first, change.low, by_months, False),
            _moved(period.last, change.high, by_months, True),
        )
    except (OverflowError, ValueError):  # past the ends of the calendar
        return None
    if first and last:
        text = first.isoformat() if first == last else f"{first} to {last}"
    else:
        text = f"{first} or later" if first else f"{last} or earlier" if last else "any date"
    return Period(text, first, last, period.precision)


def _moved(day: date | None, seconds: End, by_months: bool, upward: bool) -> date | None:
    if day is None or abs(seconds) == inf:
        return None
    if not by_months or seconds % MONTH:
        return day + timedelta(days=(ceil if upward else floor)(seconds / DAY))
    year, month = divmod(day.year * 12 + day.month - 1 + int(seconds // MONTH), 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))
