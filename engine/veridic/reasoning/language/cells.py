"""Gives each cell of a table its value, and finds the typos."""

import re
from collections import Counter
from itertools import islice

from veridic.facts.literals import AmbiguousValue, parse_value
from veridic.facts.values import Period, Quantity, Value
from veridic.reasoning.language.syntax import Constant, Sentence, Table
from veridic.reasoning.language.tables import RawTable
from veridic.reasoning.language.terms import Terms
from veridic.reasoning.language.written import is_unreadable, unit_fix
from veridic.reasoning.problems import Place, Problems, closest

_MOST_REPORTED = 10  # in one column
_NUMBER = re.compile(r"\d[\d.,]*(?:\s*[-–]\s*\d[\d.,]*)?")
_DECIMAL_COMMA = re.compile(r"(?<![\d.,])(?:\d+,(?:\d{1,2}|\d{4,})|0,\d+)(?![\d,])")
_NUMERIC_DAY = re.compile(r"(\d\d?)[/.-](\d\d?)[/.-]\d{4}")
_CODE = re.compile(r"0\d+|\d+\.\d+0|\d+(?:\.\d+){2,}")
_OFTEN_MISSPELT = ("grams", "milligrams", "micrograms", "kilograms", "litres", "hours", "weeks", "months", "years")
_TEXT, _DATE, _QUANTITY, _BARE = "text", "a date", "a quantity", "a number with no unit"


def typed_table(raw: RawTable, says: Sentence, terms: Terms, problems: Problems) -> Table:
    columns = {name: _Column(raw, name, terms).values(problems) for name in raw.columns}
    slots = ([term.value] * len(raw.lines) if isinstance(term, Constant) else columns[term.name] for term in says.terms)
    return Table(says, list(zip(*slots, strict=True)), raw.file, raw.lines, raw.inline)


class _Column:
    def __init__(self, table: RawTable, name: str, terms: Terms) -> None:
        self._table = table
        self._name = name
        self._terms = terms
        self._cells = table.columns[name]
        self._faults: dict[str, tuple[str, str]] = {}

    def values(self, problems: Problems) -> list[Value]:
        distinct = dict.fromkeys(self._cells)
        # One cell that can be read only one way, such as 1,5 or 31/01/2026, shows how the whole column is written.
        decimal_comma = any("," in cell and _DECIMAL_COMMA.search(cell) for cell in distinct)
        days = [(int(day[1]), int(day[2])) for day in map(_NUMERIC_DAY.fullmatch, distinct) if day]
        orders = {first > 12 for first, second in days if max(first, second) > 12}
        day_first = orders.pop() if len(orders) == 1 else None
        values = {cell: self._value(cell, decimal_comma, day_first) for cell in distinct}
        self._settle_kind(values)
        faulty = (row for row, cell in enumerate(self._cells) if cell in self._faults) if self._faults else ()
        for row in islice(faulty, _MOST_REPORTED):
            place = Place(self._table.shown, self._table.lines[row], self._table.positions.get(self._name, 0) + 1)
            problems.error(place, *self._faults[self._cells[row]])
        return [values[cell] for cell in self._cells]

    def _value(self, cell: str, decimal_comma: bool, day_first: bool | None) -> Value:
        if not cell:
            self._faults[cell] = (f"the cell for ${self._name} is empty", "Fill it in, or remove the row.")
        name = self._terms.name_of(cell)
        if name or self._name in self._table.text:
            return name or cell
        if decimal_comma and re.search(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![\d.,])", cell):
            message = f"`{cell}` may have thousands or decimals, since this column has decimal commas"
            self._faults[cell] = (message, "Write decimals with a point, or thousands with no separator.")
        unit = self._table.units.get(self._name)
        try:
            if unit and _NUMBER.fullmatch(cell):
                written = unit + cell if unit in "$£€" else cell + unit if unit == "%" else f"{cell} {unit}"
                value = parse_value(written, decimal_comma=decimal_comma)
                if not isinstance(value, str):
                    return value
            return parse_value(cell, decimal_comma=decimal_comma, day_first=day_first)
        except AmbiguousValue as error:
            self._faults[cell] = (f"`{cell}` cannot be read", f"{error} {self._as_text}")
            return cell

    @property
    def _as_text(self) -> str:
        return f"If the column holds names or codes, add `text: [{self._name}]` to the table."

    def _settle_kind(self, values: dict[str, Value]) -> None:
        kinds = {cell: _kind(value) for cell, value in values.items() if cell not in self._faults}
        counts = Counter(kinds.values())
        if counts[_TEXT]:
            # Among words, "one" is a word too, and 1.10 is a code.
            for cell, kind in kinds.items():
                code = kind == _BARE and (counts[_TEXT] > counts[_BARE] or _CODE.fullmatch(cell))
                if kind != _TEXT and (code or not re.search(r"\d", cell)):
                    values[cell], kinds[cell] = cell, _TEXT
        counts = Counter(kinds.values())
        usual = max(counts, key=lambda kind: (counts[kind], kind in (_QUANTITY, _DATE)), default=_TEXT)
        for cell in _stray_units(values):
            fix = f"Mend the spelling, or move its row to a table of its own. {self._as_text}"
            self._faults[cell] = (f"`{cell}` has a bad unit", fix)
        for cell, kind in kinds.items():
            if is_unreadable(values[cell]):
                self._faults[cell] = (f"`{cell}` has a bad unit", f"{unit_fix(values[cell])} {self._as_text}")
            elif kind != usual and not _year_among_dates(cell, kind, usual):
                sample = next(other for other in kinds if kinds[other] == usual)
                message = f"the column of ${self._name} has mixed kinds: `{cell}` is {kind}, but `{sample}` is {usual}"
                self._faults[cell] = (message, f"Mend the cell, or move its row to a table of its own. {self._as_text}")


def _stray_units(values: dict[str, Value]) -> list[str]:
    """Any plural can be counted, so "3 grms" is read as a count. Among measures, it is a typo."""
    quantities = [(cell, value) for cell, value in values.items() if isinstance(value, Quantity) and value.unit]
    counts = [(cell, value) for cell, value in quantities if value.kind == "number"]
    measured = {value.unit.lower() for _, value in quantities if value.kind != "number"}
    known = [*measured, *_OFTEN_MISSPELT] if measured else []
    return [cell for cell, value in counts if closest(value.unit.lower(), known, cutoff=0.8)]


def _kind(value: Value) -> str:
    if isinstance(value, Quantity):
        return _BARE if value.kind in ("number", "version", "identifier") and not value.unit else _QUANTITY
    return _DATE if isinstance(value, Period) else _TEXT


def _year_among_dates(cell: str, kind: str, usual: str) -> bool:
    return {kind, usual} == {_BARE, _DATE} and (kind == _DATE or re.fullmatch(r"[12]\d{3}", cell) is not None)
