"""Puts each cell with its row's label and its column's heading."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from veridic.documents.blocks import Field, Paragraph, Record, Table, TableRow
from veridic.documents.tables.grid import Grid, grids, lone_text
from veridic.documents.tables.kinds import is_figure, is_name_heading, is_period, is_value_column, key_columns
from veridic.documents.tables.sections import names_section, with_sections
from veridic.documents.tables.units import Units, complete, currency_of, table_units

_QUOTED_ROW_CHARACTERS = 300  # a longer row is quoted cell by cell
_STUB_CHARACTERS = 30  # a longer heading over the labels would drown them
_NO_VALUE = re.compile(r"[-–—−$€£%/\s]*|#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|#+)")
_PLAIN_STUB = re.compile(r"item|metric|measure|description|field|property|attribute|key|parameter|\(.*\)", re.I)
_PLAIN_SECTIONS = ("numerator", "denominator")  # they say how a row is used, and not what it is
_PLAIN_HEADING = re.compile(r"values?|details?", re.IGNORECASE)
_TICKS = {"✓": "yes", "✔": "yes", "✅": "yes", "✗": "no", "✘": "no", "❌": "no", "true": "yes", "false": "no"}


def describe_table(table: Table, notes: list[str]) -> Iterator[Paragraph | Record]:
    """A record for each row. `notes` are the texts above the table, nearest last, which may state its scale."""
    for grid in grids(table):
        for title in grid.titles:
            yield Paragraph(title, page=table.page)
        footnotes = [lone_text(row) for row in grid.body[-2:] if len(lone_text(row)) > 20]
        units = table_units([*notes, *footnotes, *grid.titles, grid.headings[0]])
        yield from _rows(grid, units)


def _rows(grid: Grid, units: Units) -> Iterator[Paragraph | Record]:
    data = [row.cells for row in grid.body if not names_section(row)]
    headings = grid.headings
    if _may_lack_headings(headings, data):
        # Worded so that it is true whether the first row heads the others or is one of them.
        yield Record([Field(headings[0], headings[1], "  ".join(headings))], page=grid.body[0].page)
        headings = ["", headings[1]]
    keys = key_columns(headings, data) if data and headings[0] else [0]
    # The columns that name each value's row.
    named_by = {column: keys for column in range(len(headings)) if column not in keys}
    if len(keys) > 1 and is_value_column(headings[0], [cells[0] for cells in data]):
        named_by[0] = [key for key in keys if key]
    currencies = _column_currencies(data) if not units.currency and units.scale else {}

    group = ""
    for row, section in with_sections(grid):
        if section is None:
            yield Paragraph(lone_text(row), page=row.page)
            continue
        cells = list(row.cells)
        group = cells[0] = cells[0] or (group if len(keys) > 1 else "")  # a label written once for several rows
        fields = []
        for column, naming in named_by.items():
            cell, heading = row.cells[column], headings[column]
            if not _NO_VALUE.fullmatch(cell):
                own_units = replace(units, currency=currencies[column]) if column in currencies else units
                value = _TICKS.get(cell.lower()) or complete(cell, [cells[naming[0]], heading, section], own_units)
                fields.append(Field(_label(headings, cells, naming, heading, section), value, _quote(row, cell)))
        labels = [Field(headings[key], cells[key], _quote(row, cells[key])) for key in keys]
        yield Record(fields or labels, row.number, row.page)


def _may_lack_headings(headings: list[str], rows: list[list[str]]) -> bool:
    """Two columns whose values are of mixed kinds, as in "Name | Ines Varga" over "Born | 1931" and "City | Lisbon"."""
    if len(headings) != 2 or not all(headings) or _PLAIN_HEADING.fullmatch(headings[1]):
        return False
    words = sum(cells[1][:1].isupper() and not is_period(cells[1]) for cells in rows)
    return words < len(rows) <= 3 * words and not _PLAIN_STUB.fullmatch(headings[0])


def _column_currencies(rows: list[list[str]]) -> dict[int, str]:
    """A financial statement prints the sign on a column's first figure, and on its totals only."""
    signs = {}
    for column, cells in enumerate(zip(*rows, strict=True)):
        if sign := currency_of(next((cell for cell in cells if is_figure(cell) or currency_of(cell)), "")):
            signs[column] = sign
    return signs


def _label(headings: list[str], cells: list[str], keys: list[int], heading: str, section: str) -> str:
    stub, name = headings[keys[0]], cells[keys[0]]
    others = [_named(cells[key], headings[key]) for key in keys[1:] if cells[key]]
    heading = "" if _PLAIN_HEADING.fullmatch(heading) else heading
    section = "" if section.lower() in _PLAIN_SECTIONS or section.lower() in name.lower() else section
    if not (stub and heading and name) or _PLAIN_STUB.fullmatch(stub) or is_period(heading):
        return ", ".join(filter(None, [section, name.rstrip(":"), *others, heading]))
    joint = "in" if is_period(name) else "of"
    return ", ".join(filter(None, [section, f"{heading} {joint} {_named(name, stub)}", *others]))


def _named(cell: str, heading: str) -> str:
    says_itself = not heading or heading.lower() in cell.lower() or heading.lower() == "name"
    if says_itself or len(heading) > _STUB_CHARACTERS or (is_period(cell) and not is_name_heading(heading)):
        return cell
    return f"{cell} ({heading})"


def _quote(row: TableRow, cell: str) -> str:
    return row.quote if len(row.quote) <= _QUOTED_ROW_CHARACTERS else cell
