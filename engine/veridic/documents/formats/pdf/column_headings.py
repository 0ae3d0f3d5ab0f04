"""Which of a borderless table's lines are headings, and which columns each heading spans."""

import re
from itertools import pairwise

from veridic.documents.formats.pdf.lines import run_of
from veridic.documents.formats.pdf.shapes import Box, Line, Run
from veridic.documents.tables.kinds import is_figure, is_period

_NIL = re.compile(r"(?:[$€£] ?)?[-–—]|n/?[am]", re.IGNORECASE)
_WRAP_PITCH = 1.35  # in multiples of the font's size
_WIDER_THAN_A_SPACE = 0.42
_FLUSH = 2.5  # points


def has_values(line: Line) -> bool:
    return any(is_figure(run.text) or _NIL.fullmatch(run.text) for run in line.runs[1:])


def place(run: Run, columns: list[Box]) -> int:
    """The first column that the run lies over, or else the nearest."""
    overlaps = [column.overlap(run) for column in columns]
    return next((index for index, overlap in enumerate(overlaps) if overlap > 0), overlaps.index(max(overlaps)))


def count_heading_lines(lines: list[Line], columns: list[Box]) -> int:
    """Those above the first row of figures, down to the last that has text over the figures."""
    if sum(run.text.endswith(":") for line in lines for run in line.runs[:-1]) > len(lines) / 2:
        return 0  # a form
    is_labelled = [place(line.runs[0], columns) == 0 for line in lines]
    first = next((index for index, line in enumerate(lines) if has_values(line) and is_labelled[index]), 0)
    over = [index for index in range(first) if place(lines[index].runs[-1], columns) > 0]
    # A later line with a label of its own is a row that happens to hold no figure.
    labelled = [index for index in over if is_labelled[index]]
    rows = [index for index in labelled[1:] if not _wraps(lines[index - 1], lines[index])]
    return min([over[-1] + 1, *rows]) if over else 0


def column_headings(lines: list[Line], columns: list[Box], rules: list[Box]) -> list[list[str]]:
    """The pieces of each column's heading, from the top down. `lines` end with the first line of the body."""
    pieces: list[list[str]] = [[] for _ in columns]
    for line, below in pairwise(lines):
        runs = [part for run in line.runs for part in _parted(run, columns, line.size)]
        over_values = [run for run in runs if place(run, columns) or run.right > columns[1].left]
        pieces[0] += [run.text for run in runs if run not in over_values]
        underlines = [rule for rule in rules if line.bottom < rule.top < below.top + 1]
        for run in over_values:
            spanned = _underlined(run, over_values, columns, underlines)
            if not spanned and below is not lines[-1]:
                spanned = _shared(run, over_values, columns) or _centred(run, over_values, columns, below)
            for column in spanned or [_nearest(run, columns)]:
                pieces[column].append(run.text)
    return pieces


def _parted(run: Run, columns: list[Box], size: float) -> list[Run]:
    """Headings are wider than their figures, so those of neighbouring columns nearly touch."""
    groups = [[run.words[0]]]
    for before, word in pairwise(run.words):
        is_gap = word.left - before.right > _WIDER_THAN_A_SPACE * size
        if is_gap and _under(before, columns) != _under(word, columns):
            groups.append([])
        groups[-1].append(word)
    return [run_of(group, size) for group in groups]


def _under(box: Box, columns: list[Box]) -> int:
    return max(range(len(columns)), key=lambda index: columns[index].overlap(box))


def _wraps(above: Line, line: Line) -> bool:
    same_weight = above.runs[0].words[0].bold == line.runs[0].words[0].bold
    return same_weight and line.bottom - above.bottom <= _WRAP_PITCH * line.size


def _nearest(run: Run, columns: list[Box]) -> int:
    return 1 + _under(run, columns[1:])


def _underlined(run: Run, runs: list[Run], columns: list[Box], rules: list[Box]) -> list[int]:
    """The columns of a rule that lies under this heading alone."""
    for rule in rules:
        if rule.left > columns[0].centre and [other for other in runs if rule.overlap(other) > 0] == [run]:
            spanned = [index for index, column in enumerate(columns) if rule.left < column.centre < rule.right]
            # A rule under every column also passes beneath the first line of one tall heading.
            if min(abs(rule.centre - run.centre), abs(rule.left - run.left)) < 0.15 * (rule.right - rule.left):
                return spanned if len(spanned) > 1 else []
    return []


def _shared(run: Run, runs: list[Run], columns: list[Box]) -> list[int]:
    """Where several headings divide the columns evenly, this one's share."""
    share, spare = divmod(len(columns) - 1, len(runs))
    if len(runs) < 2 or spare or any((_nearest(other, columns) - 1) // share != n for n, other in enumerate(runs)):
        return []
    return list(range(1 + runs.index(run) * share, 1 + (runs.index(run) + 1) * share))


def _centred(run: Run, runs: list[Run], columns: list[Box], below: Line) -> list[int]:
    """The columns whose middle it is nearest to, of those that no other heading on its line lies over."""
    own, taken = _nearest(run, columns), [_nearest(other, columns) for other in runs if other is not run]
    first = max([column for column in taken if column < own], default=0) + 1
    last = min([column for column in taken if column > own], default=len(columns)) - 1
    lower = [other for other in below.runs if place(other, columns)]
    if len(runs) == 1 and len(lower) > 1 and all(is_period(other.text) or other.text.endswith(",") for other in lower):
        return list(range(first, last + 1))  # "Year ended", over the years
    if any(_is_flush(run, other) for other in lower):
        return [own]
    spans = [(start, stop) for start in range(first, own + 1) for stop in range(own, last + 1)]
    start, stop = min(spans, key=lambda span: abs((columns[span[0]].left + columns[span[1]].right) / 2 - run.centre))
    return list(range(start, stop + 1))


def _is_flush(run: Run, other: Run) -> bool:
    return min(abs(run.centre - other.centre), abs(run.right - other.right), abs(run.left - other.left)) < _FLUSH
