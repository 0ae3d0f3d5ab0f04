"""Strings the pages' paragraphs and tables together, mending those that a page or a column cut in two."""

import re

from msgspec.structs import replace

from veridic.documents.blocks import Block, Heading, Paragraph, Table, TableRow
from veridic.documents.formats.pdf.hyphens import Join
from veridic.documents.formats.pdf.prose import Text, heading_level, with_plain_bullet
from veridic.documents.formats.pdf.shapes import Cells
from veridic.documents.sentences import MARKER, ends_sentence
from veridic.documents.tables.kinds import is_figure

_CONTENTS_ROWS = 5
_CONTENTS = re.compile(r"(?:table of )?contents|index", re.IGNORECASE)


class Flow:
    def __init__(self, join: Join, body_size: float, page_count: int) -> None:
        self.blocks: list[Block] = []
        self._join, self._body_size, self._page_count = join, body_size, page_count
        self._last: Text | Cells | None = None
        self._contents_page = -2

    def add(self, item: Text | Cells, page: int, page_size: float, opens_region: bool) -> None:
        """`page_size` is that of most text on the page, which may be smaller than the document's."""
        if isinstance(item, Cells):
            self._add_table(item, page, opens_region)
        else:
            self._add_text(item, page, page_size, opens_region)
        self._last = item

    def _add_text(self, text: Text, page: int, page_size: float, opens_region: bool) -> None:
        words = with_plain_bullet(self._join([line.text for line in text.lines]))
        if not words:
            return
        if _CONTENTS.fullmatch(words):
            self._contents_page = page
        level = heading_level(text, words, self._body_size, page_size)
        before = self.blocks[-1] if self.blocks else None
        if level is not None:
            self.blocks.append(Heading(words, level, page=page))
        elif opens_region and isinstance(before, Paragraph) and before.page and self._goes_on(before, text, words):
            source = self._join([before.source, words])
            turns = [len(source) - len(words)] * (page - before.page - len(before.page_turns))
            self.blocks[-1] = replace(before, source=source, page_turns=(*before.page_turns, *turns))
        else:
            self.blocks.append(Paragraph(words, text.indent, page))

    def _goes_on(self, before: Paragraph, text: Text, words: str) -> bool:
        if not isinstance(self._last, Text) or text.indent or ends_sentence(before.source) or MARKER.match(words):
            return False
        return words[0].islower() or (self._last.is_full and self._last.style == text.style)

    def _add_table(self, cells: Cells, page: int, opens_region: bool) -> None:
        if page - self._contents_page <= 1 and self._lists_pages(cells):
            self._contents_page = page
            return
        rows = [replace(row, page=page) for row in cells.rows if any(row.cells)]
        before = self.blocks[-1] if self.blocks else None
        if not (opens_region and rows and isinstance(before, Table) and self._carries_on(before, cells, rows)):
            self.blocks.append(Table(rows, cells.heading_rows, page))
            return
        last, first = before.rows[-1].cells, rows[0].cells
        if not first[0] and not any(map(is_figure, first)):
            last[:] = [self._join(list(pair)) for pair in zip(last, rows.pop(0).cells, strict=True)]
        before.rows.extend(rows)

    def _carries_on(self, before: Table, cells: Cells, rows: list[TableRow]) -> bool:
        """A table that repeats its headings overleaf needs nothing from the page before."""
        last = self._last
        if not (before.rows and isinstance(last, Cells)) or cells.heading_rows or rows[0].cells == before.rows[0].cells:
            return False
        return len(rows[0].cells) == len(before.rows[-1].cells) and abs(last.right - cells.right) < 30

    def _lists_pages(self, cells: Cells) -> bool:
        """Page numbers would pass for the values of the headings beside them."""
        ends = [row.cells[-1] for row in cells.rows if row.cells[-1]]
        numbers = [int(end) for end in ends if end.isdecimal() and len(end) < 6 and int(end) <= self._page_count]
        return len(numbers) >= max(_CONTENTS_ROWS, len(ends) - 1) and numbers == sorted(numbers)
