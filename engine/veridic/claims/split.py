"""Splits an answer into claims: everything that it says, in order, factual or not."""

import re

from spacy.language import Language

from veridic.claims import fragments, grammar, short_answers
from veridic.claims.claim import Claim
from veridic.claims.framing import tidy, unframed, unnumbered
from veridic.claims.kinds import STATEMENT, TURN, is_citation, kind_of, remark_kind
from veridic.claims.language import is_english
from veridic.claims.lexicon import lexicon_of
from veridic.claims.outline import LONGEST_INHERITED, Outline
from veridic.claims.parts import Part, clause_parts, following_parts, place_parts, sharing
from veridic.claims.pronouns import Discourse, resolve
from veridic.claims.reading import Sentence, read_sentences
from veridic.claims.traced import Traced

_TICK = re.compile("[✅✓✔☑]")


def split_answer(answer: str, question: str | None, nlp: Language, atomic: bool = True) -> list[Claim]:
    """Every sentence of the answer is in some claim. With `atomic` off, clauses stay joined."""
    sentences = read_sentences(answer, nlp)
    splitter = _Splitter(answer, question, nlp, Outline(sentences, nlp), atomic)
    return [claim for sentence in sentences for claim in splitter.claims(sentence)]


class _Splitter:
    def __init__(self, answer: str, question: str | None, nlp: Language, outline: Outline, atomic: bool) -> None:
        self.answer = answer
        self.nlp = nlp
        self.outline = outline
        self.atomic = atomic
        self.question = short_answers.read_question(question, nlp)  # until something has answered it
        self.discourse = Discourse(self.question)

    def claims(self, sentence: Sentence) -> list[Claim]:
        is_code = sentence.block.role == "code"
        english = is_code or is_english(sentence.framed.text, lexicon_of(self.nlp))
        parts = self._parts(sentence) if english else [Part(sentence.framed)]
        listing_answers = sentence.block.in_list and parts[0].short_answer
        if any(part.kind == STATEMENT for part in parts) and not listing_answers:
            self.question = None
        governs = sentence.block.governs if self.outline.ends_block(sentence) else None
        claims = []
        for part, (span, place) in zip(parts, place_parts(self.answer, sentence, parts, governs), strict=True):
            text, resolutions = resolve(part.text, sentence.links)
            if part.kind == STATEMENT and english and not is_code:
                text = _as_sentence(text)
            text = text or Traced.copy(self.answer, *span)
            claims.append(
                Claim(
                    text=text.text,
                    span=span,
                    sentence=sentence.span,
                    kind=part.kind,
                    english=english,
                    resolutions=resolutions,
                    pieces=text.pieces(),
                    subject=self.outline.subject(sentence),
                    short_answer=part.short_answer,
                    place=place,
                )
            )
        return claims

    def _parts(self, sentence: Sentence) -> list[Part]:
        role, text = sentence.block.role, sentence.text
        if role == "code":
            return [Part(text, STATEMENT if re.search(r"\w", text.text) else "decoration")]
        if role in ("header", "row", "cell"):
            return [self._table_part(sentence)]
        question = self.question
        if question is not None and not (short_answers.opens_with_filler(sentence) and self.outline.states_something):
            parts = short_answers.polar_parts(sentence, question, self.nlp, self.discourse, self.atomic)
            if parts:
                return parts
        if (kind := self._kind(sentence)) != STATEMENT:
            return [Part(sentence.framed, kind)]
        if question is not None and not self.outline.lead_in(sentence):
            parts = short_answers.phrase_parts(sentence, question, self.nlp)
            if parts:
                self.discourse.answered(question, text, sentence.doc)
                return parts
        return self._statements(sentence)

    def _kind(self, sentence: Sentence) -> str:
        text, doc = sentence.text, sentence.doc
        if self.outline.is_reference(sentence):
            return "citation"
        if sentence.label:
            return "citation" if is_citation(unframed(sentence.framed).text) else STATEMENT
        if (kind := kind_of(text.text, doc, sentence.framed.text)) != STATEMENT:
            return kind
        if self.outline.is_checked_through_items(sentence):
            sentence.links = self.discourse.read(text, doc)
            return "lead-in"
        may_be_the_answer = self.question is not None and sentence.block.governs is None  # "**Lisbon**"
        if not may_be_the_answer and self.outline.is_title(sentence):
            if self.outline.as_topic(text):
                self.discourse.topic = None
            self.discourse.turn_to(self.outline.as_name(text))
            return "heading"
        return STATEMENT

    def _statements(self, sentence: Sentence) -> list[Part]:
        text, doc, label = sentence.text, sentence.doc, sentence.label
        self.discourse.turn_to(self.outline.as_name(label))
        sentence.links = self.discourse.read(text, doc)
        named = resolve(text, sentence.links)[0].text  # "It does not say when", of a passage
        if not label and remark_kind(named) and kind_of(named, grammar.parse_one(self.nlp, named)) == "refusal":
            return [Part(text, "refusal")]
        whole = fragments.with_label(label, text, doc) if label else text
        lead = self.outline.lead_in(sentence)
        if lead and (joined := fragments.with_lead_in(lead.text, lead.doc, whole, doc, bool(label))):
            sentence.links = [*lead.links, *sentence.links]
            parts = [Part(joined)]
        else:
            parts = self._after_remark(sentence) or clause_parts(text, doc, self.atomic)
            for part in parts if label else ():
                part.text = whole if len(parts) == 1 else label + ": " + part.text.capitalised()
        if name := self.outline.name_above(sentence):
            for part in parts:
                if name.text.lower() not in resolve(part.text, sentence.links)[0].text.lower():
                    part.text = fragments.with_name(name, part.text, doc)
        return parts

    def _after_remark(self, sentence: Sentence) -> list[Part]:
        """Parts "The passages do not say when" from "but the fee is $50"."""
        text = sentence.text
        turn = TURN.search(text.text)
        if not turn or not remark_kind(text.text) or not re.search(r"\w", text.text[turn.end() :]):
            return []
        remark, rest = text[: turn.start()], unframed(text[turn.end() :])
        kind = kind_of(remark.text, grammar.parse_one(self.nlp, remark.text))
        doc = grammar.parse_one(self.nlp, rest.text)
        if kind == STATEMENT or not (grammar.is_sentence(doc) or grammar.is_command(doc) or remark_kind(rest.text)):
            return []
        return [sharing(remark, remark, kind), *following_parts(rest, doc, self.atomic)]

    def _table_part(self, sentence: Sentence) -> Part:
        block, text = sentence.block, sentence.text
        has_words = any(map(str.isalnum, text.text))
        if block.role != "cell":
            asserts = block.role == "row" and grammar.is_sentence(sentence.doc) and len(sentence.doc) > 2
            inherited = block.governs is not None and len(text) <= LONGEST_INHERITED and not asserts
            return Part(text, "heading" if inherited or not has_words else STATEMENT)
        if not has_words and not _TICK.search(block.text.text):
            return Part(text, "decoration")
        if not has_words or (text.text == "Not" and not text.is_copied):
            text = Traced.join(["no" if has_words else "yes"])
        row = block.parent if block.parent and block.parent.role == "row" else None
        headings = (row.text, row.column, block.column) if row else (Traced(), Traced(), block.column)
        name, name_column, column = (tidy(heading[:LONGEST_INHERITED]) for heading in headings)
        return Part(fragments.with_headings(name, name_column, column, text, sentence.doc))


def _as_sentence(text: Traced) -> Traced:
    text = unnumbered(fragments.closed(text)).strip().rstrip(",;: ")
    ended = re.search(r"[.!?…][\"'”’)]{0,3}$", text.text)
    return (text if ended else text + ".").capitalised()
