"""Cuts a page into regions that each read from top to bottom."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain, groupby, pairwise

from veridic.documents.formats.pdf.lines import lines_of
from veridic.documents.formats.pdf.shapes import Cells, Line, Run
from veridic.documents.text import word_count

Region = list[Line | Cells]

_PROSE_WORDS = 4
_GUTTERS_TRIED = 4


def regions_of(things: Region) -> Iterator[Region]:
    """In reading order: what is above the columns, each column, then what is below."""
    region = sorted(things, key=lambda thing: thing.middle)
    for gutter in _gutters(_runs(region)):
        bands = [list(band) for _, band in groupby(region, partial(_crosses, gutter))]
        for index, band in enumerate(bands):
            if not _crosses(gutter, band[0]) and (parts := _as_columns(band, gutter)):
                for part in (list(chain(*bands[:index])), *parts, list(chain(*bands[index + 1 :]))):
                    yield from regions_of(part)
                return
    if region:
        yield region


def _runs(region: Region) -> list[Run]:
    return [run for thing in region if isinstance(thing, Line) for run in thing.runs]


def _gutters(runs: list[Run]) -> list[float]:
    """Just left of where several lines of prose start, well inside the page."""
    left, right = min((run.left for run in runs), default=0), max((run.right for run in runs), default=0)
    starts = Counter(int(run.left) for run in runs if _is_prose(run) and run.left > left + 0.2 * (right - left))
    return sorted(start - 2 for start, count in starts.most_common(_GUTTERS_TRIED) if count > 1)


def _crosses(gutter: float, thing: Line | Cells) -> bool:
    if isinstance(thing, Cells):
        return thing.left + 6 < gutter < thing.right - 3
    for run in thing.runs:
        if run.left < gutter < run.right:
            # A narrow gutter may have been taken for a space.
            gaps = [(one.right, other.left) for one, other in pairwise(run.words)]
            return not any(
                left < gutter < right < gutter + 4 and right - left > 0.6 * thing.size for left, right in gaps
            )
    return False


def _split(band: Region, gutter: float) -> list[Region]:
    words = [word for run in _runs(band) for word in run.words]
    tables = [thing for thing in band if isinstance(thing, Cells)]
    return [
        [
            *lines_of([word for word in words if (word.left < gutter) == is_left]),
            *(table for table in tables if (table.centre < gutter) == is_left),
        ]
        for is_left in (True, False)
    ]


def _as_columns(band: Region, gutter: float) -> list[Region]:
    """The two columns and what follows them. Nothing for the two halves of a table, whose rows belong together."""
    # A file usually writes one column and then the other, but a table row by row.
    last_on_right = max((run.words[0].order for run in _runs(band) if run.left > gutter), default=0)
    end = len(band)
    while end and all(run.words[0].order > last_on_right for run in _runs(band[end - 1 : end])):
        end -= 1
    while end < len(band) and isinstance(band[end], Cells):
        end += 1
    columns = _split(band[:end], gutter)
    sides = _prose(columns)
    if (fewest := min(map(len, sides))) > 1 and _turns(sides) <= max(1, fewest / 5):
        return [*columns, band[end:]]

    # Some write line by line across the page. Their columns are equal, and full of sentences that wrap.
    columns = _split(band, gutter)
    sides = _prose(columns)
    widths = [max((run.right - run.left for run in side), default=0) for side in sides]
    alternates = _turns(sides) >= min(map(len, sides))
    return columns if alternates and min(widths) > 0.8 * max(widths) and all(map(_is_wrapped, sides, widths)) else []


def _prose(columns: list[Region]) -> list[list[Run]]:
    return [[run for run in _runs(column) if _is_prose(run)] for column in columns]


def _turns(sides: list[list[Run]]) -> int:
    """How often the file goes from writing on one side to writing on the other."""
    written = sorted((run.words[0].order, side) for side, runs in enumerate(sides) for run in runs)
    return sum(one[1] != other[1] for one, other in pairwise(written))


def _is_wrapped(runs: list[Run], width: float) -> bool:
    full = sum(run.right - run.left > 0.8 * width for run in runs)
    return 2 * full > len(runs) and sum(run.text[:1].islower() for run in runs) >= max(2, len(runs) / 3)


def _is_prose(run: Run) -> bool:
    return word_count(run.text) >= _PROSE_WORDS and 2 * sum(map(str.isalpha, run.text)) > len(run.text)
