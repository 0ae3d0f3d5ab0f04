"""Tables whose cells are drawn with rules."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from veridic.documents.blocks import TableRow
from veridic.documents.formats.pdf.hyphens import Join
from veridic.documents.formats.pdf.lines import lines_of
from veridic.documents.formats.pdf.shapes import Box, Cells, Line, Page, Word, around
from veridic.documents.tables.kinds import is_figure

_TOUCH = 3
_MOST_RULES = 600  # more make a chart


def ruled_tables(page: Page, join: Join) -> tuple[list[Cells], list[Word]]:
    """The tables, and the words outside them."""
    tables, words = [], page.words
    for across, down in _lattices(page) if len(page.across) + len(page.down) <= _MOST_RULES else ():
        frame = Box(*around(across + down))
        xs = _distinct([frame.left, frame.right, *(rule.left for rule in down)])
        ys = _distinct([frame.top, frame.bottom, *(rule.top for rule in across)])
        inside = [word for word in words if frame.holds(word)]
        if len(xs) > 2 and inside and (len(ys) > 2 or len(down) > 2):
            rows = [row for cells in _cells(inside, xs, ys, across, down) for row in _unstacked(cells, join)]
            # A frame around columns of prose is no table.
            if len(rows) > 1 or len(lines_of(inside)) < 8:
                tables.append(Cells(frame.left, frame.top, frame.right, frame.bottom, [TableRow(row) for row in rows]))
                words = [word for word in words if not frame.holds(word)]
    return tables, words


def _lattices(page: Page) -> list[tuple[list[Box], list[Box]]]:
    """The groups of rules that touch each other."""
    groups: list[tuple[list[Box], list[Box]]] = [([], [rule]) for rule in page.down]
    for rule in page.across:
        touches = [any(_meet(rule, other) for other in down) for _, down in groups]
        if met := [group for group, touching in zip(groups, touches, strict=True) if touching]:
            groups = [group for group, touching in zip(groups, touches, strict=True) if not touching]
            groups.append(([rule, *(r for group in met for r in group[0])], [r for group in met for r in group[1]]))
    return [group for group in groups if group[0]]


def _meet(across: Box, down: Box) -> bool:
    return (
        across.left - _TOUCH <= down.left <= across.right + _TOUCH
        and down.top - _TOUCH <= across.top <= down.bottom + _TOUCH
    )


def _distinct(positions: list[float]) -> list[float]:
    kept: list[float] = []
    for position in sorted(positions):
        if not kept or position - kept[-1] > _TOUCH:
            kept.append(position)
    return kept


def _cells(
    words: list[Word], xs: list[float], ys: list[float], across: list[Box], down: list[Box]
) -> list[list[list[Line]]]:
    """The lines in each place of the grid. Places with no rule between them are one cell."""
    walls = [[rule for rule in down if abs(rule.left - x) <= _TOUCH] for x in xs]
    floors = [[rule for rule in across if abs(rule.top - y) <= _TOUCH] for y in ys]
    owners: dict[tuple[int, int], tuple[int, int]] = {}
    for row, (top, bottom) in enumerate(pairwise(ys)):
        for column, (left, right) in enumerate(pairwise(xs)):
            if column and not any(rule.top < (top + bottom) / 2 < rule.bottom for rule in walls[column]):
                owners[row, column] = owners[row, column - 1]
            elif row and not any(rule.left < (left + right) / 2 < rule.right for rule in floors[row]):
                owners[row, column] = owners[row - 1, column]
            else:
                owners[row, column] = row, column
    held = defaultdict(list)
    for whole in words:
        for word in _cut_at_walls(whole, down):
            held[owners[bisect(ys[1:-1], word.middle), bisect(xs[1:-1], word.centre)]].append(word)
    lines = {owner: lines_of(words) for owner, words in held.items()}
    return [[lines.get(owners[row, column], []) for column in range(len(xs) - 1)] for row in range(len(ys) - 1)]


def _cut_at_walls(word: Word, down: list[Box]) -> Iterator[Word]:
    """Where cells have no padding, the words on the two sides of a rule touch."""
    for rule in down:
        if word.left + 2 < rule.left < word.right - 2 and rule.top < word.middle < rule.bottom:
            cut = bisect(word.starts, rule.left - 1)
            if 0 < cut < len(word.text) and word.starts[cut] < rule.left + 2:
                yield replace(word, right=rule.left, text=word.text[:cut], starts=word.starts[:cut])
                yield from _cut_at_walls(
                    replace(word, left=rule.left, text=word.text[cut:], starts=word.starts[cut:]), down
                )
                return
    yield word


def _unstacked(cells: list[list[Line]], join: Join) -> list[list[str]]:
    """Several rows with no rules between them are parted, but only where their lines pair off beyond doubt."""
    labels = cells[0]
    tallest = max(cells[1:], key=len)
    named = labels[:1] if len(labels) == len(tallest) + 1 and _names_section(labels[0]) else []
    figures = any(sum(is_figure(line.text) and line.text[0] != "(" for line in lines) > 1 for lines in cells[1:])
    wraps = any(line.text.split(" ")[0].islower() for line in labels[1:])
    places = [[_level_with(line, tallest) for line in lines] for lines in cells[1:]]
    if not figures or wraps or len(labels) - len(named) != len(tallest) or any(None in found for found in places):
        return [[join([line.text for line in lines]) for lines in cells]]
    rows = [[label.text, *[""] * len(places)] for label in labels]
    for column, found in enumerate(places, 1):
        for place, line in zip(found, cells[column], strict=True):
            rows[len(named) + (place or 0)][column] = line.text
    return rows


def _names_section(line: Line) -> bool:
    return line.runs[0].words[0].bold or line.text.endswith((":", ")"))


def _level_with(line: Line, others: list[Line]) -> int | None:
    return next((index for index, other in enumerate(others) if abs(other.bottom - line.bottom) < 2), None)
