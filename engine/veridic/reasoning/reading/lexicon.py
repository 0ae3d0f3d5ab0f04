"""Finds many phrases in a text at once, in time that does not depend on how many there are."""

from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from veridic.reasoning.reading.tokens import Token, stem, tokenise

T = TypeVar("T")

# The longest run of pieces, as in "g-u-a-r-a-n-t-e-e-d", that is tried as one word.
_MOST_PIECES = 24


class Found(Struct, Generic[T], frozen=True):
    meaning: T
    first: int  # tokens
    last: int
    start: int  # characters
    end: int


class Lexicon(Generic[T]):
    def __init__(self) -> None:
        self._meanings: dict[str, list[tuple[T, bool]]] = {}
        self._beginnings: set[str] = set()

    def add(self, phrase: str, meaning: T) -> None:
        if phrase.isascii() and phrase.isalpha():
            self._meanings.setdefault(stem(phrase.lower()), []).append((meaning, False))
            return
        tokens = tokenise(phrase)
        path = ""
        for token in tokens:
            self._beginnings.add(path)
            path = f"{path} {stem(token.word)}" if path else stem(token.word)
        entry = (meaning, any(token.after_stop for token in tokens))
        self._meanings.setdefault(path, []).append(entry)
        if len(tokens) > 1 and not any(token.word[0].isdigit() for token in tokens):
            self._meanings.setdefault(stem("".join(token.word for token in tokens)), []).append(entry)

    def find(self, tokens: Sequence[Token], lemmas: Sequence[str] = ()) -> list[Found[T]]:
        """Every occurrence, overlapping ones too, in the order of the text."""
        if not self._meanings:
            return []
        readings = [list(_readings(tokens, index, lemmas)) for index in range(len(tokens))]
        found: list[Found[T]] = []
        for first in range(len(tokens)):
            paths = [("", first)]
            for before, index in paths:
                for word, last in readings[index]:
                    path = f"{before} {word}" if before else word
                    if path in self._beginnings and last + 1 < len(tokens) and (path, last + 1) not in paths:
                        paths.append((path, last + 1))
                    for meaning, has_stop in self._meanings.get(path, ()):
                        if has_stop or not any(token.after_stop for token in tokens[first + 1 : last + 1]):
                            found.append(Found(meaning, first, last, tokens[first].start, tokens[last].end))
        return found


def _readings(tokens: Sequence[Token], index: int, lemmas: Sequence[str]) -> Iterator[tuple[str, int]]:
    """Each word that may start at a token, with the token that ends it."""
    word = tokens[index].word
    yield stem(word), index
    if lemmas and stem(lemmas[index]) != stem(word):
        yield stem(lemmas[index]), index
    for last in range(index + 1, min(index + _MOST_PIECES, len(tokens))):
        piece = tokens[last]
        spelt_out = len(piece.word) == 1 and len(tokens[last - 1].word) == 1
        if not (piece.glued or spelt_out) or not (piece.word.isalpha() and word.isalpha()):
            return
        word += piece.word
        yield stem(word), last


def longest(found: Sequence[Found[T]]) -> list[Found[T]]:
    """Drops what lies inside a longer match: "insulin glargine" is no mention of "insulin"."""
    kept: list[Found[T]] = []
    for match in sorted(found, key=lambda match: (match.first, -match.last)):
        same_words = kept and (match.first, match.last) == (kept[-1].first, kept[-1].last)
        if not kept or match.last > kept[-1].last or (same_words and match.meaning != kept[-1].meaning):
            kept.append(match)
    return kept
