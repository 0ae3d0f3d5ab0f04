"""What a sentence owes to the text above it: its headings, and the lead-in of its list."""

import re

from msgspec import Struct

from veridic.documents.sentences import MARKER, ends_sentence
from veridic.documents.text import word_count

HEADING_SEPARATOR = " > "
_LEAD_IN_WORDS = 70  # with an item, this still fits a model's window
_LABEL_WORDS = 12
_LEADS_IN = re.compile(r"\s*(?::|--|—)$")
_SECTION_NUMBER = re.compile(r"^\d{1,2}(?:\.\d{1,2})*\.? (?=[A-Z])")
_STANDING_LABEL = re.compile(r"(?!Dear |Hi |Hello)(?:\S+ ){0,6}\S+:")  # "Storage:", above its paragraph
_ROMAN = re.compile(r"[ivx]+")


class Headings:
    def __init__(self) -> None:
        self._open: list[tuple[int, str]] = []
        self.path = ""

    def enter(self, level: int, text: str) -> None:
        self._open = [*(heading for heading in self._open if heading[0] < level), (level, text)]
        self.path = HEADING_SEPARATOR.join(text for _, text in self._open if text)


class _Level(Struct):
    depth: int
    style: str  # of its marker, such as "(a)" or "(1)"
    marker: str
    lead_ins: tuple[str, ...] = ()  # what the items under it continue, outermost first


class LeadIns:
    """Follows nested lists, whether they nest by indentation or only by "(a)", "(1)" and "(i)"."""

    def __init__(self) -> None:
        self._open: list[_Level] = []
        self._heading: tuple[str, ...] = ()
        self._label: tuple[str, ...] = ()

    def restart(self, heading: str = "") -> None:
        """A list that stands directly under a heading, as under "Contraindications", continues that heading."""
        self._open, self._label = [], ()
        self._heading = (_SECTION_NUMBER.sub("", heading).rstrip(":") + ":",) if heading else ()

    def enter(self, depth: int, text: str) -> tuple[str, ...]:
        """Starts a paragraph, and gives the lead-ins that it continues."""
        found = MARKER.match(text)
        marker = (found[1] or found[2]) if found else ""
        style = self._style(marker)
        self._open = [level for level in self._open if level.depth <= depth]
        for position, level in enumerate(self._open):
            if level.depth == depth and style in (level.style, ""):
                del self._open[position:]
                break
        self._heading = self._heading if depth else ()
        inherited = self._open[-1].lead_ins if self._open else self._heading or self._label
        self._label = (text,) if _STANDING_LABEL.fullmatch(text) and not (depth or marker) else ()
        inherited = () if self._label else inherited
        self._open.append(_Level(depth, style, marker))
        return inherited

    def leave(self, inherited: tuple[str, ...], last_sentence: str) -> None:
        """Ends the paragraph, whose last sentence may lead into items of its own."""
        level = self._open[-1]
        if _LEADS_IN.search(last_sentence[-4:]):
            lead_ins = (*inherited, _LEADS_IN.sub("", last_sentence) + ":")
        elif word_count(last_sentence) <= _LABEL_WORDS and not ends_sentence(last_sentence):
            lead_ins = (*inherited, last_sentence.rstrip(",;") + ":")
        else:
            lead_ins = inherited
        while len(lead_ins) > 1 and word_count(" ".join(lead_ins)) > _LEAD_IN_WORDS:
            lead_ins = lead_ins[1:]
        level.lead_ins = lead_ins

    def _style(self, marker: str) -> str:
        if not marker:
            return ""
        if marker.isdigit():
            return "1"
        if marker.isupper():
            return "A"
        follows_its_letter = len(marker) == 1 and any(level.marker == chr(ord(marker) - 1) for level in self._open)
        return "i" if _ROMAN.fullmatch(marker) and not follows_its_letter else "a"
