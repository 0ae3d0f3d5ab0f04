"""The text around a value, and its parts of speech where a parser has run."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from veridic.facts.statement import Word
from veridic.facts.vocabulary import word_set

MASK = "\0"

# One character for one, so that spans hold for the original text.
_PLAIN = str.maketrans(
    dict.fromkeys("\u00a0\u2002\u2003\u2007\u2008\u2009\u200a\u202f\t\n\r", " ")
    | dict.fromkeys("\u2010\u2011\u2012–−", "-")
    | dict.fromkeys("\u200c\u200d\u2060\ufeff\u00ad", "\u200b")
    | {"’": "'", "º": "°", "˚": "°", "％": "%", "＄": "$", "⩽": "≤", "⩾": "≥"}
)
_GROUPING_SPACE = re.compile(r"(?<=\d)[\u00a0\u2007\u2009\u202f](?=\d{3}(?!\d))")
_MIDDLE_DOT = re.compile(r"(?<=\d)·(?=\d)")
_NEXT_WORD = re.compile(r"[ -]([^\W\d_]{2,})\b")
_FUNCTION_WORDS = word_set(
    "an the and or nor but of in on at to by for from with per each every is are was were be been has have had as "
    "than that which who if when out daily weekly monthly yearly annually hourly once twice more less"
)


class Context:
    def __init__(self, original: str, words: Sequence[Word] = (), decimal_comma: bool = False) -> None:
        self.original = original
        grouped = _GROUPING_SPACE.sub("." if decimal_comma else ",", original)
        self.text = _MIDDLE_DOT.sub(".", grouped).translate(_PLAIN)
        self.words = words
        self.decimal_comma = decimal_comma
        self._starts = [word.start for word in words]

    def mask(self, spans: Sequence[tuple[int, int]]) -> None:
        """Hides what has been read already from the readers that follow."""
        characters = list(self.text)
        for start, end in spans:
            characters[start:end] = MASK * (end - start)
        self.text = "".join(characters)

    def before(self, pattern: re.Pattern[str], position: int, reach: int = 40) -> re.Match[str] | None:
        """A match of a pattern that ends in "$", just before `position`. The short reach keeps reading linear."""
        return pattern.search(self.text, max(0, position - reach), position)

    def word_at(self, position: int) -> Word | None:
        index = bisect_left(self._starts, position)
        return self.words[index] if self._starts[index : index + 1] == [position] else None

    def word_before(self, position: int) -> Word | None:
        index = bisect_left(self._starts, position)
        return self.words[index - 1] if index else None

    def noun_after(self, position: int) -> tuple[str, int] | None:
        """The thing that a number ending at `position` counts, and where its name ends."""
        following = _NEXT_WORD.match(self.text, position)
        if not following or following[1].lower() in _FUNCTION_WORDS:
            return None
        if not self.words or self.text[position] == "-":
            return following[1], following.end()
        index = bisect_left(self._starts, position)
        noun = None
        for word in self.words[index : index + 5]:
            modifies = word.pos in ("ADJ", "PROPN") or word.dep in ("amod", "compound") or word.text == "-"
            if word.text.lower() in _FUNCTION_WORDS or not (word.text.isalpha() or word.text == "-"):
                break
            if word.pos == "NOUN" or (word.pos == "PROPN" and word.text.endswith("s")):
                noun = word.text, word.start + len(word.text)
                if word.dep != "compound":
                    break
            elif not modifies:
                break
        return noun
