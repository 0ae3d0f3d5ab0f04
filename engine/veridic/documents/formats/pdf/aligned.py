"""Tables with few rules or none, which show only in how their text lines up."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from veridic.documents.blocks import TableRow
from veridic.documents.formats.pdf.column_headings import column_headings, count_heading_lines, has_values, place
from veridic.documents.formats.pdf.hyphens import Join
from veridic.documents.formats.pdf.shapes import Box, Cells, Line, around
from veridic.documents.tables.kinds import is_figure

# In multiples of the font's size.
_WIDEST_ROW_GAP = 4
_HEADING_GAP = 2.2
_WRAP_PITCH = 1.4
_MOST_LONE_LINES = 8


def with_aligned_tables(lines: list[Line], rules: list[Box], join: Join) -> Iterator[Line | Cells]:
    """The lines, with those that make a table replaced by it."""
    done = index = 0
    while index < len(lines):
        stop = _table_end(lines, index) if len(lines[index].runs) > 1 else index
        stop = _before_intruder(lines, index, stop)
        columns = _columns(lines[index:stop])
        if sum(len(line.runs) > 1 for line in lines[index:stop]) < 2 or len(columns) < 2:
            index += 1
            continue
        while index > done and _is_over_values(lines[index - 1], lines[index], columns):
            index -= 1
        yield from lines[done:index]
        yield _table(lines[index:stop], columns, rules, join)
        done = index = stop
    yield from lines[done:]


def _table_end(lines: list[Line], start: int) -> int:
    stop, last = start + 1, lines[start]
    for index in range(start + 1, len(lines)):
        line = lines[index]
        pitch = (line.bottom - lines[index - 1].bottom) / line.size
        if pitch > _WIDEST_ROW_GAP or index - stop >= _MOST_LONE_LINES or line.size > 1.15 * lines[start].size + 1.5:
            break
        if len(line.runs) > 1:
            is_apart = pitch > _HEADING_GAP or index > stop
            if is_apart and has_values(last) and not has_values(line) and line.left > last.runs[0].right:
                break  # the headings of another table
            stop, last = index + 1, line
        elif index == stop and pitch < _WRAP_PITCH + 0.1 and _wraps(line, last):
            stop = index + 1
    return stop


def _wraps(line: Line, row: Line) -> bool:
    """Whether a lone line under the last row is the end of one of its cells."""
    ends_label = line.text[:1].islower() and line.right < row.runs[1].left
    return ends_label or any(abs(line.left - run.left) < 2 and not is_figure(run.text) for run in row.runs[1:])


def _before_intruder(lines: list[Line], start: int, stop: int) -> int:
    """Prose or a title, which runs across the columns, ends a table. A long section's name does not."""
    columns = _columns(lines[start:stop])
    end = start + 1
    for index in range(start, stop if len(columns) > 1 else start):
        line = lines[index]
        if len(line.runs) > 1:
            end = index + 1
        elif line.left < columns[0].right and line.right > columns[1].left + line.size:
            following = lines[min(index + 1, stop - 1)]
            if not (line.text.endswith(":") and has_values(following) and has_values(lines[end - 1])):
                return end
    return stop


def _columns(lines: list[Line]) -> list[Box]:
    """Laid out by the fullest rows of values. A run that covers two columns does not widen them."""
    rows = [line for line in lines if has_values(line)]
    if len(rows) < 2 or any(run.text.endswith(":") for line in rows for run in line.runs[1:]):
        rows = [line for line in lines if len(line.runs) > 1]
    counts = Counter(len(line.runs) for line in rows)
    columns: list[Box] = []
    for line in sorted(rows, key=lambda line: (counts[len(line.runs)] < 2 < len(rows), -len(line.runs))):
        for run in line.runs:
            touched = [column for column in columns if column.overlap(run) > 0]
            if not touched:
                columns.append(Box(run.left, 0, run.right, 0))
            elif len(touched) == 1:
                touched[0].left, touched[0].right = min(touched[0].left, run.left), max(touched[0].right, run.right)
    columns.sort(key=lambda column: column.left)
    # A heading set to the left, over figures set to the right, is one column.
    for left, right in reversed(list(pairwise(columns))):
        if not any(_reaches(line, left) and _reaches(line, right) for line in rows):
            left.right = right.right
            columns.remove(right)
    return columns


def _reaches(line: Line, column: Box) -> bool:
    return any(column.overlap(run) > 0 for run in line.runs)


def _is_over_values(line: Line, below: Line, columns: list[Box]) -> bool:
    is_close = below.bottom - line.bottom < _HEADING_GAP * line.size
    return is_close and line.left > columns[0].right and line.right > columns[1].left


def _table(lines: list[Line], columns: list[Box], rules: list[Box], join: Join) -> Cells:
    count = count_heading_lines(lines, columns)
    rows = _body(lines[count:], columns, join)
    if not count:
        return Cells(*around(lines), rows)
    headings = [join(texts) for texts in column_headings(lines[: count + 1], columns, rules)]
    return Cells(*around(lines), [TableRow(headings), *rows], heading_rows=1)


def _body(lines: list[Line], columns: list[Box], join: Join) -> list[TableRow]:
    labelled = [(above, line) for above, line in pairwise(lines) if line.runs[1:] and not place(line.runs[0], columns)]
    row_pitch = median([line.bottom - above.bottom for above, line in labelled] or [0])
    rows: list[list[list[str]]] = []
    indents = []
    for above, line in zip([None, *lines], lines, strict=False):
        cells: list[list[str]] = [[] for _ in columns]
        for run in line.runs:
            cells[place(run, columns)].append(run.text)
        is_tight = above is not None and line.bottom - above.bottom < min(0.85 * row_pitch, _WRAP_PITCH * line.size)
        if above and _continues(rows[-1], cells, is_tight, above.right > columns[0].right - 4 * line.size):
            rows[-1] = [before + after for before, after in zip(rows[-1], cells, strict=True)]
        else:
            rows.append(cells)
            indents.append(round((line.left - columns[0].left) / 3))
    return [TableRow([*map(join, row)], indent=indent) for row, indent in zip(rows, indents, strict=True)]


def _continues(row: list[list[str]], cells: list[list[str]], is_tight: bool, was_full: bool) -> bool:
    """Whether a line holds the wrapped ends of the cells above it."""
    figures = [is_figure(new[0]) for new in cells if new]
    values = zip(row[1:], cells[1:], strict=True)
    if any(old and new and is_figure(old[-1]) and is_figure(new[0]) for old, new in values):
        return is_tight and not cells[0] and not all(figures)
    ends_label = bool(row[0]) and row[0][-1].endswith(":")
    if not cells[0]:
        return any(row[1:]) or not ends_label
    if ends_label:
        return False
    starts_lower = cells[0][0].split(" ")[0].strip("(,)").islower()
    if not any(row[1:]):
        return starts_lower or (is_tight and was_full)
    return not all(cells) and (is_tight or (starts_lower and not any(figures)))
