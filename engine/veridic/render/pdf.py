"""The report as a PDF, with its fonts embedded."""

import io
import threading
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from reportlab import platypus
from reportlab.graphics.shapes import Drawing, Rect
from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from veridic.render.outline import (
    Block,
    Chart,
    Heading,
    Paragraph,
    Quote,
    Runs,
    Table,
    Tree,
    report_blocks,
    summary_blocks,
)
from veridic.render.pdf_text import BOLD, MUTED, REGULAR, Typesetter
from veridic.render.summary import Bar, Summary
from veridic.render.text import Run, one_line
from veridic.render.view import View, moment
from veridic.render.wording import LOOKS

_MARGIN = 56
_WIDTH = A4[0] - 2 * _MARGIN
_INK = HexColor("#1b222c")
_RULE = HexColor("#d5dae1")
_MOST_INDENTS = 16
# ReportLab lays a paragraph out again for every page that it crosses, so a long one is cut at about this length.
_LONGEST_PARAGRAPH = 4000

_BODY = ParagraphStyle("body", fontName=REGULAR, fontSize=9.5, leading=13.5, spaceAfter=4, textColor=_INK)
_SMALL = ParagraphStyle("small", _BODY, fontSize=8.5, leading=11.5, spaceAfter=0)
_QUOTE = ParagraphStyle("quote", _BODY, leading=14.5, leftIndent=10, spaceAfter=0)
_FOOTER = ParagraphStyle("footer", _SMALL, fontSize=7.5, textColor=HexColor(MUTED))
_HEADINGS = {
    1: ParagraphStyle("title", _BODY, fontSize=20, leading=25, spaceAfter=8),
    2: ParagraphStyle("section", _BODY, fontSize=13, leading=17, spaceBefore=16, spaceAfter=5),
    3: ParagraphStyle("claim", _BODY, fontSize=10.5, spaceAfter=5),
    4: ParagraphStyle("label", _SMALL, textColor=HexColor(MUTED), spaceBefore=7, spaceAfter=2),
}
_SPELT_OUT = (
    "Characters that this PDF's fonts cannot set are given by their Unicode numbers, such as [U+4E2D]. "
    "The HTML and JSON reports show them as written."
)

# ReportLab keeps its fonts in global state.
_ONE_AT_A_TIME = threading.Lock()


def write_report(view: View) -> bytes:
    return _write(report_blocks(view), view.title, moment(view.report.manifest.time))


def write_summary(summary: Summary) -> bytes:
    return _write(summary_blocks(summary), "Batch summary", summary.period)


def _write(blocks: Iterable[Block], title: str, time: str) -> bytes:
    with _ONE_AT_A_TIME:
        layout = _Layout()
        story = [flowable for block in blocks for flowable in layout.flowables(block)]
        if layout.typesetter.spelt_out:
            story[1:1] = layout.flowables(Paragraph([Run(_SPELT_OUT, "muted")]))
        out = io.BytesIO()
        footer = layout.paragraph([Run(f"Veridic · {title[:70]} · {time}")], _FOOTER)
        _Document(out, one_line(title), footer).build(story, canvasmaker=_CountingCanvas)
        return out.getvalue()


class _Document(platypus.BaseDocTemplate):
    def __init__(self, out: io.BytesIO, title: str, footer: platypus.Paragraph) -> None:
        # Invariant: the same report always gives the same bytes, so that its hash can be kept.
        super().__init__(
            out, pagesize=A4, title=title, author="", subject="", creator="Veridic", lang="en", invariant=1
        )
        self._footer = footer
        self._bookmarks = 0
        frame = platypus.Frame(_MARGIN, _MARGIN, _WIDTH, A4[1] - 2 * _MARGIN, leftPadding=0, rightPadding=0)
        self.addPageTemplates(platypus.PageTemplate(frames=[frame], onPage=self._draw_footer))

    def _draw_footer(self, canvas: Canvas, _: Any) -> None:
        self._footer.wrapOn(canvas, _WIDTH - 70, _MARGIN)
        self._footer.drawOn(canvas, _MARGIN, 28)
        canvas.doForm(f"page-{canvas.getPageNumber()}")

    def afterFlowable(self, flowable: Flowable) -> None:
        if isinstance(flowable, platypus.Paragraph) and flowable.style in (_HEADINGS[2], _HEADINGS[3]):
            self._bookmarks += 1
            key = f"heading-{self._bookmarks}"
            self.canv.bookmarkPage(key)
            self.canv.addOutlineEntry(flowable.getPlainText(), key, int(flowable.style is _HEADINGS[3]), closed=True)


class _CountingCanvas(Canvas):
    """Fills in each page's number last, when the total is known, so that a missing page shows."""

    def save(self) -> None:
        pages = self.getPageNumber() - 1
        for page in range(1, pages + 1):
            self.beginForm(f"page-{page}")
            self.setFont(REGULAR, _FOOTER.fontSize)
            self.setFillColor(MUTED)
            self.drawRightString(_MARGIN + _WIDTH, 32, f"Page {page} of {pages}")
            self.endForm()
        super().save()


class _Layout:
    def __init__(self) -> None:
        self.typesetter = Typesetter()

    def paragraph(self, runs: Runs, style: ParagraphStyle, bold: bool = False, **more: Any) -> platypus.Paragraph:
        return platypus.Paragraph(self.typesetter.markup(runs, bold) or "&nbsp;", style, **more)

    def flowables(self, block: Block) -> Iterator[Flowable]:
        match block:
            case Heading(level, runs):
                # Room for a few lines, so that no heading ends a page.
                yield platypus.CondPageBreak({2: 130, 3: 100}.get(level, 45))
                if level == 3:
                    yield platypus.HRFlowable(width="100%", thickness=0.6, color=_RULE, spaceBefore=9, spaceAfter=7)
                yield self.paragraph(runs, _HEADINGS[level], bold=True)
            case Paragraph(runs):
                yield self.paragraph(runs, _BODY)
            case Quote(runs, source):
                for line in _lines(runs):
                    yield _Barred(self.typesetter.markup(line) or "&nbsp;", _QUOTE)
                if source:
                    yield _Barred(self.typesetter.markup([Run(source, "muted")]), _SMALL.clone("place", leftIndent=10))
                yield platypus.Spacer(0, 4)
            case Table(header, rows, widths):
                heads = [[self.paragraph([Run(name)], _SMALL, bold=True) for name in header]] if header else []
                cells = [[self.paragraph([cell], _SMALL) for cell in row] for row in rows]
                yield _table(heads + cells, widths, ruled=bool(header))
            case Tree(items):
                for depth, runs in items:
                    indent = 11 * min(depth, _MOST_INDENTS)
                    style = _SMALL.clone("step", leftIndent=indent + 9, bulletIndent=indent, bulletFontName=BOLD)
                    yield self.paragraph(runs, style, bulletText="–" if depth else "•")
            case Chart(bars):
                yield _table([self._bar(bar) for bar in bars], (2, 1, 1, 7), ruled=False)

    def _bar(self, bar: Bar) -> list[Flowable]:
        length = _WIDTH * 0.6
        colour = HexColor(next((look.colour for verdict, look in LOOKS.items() if verdict == bar.style), MUTED))
        filled = Rect(0, 0, length * bar.share, 10)
        filled.setProperties({"fillColor": colour, "strokeColor": None})
        drawing = Drawing(length, 10, filled)
        labels = (Run(bar.label, bar.style), Run(f"{bar.count:,}"), Run(f"{bar.share:.0%}"))
        return [*(self.paragraph([label], _SMALL) for label in labels), drawing]


class _Barred(platypus.Paragraph):
    """A quotation, with a bar in its margin."""

    def draw(self) -> None:
        super().draw()
        self.canv.setFillColor(_RULE)
        self.canv.rect(0, 0, 2, self.height, stroke=0, fill=1)


def _table(cells: Sequence[list[Any]], widths: Sequence[float], ruled: bool) -> Flowable:
    padding = 3 if ruled else 1
    style: list[Any] = [
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
        ("LEFTPADDING", (0, 0), (-1, -1), 0),
        ("TOPPADDING", (0, 0), (-1, -1), padding),
        ("BOTTOMPADDING", (0, 0), (-1, -1), padding),
    ]
    if ruled:
        style.append(("LINEBELOW", (0, 0), (-1, -1), 0.4, _RULE))
    columns = [_WIDTH * width / sum(widths) for width in widths]
    return platypus.LongTable(cells, columns, style=style, repeatRows=int(ruled), splitInRow=1, spaceAfter=5)


def _lines(runs: Runs) -> Iterator[list[Run]]:
    line: list[Run] = []
    length = 0
    for run in runs:
        for index, text in enumerate(run.text.replace("\r\n", "\n").split("\n")):
            if index or (length > _LONGEST_PARAGRAPH and run.tint):
                yield line
                line, length = [], 0
            if text:
                kept = text if line else "\N{NO-BREAK SPACE}" * (len(text) - len(text.lstrip(" "))) + text.lstrip(" ")
                line.append(Run(kept, run.style, tint=run.tint))
                length += len(text)
    if line:
        yield line
