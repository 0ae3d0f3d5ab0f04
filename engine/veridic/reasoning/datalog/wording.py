"""Sentences and conditions in words, with their values filled in."""

import re
from collections.abc import Iterable, Mapping

from veridic.facts.values import Quantity
from veridic.reasoning.datalog.values import Unknown, evaluate
from veridic.reasoning.language.expressions import QUOTED, VARIABLE
from veridic.reasoning.language.syntax import SLOT, Comparison, Condition, Datum
from veridic.reasoning.language.written import is_unreadable

_SLOTS = re.compile(rf"(?<!\S){SLOT}(?!\S)")
_PARTS = re.compile(rf"{QUOTED}|{VARIABLE}")


def plain(value: Datum) -> str:
    return f"{value:.2f}" if isinstance(value, float) else str(value)


def quoted(value: Datum) -> str:
    return f'"{value}"' if type(value) is str else plain(value)


def statement(predicate: str, values: Iterable[Datum]) -> str:
    shown = map(quoted, values)
    return _SLOTS.sub(lambda _: next(shown), re.sub(rf"(?<={SLOT}) (?=[,;:]|'s\b)", " \0", predicate)).replace(
        " \0", ""
    )


def filled(condition: Condition, bindings: Mapping[str, Datum]) -> str:
    """Variables with no value stay as they are."""

    def show(part: re.Match[str]) -> str:
        name = part[0][1:].lower()
        return quoted(bindings[name]) if part[0].startswith("$") and name in bindings else part[0]

    return _PARTS.sub(show, condition.text)


def explanation(because: str, bindings: Mapping[str, Datum]) -> str:
    return re.sub(VARIABLE, lambda variable: plain(bindings.get(variable[0][1:].lower(), variable[0])), because)


def doubt_text(condition: Condition, bindings: Mapping[str, Datum]) -> str:
    """Why a condition could not be decided."""
    sides = (condition.left, condition.right) if isinstance(condition, Comparison) else ()
    values = [evaluate(side, bindings) for side in sides]
    for value in values:
        if isinstance(value, Unknown):
            return f"{value} cannot be calculated"
        if isinstance(value, str) or (isinstance(value, Quantity) and is_unreadable(value)):
            return f'"{value}" cannot be read as a quantity or a date'
    if not values:
        return f"{filled(condition, bindings)} cannot be calculated"
    return " cannot be compared with ".join(plain(value) for value in values if value is not None)
