"""Tables with few rules or none, which show only in how their text lines up."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from veridic.documents.formats.pdf.ruled import Join
from veridic.documents.formats.pdf.shapes import Box, Cells, Line, Run, around
from veridic.documents.tables.kinds import is_figure

# In multiples of the font's size.
_WIDEST_ROW_GAP = 4
_HEADING_GAP = 2.2
_MOST_LONE_LINES = 8
_DASH = re.compile(r"[$€£]?[-–—]|n/?[am]", re.IGNORECASE)


def with_aligned_tables(lines: list[Line], rules: list[Box], join: Join) -> Iterator[Line | Cells]:
    """The lines, with those that make a table replaced by it."""
    done = index = 0
    while index < len(lines):
        stop = _table_end(lines, index) if len(lines[index].runs) > 1 else index
        if sum(len(line.runs) > 1 for line in lines[index:stop]) < 2:
            index += 1
            continue
        columns = _columns(lines[index:stop])
        if len(columns) < 2:
            index = stop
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
        line, above = lines[index], lines[index - 1]
        pitch = (line.bottom - above.bottom) / line.size
        if pitch > _WIDEST_ROW_GAP or index - stop >= _MOST_LONE_LINES or line.size > 1.15 * lines[start].size + 1.5:
            break
        if len(line.runs) > 1:
            if _has_values(last) and not _has_values(line) and line.left > last.runs[0].right and pitch > _HEADING_GAP:
                break  # the headings of another table
            stop, last = index + 1, line
        elif line.left < last.runs[0].right and line.right > last.runs[1].left + line.size and _has_label(last, line):
            break  # prose, which runs across the columns
        elif index == stop and pitch < 1.5 and not _has_values(last) and _wraps(line, last):
            stop = index + 1
    return stop


def _has_values(line: Line) -> bool:
    return any(is_figure(run.text) or _DASH.fullmatch(run.text) for run in line.runs[1:])


def _has_label(row: Line, line: Line) -> bool:
    return row.left < line.left + 8 * line.size or line.right > row.runs[-1].left


def _wraps(line: Line, row: Line) -> bool:
    return line.text[:1].islower() or any(abs(line.left - run.left) < 2 for run in row.runs[1:])


def _columns(lines: list[Line]) -> list[Box]:
    """Laid out by the fullest rows of values. A run that covers two columns does not widen them."""
    rows = [line for line in lines if _has_values(line)]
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
        if not any(all(any(side.overlap(run) > 0 for run in line.runs) for side in (left, right)) for line in rows):
            left.right = right.right
            columns.remove(right)
    return columns


def _is_over_values(line: Line, below: Line, columns: list[Box]) -> bool:
    return (
        line.left > columns[0].right
        and line.right > columns[1].left
        and below.bottom - line.bottom < _HEADING_GAP * line.size
    )


def _table(lines: list[Line], columns: list[Box], rules: list[Box], join: Join) -> Cells:
    count = _heading_lines(lines, columns)
    rows = _body(lines[count:], columns, join)
    if not count:
        return Cells(*around(lines), rows)
    parts: list[list[str]] = [[] for _ in columns]
    for line, below in pairwise(lines[: count + 1]):
        between = [rule for rule in rules if line.bottom < rule.top < below.top + 1]
        for run in line.runs:
            for column in _spanned(run, line, columns, between, lines[lines.index(line) + 1 : count]):
                parts[column].append(run.text)
    return Cells(*around(lines), [[join(texts) for texts in parts], *rows], heading_rows=1)


def _heading_lines(lines: list[Line], columns: list[Box]) -> int:
    """Those above the first row of figures, down to the last that has text over the figures."""
    if sum(run.text.endswith(":") for line in lines for run in line.runs[:-1]) > len(lines) / 2:
        return 0  # a form
    first = next((i for i, line in enumerate(lines) if _has_values(line) and _place(line.runs[0], columns) == 0), 0)
    over = [index for index, line in enumerate(lines[:first]) if _place(line.runs[-1], columns) > 0]
    labelled = [index for index in over if _place(lines[index].runs[0], columns) == 0]
    # A later line with a label of its own is a row that happens to hold no figure.
    rows = [index for index in labelled[1:] if lines[index].bottom - lines[index - 1].bottom > 1.35 * lines[index].size]
    return min([over[-1] + 1, *rows]) if over else 0


def _spanned(run: Run, line: Line, columns: list[Box], rules: list[Box], lower: list[Line]) -> list[int]:
    """The columns under a heading: those of the rule beneath it, or else the most that it is centred on."""
    own = _place(run, columns)
    if own == 0 and run.right < columns[1].left:
        return [0]
    others = [other for other in line.runs if other is not run]
    for rule in rules:
        if (
            rule.left < run.centre < rule.right
            and rule.left > columns[0].centre
            and not any(rule.overlap(o) > 0 for o in others)
        ):
            return [index for index, column in enumerate(columns) if rule.left < column.centre < rule.right] or [own]
    below = [other for lower_line in lower for other in lower_line.runs]
    if not below or any(
        _lines_up(run, other)
        for other in below
        if len(line.runs) > len(columns) / 2 or (not others and run.text[:1].isalpha() and other.text[:1].isalpha())
    ):
        return [own or 1]
    values = range(1, len(columns))
    headings = [other for other in line.runs if other.right > columns[1].left - line.size]
    if headings and len(values) % len(headings) == 0 and run in headings:
        share = len(values) // len(headings)
        even = list(values[headings.index(run) * share :][:share])
        if own in even:
            return even
    return [
        index for index in values if min(line.runs, key=lambda o: abs(o.centre - columns[index].centre)) is run
    ] or [own]


def _lines_up(run: Run, other: Run) -> bool:
    return min(abs(run.centre - other.centre), abs(run.right - other.right), abs(run.left - other.left)) < 1.5


def _place(run: Run, columns: list[Box]) -> int:
    """The first column that the run lies over, or else the nearest."""
    overlaps = [column.overlap(run) for column in columns]
    return next((index for index, overlap in enumerate(overlaps) if overlap > 0), overlaps.index(max(overlaps)))


def _body(lines: list[Line], columns: list[Box], join: Join) -> list[list[str]]:
    pitches = [
        below.bottom - line.bottom
        for line, below in pairwise(lines)
        if len(below.runs) > 1 and _place(below.runs[0], columns) == 0
    ]
    rows: list[list[list[str]]] = []
    for above, line in zip([None, *lines], lines, strict=False):
        cells: list[list[str]] = [[] for _ in columns]
        for run in line.runs:
            cells[_place(run, columns)].append(run.text)
        is_tight = bool(above and pitches and line.bottom - above.bottom < min(0.85 * median(pitches), 1.4 * line.size))
        if above and _continues(rows[-1], cells, is_tight, above.right > columns[0].right - 4 * line.size):
            rows[-1] = [before + after for before, after in zip(rows[-1], cells, strict=True)]
        else:
            rows.append(cells)
    return [[join(texts) for texts in row] for row in rows]


def _continues(row: list[list[str]], cells: list[list[str]], is_tight: bool, was_full: bool) -> bool:
    """Whether a line holds the wrapped ends of the cells above it."""
    if any(
        old and new and is_figure(old[-1]) and is_figure(new[0]) for old, new in zip(row[1:], cells[1:], strict=True)
    ):
        return is_tight and not cells[0] and not all(is_figure(new[0]) for new in cells if new)
    if not cells[0]:
        return any(row[1:]) or not row[0] or not row[0][-1].endswith(":")
    if row[0] and row[0][-1].endswith(":"):
        return False
    starts_lower = cells[0][0].split(" ")[0].strip("(,)").islower()
    if not any(row[1:]):
        return starts_lower or (is_tight and was_full)
    return not all(cells) and (is_tight or (starts_lower and not any(is_figure(new[0]) for new in cells if new)))
