"""Whether the value in the evidence establishes the value in a claim. What each describes is the caller's concern."""

from fractions import Fraction
from math import inf

from msgspec.structs import replace

from veridic.facts.exact import relate_dates, relate_labels
from veridic.facts.intervals import End, Interval, interval_of
from veridic.facts.kinds import are_kin, as_frequency, as_written, as_year, in_kind_of, is_bare, is_money, on_one_scale
from veridic.facts.units import DAY, MONTH
from veridic.facts.values import LABEL_KINDS, UNREADABLE, Period, Quantity, Relation, Value

# Shares of the claimed value. Rounding may hide this much: "$8 billion" for 8.1, but not "$2 million" for 2.4.
_FAIR_ROUNDING = Fraction(5, 100)
_LOOSE_ROUNDING = Fraction(10, 100)
_ABOUT = Fraction(5, 100)
_BEYOND_ABOUT = Fraction(12, 100)
_ROUND_FIGURE = Fraction(1, 100)
_MONTHS_DIFFER = Fraction(9, 100)  # a month is 28 to 31 days


def relate(claimed: Value, found: Value) -> Relation:
    if isinstance(claimed, str) or isinstance(found, str):
        return "agrees" if str(claimed).casefold().split() == str(found).casefold().split() else "unrelated"
    if isinstance(claimed, Quantity) and isinstance(found, Quantity):
        return _relate_quantities(claimed, found)
    return relate_dates(as_year(claimed), as_year(found))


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
        return relate_labels(claimed, found)
    claimed, found = in_kind_of(claimed, found), in_kind_of(found, claimed)
    if claimed.kind == found.kind:
        if claimed.per and found.per and claimed.per != found.per:
            return "unsettled"
        rates = claimed.each and found.each and claimed.period
        return _relate_rates(claimed, found) if rates else _relate_amounts(claimed, found)
    if {claimed.kind, found.kind} == {"ratio", "points"}:
        basis = any(quantity.factor < Fraction(1, 100) for quantity in (claimed, found))
        return "agrees" if basis and _relate_amounts(claimed, found) == "agrees" else "unsettled"
    if {claimed.kind, found.kind} == {"time", "number/time"}:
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
    same_low = _relate_points(claimed, a.low, found, b.low) == "agrees"
    same_high = _relate_points(claimed, a.high, found, b.high) == "agrees"
    if a.is_point:
        if found.each and not found.period:  # 5 ± 0.2
            return _relate_amounts(claimed, found.each)
        at_limit = b.is_bound and ((same_low and not b.low_open) or (same_high and not b.high_open))
        if at_limit and claimed.rounding:  # "30 days" from "within 30 days", but not "exactly 30 days"
            return "agrees"
        return "unsettled" if same_low or same_high or a.overlaps(b) else "conflicts"
    if same_low and same_high:
        # "Over 5 million" does not follow from "over 4.8 million", but a converted bound has to be rounded.
        converted = claimed.factor != found.factor and (a.low_open, a.high_open) == (b.low_open, b.high_open)
        return "agrees" if not a.is_bound or converted or a.contains(b) else "unsettled"
    if not a.overlaps(b):
        near = b.is_point and (same_low or same_high) and (found.approximate or b.low not in (a.low, a.high))
        return "unsettled" if near else "conflicts"
    if b.is_bound:
        return "unsettled"
    if a.is_bound:  # "up to 3 g" names a limit, which a dose of 2 g does not establish
        return "agrees" if a.contains(b) and (same_high or not claimed.limit) else "unsettled"
    if b.is_point:
        return "agrees" if claimed.text.lower().startswith("between") else "unsettled"
    return "conflicts"


def _relate_points(claimed: Quantity, stated: End, found: Quantity, given: End) -> Relation:
    if stated == given:
        return "unsettled" if found.approximate and not claimed.rounding else "agrees"
    if inf in (stated, given) or -inf in (stated, given):
        return "conflicts"
    gap, size = abs(Fraction(stated - given)), abs(Fraction(stated) - claimed.offset)
    rounds = -claimed.rounding <= given - stated < claimed.rounding
    if claimed.nearly and given > stated:
        return "unsettled" if gap <= size * _ABOUT else "conflicts"
    if claimed.approximate and (gap <= size * _ABOUT or (rounds and gap <= size * 2 * _BEYOND_ABOUT)):
        return "agrees"
    if rounds and gap <= size * _FAIR_ROUNDING:
        return "agrees"
    written = size / claimed.factor
    is_round_figure = written >= 10_000 and written % 1000 == 0 and gap <= 500 * claimed.factor
    doubts = {
        _LOOSE_ROUNDING: rounds,
        _BEYOND_ABOUT: claimed.approximate or found.approximate,
        _FAIR_ROUNDING: gap < found.rounding,  # the evidence may be the one that rounds
        _MONTHS_DIFFER: claimed.kind == "time" and (claimed.factor >= MONTH) != (found.factor >= MONTH),
        _ROUND_FIGURE: is_round_figure,
    }
    equal_changes = claimed.offset != found.offset and stated - claimed.offset == given - found.offset  # of heat
    excused = any(applies and gap <= size * share for share, applies in doubts.items())
    return "unsettled" if excused or equal_changes else "conflicts"
