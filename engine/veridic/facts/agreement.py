"""Whether the value in the evidence establishes the value in a claim. What each describes is the caller's concern."""

from fractions import Fraction
from math import inf
from typing import Literal

from msgspec.structs import replace

from veridic.facts.intervals import Interval, interval_of
from veridic.facts.kinds import are_kin, as_written, as_year, in_kind_of, is_bare, is_money, on_one_scale
from veridic.facts.units import DAY, MONTH
from veridic.facts.values import LABEL_KINDS, UNREADABLE, Period, Quantity, Value

Relation = Literal["agrees", "conflicts", "unsettled", "unrelated"]

# Shares of the claimed value. Rounding may hide this much: "$8 billion" for 8.1, but not "$2 million" for 2.4.
_FAIR_ROUNDING = Fraction(5, 100)
_ABOUT = Fraction(5, 100)
_BEYOND_ABOUT = Fraction(12, 100)
_ROUND_FIGURE = Fraction(1, 100)


def relate(claimed: Value, found: Value) -> Relation:
    if isinstance(claimed, str) or isinstance(found, str):
        return "agrees" if str(claimed).casefold().split() == str(found).casefold().split() else "unrelated"
    if isinstance(claimed, Quantity) and isinstance(found, Quantity):
        return _relate_quantities(claimed, found)
    claimed, found = as_year(claimed), as_year(found)
    if isinstance(claimed, Period) and isinstance(found, Period):
        return _relate_dates(claimed, found)
    if isinstance(claimed, Quantity) and claimed.kind == "day of year" and isinstance(found, Period):
        return _relate_days(interval_of(claimed), _days_of_year(found))
    if isinstance(found, Quantity) and found.kind == "day of year" and isinstance(claimed, Period):
        days = _days_of_year(claimed)
        return "unrelated" if not days else "unsettled" if days.overlaps(interval_of(found)) else "conflicts"
    return "unrelated"


def entails(claimed: Value, found: Value) -> bool:
    """Every value that `found` allows, `claimed` allows too: "over 500" follows from "over 5,000" as a plain count."""
    pair = _on_one_line(claimed, found)
    return pair is not None and pair[0].contains(pair[1])


def differ_as_limits(claimed: Value, found: Value) -> bool:
    """Both bound from one side, at different values. As thresholds they conflict; `relate` calls them unsettled."""
    if isinstance(claimed, Quantity) and isinstance(found, Quantity):
        claimed, found = _as_limit(claimed), _as_limit(found)
    pair = _on_one_line(claimed, found)
    if not pair:
        return False
    a, b = pair
    return (a.low == b.low == -inf and a.high != b.high) or (a.high == b.high == inf and a.low != b.low)


def _on_one_line(a: Value, b: Value) -> tuple[Interval, Interval] | None:
    if isinstance(a, Quantity) and isinstance(b, Quantity):
        if a.kind != b.kind:
            a, b = a.each or a, b.each or b
        measured = a.kind == b.kind and a.kind not in LABEL_KINDS and a.kind != UNREADABLE
        return (interval_of(a), interval_of(b)) if measured else None
    return (interval_of(a), interval_of(b)) if isinstance(a, Period) and isinstance(b, Period) else None


def _relate_quantities(claimed: Quantity, found: Quantity) -> Relation:
    if UNREADABLE in (claimed.kind, found.kind):
        return "agrees" if claimed.text.split() == found.text.split() else "unsettled"
    if claimed.kind in LABEL_KINDS or found.kind in LABEL_KINDS:
        return _relate_labels(claimed, found)
    claimed, found = in_kind_of(claimed, found), in_kind_of(found, claimed)
    if claimed.kind == found.kind:
        if claimed.per and found.per and claimed.per != found.per:
            return "unsettled"
        return (
            _relate_rates(claimed, found)
            if claimed.each and found.each and claimed.period
            else _relate_amounts(claimed, found)
        )
    if {claimed.kind, found.kind} == {"ratio", "points"}:
        basis = any(quantity.factor < Fraction(1, 100) for quantity in (claimed, found))
        return "agrees" if basis and _relate_amounts(claimed, found) == "agrees" else "unsettled"
    if {claimed.kind, found.kind} == {"time", "number/time"}:
        from veridic.facts.rates import as_frequency

        often, other = as_frequency(claimed), as_frequency(found)
        return _relate_amounts(often, other) if often and other else "unrelated"
    if on_one_scale(claimed, found) and _relate_amounts(claimed, found) == "agrees":
        return "agrees"
    if bool(claimed.each) != bool(found.each) and (claimed.each or claimed).kind == (found.each or found).kind:
        return _relate_amounts(claimed.each or claimed, found.each or found)
    as_numbers = _relate_amounts(as_written(claimed), as_written(found))
    if is_bare(claimed) or is_bare(found):  # a table's cell leaves its unit to the heading
        return as_numbers if as_numbers == "agrees" or is_money(claimed) or is_money(found) else "unrelated"
    if are_kin(claimed, found) or {claimed.kind, found.kind} == {"time", "business time"}:
        # The same figure in another currency or per another thing is a slip; another figure may be a conversion.
        return "conflicts" if as_numbers == "agrees" and is_money(claimed) else "unsettled"
    return "unrelated"


def _relate_rates(claimed: Quantity, found: Quantity) -> Relation:
    assert claimed.each and found.each and claimed.period
    total, each = _relate_amounts(claimed, found), _relate_amounts(claimed.each, found.each)
    if total != "agrees" or each == "agrees":
        return total
    # "1 g a day" follows from "500 mg twice a day", but "500 mg twice a day" does not from "1 g a day".
    written = claimed.each.high or claimed.each.low or 0
    is_total = written == (claimed.high or claimed.low or 0) * claimed.period
    same_span = max(claimed.period, DAY) == max(found.period or 0, DAY) and claimed.period >= DAY
    return "agrees" if is_total and (same_span or not claimed.kind.startswith("mass")) else "unsettled"


def _as_limit(quantity: Quantity) -> Quantity:
    if quantity.low != quantity.high or not quantity.limit:
        return quantity
    return replace(quantity, low=None) if quantity.limit == "maximum" else replace(quantity, high=None)


def _relate_amounts(claimed: Quantity, found: Quantity) -> Relation:
    if claimed.low is None or claimed.high is None:
        found = _as_limit(found)
    if found.low is None or found.high is None:
        claimed = _as_limit(claimed)
    a, b = interval_of(claimed), interval_of(found)
    if a.is_point and b.is_point:
        return _relate_points(claimed, a.low, found, b.low)
    low, high = (_relate_points(claimed, x, found, y) == "agrees" for x, y in zip(a[:2], b[:2], strict=True))
    if a.is_point:
        if found.each and not found.period:  # 5 ± 0.2
            return _relate_amounts(claimed, found.each)
        at_limit = (low and b.high == inf and not b.low_open) or (high and b.low == -inf and not b.high_open)
        if at_limit and claimed.rounding:  # "30 days" from "within 30 days"
            return "agrees"
        return "unsettled" if low or high or a.overlaps(b) else "conflicts"
    if low and high:
        return "agrees" if a.low_open <= b.low_open and a.high_open <= b.high_open else "unsettled"
    bounded = inf in (-a.low, a.high)
    if b.is_point:
        if not a.contains(b):
            return "unsettled" if (low or high) and (found.approximate or b.low not in a[:2]) else "conflicts"
        if bounded:
            return "unsettled" if claimed.limit and not high else "agrees"
        return "agrees" if claimed.text.lower().startswith("between") else "unsettled"
    if not a.overlaps(b):
        return "conflicts"
    if inf in (-b.low, b.high):
        return "unsettled"
    if bounded:
        return "agrees" if a.contains(b) and (high or not claimed.limit) else "unsettled"
    return "conflicts"


def _relate_points(claimed: Quantity, stated: Fraction | float, found: Quantity, given: Fraction | float) -> Relation:
    if stated == given:
        return "unsettled" if found.approximate and not claimed.rounding and not claimed.period else "agrees"
    if inf in (abs(stated), abs(given)):
        return "conflicts"
    gap, size = abs(stated - given), abs(stated - claimed.offset)
    rounds = -claimed.rounding <= given - stated < claimed.rounding
    if claimed.nearly and given > stated:
        return "unsettled" if gap <= size * _ABOUT else "conflicts"
    if claimed.approximate and (gap <= size * _ABOUT or (rounds and gap <= size * 2 * _BEYOND_ABOUT)):
        return "agrees"
    if rounds:
        return "agrees" if gap <= size * _FAIR_ROUNDING else "unsettled"
    if (claimed.approximate or found.approximate) and gap <= size * _BEYOND_ABOUT:
        return "unsettled"
    # The evidence may be the one that rounds, and a month is 28 to 31 days.
    calendar = (
        claimed.kind == "time"
        and (claimed.factor >= MONTH) != (found.factor >= MONTH)
        and gap <= size * Fraction(9, 100)
    )
    if (gap < found.rounding and gap <= size * _FAIR_ROUNDING) or calendar:
        return "unsettled"
    if claimed.offset != found.offset and stated - claimed.offset == given - found.offset:
        return "unsettled"  # as changes in temperature they are equal
    written = size / claimed.factor
    return (
        "unsettled"
        if written >= 10_000 and written % 1000 == 0 and gap <= min(size * _ROUND_FIGURE, 500 * claimed.factor)
        else "conflicts"
    )


def _relate_labels(claimed: Quantity, found: Quantity) -> Relation:
    if claimed.kind != found.kind:
        label, other = (claimed, found) if claimed.kind in LABEL_KINDS else (found, claimed)
        if not is_bare(other):
            return "unrelated"
        if label.code == other.text or (label.kind == "ordinal" and label.low == other.low == other.high):
            return "agrees"
        return "conflicts" if label.kind == "version" and "." in other.text else "unrelated"
    if claimed.kind == "day of year":
        return _relate_days(interval_of(claimed), interval_of(found))
    if claimed.kind == "identifier" and claimed.unit != found.unit:
        return "agrees" if claimed.code == found.code and not (claimed.unit and found.unit) else "unrelated"
    if (claimed.code, claimed.low) == (found.code, found.low):
        return "agrees"
    if claimed.kind == "clock" and claimed.low is not None and found.low is not None:
        if (claimed.low - found.low) % (12 * 60) == 0 and (claimed.approximate or found.approximate):
            return "agrees" if claimed.approximate else "unsettled"
    elif claimed.unit == "phone" and (claimed.code.endswith(found.code) or found.code.endswith(claimed.code)):
        return "agrees"  # one leaves out the country code
    elif claimed.code and any(
        long.startswith((f"{short}.", f"{short}("))
        for long, short in ((claimed.code, found.code), (found.code, claimed.code))
    ):
        return "agrees" if claimed.code.removesuffix(".0") == found.code.removesuffix(".0") else "unsettled"
    return "conflicts"


def _days_of_year(period: Period) -> Interval | None:
    from veridic.facts.dates import day_of_year

    if (
        period.precision not in ("day", "month")
        or not period.first
        or not period.last
        or period.first.year != period.last.year
    ):
        return None
    return Interval(day_of_year(period.first), day_of_year(period.last))


def _relate_days(claimed: Interval, found: Interval | None) -> Relation:
    if not found:
        return "unrelated"
    return "agrees" if claimed.contains(found) else "unsettled" if claimed.overlaps(found) else "conflicts"


def _relate_dates(claimed: Period, found: Period) -> Relation:
    a, b = interval_of(claimed), interval_of(found)
    if a == b:
        return "unsettled" if claimed.either and claimed.text != found.text else "agrees"
    if not a.overlaps(b):
        return "conflicts"
    if claimed.either or found.either:
        ends, other = (a, b) if claimed.either else (b, a)
        inside = [other.low <= end <= other.high for end in ends[:2]]
        return "agrees" if all(inside) and found.either else "unsettled" if any(inside) else "conflicts"
    if inf in (-b.low, b.high):  # "in 2030" from "by 2030"
        at_limit = found.inclusive and claimed.precision == found.precision and (a.low == b.low or a.high == b.high)
        return "agrees" if at_limit and inf not in (-a.low, a.high) else "unsettled"
    if claimed.ranged and found.ranged and claimed.precision == found.precision:
        return "conflicts"
    if claimed.inclusive and claimed.precision == "day" and a.low != b.low and a.high != b.high:
        return "unsettled"  # a deadline is not met by naming another day
    return "agrees" if a.contains(b) else "unsettled"
