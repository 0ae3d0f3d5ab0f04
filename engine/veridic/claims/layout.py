"""Reads an answer's Markdown structure: its paragraphs, headings, list items, table cells and code."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token

from veridic.claims.claim import Markup, Span
from veridic.claims.inline import plain_text
from veridic.claims.traced import Traced

Role = Literal["paragraph", "heading", "code", "header", "row", "cell"]

# Indented text and HTML are prose to check, and a "[1]: ..." line must not vanish as a link definition.
_PARSER = MarkdownIt("commonmark").enable("table").disable(["code", "html_block", "reference", "inline"])
_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|\Z)")
_TYPED_BULLET = re.compile(r"(?<![^\r\n])([ \t]*)[•◦▪‣●·](?=[ \t])")
# "1971. That year..." starts no list, and ">50 mg" no quotation.
_FALSE_MARKER = re.compile(r"(?<![^\r\n])(?:\d(?=\d{3,}[.)])|\d(?=\d*\.\s*\Z)|>(?==|[$€£]?\d))")
_CELL = re.compile(r"(?:\\.|[^|\\]|\\$)+|(?<=\|)(?=\|)")
_LEAD_IN_END = re.compile(r":(?:\*\*)?\n")
_NUMBER = re.compile(r"\d+(?=[.)])")
_DEEPEST = 12
_BOLD_LINE = 7  # a line that is all bold ranks below every "#" heading


@dataclass(eq=False)
class Block:
    role: Role
    text: Traced
    span: Span
    markup: list[Markup] = field(default_factory=list)
    parent: "Block | None" = None  # the lead-in, list item, row or heading that it stands under
    governs: Span | None = None
    in_list: bool = False
    number: Span | None = None
    list_start: int | None = None
    column: Traced = field(default_factory=Traced)  # for a cell, and for the first cell of a row

    @cached_property
    def _halves(self) -> tuple[dict[int, int], dict[int, int]]:
        return {pair.opening[1]: pair.opening[0] for pair in self.markup}, dict(pair.closing for pair in self.markup)

    def ancestors(self) -> list["Block"]:
        """Nearest first. Real answers nest a few levels; the cap keeps a chain of lead-ins from costing its square."""
        found: list[Block] = []
        block = self.parent
        while block and len(found) < _DEEPEST:
            found.append(block)
            block = block.parent
        return found

    def with_markup(self, span: Span) -> Span:
        """Widen a span over the markup that opens just before it and closes just after it."""
        start, end = span
        openings, closings = self._halves
        while start in openings:
            start = openings[start]
        while end in closings:
            end = closings[end]
        return start, end

    def markup_within(self, span: Span) -> tuple[Markup, ...]:
        """The pairs with a half in the span."""
        return tuple(p for p in self.markup if span[0] <= p.opening[0] < span[1] or span[0] <= p.closing[0] < span[1])


def read_blocks(answer: str) -> list[Block]:
    return _Layout(answer).read()


class _Layout:
    def __init__(self, answer: str) -> None:
        self.answer = answer
        self.lines = [line.span(1) for line in _LINE.finditer(answer)]
        self.blocks: list[Block] = []
        self.headings: list[tuple[int, Block]] = []
        self.lists: list[tuple[Token, Block | None]] = []  # the open lists, each with what introduces it
        self.item: Token | None = None  # a list item that has had no text yet
        self.item_heads: list[Block | None] = []
        self.read_lines: set[int] = set()

    def read(self) -> list[Block]:
        # Same-length substitutions, so that positions hold.
        masked = _FALSE_MARKER.sub("x", _TYPED_BULLET.sub(r"\1-", self.answer))
        tokens = _PARSER.parse(masked)
        for index, token in enumerate(tokens):
            if token.type in ("paragraph_open", "heading_open"):
                self._prose(token, tokens[index + 1])
            elif token.type == "table_open":
                self._table(self._line_numbers(token))
            elif token.type == "fence":
                self._code(token)
            elif token.type.endswith(("list_open", "list_close", "list_item_open", "list_item_close")):
                self._list(token)
        self._leftovers()
        return sorted(self.blocks, key=lambda block: block.span)

    def _line_numbers(self, token: Token) -> range:
        return range(*(token.map or (0, 0)))

    def _list(self, token: Token) -> None:
        if token.type == "list_item_open":
            self.item = token
            self.item_heads.append(None)
        elif token.type == "list_item_close":
            self.item = None
            self.item_heads.pop()
        elif token.nesting > 0:
            self.lists.append((token, self._introducer()))
        else:
            self.lists.pop()

    def _introducer(self) -> Block | None:
        """What a list or a table that starts here stands under."""
        if self.item_heads:
            return self.item_heads[-1] or self.lists[-1][1]
        last = self.blocks[-1] if self.blocks else None
        if last and last.role == "paragraph" and not last.in_list and not last.text.text.endswith((".", "!")):
            return last
        if last and last.in_list and last.text.text.endswith(":"):  # sub-items that were not indented
            return last
        return self._section()

    def _section(self) -> Block | None:
        return self.headings[-1][1] if self.headings else None

    def _add(self, role: Role, source: Traced, parent: Block | None) -> Block:
        text, markup = (source, []) if role == "code" else plain_text(source)
        block = Block(role, text.strip(), source.span, markup, parent)
        self.blocks.append(block)
        for above in block.ancestors():
            above.governs = (above.span[1], block.span[1])
        return block

    def _prose(self, opening: Token, inline: Token) -> None:
        self.read_lines.update(self._line_numbers(opening))
        source = self._source(inline)
        if not source:
            return
        bold = not self.lists and re.fullmatch(r"\*\*[^*\n]+[^*\n.!]\*\*:?", source.text)
        if opening.type == "heading_open" or bold:
            level = _BOLD_LINE if opening.type != "heading_open" else int(opening.tag[1])
            self.headings = [heading for heading in self.headings if heading[0] < level]
            self.headings.append((level, self._add("heading", source, self._section())))
        elif self.lists:
            self._item_text(source)
        else:
            cuts = [0, *(cut.end() for cut in _LEAD_IN_END.finditer(source.text)), len(source)]
            for start, end in pairwise(cuts):
                self._paragraph(source[start:end].strip())

    def _paragraph(self, source: Traced) -> None:
        last = self.blocks[-1] if self.blocks else None
        introduced = last and last.role == "paragraph" and not last.in_list and last.text.text.endswith(":")
        follows = introduced and not source.text.endswith(":")
        if source:
            self._add("paragraph", source, last if follows else self._section())

    def _item_text(self, source: Traced) -> None:
        opening, introducer = self.lists[-1]
        block = self._add("paragraph", source, introducer)
        block.in_list = True
        self.item_heads[-1] = block
        if self.item and self.item.info:
            line_start = self.lines[self._line_numbers(self.item).start][0]
            number = _NUMBER.search(self.answer, line_start, block.span[0])
            block.number = number.span() if number else None
            block.list_start = self.lines[self._line_numbers(opening).start][0]
        self.item = None

    def _source(self, inline: Token) -> Traced:
        """The answer's own characters for a token's content, which lacks each line's list and quote markers."""
        parts = []
        for number, content in zip(self._line_numbers(inline), inline.content.split("\n"), strict=False):
            start, end = self.lines[number]
            line = self.answer[start:end].rstrip()
            content = content.strip()
            found = line.rfind(content)
            start += found if found >= 0 else max(len(line) - len(content), 0)
            parts += [Traced.copy(self.answer, start, start + len(content)), Traced("\n", (end,))]
        return Traced.join(parts).strip()

    def _table(self, lines: range) -> None:
        self.read_lines.update(lines)
        start, end = self.lines[lines[0]][0], self.lines[lines[1]][1]
        columns = [plain_text(cell)[0] for cell in self._cells(lines[0])]
        header = self._add("header", Traced.copy(self.answer, start, end).strip(), self._introducer())
        header.text = Traced.join(part for column in columns if column for part in (column, ", "))[:-2]
        for number in lines[2:]:
            row = None
            for index, cell in enumerate(self._cells(number)):
                if cell:
                    block = self._add("cell" if index else "row", cell, row or header)
                    block.column = columns[index] if index < len(columns) else Traced()
                    row = row if index else block

    def _cells(self, number: int) -> list[Traced]:
        """Split here, since markdown-it drops the cells that a row has beyond its header's."""
        line = Traced.copy(self.answer, *self.lines[number]).strip(" \t>")
        return [line[cell.start() : cell.end()].strip() for cell in _CELL.finditer(line.text)]

    def _code(self, fence: Token) -> None:
        lines = self._line_numbers(fence)
        self.read_lines.update(lines)
        source = Traced.copy(self.answer, self.lines[lines[0]][0], self.lines[lines[-1]][1])
        source = source[source.text.index(fence.markup) :].strip()
        block = self._add("code", source, self._introducer())
        language = r"[ \t]*[\w+#-]*(?=[\r\n])"
        block.text = source.without(re.compile(rf"\A{fence.markup}(?:{language})?|{fence.markup}\Z")).strip()

    def _leftovers(self) -> None:
        """Lines that the parser passed over, as it does beyond its depth of nesting."""
        for number, (start, end) in enumerate(self.lines):
            if number not in self.read_lines and any(map(str.isalnum, self.answer[start:end])):
                block = self._add("paragraph", Traced.copy(self.answer, start, end).strip(), None)
                block.in_list = True
