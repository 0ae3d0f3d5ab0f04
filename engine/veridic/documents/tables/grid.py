"""Finds the parts of a grid as people lay it out: titles, rows of headings, and the body."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from msgspec import Struct
from msgspec.structs import replace

from veridic.documents import limits
from veridic.documents.blocks import Table, TableRow
from veridic.documents.tables.kinds import CURRENCY, is_figure, is_period, key_words
from veridic.documents.tables.numbers import with_decimal_points
from veridic.documents.tables.units import names_unit
from veridic.documents.text import tidy

_MOST_HEADING_ROWS = 4
_PREFIX, _SUFFIX = re.compile(CURRENCY), re.compile(r"\)|%|\)%|%\)")
_FOOTNOTE = re.compile(r" ?⁽[¹²³⁴⁵⁶⁷⁸⁹]⁾")
_PREAMBLE_KEY = re.compile(r"#.*|.*:")


class Grid(Struct, frozen=True):
    titles: list[str]
    headings: list[str]  # one for each column, empty where it has none
    body: list[TableRow]


def grids(table: Table) -> Iterator[Grid]:
    """The tables in a grid: a sheet often holds several, with empty rows between them."""
    width = max((len(row.cells) for row in table.rows), default=0)
    limits.check_cells(width * len(table.rows))
    rows = [_padded(row, width) for row in table.rows]
    for part in _parts(rows) if table.heading_rows is None else [rows]:
        if filled := [row for row in part if any(row.cells)]:
            yield _grid(_as_pairs(_without_spacers(with_decimal_points(filled))), table.heading_rows)


def lone_text(row: TableRow) -> str:
    """The text of a row that has only one, as a title or the name of a section has."""
    texts = [cell for cell in row.cells if cell]
    spans_row = len(set(texts)) == 1 and row.cells[0] and not is_figure(texts[0])
    return texts[0] if len(texts) == 1 or spans_row else ""


def _padded(row: TableRow, width: int) -> TableRow:
    """With its quote taken before any cell is touched."""
    # Words that repeat are a spanning cell. Figures that repeat are equal values.
    shown = [cell for before, cell in pairwise(["", *row.cells]) if cell and (cell != before or is_figure(cell))]
    cells = [tidy(cell if cell.isascii() else _FOOTNOTE.sub("", cell)) for cell in row.cells]
    return replace(row, cells=cells + [""] * (width - len(cells)), quote=row.quote or "  ".join(shown))


def _as_pairs(rows: list[TableRow]) -> list[TableRow]:
    """A form sets two or more "Label: value" pairs side by side. Each gets a row of its own."""
    if sum(any(cell.endswith(":") for cell in row.cells[2:]) for row in rows) <= len(rows) / 3:
        return rows
    pairs = []
    for row in rows:
        cells = [cell for cell, _ in groupby(filter(None, row.cells))]
        starts = [0, *(index for index, cell in enumerate(cells) if index and cell.endswith(":")), len(cells)]
        pairs += [
            replace(row, cells=[cells[start], " ".join(cells[start + 1 : stop])]) for start, stop in pairwise(starts)
        ]
    return [pair for pair in pairs if pair.cells[1] or not pair.cells[0].endswith(":")] or rows


def _parts(rows: list[TableRow]) -> Iterator[list[TableRow]]:
    start = 0
    for index in range(1, len(rows)):
        if any(rows[index].cells) and not any(rows[index - 1].cells) and _starts_table(rows, start, index):
            yield rows[start:index]
            start = index
    yield rows[start:]


def _starts_table(rows: list[TableRow], start: int, index: int) -> bool:
    """Headings, over figures, come after rows of figures."""
    before = [row for row in rows[max(start, index - 6) : index] if any(row.cells) and not lone_text(row)]
    after = [row for row in rows[index : index + 6] if any(row.cells) and not lone_text(row)]
    if not before or len(after) < 2 or _has_figures(after[0]):
        return False
    filled = sum(map(bool, after[0].cells))
    return _has_figures(before[-1]) and _has_figures(after[1]) and filled + 1 >= sum(map(bool, after[1].cells))


def _has_figures(row: TableRow) -> bool:
    return any(is_figure(cell) for cell in row.cells[1:])


def _without_spacers(rows: list[TableRow]) -> list[TableRow]:
    """Drops empty and repeated columns, and joins a "$" or ")" that has a cell of its own to its number."""
    for row in rows:
        cells = row.cells
        for column in range(1, len(cells)):
            if _PREFIX.fullmatch(cells[column - 1]) and is_figure(cells[column]):
                cells[column - 1] = cells[column] = cells[column - 1] + cells[column]
            elif _SUFFIX.fullmatch(cells[column]) and is_figure(cells[column - 1]):
                spanned = 2 if column > 1 and cells[column - 2] == cells[column - 1] else 1
                cells[column - spanned : column + 1] = [*[cells[column - 1] + cells[column]] * spanned, ""]
    kept: list[list[str]] = []
    for column_cells in zip(*(row.cells for row in rows), strict=True):
        if kept and _same_column(kept[-1], column_cells):
            kept[-1] = [left or right for left, right in zip(kept[-1], column_cells, strict=True)]
        elif any(column_cells):
            kept.append(list(column_cells))
    return [replace(row, cells=list(cells)) for row, *cells in zip(rows, *kept, strict=True)]


def _same_column(left: list[str], right: tuple[str, ...]) -> bool:
    pairs = [(one, other) for one, other in zip(left, right, strict=True) if one and other]
    return bool(pairs) and all(one == other for one, other in pairs) and len(left) > 1


def _grid(rows: list[TableRow], heading_rows: int | None) -> Grid:
    width = len(rows[0].cells)
    titles: list[str] = []
    while heading_rows is None and len(titles) < len(rows) and _is_title(rows, len(titles)):
        titles.append(" ".join(dict.fromkeys(cell for cell in rows[len(titles)].cells if cell)))
    rest = rows[len(titles) :]
    if titles and any(map(lone_text, rest)) and _lists_properties(rest):
        return Grid(titles[:-1], [""] * width, rows[len(titles) - 1 :])  # the last title is the first of the sections
    rows = rest
    count = _count_heading_rows(rows) if heading_rows is None else min(heading_rows, len(rows))
    if count == len(rows):
        count = 0
    return Grid(titles, _headings(rows[:count], width), rows[count:])


def _is_title(rows: list[TableRow], index: int) -> bool:
    cells = rows[index].cells
    if len(cells) == 1:
        return True
    if lone_text(rows[index]):
        # Text over the second column alone is a heading, as ",Price" is.
        return bool(cells[0]) or (not is_period(lone_text(rows[index])) and len(cells) > 2 and len(rows) > index + 2)
    # "Exported:,2024-05-01" above a wider table.
    is_pair = len(cells) > 2 and not any(cells[2:]) and all(cells[:2])
    wider = [row for row in rows[index + 1 : index + 8] if any(row.cells[2:])]
    if is_pair and wider:
        return bool(_PREAMBLE_KEY.fullmatch(cells[0])) or (bool(wider[0].cells[0]) and not _has_figures(wider[0]))
    return False


def _count_heading_rows(rows: list[TableRow]) -> int:
    if not rows or _lists_properties(rows):
        return 0
    count = 1
    while count < min(_MOST_HEADING_ROWS, len(rows) - 1):
        above, row = rows[count - 1].cells, rows[count].cells
        spanning = len(set(above[1:])) < len(above[1:]) or "" in above[1:]
        # Headings of groups, such as "Details,,Values,", leave gaps that the next row fills.
        fills_gaps = "" in above[1:] and all(row[1:]) and _has_figures(rows[count + 1])
        continues = spanning and (row[0] in ("", above[0]) or not above[0])
        if not (continues or fills_gaps or _gives_units(rows[count])) or _has_figures(rows[count]) or not any(row[1:]):
            break
        count += 1
    return count


def _gives_units(row: TableRow) -> bool:
    return not row.cells[0] and all(cell[0] in "([" or names_unit(cell) for cell in row.cells if cell)


def _lists_properties(rows: list[TableRow]) -> bool:
    """Two columns, of names and their values, with no headings above."""
    first = rows[0].cells
    if len(first) != 2 or not first[0]:
        return False
    return (
        first[0].endswith(":") or is_figure(first[1]) or (is_period(first[1]) and not all(map(_has_figures, rows[1:])))
    )


def _headings(rows: list[TableRow], width: int) -> list[str]:
    parts: list[list[str]] = [[] for _ in range(width)]
    for position, row in enumerate(rows):
        spreading = ""
        for column, cell in enumerate(row.cells):
            # A merged cell that was saved as text fills only its first column.
            spreading = cell if cell or position == len(rows) - 1 or column == 1 else spreading
            part = f"({spreading})" if position and names_unit(spreading) else key_words(spreading)
            if part and part not in parts[column] and not "".join(parts[column]).endswith(part):
                parts[column].append(part)
    return [" ".join(column) for column in parts]
