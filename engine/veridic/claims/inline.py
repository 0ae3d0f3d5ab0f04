"""Takes the markup out of a run of Markdown or HTML, keeping each character's place."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from veridic.claims.claim import Markup, Span
from veridic.claims.traced import Traced
from veridic.claims.words import word_set

# Stands where markup ends a sentence whatever the punctuation.
BREAK = "\u2029"

# Without the image rule an image reads as a link, so that its description is checked too.
_PARSER = MarkdownIt("commonmark").disable(["text_join", "image", "autolink"])
_BLOCK_TAGS = word_set(
    "p div br hr li ul ol dl dt dd h1 h2 h3 h4 h5 h6 table thead tbody tr caption blockquote pre section article "
    "details summary html body"
)
_CELL_TAGS = frozenset({"td", "th"})
_INLINE_TAGS = word_set("a b i u em strong span code mark small sub sup kbd font abbr cite")
_TAG = re.compile(r"<(/?)(\w+)(?:\s[^=]*=.*|\s*/?)>", re.DOTALL)
_LINK_END = re.compile(r"\]\((?:[^()]|\([^()]*\))*\)")


def plain_text(source: Traced) -> tuple[Traced, list[Markup]]:
    """The text that a reader sees, and the pairs of markup that were around it."""
    source = Traced(source.text.replace("\0", "\ufffd"), source.origins)  # as the parser does
    reader = _Reader(source)
    for token in _PARSER.parseInline(source.text)[0].children or []:
        reader.read(token)
    return Traced.join(reader.parts), reader.pairs


class _Reader:
    """markdown-it gives inline tokens no positions, so this follows them through the source."""

    def __init__(self, source: Traced) -> None:
        self.source = source
        self.position = 0
        self.parts: list[Traced | str] = []
        self.pairs: list[Markup] = []
        self.open: dict[str, list[Span]] = {}

    def read(self, token: Token) -> None:
        match token.type:
            case "text":
                self.parts.append(self._take(token.content))
            case "text_special":
                written = self._take(token.markup)
                decoded = Traced(token.content, written.origins[-1:] * len(token.content))
                self.parts.append(written if token.content == token.markup else decoded)
            case "softbreak" | "hardbreak":
                self.parts.append(self._take("\n"))
            case "code_inline":
                self._pair("code", self._take(token.markup), opens=True)
                end = self.source.text.find(token.markup, self.position + len(token.content))
                self.parts.append(self._take(self.source.text[self.position : end]))
                self._pair("code", self._take(token.markup), opens=False)
            case "link_open":
                self._open_link()
            case "link_close":
                target = _LINK_END.search(self.source.text, self.position)
                self._pair("link", self._take(target.group() if target else "]"), opens=False)
            case "html_inline":
                self._tag(self._take(token.content))
            case _:
                self._emphasis(token)

    def _take(self, text: str) -> Traced:
        start = self.source.text.find(text, self.position)
        if start < 0:
            return Traced.join([text])
        self.position = start + len(text)
        return self.source[start : self.position]

    def _pair(self, name: str, written: Traced, opens: bool) -> None:
        if opens:
            self.open.setdefault(name, []).append(written.span)
        elif self.open.get(name):
            self.pairs.append(Markup(self.open[name].pop(), written.span))

    def _open_link(self) -> None:
        bracket = self._take("[")
        if self.source.text.endswith("![", 0, self.position) and isinstance(last := self.parts[-1], Traced):
            self.parts[-1] = last[:-1]
            bracket = last[-1:] + bracket
        self._pair("link", bracket, opens=True)

    def _emphasis(self, token: Token) -> None:
        written = self._take(token.markup)
        before = self.source.text[: self.position - len(written)][-1:]
        after = self.source.text[self.position : self.position + 1]
        if before.isdigit() and after.isdigit():  # "2*3*4" is a product, not 234
            self.parts.append(written)
        else:
            self._pair(token.tag, written, opens=token.nesting > 0)

    def _tag(self, written: Traced) -> None:
        tag = _TAG.fullmatch(written.text)
        name = tag[2].lower() if tag else ""
        if not tag or name not in _BLOCK_TAGS | _INLINE_TAGS | _CELL_TAGS:  # "<your name>", or a comment
            self.parts.append(written)
            return
        opens = not tag[1]
        self._pair(name, written, opens)
        if name in _BLOCK_TAGS:
            self.parts.append(BREAK)
        elif name in _CELL_TAGS and not opens:
            self.parts.append("; ")
        elif name == "sup" and opens:
            self.parts.append("^")
