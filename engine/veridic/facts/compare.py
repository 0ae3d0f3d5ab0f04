"""How two values compare. `docs/facts.md` gives the reasons."""

import re
from fractions import Fraction
from math import isfinite

from msgspec.structs import replace

from veridic.facts.agreement import differ_as_limits, entails, relate
from veridic.facts.arithmetic import calculate
from veridic.facts.intervals import OPERATORS, Interval, holds, interval_of
from veridic.facts.kinds import (
    are_kin,
    as_frequency,
    as_score,
    as_year,
    in_kind_of,
    is_bare,
    on_one_scale,
    thing_counted,
    with_ends,
)
from veridic.facts.units import DAY
from veridic.facts.values import ONE, UNREADABLE, Period, Quantity, Relation, Value

__all__ = ["OPERATORS", "Relation", "calculate", "compare", "differ_as_limits", "entails", "relate", "thing_counted"]


def compare(a: Value | float, op: str, b: Value | float, every: bool = False) -> bool | None:
    """Whether `a op b` holds for any of their values or, with `every`, for all of them.

    False across unrelated kinds, whatever the operator. None when the two are related and cannot be compared.
    """
    if op not in OPERATORS:
        raise ValueError(f"op={op!r} is not one of {' '.join(OPERATORS)}")
    if isinstance(a, str) or isinstance(b, str):
        return _compare_codes(_fold(str(a)), op, _fold(str(b)))
    if any(isinstance(value, float) and not isfinite(value) for value in (a, b)):
        return None
    left = a if isinstance(a, Quantity | Period) else as_score(a)
    right = b if isinstance(b, Quantity | Period) else as_score(b)
    if isinstance(left, Quantity) and isinstance(right, Quantity):
        return _compare_quantities(left, op, right, every)
    left, right = as_year(left), as_year(right)
    if isinstance(left, Period) and isinstance(right, Period):
        if op in ("=", "!=") and (left.first, left.last) == (right.first, right.last):
            return op == "="
        return holds(interval_of(left), op, interval_of(right), every)
    quantity = left if isinstance(left, Quantity) else right
    assert isinstance(quantity, Quantity)
    if quantity.kind == "year BC":
        before, after = Interval(0, 0), Interval(1, 1)
        return holds(before, op, after, every) if quantity is left else holds(after, op, before, every)
    return None if quantity.kind in ("day of year", UNREADABLE) else False


def _fold(text: str) -> str:
    return " ".join(text.casefold().split())


def _compare_codes(a: str, op: str, b: str) -> bool:
    return op in ("=", "!=") and (a == b) == (op == "=")


def _compare_quantities(a: Quantity, op: str, b: Quantity, every: bool) -> bool | None:
    if UNREADABLE in (a.kind, b.kind):
        return None
    if a.count or b.count:  # "two 30 mg tablets" may be one dose of 60 mg, or the contents of a pack
        verdicts = {_compare_quantities(_times(a, all_), op, _times(b, all_), every) for all_ in (False, True)}
        return verdicts.pop() if len(verdicts) == 1 else None
    if "version" in (a.kind, b.kind):
        return all(q.kind == "version" or is_bare(q) for q in (a, b)) and _compare_versions(a, op, b)
    if "identifier" in (a.kind, b.kind):
        return a.kind == b.kind and _compare_codes(a.code, op, b.code)
    if thing_counted(a) and thing_counted(b) and thing_counted(a) != thing_counted(b):
        return False
    a, b = in_kind_of(a, b), in_kind_of(b, a)
    if on_one_scale(a, b):
        if a.per and b.per and a.per != b.per:
            return None
        if op in ("=", "!=") and interval_of(a) == interval_of(b):
            return op == "="
        verdict = holds(interval_of(a), op, interval_of(b), every)
        # A weekly dose is within a daily limit on average, and may be above it on the day.
        larger, smaller = (a, b) if op in (">", ">=") else (b, a)
        return None if not verdict and op not in ("=", "!=") and _may_peak_above(larger, smaller) else verdict
    if {a.kind, b.kind} == {"time", "number/time"}:
        often, other = as_frequency(a), as_frequency(b)
        return bool(often and other and holds(interval_of(often), op, interval_of(other), every))
    verdicts = {
        _compare_quantities(x, op, y, every) for x in _readings(a, b) for y in _readings(b, a) if (x, y) != (a, b)
    }
    if not verdicts:
        return None if are_kin(a, b) else False
    # One dose under a daily limit breaks no limit, but it does not prove that the day stays under it.
    plain_is_smaller = op in (("<", "<=") if b.each else (">", ">="))
    if verdicts == {True} and every and plain_is_smaller and (a.each or b.each):
        return None
    return verdicts.pop() if len(verdicts) == 1 else None


def _times(value: Quantity, in_total: bool) -> Quantity:
    """The amount of one tablet, or of all that were counted."""
    count = value.count if in_total and value.count else ONE
    each = value.each and replace(with_ends(value.each, count), count=None)
    return replace(with_ends(value, count), each=each, count=None)


def _may_peak_above(dose: Quantity, limit: Quantity) -> bool:
    if not (dose.kind.startswith("mass") and dose.each and dose.period and limit.period and limit.low):
        return False
    return dose.period > limit.period >= DAY and interval_of(dose.each).high > limit.low * limit.period


def _readings(value: Quantity, other: Quantity) -> list[Quantity]:
    """What `value` may amount to in the kind of `other`. A comparison counts only if all readings agree."""
    if value.kind == "business time" and other.kind == "time":
        with_weekends = with_ends(value, Fraction(7, 5), Fraction(2 * DAY))
        return [replace(value, kind="time"), replace(with_weekends, kind="time")]
    if not value.each or not value.period or other.period:
        return [value]
    if value.kind.startswith(("money", "ratio", "time")) and value.period < DAY:  # no one is paid all 24 hours
        return [value.each]
    # A plain limit may be meant for one dose or for one day.
    total = with_ends(value, max(value.period, Fraction(DAY)))
    return [value.each, replace(value.each, low=total.low, high=total.high)]


def _compare_versions(a: Quantity, op: str, b: Quantity) -> bool:
    keys = [_version_key(quantity.code or quantity.text) for quantity in (a, b)]
    order = (keys[0] > keys[1]) - (keys[0] < keys[1])
    return holds(Interval(order, order), op, Interval(0, 0), every=False)


def _version_key(code: str) -> tuple[list[int], bool, str]:
    """3.10 follows 3.9, 2.0 is 2, and a release candidate comes before its release."""
    release = re.match(r"[\d.]*", code)
    assert release
    numbers = [int(part) for part in release[0].split(".") if part]
    while numbers and not numbers[-1]:
        numbers.pop()
    return numbers, release.end() == len(code), code[release.end() :]
