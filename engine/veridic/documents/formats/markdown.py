"""Markdown, and plain text, which people write with the same lists and tables."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from veridic.documents import limits
from veridic.documents.blocks import Block, Content, Heading, Paragraph, Reading, Table, TableRow
from veridic.documents.metadata import split_front_matter
from veridic.documents.sentences import LABEL, MARKER, ends_with_abbreviation, sentence_spans
from veridic.documents.text import word_count

_TITLE_WORDS = 16
_BOLD_HEADING_LEVEL = 7  # under every real heading

# Indented prose is no code, and "[Client]: Hello" is no link definition.
_OPTIONS = {"maxNesting": 2 * limits.NESTING + 10}
_BLOCKS = MarkdownIt("commonmark", _OPTIONS).enable("table").disable(["code", "reference", "inline", "text_join"])
_INLINE = MarkdownIt("commonmark").enable("strikethrough")
_MARKUP = re.compile(r"[*_`\[<&\\~]")
_HIDING_HTML = re.compile(
    r"<!--|<(?:script|style|template|del|s|strike)\b|<\w+\s[^<>]*\b(?:hidden|style|class)\b", re.I
)
_HTML_TAG = re.compile(
    r"</?(?:a|b|i|u|p|em|strong|span|div|br|sub|sup|small|mark|code|img|font|ins|li|ul)\b[^<>]*>", re.I
)
_STRUCK = re.compile(r"~~(?=\S)[^~]+~~")
_BOLD_LINE = re.compile(r"(\*\*|__)([^*_\n]{1,120}[^*_\n.:!])\1")
# "2*3", "HLA-B*27" and "[Ca](i)" are no markup.
_LITERAL = re.compile(r"(?<=[^\W_])\*(?=[^\W_])|(?<=\])\((?![^()]{0,200}\w[./:]|[./#]|[^()]{0,200}\w-\w)")
_CONTAINERS = {"list_item_open": 1, "blockquote_open": 1, "list_item_close": -1, "blockquote_close": -1}


def read(text: str) -> Reading:
    metadata, body = split_front_matter(text)
    return Reading([Content(with_title(blocks_of(body)), metadata)])


def blocks_of(text: str) -> list[Block]:
    if text[:1].isalpha() and "\n" not in text and not _MARKUP.search(text):
        return [Paragraph(text)]  # most corpus records, which would spend their time in the parser
    return list(_blocks(_BLOCKS.parse(text), text.split("\n")))


def with_title(blocks: list[Block]) -> list[Block]:
    """Makes a heading of a short first line that stands alone."""
    first = blocks[0] if len(blocks) > 1 else None
    if not isinstance(first, Paragraph) or first.depth or "\n" in first.source:
        return blocks
    text = (first.unmark(first.source) if first.unmark else first.source).strip()
    is_sentence = text.endswith((".", ":", ",", ";", "--", "—")) and not ends_with_abbreviation(text)
    is_turn = all(_is_short_turn(block) for block in blocks[:2])
    if (
        not text
        or is_sentence
        or is_turn
        or MARKER.match(text)
        or word_count(text) > _TITLE_WORDS
        or len(sentence_spans(text)) > 2
    ):
        return blocks
    return [Heading(text, 0, first.source.strip(), first.page), *blocks[1:]]


def _is_short_turn(block: Block) -> bool:
    """ "Ann: Hello" or "Date: 5 May", as against the title "Orlando: A Biography" over a text that opens with it."""
    label = LABEL.match(block.source) if isinstance(block, Paragraph) else None
    return label is not None and word_count(label.string.partition("\n")[0]) <= _TITLE_WORDS


def unmark(source: str) -> str:
    if not _MARKUP.search(source):
        return source
    parts = []
    for token in _INLINE.parseInline(_LITERAL.sub(r"\\\g<0>", source))[0].children or ():
        if token.type in ("softbreak", "hardbreak") or token.content.lower().startswith("<br"):
            parts.append(" ")
        elif token.type == "html_inline" and token.content.lower() == "<sup>":
            parts.append("^")
        elif token.type != "image" and not (token.type == "html_inline" and _HTML_TAG.match(token.content)):
            parts.append(token.content)
    # Emphasis that spans several sentences leaves half of its marks in each.
    return "".join(parts).replace("**", "")


def _blocks(tokens: list[Token], lines: list[str]) -> Iterator[Block]:
    depth, number = 0, ""
    rows: list[TableRow] = []
    for previous, token in zip([None, *tokens], tokens, strict=False):
        depth += _CONTAINERS.get(token.type, 0)
        limits.check_nesting(depth)
        if token.type == "list_item_open" and len(token.info) > 2:
            number = f"{token.info}{token.markup} "  # "1989. That year..." is no list
        elif token.type == "tr_open" and token.map:
            rows.append(TableRow([], lines[token.map[0]].strip()))
        elif token.type == "table_close":
            yield Table(rows)
            rows = []
        elif token.type == "html_block":
            yield from _html(token.content)
        elif token.type == "fence":
            yield from _fenced(token, depth)
        elif token.type == "inline" and previous:
            yield from _inline(number + token.content, previous, rows, depth)
            number = ""


def _inline(source: str, opening: Token, rows: list[TableRow], depth: int) -> Iterator[Block]:
    source = _STRUCK.sub("", source)
    if _HIDING_HTML.search(source):
        from veridic.documents.formats.html import visible_text

        source = visible_text(source)
    if rows:
        rows[-1].cells.append(unmark(source))
    elif opening.type == "heading_open" and "\n" not in source:
        yield Heading(unmark(source), int(opening.tag[1]), source)
    elif not depth and (bold := _BOLD_LINE.fullmatch(source)):
        yield Heading(unmark(bold[2]), _BOLD_HEADING_LEVEL, source)
    else:
        yield from _paragraph_or_table(source, depth)


def _paragraph_or_table(source: str, depth: int) -> Iterator[Block]:
    """A table pasted from a spreadsheet, or typed with bars and no rule, is still a table."""
    lines = source.split("\n")
    for separator in "\t|":
        split = [line.strip().strip("|").split(separator) for line in lines]
        first = next((index for index, cells in enumerate(split) if len(cells) > 1), len(lines))
        if len(lines) - first > 1 and len({len(cells) for cells in split[first:]}) == 1:
            yield Paragraph("\n".join(lines[:first]), depth, unmark=unmark)
            rows = zip(split[first:], lines[first:], strict=True)
            yield Table([TableRow([unmark(cell) for cell in cells], line.strip()) for cells, line in rows])
            return
    yield Paragraph(source, depth, unmark=unmark)


def _fenced(token: Token, depth: int) -> Iterator[Block]:
    from veridic.documents.formats.json import blocks_if_json

    yield from blocks_if_json(token.content) or [Paragraph(part, depth) for part in token.content.split("\n\n")]


def _html(source: str) -> list[Block]:
    from veridic.documents.formats import html

    return html.read(source).contents[0].blocks
