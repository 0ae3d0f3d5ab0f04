"""When two values are the same, and what comparisons and calculations give."""

from collections.abc import Mapping
from fractions import Fraction
from functools import reduce

from veridic.facts.compare import calculate, compare, thing_counted
from veridic.facts.values import Period, Quantity, Value
from veridic.reasoning import limits
from veridic.reasoning.language.syntax import Comparison, Constant, Datum, Expression, Row, Variable
from veridic.reasoning.language.written import BARE_NUMBER, is_unreadable, literal_or_text
from veridic.reasoning.reading.tokens import text_key

_LARGEST = 10**limits.NUMBER_DIGITS


class LimitReached(Exception):
    """The caller knows which rule is to blame."""

    def __init__(self, cause: str, fix: str) -> None:
        self.cause = cause
        self.fix = fix


class Unknown(str):
    """The text of a calculation that should have had a result, and had none."""


def key_of(value: Datum) -> str:
    """Equal for values that match: 40 mg and 0.04 g, or "Velto" and "VELTO"."""
    if isinstance(value, str):
        return text_key(value)
    if isinstance(value, Period):
        return f"\0{value.first} {value.last}"
    if not isinstance(value, Quantity):
        return repr(value)
    # A bare number may be a code, and 1.10 is not the code 1.1.
    if BARE_NUMBER.fullmatch(value.text):
        return value.text
    if value.kind == "number" and not value.unit and value.low == value.high and value.low is not None:
        return str(value.low)
    bounds = f"{value.low} {value.low_open:d} {value.high} {value.high_open:d}"
    return f"\0{value.kind} {bounds} {value.code}{value.per}{thing_counted(value) if 'number' in value.kind else ''}"


def identity_of(values: Row, keys: tuple[str, ...]) -> tuple[object, ...]:
    """Equal for two spellings of one sentence. "500 mg twice a day" matches "1 g daily", but compares otherwise."""
    manners = [(value.period, value.approximate) for value in values if isinstance(value, Quantity)]
    return (*keys, *manners) if any(map(any, manners)) else keys


def keys_of_constant(value: Value) -> tuple[str, ...]:
    """A quoted value matches as text and as what it may state: "3M" is a name, and an amount too."""
    return tuple(dict.fromkeys((key_of(value), text_key(str(value)), key_of(_read(value)))))


def decide(comparison: Comparison, bindings: Mapping[str, Datum]) -> bool | None:
    """None when the values are related, but cannot be compared or read."""
    left, right = evaluate(comparison.left, bindings), evaluate(comparison.right, bindings)
    if left is None or right is None:
        return False
    if comparison.tolerance is None:
        return related(left, comparison.operator, right, comparison.every)
    tolerance = evaluate(comparison.tolerance, bindings)
    if isinstance(tolerance, Quantity) and tolerance.kind == "ratio":
        tolerance = _calculate(right, "*", tolerance)
    ends = [_calculate(right, sign, tolerance) if tolerance is not None else None for sign in "-+"]
    if ends[0] is None or ends[1] is None:
        return False
    low, high = (ends[1], ends[0]) if related(ends[0], ">", ends[1], every=True) else (ends[0], ends[1])
    sides = [related(left, ">=", low, comparison.every), related(left, "<=", high, comparison.every)]
    return False if False in sides else None if None in sides else True


def related(left: Datum, operator: str, right: Datum, every: bool = False) -> bool | None:
    if isinstance(left, Unknown) or isinstance(right, Unknown):
        return None
    if isinstance(left, str) or isinstance(right, str):
        if operator in ("=", "!="):
            same = key_of(left) == key_of(right) or text_key(str(left)) == text_key(str(right))
            return same == (operator == "=")
        left, right = _read(left), _read(right)
        if isinstance(left, str) or isinstance(right, str):
            return None
    return compare(left, operator, right, every)


def evaluate(expression: Expression, bindings: Mapping[str, Datum]) -> Datum | None:
    """None when the calculation has no meaning, as for a dose plus a duration."""
    if isinstance(expression, Variable):
        return bindings[expression.name]
    if isinstance(expression, Constant):
        return expression.value
    left, right = evaluate(expression.left, bindings), evaluate(expression.right, bindings)
    return None if left is None or right is None else _calculate(left, expression.operator, right)


def _calculate(left: Datum, operator: str, right: Datum) -> Datum | None:
    left, right = _read(left), _read(right)
    result = calculate(left, operator, right)
    if result is None:
        return Unknown(f"{left} {operator} {right}"[:200]) if _should_have_result(left, operator, right) else None
    for end in (result.low, result.high) if isinstance(result, Quantity) else ():
        if end and max(abs(end.numerator), end.denominator) > _LARGEST:
            cause = f"calculates a number past the limit of {limits.NUMBER_DIGITS} digits"
            raise LimitReached(cause, "Add a comparison that bounds what it calculates, such as `$n < 100`.")
    return result


def _should_have_result(left: Datum, operator: str, right: Datum) -> bool:
    if any(isinstance(side, str) or (isinstance(side, Quantity) and is_unreadable(side)) for side in (left, right)):
        return True
    if operator == "/":
        return compare(right, "=", calculate(right, "*", 0.0) or 0.0) is True
    if isinstance(left, Period) and isinstance(right, Quantity):
        return operator in "+-" and "time" in right.kind.split()
    return operator in "+-" and compare(left, "<", right) is None


def _read(value: Datum) -> Datum:
    return literal_or_text(value) if type(value) is str else value


def whole_number(number: int) -> Quantity:
    return Quantity(str(number), "number", Fraction(number), Fraction(number))


def total(parts: list[Datum]) -> Datum | None:
    """None when there is nothing to add. Unlike kinds have no sum that could be trusted."""

    def add(left: Datum, right: Datum) -> Datum:
        return _calculate(left, "+", right) or Unknown(f"{left} + {right}"[:200])

    return reduce(add, parts) if parts else None
