"""Runs of text in ReportLab's markup. A character that cannot be drawn is spelt out, never dropped."""

import html
import io
import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import groupby

import pymupdf_fonts
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from veridic.render.text import Run, code_point, visible
from veridic.render.wording import LOOKS

REGULAR, BOLD = "figo", "figbo"  # FiraGO
MUTED = "#55606e"
_MONO = "cascadia"
_FALLBACKS = ("notos", _MONO)  # Noto Sans and Cascadia Mono

# ReportLab sets letters one by one from left to right, which would garble Hebrew, Arabic, and the scripts of South
# and South-East Asia.
_NEEDS_SHAPING = re.compile("[\u0590-\u109f\ufb1d-\ufdff\ufe70-\ufeff]")

_FONTS = {"": REGULAR, "muted": REGULAR, "removed": REGULAR, "code": _MONO}  # all other styles are bold
_TAGS = {
    "muted": f'<font color="{MUTED}">%s</font>',
    "code": '<font size="7.5">%s</font>',
    "removed": f'<font color="{LOOKS["REJECTED"].colour}"><strike>%s</strike></font>',
    "added": f'<font color="{LOOKS["SUPPORTED"].colour}"><u>%s</u></font>',
} | {verdict: f'<font color="{look.colour}">%s</font>' for verdict, look in LOOKS.items()}


class Typesetter:
    def __init__(self) -> None:
        self.spelt_out = False
        for font in (REGULAR, BOLD, _MONO):
            _characters(font)
            pdfmetrics.registerFontFamily(font, normal=font)

    def markup(self, runs: Iterable[Run], bold: bool = False) -> str:
        return "".join(self._run(run, bold) for run in runs)

    def _run(self, run: Run, bold: bool) -> str:
        own = BOLD if bold else _FONTS.get(run.style, BOLD)
        text = unicodedata.normalize("NFC", visible(run.text)).expandtabs(4)
        pieces = []
        for font, group in groupby(text, lambda character: _font_for(character, own)):
            self.spelt_out |= font is None
            characters = "".join(character if font else code_point(character) for character in group)
            pieces.append(f'<font name="{font or own}">{html.escape(characters, quote=False)}</font>')
        marked = _TAGS.get(run.style, "%s") % "".join(pieces)
        if run.tint:
            marked = f'<font backColor="{LOOKS[run.tint].tint}">{marked}</font>'
        return f'<a href="{run.link}" color="{LOOKS["CORRECTED"].colour}">{marked}</a>' if run.link else marked


@cache
def _font_for(character: str, own: str) -> str | None:
    if character.isspace():
        return own
    if _NEEDS_SHAPING.match(character):
        return None
    return next((font for font in (own, *_FALLBACKS) if ord(character) in _characters(font)), None)


@cache
def _characters(font: str) -> frozenset[int]:
    """Also loads the font, so a fallback costs nothing until a text needs it."""
    loaded = TTFont(font, io.BytesIO(pymupdf_fonts.myfont(font)))
    pdfmetrics.registerFont(loaded)
    return frozenset(loaded.face.charToGlyph)
