"""Takes running headers, footers and page numbers out of the text that they interrupt."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from veridic.documents.formats.pdf.shapes import Line

_SHARE_OF_PAGES = 0.4  # left and right pages often differ
_EDGE_LINES = 3
_LARGEST_SIZE = 12
_NUMBER = re.compile(r"(?<![\d.,])\d{1,5}(?![\d.,])")
_PAGE_NUMBER = re.compile(r"page \d+(?: of \d+)?|[-–] ?\d+ ?[-–]", re.IGNORECASE)


def remove_running_lines(pages: list[list[Line]]) -> list[tuple[int, str]]:
    """Removes them, and gives the first of each with its page: a header may be all that names the document."""
    edges = [list(_edge_lines(lines)) for lines in pages]
    counts = Counter(
        key for number, lines in enumerate(edges) for key in {k for line in lines for k in _keys(line, number)}
    )
    least = max(2, _SHARE_OF_PAGES * len(pages))
    firsts: dict[str, tuple[int, str]] = {}
    for number, lines in enumerate(edges):
        for line in lines:
            key = next((key for key in _keys(line, number) if counts[key] >= least), None)
            if (key and (number or key != line.text or line is pages[0][-1])) or _PAGE_NUMBER.fullmatch(line.text):
                pages[number] = [other for other in pages[number] if other is not line]
                if key and not _PAGE_NUMBER.fullmatch(line.text) and not line.text.isdigit():
                    firsts.setdefault(key, (number + 1, line.text))
    return list(firsts.values())


def remove_repeats_overleaf(pages: list[list[Line]]) -> None:
    """A browser draws a line that straddles a page break on both pages, and clips one of the two away."""
    for page, following in pairwise(pages):
        if page and following and len(page[-1].runs) == 1 and len(page[-1].runs[0].words) > 2:
            last, first = page[-1], following[0]
            # The clipped copy lacks its subscripts.
            same_words = {word.text for word in last.runs[0].words} <= {word.text for word in first.runs[0].words}
            if same_words and (last.left, last.right) == (first.left, first.right):
                del page[-1]


def _edge_lines(lines: list[Line]) -> Iterator[Line]:
    """The few lines at the top and the bottom that stand apart from the rest."""
    for ordered in (lines, lines[::-1]):
        for count in range(1, min(_EDGE_LINES + 1, len(ordered))):
            if abs(ordered[count].bottom - ordered[count - 1].bottom) > 2 * ordered[count - 1].size:
                yield from (line for line in ordered[:count] if len(line.runs) <= 3)
                break


def _keys(line: Line, page: int) -> Iterator[str]:
    """Its text, and its text with one number counted from the page's own."""
    yield line.text
    # "Product 17" may head the seventeenth page, but a page number is never set like a heading.
    if not (line.text.endswith(".") or line.size > _LARGEST_SIZE or line.runs[0].words[0].bold):
        for number in _NUMBER.finditer(line.text):
            yield f"{line.text[: number.start()]}<{int(number[0]) - page}>{line.text[number.end() :]}"
