"""Cuts a page into regions that each read from top to bottom."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from msgspec import Struct

from veridic.documents.formats.pdf.lines import lines_of
from veridic.documents.formats.pdf.shapes import Box, Cells, Line, Run
from veridic.documents.text import word_count

_PROSE_WORDS = 4
_GUTTERS_TRIED = 4


class Region(Struct):
    lines: list[Line]
    tables: list[Cells]


def regions_of(region: Region) -> Iterator[Region]:
    """In reading order: what is above the columns, each column, then what is below."""
    for gutter in _gutters(region.lines):
        things: list[Line | Cells] = sorted([*region.lines, *region.tables], key=lambda thing: thing.top)
        bands = [(across, list(band)) for across, band in groupby(things, lambda thing: _crosses(thing, gutter))]
        for index, (across, band) in enumerate(bands):
            if not across and _are_columns(*_sides(band, gutter)):
                above = [thing for _, things in bands[:index] for thing in things]
                below = [thing for _, things in bands[index + 1 :] for thing in things]
                for part in (_region(above), *_split(band, gutter), _region(below)):
                    yield from regions_of(part)
                return
    if region.lines or region.tables:
        yield region


def _gutters(lines: list[Line]) -> list[float]:
    """Just left of where several lines of prose start, well inside the page."""
    runs = [run for line in lines for run in line.runs]
    if not runs:
        return []
    left, right = min(run.left for run in runs), max(run.right for run in runs)
    starts = Counter(int(run.left) for run in runs if _is_prose(run) and run.left > left + 0.2 * (right - left))
    return sorted(start - 2 for start, count in starts.most_common(_GUTTERS_TRIED) if count > 1)


def _crosses(thing: Line | Cells, gutter: float) -> bool:
    if isinstance(thing, Cells):
        return thing.left < gutter < thing.right - 3
    # A narrow gutter may have been taken for a space.
    for run in thing.runs:
        if run.left < gutter < run.right:
            gaps = [(one.right, other.left) for one, other in pairwise(run.words)]
            return not any(
                start < gutter < stop < gutter + 4 and stop - start > 0.6 * thing.size for start, stop in gaps
            )
    return False


def _sides(band: list[Line | Cells], gutter: float) -> tuple[list[Run], list[Run]]:
    runs = [run for thing in band if isinstance(thing, Line) for run in thing.runs]
    return [run for run in runs if run.left < gutter], [run for run in runs if run.left >= gutter]


def _are_columns(left: list[Run], right: list[Run]) -> bool:
    """As against the two halves of a table, whose rows belong together."""
    prose = [[run for run in side if _is_prose(run)] for side in (left, right)]
    if min(map(len, prose)) < 2:
        return False
    # A file usually writes one column and then the other, but a table row by row.
    written = sorted([(run.words[0].order, side) for side, runs in enumerate(prose) for run in runs])
    turns = sum(one[1] != other[1] for one, other in pairwise(written))
    widths = [max(map(_width, side)) for side in prose]
    if turns == 1 or 8 * turns <= min(map(len, prose)):
        return True
    wraps = [sum(run.text[:1].islower() for run in side) >= max(2, len(side) / 3) for side in prose]
    is_full = [
        2 * sum(_width(run) > 0.8 * width for run in side) > len(side)
        for side, width in zip(prose, widths, strict=True)
    ]
    # Written line by line across the page: each line alternates.
    return all(wraps) and all(is_full) and min(widths) > 0.8 * max(widths) and turns >= min(map(len, prose))


def _split(band: list[Line | Cells], gutter: float) -> Iterator[Region]:
    whole = _region(band)
    words = [word for line in whole.lines for run in line.runs for word in run.words]
    for is_left in (True, False):
        tables = [table for table in whole.tables if (table.centre < gutter) == is_left]
        yield Region(lines_of([word for word in words if (word.left < gutter) == is_left]), tables)


def _region(things: list[Line | Cells]) -> Region:
    return Region(
        [thing for thing in things if isinstance(thing, Line)], [thing for thing in things if isinstance(thing, Cells)]
    )


def _is_prose(run: Run) -> bool:
    return word_count(run.text) >= _PROSE_WORDS and 2 * sum(map(str.isalpha, run.text)) > len(run.text)


def _width(box: Box) -> float:
    return box.right - box.left
