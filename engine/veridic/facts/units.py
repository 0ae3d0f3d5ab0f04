"""Units by their spellings. `scripts/build_units.py` generates the table from Pint."""

import re
from fractions import Fraction
from functools import cache, lru_cache
from pathlib import Path

from msgspec import Struct

from veridic.facts.values import ONE, ZERO

HOUR = 3_600
DAY = 24 * HOUR
YEAR = 31_557_600  # 365.25 days
MONTH = YEAR // 12


class Unit(Struct, frozen=True):
    text: str
    kind: str
    factor: Fraction = ONE
    offset: Fraction = ZERO


COUNT = Unit("", "number")

_WORD = re.compile(r"[%‰℃℉]|°(?:[CFcf]\b)?|[^\W\d_]+(?:\^?[23](?!\d))?")
_JOINT = re.compile(r"\.? |-")
_LONGEST_NAME = 4  # words, as in "pounds per square inch"
_COMMON_SYMBOLS = ("mg", "mcg", "kg", "g", "mL", "km", "cm", "mm", "mmol", "lb", "kWh", "hr")
# Each is one slip of the finger from a unit's name.
_NOT_MISSPELLINGS = frozenset({"miller", "minuets", "secondly", "seconded", "percentile", "centers", "centres"})


@cache
def _table() -> dict[str, list[str]]:
    lines = Path(__file__).with_name("units.tsv").read_text(encoding="utf-8").splitlines()
    return {row[0]: row[1:] for row in (line.split("\t") for line in lines)}


@lru_cache(maxsize=4096)
def find_unit(spelling: str) -> Unit | None:
    key = spelling.replace("µ", "μ")
    row = _table().get(key)
    if row is None:
        row = _table().get(key.lower())
        if row is None or row[0] == "exact":
            return None
    return Unit(spelling, row[1], Fraction(row[2]), Fraction(row[3]))


def read_unit(text: str, start: int) -> Unit | None:
    """The longest unit that is written at `start`."""
    found, position = None, start
    for _ in range(_LONGEST_NAME):
        word = _WORD.match(text, position)
        if not word:
            break
        found = find_unit(text[start : word.end()]) or found
        joint = _JOINT.match(text, word.end())
        if not joint:
            break
        position = joint.end()
    return found


@lru_cache(maxsize=4096)
def suggest_unit(word: str) -> str | None:
    """The unit that `word` misspells: "mg" for "mgg", and None for a real unit or a noun such as "tablets"."""
    lower = word.lower()
    if find_unit(word) or lower in _NOT_MISSPELLINGS or not lower.isalpha():
        return None
    if 2 <= len(lower) <= 4 and not set(lower) & set("aeiouy") and word == lower and not lower.endswith("s"):
        near = [symbol for symbol in _COMMON_SYMBOLS if _one_slip_apart(lower, symbol.lower())]
        return near[0] if near else None
    if len(lower) < 8:  # shorter nouns are too often one letter from a unit: "letters", "mouths"
        return None
    return next((name for name in _table() if name[0] == lower[0] and _one_slip_apart(lower, name)), None)


def _one_slip_apart(a: str, b: str) -> bool:
    """One letter added, dropped or changed, or two swapped."""
    if abs(len(a) - len(b)) > 1:
        return False
    same = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
    a, b = a[same:], b[same:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])
