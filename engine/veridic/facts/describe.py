"""A calculated quantity in words, for proofs and explanations."""

from decimal import Decimal
from fractions import Fraction

from veridic.facts.kinds import is_money
from veridic.facts.units import find_unit
from veridic.facts.values import ONE, Quantity

_DIVISORS = {"mass": "kg", "volume": "L", "area": "m²", "length": "km", "energy": "kWh", "information": "GB"}
_PERIODS = ("second", "minute", "hour", "day", "week", "month", "year")


def _size(spelling: str) -> Fraction:
    unit = find_unit(spelling)
    return unit.factor if unit else ONE


def describe(quantity: Quantity) -> str:
    head, *divisors = quantity.kind.split("/")
    unit = "%" if head == "ratio" and quantity.unit else quantity.unit
    factor, tail = _size(unit) if divisors or unit == "%" else quantity.factor, ""
    period = next((name for name in _PERIODS if _size(name) == quantity.period), "day")
    for divisor in divisors:
        name = period if divisor == "time" else _DIVISORS.get(divisor, f"unit of {divisor}")
        factor, tail = factor / _size(name), f"{tail} per {name}"

    def amount(value: Fraction) -> str:
        digits = _digits((value - quantity.offset) / factor)
        if is_money(quantity) and not unit[-1:].isalpha():
            return f"{'-' if value < 0 else ''}{unit}{digits.lstrip('-')}"
        return f"{digits}{'' if unit in ('', '%') else ' '}{unit}"

    low, high = quantity.low, quantity.high
    if low is not None and high is not None:
        return (amount(low) if low == high else f"{amount(low)} to {amount(high)}") + tail
    if low is not None:
        return f"{'more than' if quantity.low_open else 'at least'} {amount(low)}{tail}"
    if high is not None:
        return f"{'less than' if quantity.high_open else 'at most'} {amount(high)}{tail}"
    return "any amount"


def _digits(number: Fraction) -> str:
    """Whole numbers in full, and others to ten significant digits."""
    if number.denominator == 1:
        return f"{number.numerator:,}"
    rounded = Decimal(f"{Decimal(number.numerator) / number.denominator:.10g}")
    return f"{rounded.normalize():,f}"
