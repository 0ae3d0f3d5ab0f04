"""Turns the blocks of any format into sentences."""

import re
from bisect import bisect
from collections.abc import Sequence
from typing import Literal

from veridic.documents.blocks import Block, Heading, Paragraph, Record, Table
from veridic.documents.document import Sentence
from veridic.documents.habits import cross_references, speakers_of
from veridic.documents.outline import Headings, LeadIns
from veridic.documents.sentences import BULLET, LABEL, MARKER, ends_sentence, sentence_spans
from veridic.documents.tables.cells import describe_table
from veridic.documents.tables.notes import Notes
from veridic.documents.text import tidy, word_count

_CAPTION_WORDS = 6
_CAPTION_LEVEL = 1000  # under every heading
_HEADING_CHARACTERS = 250
_LEADING_HEADING_CHARACTERS = 80
_PASSAGE_TAG = re.compile(r"(?:passage|document|context|source) ?\d+ ?: ?", re.IGNORECASE)
# Treebank tokens, which several public corpora leave in their text.
_BRACKET_TOKENS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]"}
_BRACKET_TOKEN = re.compile("|".join(_BRACKET_TOKENS))


def assemble(blocks: Sequence[Block]) -> tuple[Sentence, ...]:
    assembler = _Assembler(speakers_of(blocks), cross_references(blocks))
    for block in blocks:
        assembler.add(block)
    return tuple(assembler.sentences)


class _Assembler:
    def __init__(self, speakers: frozenset[str], references: re.Pattern[str]) -> None:
        self.sentences: list[Sentence] = []
        self._speakers = speakers
        self._references = references
        self._headings = Headings()
        self._lead_ins = LeadIns()
        self._block = -1
        self._notes = Notes()

    def add(self, block: Block) -> None:
        if isinstance(block, Paragraph):
            self._add_paragraph(block)
            return
        self._lead_ins.restart()
        if isinstance(block, Heading):
            self._add_heading(block)
        elif isinstance(block, Table):
            self._add_table(block)
        else:
            self._add_record(block)

    def _add_heading(self, heading: Heading) -> None:
        text = tidy(heading.text)
        if len(text) > _HEADING_CHARACTERS:
            self._add_paragraph(Paragraph(heading.text, page=heading.page))
            return
        # An empty heading only closes those before it.
        self._notes.start_section()
        self._headings.enter(heading.level, text)
        if text:
            self._block += 1
            self._lead_ins.restart(text if heading.level and len(text) <= _LEADING_HEADING_CHARACTERS else "")
            self._emit(heading.quote or heading.text.strip(), text, "heading", heading.page)

    def _add_paragraph(self, paragraph: Paragraph) -> None:
        pieces = []
        for start, stop in sentence_spans(paragraph.source):
            quote = paragraph.source[start:stop]
            text = self._references.sub("", tidy(paragraph.unmark(quote) if paragraph.unmark else quote))
            if any(character.isalnum() for character in text):
                pieces.append((quote, text, paragraph.page and paragraph.page + bisect(paragraph.page_turns, start)))

        speaker, after_caption = "", False
        inherited: tuple[str, ...] = ()
        for position, (quote, text, page) in enumerate(pieces):
            bullet, marker = BULLET.match(text), MARKER.match(text)
            if position == 0 or bullet or marker:
                depth = paragraph.depth + bool(bullet)
                inherited = lead_ins = self._lead_ins.enter(depth, text)
                continues_list = (depth or inherited) and self.sentences and self.sentences[-1].kind == "prose"
                self._block += position == 0 and not continues_list
            else:
                lead_ins = inherited if after_caption else ()
            text = _without_marks(text)
            # "(1) General rule." only names the item, whose first real sentence is the next.
            after_caption = bool(marker) and word_count(text) <= _CAPTION_WORDS
            self._lead_ins.leave(inherited, text)
            if (label := LABEL.match(text)) and label[1] in self._speakers:
                speaker = label[1]
            elif speaker:
                text = f"{speaker}: {text}"
            self._notes.add(text, self._headings.path, opens_paragraph=position == 0)
            self._emit(quote, " ".join((*lead_ins, text)), "prose", page)

    def _add_table(self, table: Table) -> None:
        notes = self._notes.for_table(self._headings.path)
        # A caption is a heading for its table alone.
        self._headings.enter(_CAPTION_LEVEL, self._notes.take_caption())
        for part in describe_table(table, notes):
            if isinstance(part, Record):
                self._add_record(part, "cell", table.sheet)
            else:
                self.add(part)
        self._headings.enter(_CAPTION_LEVEL, "")

    def _add_record(
        self,
        record: Record,
        kind: Literal["cell", "field"] = "field",
        sheet: str | None = None,
    ) -> None:
        self._block += 1
        for field in record.fields:
            pieces = [field.value[start:stop] for start, stop in sentence_spans(field.value)]
            for piece in pieces:
                text = tidy(f"{field.label}: {piece}" if field.label else piece)
                quote = field.quote if len(pieces) == 1 else piece
                self._emit(quote, text if ends_sentence(text) else f"{text}.", kind, record.page, sheet, record.row)

    def _emit(
        self,
        quote: str,
        text: str,
        kind: Literal["prose", "heading", "cell", "field"],
        page: int | None,
        sheet: str | None = None,
        row: int | None = None,
    ) -> None:
        self.sentences.append(Sentence(quote, text, kind, self._block, self._headings.path, page, sheet, row))


def _without_marks(text: str) -> str:
    """Drops the bullet or number that opens an item, which a model would take for content."""
    if mark := BULLET.match(text) or MARKER.match(text) or _PASSAGE_TAG.match(text):
        text = text[mark.end() :] or text
    return _BRACKET_TOKEN.sub(lambda token: _BRACKET_TOKENS[token[0]], text)
