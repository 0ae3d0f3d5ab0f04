"""Values as they are written in a rule."""

import re

from veridic.facts.literals import AmbiguousValue, misspelt_unit, parse_value
from veridic.facts.values import UNREADABLE, Period, Quantity, Value
from veridic.reasoning.problems import Place, mistake

BARE_NUMBER = re.compile(r"\d+(?:\.\d+)?")


def quoted_value(text: str) -> Value:
    """Text, unless it is plainly a quantity with a unit or a date. "1.10" may well be a code."""
    return text if BARE_NUMBER.fullmatch(text) or not re.search(r"\d", text) else literal_or_text(text)


def literal_or_text(text: str) -> Value:
    try:
        value = parse_value(text)
    except AmbiguousValue:
        return text
    return text if is_unreadable(value) else value


def literal_value(text: str, place: Place) -> Quantity | Period:
    try:
        value = parse_value(text)
    except AmbiguousValue as error:
        raise mistake(place, f"`{text}` cannot be read", str(error)) from None
    if isinstance(value, str):
        fix = (
            "Write a value such as 40 mg, 12% or 2026-01-31. Text goes in double quotes, and a variable starts with $."
        )
        if re.search(r"\b(and|or)\b", text):
            fix = "Write each comparison on its own line. For `or`, write one rule for each alternative."
        raise mistake(place, f"`{text}` is not a quantity or a date", fix)
    if is_unreadable(value):
        raise mistake(place, f"`{text}` has a bad unit, or is no number", unit_fix(value))
    return value


def is_unreadable(value: Value) -> bool:
    return isinstance(value, Quantity) and value.kind == UNREADABLE


def unit_fix(value: Value) -> str:
    unit = misspelt_unit(value)
    return f"Did you mean `{unit}`?" if unit else "Write a number and its unit, such as 40 mg, 30 days or 3 tablets."


def day_of(text: str) -> Period | None:
    value = literal_or_text(text)
    return value if isinstance(value, Period) and value.first and value.first == value.last else None
