"""Cuts a document into the passages that a search ranks."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil

from msgspec import Struct

from veridic.documents.document import Document, Sentence, Source
from veridic.documents.text import word_count

WHOLE_PARAGRAPH_WORDS = 400  # an abstract is found best in one piece
PROSE_WORDS = 120  # short paragraphs are joined, and long ones cut, to about this
RECORD_WORDS = 60  # rows are about different things, so few share a passage
_CONTEXT_WORDS = 40


class Passage(Struct, frozen=True):
    source: Source
    position: int  # of its first sentence, within its document
    sentences: tuple[Sentence, ...]

    @property
    def context(self) -> str:
        """The title and the headings above it."""
        title, heading = self.source.title, self.sentences[-1].heading
        words = (heading if heading.startswith(title) else f"{title} {heading}").split()
        if len(words) > _CONTEXT_WORDS:
            words = words[: _CONTEXT_WORDS // 2] + words[-_CONTEXT_WORDS // 2 :]
        return " ".join(words)

    @property
    def body(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences if sentence.kind != "heading")

    @property
    def text(self) -> str:
        return f"{self.context}\n{self.body}"


def passages_of(document: Document) -> list[Passage]:
    ranges: list[list[int]] = []
    sentences, size = document.sentences, 0
    for start, stop, words in _units(sentences):
        if ranges and _joins(sentences[start - 1], sentences[start], size, words):
            ranges[-1][1] = stop
            size += words
        else:
            ranges.append([start, stop])
            size = words
    return [Passage(document.source, start, sentences[start:stop]) for start, stop in ranges]


def _units(sentences: tuple[Sentence, ...]) -> Iterator[tuple[int, int, int]]:
    """Each block, or each part of a long one, with its length in words."""
    start = 0
    for _, block in groupby(sentences, lambda sentence: sentence.block):
        lengths = [0 if sentence.kind == "heading" else word_count(sentence.text) for sentence in block]
        total = sum(lengths)
        whole = WHOLE_PARAGRAPH_WORDS if sentences[start].kind == "prose" else PROSE_WORDS
        target = total / ceil(total / PROSE_WORDS) if total > whole else total + 1
        first, words = start, 0
        for position, length in enumerate(lengths, start):
            if words and words + length / 2 > target:
                yield first, position, words
                first, words = position, 0
            words += length
        start += len(lengths)
        yield first, start, words


def _joins(last: Sentence, first: Sentence, size: int, words: int) -> bool:
    if last.kind == "heading":
        # A heading stays with its text. Headings with none between them are a list of contents.
        return first.heading.startswith(last.heading)
    return first.kind == last.kind and size + words <= (PROSE_WORDS if first.kind == "prose" else RECORD_WORDS)
