"""Puts words into lines, and cuts lines at their wide gaps."""

import re
from itertools import pairwise
from statistics import median

from veridic.documents.formats.pdf.shapes import Line, Run, Word, around
from veridic.documents.sentences import BULLET
from veridic.documents.tables.kinds import CURRENCY
from veridic.documents.text import raised

# In multiples of the font's size.
_SAME_BASELINE = 0.2
_SCRIPT_OFFSET = 0.65
_SPACE = 0.13
_WIDE_GAP = 0.85

_LEADER = re.compile(r"[.·_…-]{4,}")
_TRAILING_LEADER = re.compile(r"\.{4,}|_{4,}|-{4,}")
_FOOTNOTE_MARK = re.compile(r"[a-h*†‡§¶#](?:,[a-h*†‡§¶#])*")
_SIGN = re.compile(rf"\(?{CURRENCY}")
_ITEM_MARK = re.compile(r"[-–*o]|\(?(?:\d{1,2}|[a-zA-Z]|[ivx]{2,5})\)|(?:\d{1,2}|[a-z])\.|\d{1,2}(?:\.\d{1,2})+\.?")
_NUMBERED_PART = re.compile(r"(?:Item|Note|Section|Article|Chapter|Part|Table) \w{1,3}[.:]", re.IGNORECASE)


def lines_of(words: list[Word]) -> list[Line]:
    levels: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.bottom):
        if _LEADER.fullmatch(word.text):
            continue
        if levels and word.bottom - levels[-1][0].bottom <= _SAME_BASELINE * min(word.size, levels[-1][0].size):
            levels[-1].append(word)
        else:
            levels.append([word])
    # Twice, for a superscript that follows a subscript.
    return [_line(level) for level in _with_scripts_attached(_with_scripts_attached(levels))]


def _with_scripts_attached(levels: list[list[Word]]) -> list[list[Word]]:
    """Moves each subscript and superscript to the line of the larger word that it touches."""
    for index, level in enumerate(levels):
        nearby = sorted(
            levels[max(0, index - 2) : index] + levels[index + 1 : index + 3], key=lambda other: _distance(level, other)
        )
        for host in nearby:
            if level and host and _distance(level, host) < _SCRIPT_OFFSET * max(word.size for word in host):
                scripts = _scripts(level, host)
                host += scripts
                level[:] = [word for word in level if not any(word is script for script in scripts)]
    return [level for level in levels if level]


def _distance(level: list[Word], other: list[Word]) -> float:
    return abs(level[0].bottom - other[0].bottom) if level and other else 1000


def _scripts(level: list[Word], host: list[Word]) -> list[Word]:
    size = max(word.size for word in host)
    scripts: list[Word] = []
    for word in sorted(level, key=lambda word: word.left):
        is_small = word.size < 0.93 * size or BULLET.match(word.text)
        if is_small and any(-size < word.overlap(other) < 0.3 * size for other in host + scripts[-1:]):
            scripts.append(word)
    return scripts


def _line(words: list[Word]) -> Line:
    words = _without_overprints(sorted(words, key=lambda word: word.left))
    main = max(words, key=lambda word: (round(word.size), len(word.text)))
    gaps = [after.left - before.right for before, after in pairwise(words)]
    # The spaces of a justified line are wide, and all alike.
    spaces = [gap for gap in gaps if _SPACE * main.size < gap < 2 * main.size]
    is_prose = len(spaces) >= 3 and 2 * sum(word.text.islower() for word in words) > len(words)
    wide = max(_WIDE_GAP * main.size, 1.4 * median(spaces) if is_prose else 0)

    groups = [[words[0]]]
    for gap, word in zip(gaps, words[1:], strict=True):
        if _starts_run(groups, word, gap > wide, gap / main.size):
            groups.append([word])
        else:
            groups[-1].append(word)
    runs = [run_of(group, main.size) for group in groups]
    return Line(runs[0].left, main.top, max(run.right for run in runs), main.bottom, runs, main.size)


def _without_overprints(words: list[Word]) -> list[Word]:
    """Some programs make bold by printing a word twice."""
    repeats = [False] + [one.text == other.text and other.left - one.left < 1 for one, other in pairwise(words)]
    return [word for word, repeated in zip(words, repeats, strict=True) if not repeated]


def _starts_run(groups: list[list[Word]], word: Word, is_wide: bool, ems: float) -> bool:
    last = groups[-1][-1].text
    if len(groups) == 1 and ems < 8 and _NUMBERED_PART.fullmatch(" ".join(part.text for part in groups[0][:3])):
        return False
    if len(groups[-1]) == 1:
        if _SIGN.fullmatch(last) and not word.text[0].isalpha():
            return False  # accountants set the sign at the far side of the column
        if ems < 5 and (BULLET.fullmatch(last) or (len(groups) == 1 and _ITEM_MARK.fullmatch(last))):
            return word.text[0].isdigit() and last[-1].isdigit() and is_wide
    if _SIGN.fullmatch(word.text) and last[-1] in "0123456789)—%" and ems > 0.3:
        return True
    return word.text not in ("%", ")") and (is_wide or bool(_TRAILING_LEADER.search(last[-4:])))


def run_of(words: list[Word], size: float) -> Run:
    return Run(*around(words), _text(words, size), words)


def _text(words: list[Word], size: float) -> str:
    parts = [words[0].text]
    for before, word in pairwise(words):
        text = word.text
        if word.size < 0.93 * before.size and word.bottom < before.bottom - _SAME_BASELINE * size:
            text = "" if _FOOTNOTE_MARK.fullmatch(text) else raised(text)
        gap = word.left - before.right
        is_spaced = gap > _SPACE * size or (word.spaced and gap > 0 and abs(word.bottom - before.bottom) < 0.5)
        parts.append(" " + text if is_spaced else text)
    return " ".join(_TRAILING_LEADER.sub(" ", "".join(parts)).split())
