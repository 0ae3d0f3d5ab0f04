"""The words that can be seen on a page, turned so that most of them read from left to right."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix, PdfPage

from veridic.documents.formats.pdf.drawings import Drawings, drawings_of, is_white
from veridic.documents.formats.pdf.shapes import Box, Page, Word

_SMALLEST_SIZE = 2
_PICTURE_SHARE = 0.4
_HYPHENS = {0x02, 0xAD, 0xFFFE}  # how a hyphen at the end of a line is reported
_BOLD = re.compile(rb"bold|black|heavy|demi|-medi$|cmbx", re.IGNORECASE)
_ITALIC = re.compile(rb"ital|obli|-it$|cmti", re.IGNORECASE)
# For each quarter turn, from the page's space to ours.
_UPRIGHT = [PdfMatrix(1, 0, 0, -1), PdfMatrix(0, 1, 1, 0), PdfMatrix(-1, 0, 0, 1), PdfMatrix(0, -1, -1, 0)]


def read_page(page: PdfPage) -> Page:
    text = page.get_textpage()
    glyphs = _Glyphs(text.raw)
    turn = glyphs.usual_turn()
    drawings = drawings_of(page.raw, _UPRIGHT[turn])
    paper = Box(*_UPRIGHT[turn].on_rect(*page.get_bbox()))
    is_picture = sum(map(_area, drawings.images)) > _PICTURE_SHARE * _area(paper)

    words, sideways = [], []
    for index, word in glyphs.words(turn):
        if not paper.holds(word) or word.size < _SMALLEST_SIZE or glyphs.is_hidden(index, word, drawings):
            continue
        if glyphs.turn(index) == turn:
            words.append(word)
        else:
            sideways.append(" " * word.spaced + word.text)
    text.close()
    return Page(
        [*words, *_bullets(drawings.dots, words)], drawings.across, drawings.down, "".join(sideways), is_picture
    )


class _Glyphs:
    def __init__(self, text: Any) -> None:
        self._text = text
        self._count = pdfium.FPDFText_CountChars(text)
        self._matrix = pdfium.FS_MATRIX()
        self._font = ctypes.create_string_buffer(128)

    def turn(self, index: int) -> int | None:
        """Quarter turns anticlockwise, or None for a slant such as a watermark's."""
        pdfium.FPDFText_GetMatrix(self._text, index, self._matrix)
        quarters = math.atan2(self._matrix.b, self._matrix.a) / (math.pi / 2)
        return round(quarters) % 4 if abs(quarters - round(quarters)) < 0.06 else None

    def usual_turn(self) -> int:
        sample = range(0, self._count, 1 + self._count // 60)
        turns = Counter(self.turn(index) for index in sample if not pdfium.FPDFText_IsGenerated(self._text, index))
        return next((turn for turn, _ in turns.most_common() if turn is not None), 0)

    def words(self, turn: int) -> Iterator[tuple[int, Word]]:
        """Each word, with the index of its first glyph."""
        rectangle, upright = pdfium.FS_RECTF(), _UPRIGHT[turn]
        word, first, foot, spaced = None, 0, 0.0, False
        for index in range(self._count):
            code = pdfium.FPDFText_GetUnicode(self._text, index)
            character = (
                "-" if code in _HYPHENS else chr(code) if 0 < code < 0xD800 or 0xE000 <= code < 0x110000 else "\ufffd"
            )
            if character.isspace():
                spaced = True
                continue
            pdfium.FPDFText_GetLooseCharBox(self._text, index, rectangle)
            left, right, bottom = rectangle.left, rectangle.right, -rectangle.bottom
            if turn:
                left, _, right, bottom = upright.on_rect(left, rectangle.bottom, right, rectangle.top)
            spaced = spaced or (word is not None and character != "." and word.text.endswith("...."))  # after a leader
            if word and not spaced and abs(bottom - foot) < 0.5 and word.left <= left < word.right + 0.1 * word.size:
                word.text += character
                word.starts.append(left)
                word.right = max(right, word.right)
                continue
            if word:
                yield first, word
            word, first, foot = self._start_word(index, character, left, right, upright), index, bottom
            word.spaced, spaced = spaced, False
        if word:
            yield first, word

    def is_hidden(self, index: int, word: Word, drawings: Drawings) -> bool:
        mode = pdfium.FPDFTextObj_GetTextRenderMode(pdfium.FPDFText_GetTextObject(self._text, index))
        if mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE:
            return not any(image.holds(word) for image in drawings.images)  # over a scan, it is the OCR's reading
        is_blank = mode == pdfium.FPDF_TEXTRENDERMODE_FILL and is_white(pdfium.FPDFText_GetFillColor, self._text, index)
        return is_blank and not any(background.holds(word) for background in drawings.backgrounds)

    def _start_word(self, index: int, character: str, left: float, right: float, upright: PdfMatrix) -> Word:
        x, y = ctypes.c_double(), ctypes.c_double()
        pdfium.FPDFText_GetCharOrigin(self._text, index, x, y)
        pdfium.FPDFText_GetMatrix(self._text, index, self._matrix)
        size = abs(pdfium.FPDFText_GetFontSize(self._text, index)) * math.hypot(self._matrix.c, self._matrix.d)
        self._font.value = b""
        pdfium.FPDFText_GetFontInfo(self._text, index, self._font, len(self._font), None)
        baseline, font = upright.on_point(x.value, y.value)[1], self._font.value
        style = bool(_BOLD.search(font)), bool(_ITALIC.search(font))
        return Word(left, baseline - 0.7 * size, right, baseline, character, size, *style, order=index, starts=[left])


def _bullets(dots: list[Box], words: list[Word]) -> Iterator[Word]:
    """The dots that stand just before the first word of a line."""
    for dot in dots if len(dots) < 200 else ():
        beside = [word for word in words if word.top < dot.middle < word.bottom and word.right - dot.left > -6]
        first = min(beside, key=lambda word: word.left, default=None)
        if first and 0 < first.left - dot.right < 2 * first.size:
            first.spaced = True
            yield Word(dot.left, first.top, dot.right, first.bottom, "•", first.size, order=first.order)


def _area(box: Box) -> float:
    return (box.right - box.left) * (box.bottom - box.top)
