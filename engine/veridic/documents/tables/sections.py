"""Rows that name the rows beneath them, such as "Operating expenses:"."""

import re
from collections.abc import Iterator

from veridic.documents.blocks import TableRow
from veridic.documents.tables.grid import Grid, lone_text

_LONGEST_NAME = 200
_TOTAL = re.compile(r"total\b(.*)", re.IGNORECASE)
_OF_ROW_ABOVE = re.compile(r"(?:as (?:a )?)?(?:percent(?:age)?|%) of\b|of which\b|(?:% )?(?:growth|change)$", re.I)


def names_section(row: TableRow) -> bool:
    return bool(row.cells[0] and lone_text(row))


def with_sections(grid: Grid) -> Iterator[tuple[TableRow, str | None]]:
    """Each row of values with its section's name; and with None, each row that is only a remark."""
    open_sections: list[TableRow] = []
    indents_show_depth, label_above = False, ""
    is_form = all(row.cells[0].endswith(":") for row in grid.body)
    for row, following in zip(grid.body, [*grid.body[1:], None], strict=False):
        if indents_show_depth:
            open_sections = [section for section in open_sections if section.indent < row.indent]
        if names_section(row):
            open_sections = open_sections if indents_show_depth else []
            if following and not is_form and _heads_rows(row, following, grid):
                open_sections.append(row)
                indents_show_depth = following.indent > row.indent
            else:
                yield row, None
            continue
        name = lone_text(open_sections[-1]).rstrip(":") if open_sections else ""
        total = _TOTAL.match(row.cells[0])
        if _OF_ROW_ABOVE.match(row.cells[0]):
            name = label_above
        else:
            label_above = row.cells[0]
        # "Total liabilities", after the total of the last section, is outside it; "Total sales" in "Europe" is not.
        yield row, "" if total and set(total[1].lower().split()) & set(name.lower().split()) else name
        if total or row.cells[0].lower() == "subtotal":
            open_sections = open_sections[:-1]


def _heads_rows(row: TableRow, following: TableRow, grid: Grid) -> bool:
    """In a list of things, a row with no values is one more thing, and no heading for those below it."""
    text = lone_text(row)
    is_marked = text.endswith(":") or len(set(row.cells)) == 1 or following.indent > row.indent
    return len(text) <= _LONGEST_NAME and (is_marked or not grid.headings[0])
