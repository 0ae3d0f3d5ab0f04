"""Word documents, as they read with every tracked change accepted."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from veridic.documents import limits
from veridic.documents.blocks import Block, Content, Heading, Paragraph, Reading, Table, TableRow
from veridic.documents.formats.markdown import with_title
from veridic.documents.formats.office import opened
from veridic.documents.metadata import file_properties
from veridic.documents.sentences import ends_sentence
from veridic.documents.text import raised, word_count

Element = Any  # of lxml

_PARAGRAPH, _TABLE, _ROW, _CELL, _RUN, _VALUE = map(qn, ("w:p", "w:tbl", "w:tr", "w:tc", "w:r", "w:val"))
_TEXT_BOX, _TEXT = qn("w:txbxContent"), qn("w:t")
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"  # repeats a drawing's text
_REMOVED = {qn("w:del"), qn("w:moveFrom"), _FALLBACK}
_CHARACTERS = {qn("w:tab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
# The Symbol font, in which Word inserts these. Without them, 5 µg would be 5 g.
_SYMBOLS = {
    0x6D: "µ",
    0xA3: "≤",
    0xB3: "≥",
    0xB1: "±",
    0xB0: "°",
    0xB4: "×",
    0x61: "α",
    0x62: "β",
    0x3C: "<",
    0x3E: ">",
}
_HEADING_STYLE = re.compile(r"heading (\d)|title", re.IGNORECASE)
_LIST_STYLE = re.compile(r"list(?: bullet| number| paragraph)?(?: (\d))?", re.IGNORECASE)
_BOLD_HEADING_LEVEL, _BOLD_HEADING_WORDS = 10, 12


def read(data: bytes) -> Reading:
    with opened(data, "DOCX") as archive:
        document = docx.Document(archive)
        reader = _Reader({style.get(qn("w:styleId")): style for style in document.styles.element})
        blocks = with_title(list(reader.blocks(document.element.body)))
        for kind in ("footnotes", "endnotes", "header", "footer"):
            parts = [link.target_part for link in document.part.rels.values() if link.reltype.endswith(f"/{kind}")]
            found = [block for part in parts for block in reader.blocks(parse_xml(part.blob))]
            blocks += [Heading("", 1), *found] if found else []
        core = document.core_properties
        metadata = file_properties(
            title=core.title, author=core.author, status=core.content_status, version=core.version
        )
    return Reading([Content(blocks, metadata)])


class _Reader:
    def __init__(self, styles: dict[str, Element]) -> None:
        self._styles = styles

    def blocks(self, container: Element) -> Iterator[Block]:
        for element in _outermost(container, {_PARAGRAPH, _TABLE}):
            if element.tag == _TABLE:
                yield from self._table(element)
                continue
            yield self._paragraph(element)
            for box in _outermost(element, {_TEXT_BOX}):
                yield from self.blocks(box)

    def _paragraph(self, paragraph: Element) -> Block:
        text, runs = self._text(paragraph), self._runs(paragraph)
        style = self._styles.get(_value(paragraph, "w:pPr/w:pStyle") or "")
        name = _value(style, "w:name") or ""
        outline = _value(paragraph, "w:pPr/w:outlineLvl") or _value(style, "w:pPr/w:outlineLvl")
        if heading := _HEADING_STYLE.fullmatch(name):
            return Heading(text, int(heading[1] or 0))
        if outline and outline != "9":
            return Heading(text, int(outline) + 1)
        listed = _LIST_STYLE.fullmatch(name)
        if listed or (_value(paragraph, "w:pPr/w:numPr/w:numId") or "0") != "0":
            level = _value(paragraph, "w:pPr/w:numPr/w:ilvl")
            return Paragraph(text, int(level) + 1 if level else int((listed and listed[1]) or 1))
        is_short = word_count(text) <= _BOLD_HEADING_WORDS and not ends_sentence(text) and ":" not in text
        if text and is_short and all(_is_on(run, "w:b") for run in runs if _run_text(run).strip()):
            return Heading(text, _BOLD_HEADING_LEVEL)
        return Paragraph(text)

    def _table(self, table: Element) -> Iterator[Block]:
        lines = [row for row in _outermost(table, {_ROW}) if _find(row, "w:trPr/w:del") is None]
        cells = [list(_outermost(row, {_CELL})) for row in lines]
        if all(len(row) == 1 for row in cells) or next(table.iterdescendants(_TABLE), None) is not None:
            # A frame around text or around other tables.
            yield from (block for row in cells for cell in row for block in self.blocks(cell))
            return
        rows: list[TableRow] = []
        for line, row in zip(lines, cells, strict=True):
            texts = [""] * min(int(_value(line, "w:trPr/w:gridBefore") or 0), 63)
            for cell in row:
                text = " ".join(self._text(paragraph) for paragraph in _outermost(cell, {_PARAGRAPH}))
                if _value(cell, "w:tcPr/w:vMerge") in ("", "continue") and rows and len(texts) < len(rows[-1].cells):
                    text = rows[-1].cells[len(texts)]
                texts += [text] * min(int(_value(cell, "w:tcPr/w:gridSpan") or 1), 63)  # Word's most columns
            rows.append(TableRow(texts))
            limits.check_cells(len(rows) * len(texts))
        yield Table(rows)

    def _text(self, paragraph: Element) -> str:
        return "".join(map(_run_text, self._runs(paragraph))).strip()

    def _runs(self, paragraph: Element) -> list[Element]:
        """Those that are neither hidden nor struck out, by their own format or by a style."""
        style = self._styles.get(_value(paragraph, "w:pPr/w:pStyle") or "")
        if _is_unseen(style):
            return []
        runs = _outermost(paragraph, {_RUN})
        return [
            run
            for run in runs
            if not (_is_unseen(run) or _is_unseen(self._styles.get(_value(run, "w:rPr/w:rStyle") or "")))
        ]


def _outermost(element: Element, tags: set[str]) -> Iterator[Element]:
    """Looks through wrappers such as links, content controls and tracked insertions."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _REMOVED:
            yield from _outermost(child, tags)


def _run_text(run: Element) -> str:
    parts = []
    for child in run:
        if child.tag == qn("w:sym"):
            parts.append(_SYMBOLS.get(int(child.get(qn("w:char"), "0"), 16) & 0xFF, "\ufffd"))
        else:
            parts.append((child.text or "") if child.tag == _TEXT else _CHARACTERS.get(child.tag, ""))
    text = "".join(parts)
    fonts = _find(run, "w:rPr/w:rFonts")
    if fonts is not None and fonts.get(qn("w:ascii")) == "Symbol":
        text = "".join(_SYMBOLS.get(ord(character) & 0xFF, character) for character in text)
    return raised(text) if _value(run, "w:rPr/w:vertAlign") == "superscript" else text


def _is_unseen(element: Element) -> bool:
    return any(_is_on(element, name) for name in ("w:vanish", "w:strike", "w:dstrike"))


def _is_on(element: Element, name: str) -> bool:
    return _value(element, f"w:rPr/{name}") not in (None, "0", "false", "off")


def _find(element: Element, path: str) -> Element:
    return None if element is None else element.find(_qualified(path))


@cache
def _qualified(path: str) -> str:
    return "/".join(map(qn, path.split("/")))


def _value(element: Element, path: str) -> str | None:
    """None where the element is missing, and empty where it has no value."""
    found = _find(element, path)
    return None if found is None else str(found.get(_VALUE, ""))
