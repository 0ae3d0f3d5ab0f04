"""Reads an answer into parsed sentences, each with its place, its label and the block that it belongs to."""

import re
from dataclasses import dataclass, field

from spacy.language import Language
from spacy.tokens import Doc

from veridic.claims import grammar
from veridic.claims.claim import Span
from veridic.claims.framing import split_label, tidy, unframed
from veridic.claims.kinds import remark_kind
from veridic.claims.layout import Block, read_blocks
from veridic.claims.pronouns import Link
from veridic.claims.sentences import split_sentences
from veridic.claims.traced import Traced
from veridic.errors import InputError

MAX_CHARACTERS = 200_000
MAX_SENTENCES = 5_000


@dataclass(eq=False)
class Sentence:
    block: Block
    span: Span
    framed: Traced  # as written, less markup and citation marks
    text: Traced  # also less its framing and its label
    label: Traced
    first: bool  # in its block
    starts_line: bool
    labelled_by: "Sentence | None" = None  # itself, or an earlier sentence of the block
    doc: Doc = field(init=False)
    links: list[Link] = field(default_factory=list)

    @property
    def label_span(self) -> Span:
        """From the start of the sentence to the first thing after its label."""
        colon = self.framed.origins.index(self.label.origins[-1]) + 1
        return self.span[0], self.block.with_markup(self.framed[colon + 1 :].strip().span)[0]


def read_sentences(answer: str, nlp: Language) -> list[Sentence]:
    _refuse_above(MAX_CHARACTERS, len(answer), "characters")
    sentences = [sentence for block in read_blocks(answer) for sentence in _sentences(answer, block)]
    _refuse_above(MAX_SENTENCES, len(sentences), "sentences")
    for sentence, doc in zip(sentences, grammar.parse(nlp, (s.text.text for s in sentences)), strict=True):
        sentence.doc = doc
    return sentences


def _refuse_above(limit: int, count: int, unit: str) -> None:
    if count > limit:
        raise InputError(f"The answer has {count:,} {unit}, and the limit is {limit:,}. Check it in parts.")


def _sentences(answer: str, block: Block) -> list[Sentence]:
    prose = block.role in ("paragraph", "heading")
    found = [text for text in split_sentences(block.text) if text.is_copied] if prose else []
    found = found or [block.text]
    sentences: list[Sentence] = []
    for index, written in enumerate(found):
        start = block.span[0] if index == 0 else block.with_markup(written.span)[0]
        following = block.span[1] if index == len(found) - 1 else block.with_markup(found[index + 1].span)[0]
        end = start + len(answer[start:following].rstrip())
        framed = tidy(written)
        label, text = _labelled(framed) if prose else (Traced(), framed)
        starts_line = index == 0 or "\n" in answer[sentences[-1].span[1] : start]
        sentence = Sentence(block, (start, end), framed, text, label, index == 0, starts_line)
        sentence.labelled_by = sentence if label else None if starts_line else sentences[-1].labelled_by
        sentences.append(sentence)
    return sentences


def _labelled(framed: Traced) -> tuple[Traced, Traced]:
    text = unframed(framed)
    label, rest = split_label(text)
    is_clause = remark_kind(label.text) or re.search(r"(?i)^(?:here|below|yes$|no$)|answer is$", label.text)
    if not label.is_copied or not rest.is_copied or label.origins[-1] < 0 or is_clause:
        return Traced(), text
    return label, unframed(rest)
