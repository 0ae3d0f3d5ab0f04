"""Gathers lines into paragraphs, and tells headings by their type."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from veridic.documents.formats.pdf.shapes import Box, Line
from veridic.documents.sentences import BULLET, CAPTION, LABEL, MARKER, ends_sentence, ends_with_abbreviation
from veridic.documents.text import word_count

_HEADING_WORDS, _LIGHT_HEADING_WORDS = 20, 10
_LARGER = 1.12
_SECTION_NUMBER = re.compile(r"(\d{1,2}(?:\.\d{1,2})*)\.? [A-Z]")
_DASH_BULLET = re.compile(r"[-–*o] (?=[^\d\s])")
_STATES_VALUE = re.compile(r"[^:]+: .*\d|.*[$€£%]")
_HANGING = re.compile(r"(?:[,&(/-]|\b(?:the|an?|of|in|on|at|to|by|for|from|with|and|or|is|are|than))$")


class Style(Struct, frozen=True):
    size: float
    bold: bool
    italic: bool


class Text(Struct):
    """A paragraph or a heading."""

    lines: list[Line]
    style: Style
    indent: int  # 0, or how far in its bullet stands
    is_full: bool  # its last line reaches the margin, so it may go on overleaf
    is_underlined: bool
    is_centred: bool


def style_of(lines: list[Line]) -> Style:
    words = [word for line in lines for run in line.runs for word in run.words if any(map(str.isalpha, word.text))]
    bold, italic = (bool(words) and all(getattr(word, name) for word in words) for name in ("bold", "italic"))
    return Style(round(lines[0].size * 2) / 2, bold, italic)


def texts_of(lines: list[Line], frame: Box, rules: list[Box]) -> Iterator[Text]:
    """`frame` is the column that the lines are set in."""
    pitches = Counter(
        round((below.bottom - line.bottom) / line.size, 1)
        for line, below in pairwise(lines)
        if below.text[:1].islower()
    )
    usual_pitch = max(pitches, key=lambda pitch: pitches[pitch], default=1.25)
    start = 0
    for index in range(1, len(lines) + 1):
        # A boxed or indented paragraph has a margin of its own.
        near = max(line.right for line in lines[max(start, index - 3) : index + 2])
        margin = near if near - frame.left > 0.7 * (frame.right - frame.left) else frame.right
        if index < len(lines) and _goes_on(lines[start:index], lines[index], usual_pitch, margin, rules):
            continue
        first, last = lines[start], lines[index - 1]
        indent = 1 + round((first.left - frame.left) / 6) if is_item(first.text) else 0
        is_full = frame.right - last.right < 0.15 * (frame.right - frame.left)
        is_centred = abs(first.centre - frame.centre) < first.size < first.left - frame.left
        yield Text(
            lines[start:index], style_of(lines[start:index]), indent, is_full, _is_underlined(first, rules), is_centred
        )
        start = index


def is_item(text: str) -> bool:
    return bool(BULLET.match(text) or _DASH_BULLET.match(text))


def with_plain_bullet(text: str) -> str:
    return "• " + text[2:] if _DASH_BULLET.match(text) else text


def heading_level(text: Text, words: str, body_size: float, page_size: float) -> int | None:
    """Lower for a larger or heavier heading. None for prose."""
    style = text.style
    is_sentence = (ends_sentence(words) and not ends_with_abbreviation(words) and words[-1] != "?") or words[
        -1
    ] in ",;:"
    is_larger = style.size >= _LARGER * body_size
    if is_sentence or text.indent or CAPTION.match(words) or not any(map(str.isalpha, words)) or words[0].islower():
        return None
    if words[0] == "(" or (_STATES_VALUE.match(words) and not is_larger):
        return None
    if style.bold or is_larger:
        if word_count(words) > _HEADING_WORDS or style.size < 0.85 * min(body_size, page_size):
            return None
    elif word_count(words) > _LIGHT_HEADING_WORDS or not (style.italic or text.is_underlined):
        return None
    number = _SECTION_NUMBER.match(words)
    is_major = words.split(" (")[0].isupper() or text.is_centred
    rank = number[1].count(".") if number else 0 if is_major else 4
    return -round(max(style.size, body_size)) * 100 + 20 * (not style.bold) + 10 * style.italic + rank


def _goes_on(paragraph: list[Line], line: Line, usual_pitch: float, margin: float, rules: list[Box]) -> bool:
    last = paragraph[-1]
    pitch = (line.bottom - last.bottom) / last.size
    if is_item(line.text) or abs(line.size - last.size) > 0.1 * last.size or pitch > max(2.6, usual_pitch + 0.3):
        return False
    is_open = not ends_sentence(last.text) and not last.text.endswith((":", ";", "; and", "; or"))
    is_close = pitch <= usual_pitch + 0.25
    if is_open and (line.text[:1].islower() or (is_close and _HANGING.search(last.text[-8:]))):
        return True
    style, next_style = style_of([last]), style_of([line])
    if not is_close or (MARKER.match(line.text) and not is_open) or _is_underlined(line, rules):
        return False
    if style.bold != next_style.bold and (next_style.bold or style_of(paragraph).bold):
        return False
    if is_open and _starts_entry(paragraph, line, style.bold):
        return False
    first_word = line.runs[0].words[0]
    if last.right + first_word.right - first_word.left + 2 * line.size > margin:
        return True
    is_centred = abs(last.centre - line.centre) < 2 and abs(last.left - line.left) > 2
    return is_open and is_centred and style == next_style and style.bold


def _starts_entry(paragraph: list[Line], line: Line, is_bold: bool) -> bool:
    """Whether the line is the next of several numbered headings, or of several "Label: value" lines."""
    if _SECTION_NUMBER.match(line.text) and not CAPTION.match(paragraph[0].text):
        return is_bold or bool(_SECTION_NUMBER.match(paragraph[-1].text))
    return (len(paragraph) == 1 or is_bold) and bool(LABEL.match(line.text))


def _is_underlined(line: Line, rules: list[Box]) -> bool:
    below = (rule for rule in rules if 0 <= rule.top - line.bottom < 0.3 * line.size)
    return any(abs(rule.left - line.left) < 3 and abs(rule.right - line.right) < 5 for rule in below)
