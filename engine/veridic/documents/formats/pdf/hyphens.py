"""Joins lines, and tells a hyphen that breaks a word from one that belongs to it."""

import re
from collections.abc import Callable, Iterable

from veridic.documents.formats.pdf.shapes import Word

Join = Callable[[list[str]], str]

_BROKEN = re.compile(r"([^\W\d_]+)[-‐]$")
_OPENING = re.compile(r"[^\W\d_]+")
_PREFIXES = frozenset(
    ["non", "self", "anti", "well", "long", "short", "high", "low", "half", "full", "cross", "post", "multi"]
)
_SUFFIXES = r"(?:ment|tion|ation|sion|ness|ing|able|ible|ance|ence|ities|ity|ally|ship|ful|less|ical|ized?)s?"


class LineJoiner:
    """Goes by how the same document spells the word elsewhere."""

    def __init__(self, words: Iterable[Word]) -> None:
        self._spellings: set[str] = set()
        after_hyphen = False
        for word in words:
            is_broken = word.text.endswith(("-", "‐"))
            if not (is_broken or after_hyphen):
                spelling = word.text.strip(".,;:()[]“”\"'").lower()
                self._spellings.update([spelling, *spelling.split("-")])
            after_hyphen = is_broken

    def __call__(self, lines: list[str]) -> str:
        parts: list[str] = []
        for line in filter(None, lines):
            if parts:
                parts[-1] = self._ending(parts[-1], line)
            parts.append(line)
        return "".join(parts)

    def _ending(self, line: str, following: str) -> str:
        broken, rest = _BROKEN.search(line[-40:]), _OPENING.match(following)
        if broken and rest and rest[0].islower():
            if rest[0] in ("and", "or", "to"):  # "pre- and post-"
                return line + " "
            return line if self._keeps_hyphen(broken[1].lower(), rest[0]) else line[:-1]
        is_minus = line.endswith((" -", " −")) and following[0].isdigit() and not line[-3:-2].isdigit()
        return line if is_minus or re.search(r"\w[-‐–/]$", line[-2:]) else line + " "

    def _keeps_hyphen(self, head: str, tail: str) -> bool:
        if head + tail in self._spellings:
            return False
        are_words = len(head) > 3 < len(tail) and (
            head in self._spellings or (tail in self._spellings and len(head) > 5)
        )
        return (
            f"{head}-{tail}" in self._spellings
            or head in _PREFIXES
            or (are_words and not re.fullmatch(_SUFFIXES, tail))
        )
