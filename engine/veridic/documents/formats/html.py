"""HTML, as a reader sees it in a browser."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from veridic.documents import limits
from veridic.documents.blocks import Block, Content, Heading, Paragraph, Reading, Table, TableRow
from veridic.documents.metadata import clean_metadata
from veridic.documents.text import raised

_UNSEEN = (
    "head, script, style, template, noscript, iframe, svg, select, nav, del, s, strike, dialog:not([open]), [hidden]"
)
_HIDING_STYLE = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|(?:font-size|opacity)\s*:\s*0(?:\.0+)?[a-z%]*\s*(?:[;!]|$)"
    r"|(?:left|top|text-indent)\s*:\s*-\d{4}|text-decoration[\w-]*\s*:[^;]*line-through",
    re.IGNORECASE,
)
_CSS_NOISE = re.compile(r"/\*.*?\*/|@media[^{}]*+\{(?:[^{}]*+\{[^{}]*+\})*+\s*\}", re.DOTALL)
_CSS_RULE = re.compile(r"(?:^|(?<=[{}]))([^{}]++)\{([^{}]*+)\}")
_BLOCK_TAGS = frozenset(
    [
        "p",
        "div",
        "section",
        "article",
        "main",
        "aside",
        "header",
        "footer",
        "blockquote",
        "pre",
        "ul",
        "ol",
        "li",
        "dl",
        "dt",
        "dd",
        "figure",
        "figcaption",
        "details",
        "summary",
        "form",
        "fieldset",
        "address",
        "hr",
        "center",
        "caption",
        "tr",
        "td",
        "th",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "table",
    ]
)
_INDENTING_TAGS = ("li", "dd", "blockquote")
_META_KEYS = {"dc.date": "date", "dcterms.date": "date", "article:published_time": "date", "dc.publisher": "authority"}
_META_KEYS |= {key: key for key in ("date", "authority", "status", "author", "version")}
_WIDEST_SPAN = 100
_SPACE = re.compile(r"\s+")


def read(text: str) -> Reading:
    page = LexborHTMLParser(text)
    metadata = _metadata(page)
    _remove_unseen(page)
    walker = _Walker()
    if page.body:
        walker.visit(page.body, 0)
    walker.flush()
    return Reading([Content(walker.blocks, metadata)])


def visible_text(fragment: str) -> str:
    page = LexborHTMLParser(fragment)
    _remove_unseen(page)
    return page.body.text() if page.body else ""


def _metadata(page: LexborHTMLParser) -> dict[str, str]:
    fields = {"title": title.text() if (title := page.css_first("head > title")) else ""}
    for meta in page.css("meta[content]"):
        name = (meta.attributes.get("name") or meta.attributes.get("property") or "").lower()
        if name in _META_KEYS:
            fields[_META_KEYS[name]] = meta.attributes["content"] or ""
    return clean_metadata(fields)


def _remove_unseen(page: LexborHTMLParser) -> None:
    unseen = [node for node in page.css("[style]") if _HIDING_STYLE.search(node.attributes["style"] or "")]
    styles = _CSS_NOISE.sub("", "".join(style.text() for style in page.css("style")))
    for selector in [_UNSEEN, *(rule[1] for rule in _CSS_RULE.finditer(styles) if _HIDING_STYLE.search(rule[2]))]:
        try:
            unseen += page.css(selector.strip())
        except SelectolaxError:
            continue  # A browser ignores a rule that it cannot parse, too.
    for node in unseen:
        if node.tag not in ("html", "body"):  # hidden only until a script has run
            node.decompose(recursive=False)


class _Walker:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._text: list[str] = []
        self._indent = 0

    def flush(self) -> None:
        lines = [line.strip() for line in "".join(self._text).split("\n")]
        self._text.clear()
        if text := "\n".join(lines).strip():
            self.blocks += [Paragraph(part, self._indent) for part in text.split("\n\n")]

    def visit(self, node: LexborNode, depth: int) -> None:
        limits.check_nesting(depth, limits.HTML_NESTING)
        tag = node.tag or ""
        if tag == "-text":
            self._text.append(_SPACE.sub(" ", node.text_content or ""))
        elif tag == "br":
            self._text.append("\n")
        elif tag == "sup":
            self._text.append(raised(node.text()))
        elif tag in _BLOCK_TAGS:
            self.flush()
            self._visit_block(node, tag, depth)
            self.flush()
        else:
            for child in node.iter(include_text=True):
                self.visit(child, depth + 1)

    def _visit_block(self, node: LexborNode, tag: str, depth: int) -> None:
        if tag == "pre":
            self._text.append(node.text())
        elif tag[0] == "h" and tag[1].isdigit():
            self.blocks.append(Heading(_text_of(node, depth), int(tag[1])))
        elif tag == "table" and not node.css_first("td table, h1, h2, h3"):  # otherwise it only lays out the page
            if caption := node.css_first("caption"):
                self.blocks.append(Paragraph(_text_of(caption, depth)))
            self.blocks.append(_table(node, depth))
        else:
            self._indent += tag in _INDENTING_TAGS
            for child in node.iter(include_text=True):
                self.visit(child, depth + 1)
            self.flush()
            self._indent -= tag in _INDENTING_TAGS


def _text_of(node: LexborNode, depth: int) -> str:
    walker = _Walker()
    for child in node.iter(include_text=True):
        walker.visit(child, depth + 1)
    walker.flush()
    texts = [block.source if isinstance(block, Paragraph) else getattr(block, "text", "") for block in walker.blocks]
    return " ".join(" ".join(texts).split())


def _table(node: LexborNode, depth: int) -> Table:
    lines = [[cell for cell in row.iter() if cell.tag in ("td", "th")] for row in node.css("tr")]
    placed: list[dict[int, str]] = [{} for _ in lines]
    quotes, count = [], 0
    for number, cells in enumerate(lines):
        texts, column = [_text_of(cell, depth) for cell in cells], 0
        quotes.append("  ".join(filter(None, texts)))
        for cell, text in zip(cells, texts, strict=True):
            while column in placed[number]:
                column += 1
            across = _span(cell, "colspan")
            for row in placed[number : number + _span(cell, "rowspan")]:
                row.update(dict.fromkeys(range(column, column + across), text))
                count += across
            limits.check_cells(count)
    rows = [[row.get(column, "") for column in range(max(row, default=-1) + 1)] for row in placed]
    labels_rows = all([cell.tag for cell in cells] == ["th", "td"] for cells in lines)
    return Table([TableRow(*row) for row in zip(rows, quotes, strict=True)], 0 if labels_rows else None)


def _span(cell: LexborNode, attribute: str) -> int:
    value = (cell.attributes.get(attribute) or "").strip()
    return min(max(int(value[:4]), 1), _WIDEST_SPAN) if value.isdecimal() else 1
