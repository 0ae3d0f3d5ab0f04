"""Agreement of the values that are never rounded: dates, versions, clock times and identifiers."""

from veridic.facts.intervals import Interval, interval_of
from veridic.facts.kinds import day_of_year, is_bare
from veridic.facts.values import LABEL_KINDS, Period, Quantity, Relation

_HALF_A_DAY = 12 * 60  # minutes
_NEAR = 5  # "around 1990" leaves this many years open on each side, and "around 4 March" as many days


def relate_labels(claimed: Quantity, found: Quantity) -> Relation:
    if claimed.kind != found.kind:
        label, other = (claimed, found) if claimed.kind in LABEL_KINDS else (found, claimed)
        if not is_bare(other):
            return "unrelated"
        if label.code == other.text or (label.kind == "ordinal" and label.low == other.low == other.high):
            return "agrees"
        return "conflicts" if label.kind == "version" and "." in other.text else "unrelated"
    if claimed.kind == "day of year":
        return _relate_intervals(interval_of(claimed), interval_of(found))
    if claimed.kind == "identifier" and claimed.unit != found.unit:  # a section is no table
        return "agrees" if claimed.code == found.code and not (claimed.unit and found.unit) else "unrelated"
    if (claimed.code, claimed.low) == (found.code, found.low):
        return "agrees"
    return _relate_clocks(claimed, found) if claimed.kind == "clock" else _relate_codes(claimed, found)


def _relate_clocks(claimed: Quantity, found: Quantity) -> Relation:
    """A time that leaves out "AM" or "PM" is marked approximate."""
    assert claimed.low is not None and found.low is not None
    if (claimed.low - found.low) % _HALF_A_DAY:
        return "conflicts"
    return "agrees" if claimed.approximate else "unsettled" if found.approximate else "conflicts"


def _relate_codes(claimed: Quantity, found: Quantity) -> Relation:
    short, long = sorted((claimed.code, found.code), key=len)
    if claimed.unit == "phone" and long.endswith(short.lstrip("0")):  # one leaves out the country
        return "agrees"
    if short and long.startswith((f"{short}.", f"{short}(")):  # version 3.10 and 3.10.2
        return "agrees" if long == f"{short}.0" else "unsettled"
    return "conflicts"


def relate_dates(claimed: Quantity | Period, found: Quantity | Period) -> Relation:
    """At least one is a Period. The other may be a date with no year."""
    if isinstance(claimed, Period) and isinstance(found, Period):
        return _relate_periods(claimed, found)
    a, b = _days_of_year(claimed), _days_of_year(found)
    if not a or not b:
        return "unrelated"
    relation = _relate_intervals(a, b)
    return "unsettled" if relation == "agrees" and isinstance(claimed, Period) else relation


def _days_of_year(value: Quantity | Period) -> Interval | None:
    if isinstance(value, Quantity):
        return interval_of(value) if value.kind == "day of year" else None
    if value.precision not in ("day", "month", "quarter") or not value.first or not value.last:
        return None
    return Interval(day_of_year(value.first), day_of_year(value.last)) if value.first.year == value.last.year else None


def _relate_intervals(claimed: Interval, found: Interval) -> Relation:
    return "agrees" if claimed.contains(found) else "unsettled" if claimed.overlaps(found) else "conflicts"


def _relate_periods(claimed: Period, found: Period) -> Relation:
    a, b = interval_of(claimed), interval_of(found)
    if a == b:
        return "unsettled" if claimed.either and claimed.text != found.text else "agrees"
    if not a.overlaps(b):
        near = max(a.low - b.low, b.low - a.low) <= _NEAR * (a.high - a.low + 1)
        return "unsettled" if near and not a.is_bound and (claimed.approximate or found.approximate) else "conflicts"
    if claimed.either or found.either:
        readings, other = (a, b) if claimed.either else (b, a)
        fits = [other.low <= day <= other.high for day in (readings.low, readings.high)]
        return "agrees" if all(fits) and found.either else "unsettled" if any(fits) else "conflicts"
    shares_an_end = a.low == b.low or a.high == b.high
    if b.is_bound:  # "in 2030" from "by 2030"
        at_limit = found.inclusive and claimed.precision == found.precision and shares_an_end
        return "agrees" if at_limit and not a.is_bound else "unsettled"
    if claimed.ranged and found.ranged and claimed.precision == found.precision:
        return "conflicts"
    if claimed.inclusive and claimed.precision == "day" and not shares_an_end:
        return "unsettled"  # a deadline is not established by another day
    return _relate_intervals(a, b)
