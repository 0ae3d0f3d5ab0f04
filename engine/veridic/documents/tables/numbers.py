"""Numbers as a spreadsheet writes them on the continent."""

import re

from msgspec.structs import replace

from veridic.documents.blocks import TableRow

# A cell that is one number, with no more than a sign and a unit.
_CELL = re.compile(r"([^\d.,]{0,5})(\d(?:[\d.,' ]*\d)?)([^\d.,]{0,12})")
_SURELY_COMMA = re.compile(r"\d+,(?:\d\d?|\d{4,})|0,\d+|\d{1,3}(?:[.' ]\d{3})+,\d+|\d{4,},\d+")
_SURELY_POINT = re.compile(r"[\d,]+\.(?:\d\d?|\d{4,})|0\.\d+|\d{1,3}(?:,\d{3})+[.,]\d+")
_WITH_COMMA = re.compile(r"(?:\d{1,3}(?:[.' ]\d{3})+|\d+)(?:,\d+)?")
_SPACED_THOUSANDS = re.compile(r"\d{1,3}(?:[' ]\d{3})+(?:\.\d+)?")


def with_decimal_points(rows: list[TableRow]) -> list[TableRow]:
    """Alone, "1,250" could be either. One "12,5" in the table, and no "12.5", settles it for every cell."""
    numbers = [found[2] for row in rows for cell in row.cells[1:] if (found := _CELL.fullmatch(cell))]
    has_commas = any(map(_SURELY_COMMA.fullmatch, numbers)) and not any(map(_SURELY_POINT.fullmatch, numbers))
    return [replace(row, cells=[_respelled(cell, has_commas) for cell in row.cells]) for row in rows]


def _respelled(cell: str, has_commas: bool) -> str:
    found = _CELL.fullmatch(cell)
    if found and has_commas and _WITH_COMMA.fullmatch(found[2]):
        return found[1] + re.sub("[.' ]", "", found[2]).replace(",", ".") + found[3]
    if found and _SPACED_THOUSANDS.fullmatch(found[2]) and not found[2].startswith("0"):
        return found[1] + re.sub("[' ]", ",", found[2]) + found[3]
    return cell
