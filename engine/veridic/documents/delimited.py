"""Rows of CSV, TSV and their kin, as spreadsheets and people write them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from veridic.errors import InputError

# A tie goes to the earlier one, because commas also turn up inside cells.
SEPARATORS = "\t;|,"
_SAMPLE_ROWS = 200
_DECLARED = re.compile(r'"?sep=(.)"?[ \t]*$', re.IGNORECASE | re.MULTILINE)  # Excel's first line


class Row(Struct, frozen=True):
    cells: list[str]
    source: str  # as it is written in the file


def read_rows(text: str) -> list[list[str]]:
    """Every row, with its cells trimmed. Empty and title rows stay, so row N of the file is at N - 1."""
    return [row.cells for row in read_sourced_rows(text)]


def read_sourced_rows(text: str) -> list[Row]:
    lines = [line + "\n" for line in text.removesuffix("\n").split("\n")]
    if declared := _DECLARED.match(text):
        return list(_parse(["\n", *lines[1:]], declared[1]))
    return list(_parse(lines, max(SEPARATORS, key=lambda separator: _regular_rows(lines, separator))))


def _regular_rows(lines: list[str], separator: str) -> int:
    """How many rows the separator cuts into the same number of cells."""
    widths: Counter[int] = Counter()
    try:
        for row in islice(_parse(lines, separator), _SAMPLE_ROWS):
            if len(row.cells) > 1:
                widths[len(row.cells)] += 1
    except InputError:
        pass  # Raised again if this separator wins.
    return max(widths.values(), default=0)


def _parse(lines: list[str], separator: str) -> Iterator[Row]:
    # The extra line is only ever swallowed by a quotation that was left open.
    reader = csv.reader([*lines, "\n"], delimiter=separator, skipinitialspace=True)
    start = 0
    try:
        for cells in reader:
            if start == len(lines):
                return
            if reader.line_num > len(lines):
                raise InputError(f'line {start + 1} opens a quotation that is never closed: add or remove a "')
            yield Row([cell.strip() for cell in cells], "".join(lines[start : reader.line_num]).strip())
            start = reader.line_num
    except csv.Error as error:
        raise InputError(f'line {start + 1} is not a valid row ({error}): look for a stray "') from error
