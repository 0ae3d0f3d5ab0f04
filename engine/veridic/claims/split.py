"""Splits an answer into claims: everything that it says, in order, factual or not."""

import re
from dataclasses import dataclass, field

from spacy.language import Language
from spacy.tokens import Doc
from spacy.tokens import Span as Words

from veridic.claims import fragments, grammar, questions
from veridic.claims.claim import Claim, Markup, Place, Span
from veridic.claims.clauses import Clause, split_clauses
from veridic.claims.framing import split_label, straight, tidy, unframed
from veridic.claims.kinds import STATEMENT, TURN, kind_of, remark_kind, title_asserts
from veridic.claims.language import is_english
from veridic.claims.layout import Block, read_blocks
from veridic.claims.pronouns import Discourse, Link, resolve
from veridic.claims.sentences import split_sentences
from veridic.claims.traced import Traced
from veridic.errors import InputError

MAX_CHARACTERS = 200_000
MAX_SENTENCES = 5_000
# A longer heading or lead-in is checked by itself instead of being repeated in every claim under it.
_LONGEST_INHERITED = 300

_YES_OR_NO = re.compile(
    r"(?P<word>(?P<yes>yes|yeah|yep|correct|true)|no|nope|false)(?:[.!]*$|(?:[,;:!.]| ?[-–—]) |—)", re.I
)
_ECHO = re.compile(
    r"(?:(?:it|he|she|they|you|we|there|that|both)(?: both)?(?: (?:is|are|was|were|do|does|did|has|have|had|can|could|will"
    r"|wo|may|must|should)|'s|'re)(?P<negated> ?not|n't|'t)?(?: correct| right)?|(?P<never>not at all)|indeed)[.!]*",
    re.I,
)
_THE_ANSWER = re.compile(r"(?:the (?:correct |short |final )?answer is:?|it(?: is|'s| was)) (?=.{1,60}$)", re.I)


@dataclass
class _Sentence:
    block: Block
    span: Span
    framed: Traced
    label: Traced
    text: Traced
    first: bool  # in its block
    doc: Doc = field(init=False)
    title_docs: list[Doc] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)


@dataclass
class _Part:
    """A claim, before its pronouns are resolved."""

    text: Traced
    own: Traced | None = None  # its own words, when the sentence has several parts
    cut: Span | None = None
    lead: Traced = field(default_factory=Traced)
    kind: str = STATEMENT
    aside: bool = False
    short_answer: str = ""


def split_answer(answer: str, question: str | None, nlp: Language, atomic: bool = True) -> list[Claim]:
    """Every sentence of the answer is in some claim. With `atomic` off, sentences stay whole."""
    if len(answer) > MAX_CHARACTERS:
        raise InputError(
            f"The answer has {len(answer):,} characters; the limit is {MAX_CHARACTERS:,}. Check it in parts."
        )
    sentences = [sentence for block in read_blocks(answer) for sentence in _sentences(block)]
    if len(sentences) > MAX_SENTENCES:
        raise InputError(
            f"The answer has {len(sentences):,} sentences; the limit is {MAX_SENTENCES:,}. Check it in parts."
        )
    for sentence, doc in zip(sentences, grammar.parse(nlp, (s.text.text or "." for s in sentences)), strict=True):
        sentence.doc = doc
    return _Splitter(answer, question, nlp, atomic, sentences).claims()


def _sentences(block: Block) -> list[_Sentence]:
    whole = block.role not in ("paragraph", "heading")
    found = [block.text] if whole else [s for s in split_sentences(block.text) if s.text.strip(";")]
    if not any(any(origin >= 0 for origin in text.origins) for text in found):
        found = [Traced()]
    sentences = []
    for index, written in enumerate(found):
        framed = tidy(written)
        label, text = (Traced(), framed) if whole else split_label(unframed(framed))
        if remark_kind(label.text) or re.match(r"here|below", label.text, re.I):
            label, text = Traced(), unframed(framed)
        span = (
            block.span
            if len(found) == 1 and block.role != "paragraph" or not written
            else _with_markup(written.span, block)
        )
        start = block.span[0] if index == 0 else span[0]
        end = block.span[1] if index == len(found) - 1 else span[1]
        sentences.append(_Sentence(block, (start, end), framed, label, unframed(text) if label else text, index == 0))
    return sentences


def _with_markup(span: Span, block: Block) -> Span:
    """Widen a span over the markup that opens just before it and closes just after it."""
    start, end = span
    for pair in block.markup:  # inner pairs come first
        start = pair.opening[0] if pair.opening[1] == start else start
        end = pair.closing[1] if pair.closing[0] == end else end
    return start, end


class _Splitter:
    def __init__(
        self, answer: str, question: str | None, nlp: Language, atomic: bool, sentences: list[_Sentence]
    ) -> None:
        self.answer = answer
        self.nlp = nlp
        self.atomic = atomic
        self.sentences = sentences
        self.last = {sentence.block: sentence for sentence in sentences}
        self.discourse = Discourse()
        self.question: Doc | None = None  # until something has answered it
        self.label = Traced()
        self.label_span: Span | None = None
        asked = [s for s in split_sentences(Traced.join([" ".join((question or "").split())[-2000:]])) if s]
        if asked:
            text = next((s for s in reversed(asked) if s.text.endswith("?")), asked[-1])
            if len(asked) > 1 and re.fullmatch(r"[^,:]+ or [^,:]+\?", text.text) and asked[-2].text.endswith("?"):
                text = asked[-2][:-1] + ", " + text  # "Which is older? A or B?"
            self.question = self._parse(text.text)
            self.discourse.introduce(text, self.question)

    def _parse(self, text: str) -> Doc:
        return next(grammar.parse(self.nlp, [text]))

    def claims(self) -> list[Claim]:
        claims: list[Claim] = []
        for sentence in self.sentences:
            self._follow_label(sentence)
            english = sentence.block.role == "code" or is_english(sentence.framed.text)
            parts = self._parts(sentence) if english else [_Part(sentence.framed)]
            if any(part.kind == STATEMENT for part in parts):
                self.question = None
            claims += [self._claim(sentence, part, english) for part in parts]
        return claims

    def _follow_label(self, sentence: _Sentence) -> None:
        if sentence.label:
            self.label = sentence.label
            body = sentence.framed.text.index(": ", sentence.framed.origins.index(sentence.label.origins[-1])) + 2
            self.label_span = (sentence.span[0], _with_markup(sentence.framed[body:].span, sentence.block)[0])
            if any(word[:1].isupper() for word in sentence.label.text.split()) and not grammar.is_sentence(
                sentence.doc
            ):
                self.discourse.topic = None
        elif sentence.first:
            self.label, self.label_span = Traced(), None

    def _parts(self, sentence: _Sentence) -> list[_Part]:
        block, text, doc = sentence.block, sentence.text, sentence.doc
        if block.role == "code":
            return [_Part(text, kind=STATEMENT if re.search(r"\w", text.text) else "decoration")]
        if block.role in ("header", "row", "cell"):
            return [self._table_part(sentence)]
        kind = STATEMENT if sentence.label else kind_of(text.text, doc, sentence.framed.text)
        if sentence.label and kind_of(unframed(sentence.framed).text, doc) == "citation":
            kind = "citation"
        if kind == STATEMENT and self._is_title(sentence):
            self.discourse.introduce(text, doc)
            return [_Part(sentence.framed, kind="heading")]
        if kind != STATEMENT:
            return [_Part(sentence.framed, kind=kind)]
        if self._introduces(sentence) and fragments.is_open_ended(text, doc) and not sentence.label:
            return [_Part(text, kind="lead-in")]
        if self.question is not None and (parts := self._short_answer(sentence, self.question)):
            return parts
        sentence.links = self.discourse.read(text, doc)
        labelled = fragments.with_label(sentence.label, text, doc) if sentence.label else text
        lead = self._lead_in(sentence)
        if lead and (joined := fragments.with_lead_in(lead.text, lead.doc, labelled, doc, bool(sentence.label))):
            sentence.links = [*lead.links, *sentence.links]
            return [_Part(joined)]
        parts = self._after_remark(sentence) or self._clauses(text, doc, sentence)
        if sentence.label:
            for part in parts:
                part.text = labelled if len(parts) == 1 else sentence.label + ": " + part.text.capitalised()
        return parts

    def _introduces(self, sentence: _Sentence) -> bool:
        block = sentence.block
        is_last = self.last[block] is sentence
        return (
            is_last
            and block.governs is not None
            and len(sentence.text) <= _LONGEST_INHERITED
            and not sentence.text.text.endswith((".", "!", "?"))
        )

    def _lead_in(self, sentence: _Sentence) -> _Sentence | None:
        parent = sentence.block.parent
        if parent is None or not sentence.first or not self._introduces(lead := self.last[parent]):
            return None
        if kind_of(lead.text.text, lead.doc) in ("greeting", "citation", "decoration"):
            return None
        open_ended = fragments.is_open_ended(lead.text, lead.doc)
        return lead if open_ended or sentence.block.in_list else None

    def _is_title(self, sentence: _Sentence) -> bool:
        """Whether it only names what follows."""
        text = unframed(sentence.framed).text
        if sentence.block.role != "heading" and not (self._introduces(sentence) and len(text.split()) <= 8):
            return False
        if sentence.block.role == "heading" and sentence.block.governs is None and self.question is not None:
            return False  # "**Lisbon**"
        if sentence.block.role != "heading" and not text.endswith(":") and grammar.is_command(sentence.doc):
            return False
        # The parser reads "Orbix Buys Halden" as one name.
        readings = [text, re.sub(r"(?<= )[A-Z][a-z]+(?:s|ed|ell|ose|on)\b(?= )", lambda word: word[0].lower(), text)]
        return not any(title_asserts(reading, self._parse(reading)) for reading in dict.fromkeys(readings))

    def _table_part(self, sentence: _Sentence) -> _Part:
        block, text = sentence.block, sentence.text
        if block.role != "cell":
            inherited = block.governs is not None and len(text) <= _LONGEST_INHERITED
            return _Part(text, kind="heading" if inherited or not re.search(r"\w", text.text) else STATEMENT)
        if not any(map(str.isalnum, text.text)):
            if not re.search("[✅✓✔☑]", block.text.text):
                return _Part(text, kind="decoration")
            text = Traced.join(["yes"])
        text = Traced.join(["no"]) if text.text == "Not" else text
        row = block.parent if block.parent and block.parent.role == "row" else None
        headings = [
            tidy(t)[:_LONGEST_INHERITED]
            for t in (row.text if row else Traced(), row.column if row else Traced(), block.column)
        ]
        return _Part(fragments.with_headings(headings[0], headings[1], headings[2], text, sentence.doc))

    def _short_answer(self, sentence: _Sentence, question: Doc) -> list[_Part]:
        text = sentence.text
        if sentence.label or not any(map(str.isalnum, question.text)):
            return []
        if stated := _THE_ANSWER.match(text.text):
            rest = text[stated.end() :]
            if stated[0].lower().startswith("the") or (len(rest.text.split()) <= 4 and not rest.text[0].islower()):
                text = rest
        polar = _YES_OR_NO.match(text.text)
        echo = _ECHO.fullmatch(straight(text.text))
        if (polar or echo) and not questions.is_polar(question):
            return []
        if echo:
            return [
                _Part(
                    questions.with_yes_or_no(question, text.rstrip(".!"), not (echo["negated"] or echo["never"])),
                    short_answer=text.text,
                )
            ]
        if polar:
            return self._yes_or_no(sentence, question, text, polar)
        doc = sentence.doc if text is sentence.text else self._parse(text.text)
        if text.text.endswith(":") or sentence.block.in_list or not _is_phrase(doc, text.text):
            return []
        phrase = text.rstrip("! ") if re.search(r"\b(?:[A-Z]|Inc|Jr|Co|Ltd)\.$", text.text) else text.rstrip(".! ")
        if grammar.is_capital_by_position(doc[0]) and not (len(doc) > 1 and doc[1].text[0].isupper()):
            phrase = phrase.decapitalised()
        return [_Part(questions.with_phrase(question, phrase), short_answer=text.text)]

    def _yes_or_no(self, sentence: _Sentence, question: Doc, text: Traced, polar: re.Match[str]) -> list[_Part]:
        word, rest = text[: polar.end("word")], text[polar.end() :]
        affirms = bool(polar["yes"])
        reply = questions.with_yes_or_no(question, word, affirms)
        echo = _ECHO.fullmatch(straight(rest.text))
        if not rest or (echo and bool(echo["negated"] or echo["never"]) != affirms):
            return [_Part(reply, short_answer=text.text)]
        turned = unframed(rest)
        doc = self._parse(turned.text)
        if _is_phrase(doc, turned.text):
            only = re.match(r"(?:only|just) ", turned.text)
            joint = " " if affirms and (doc[0].pos_ in ("ADP", "SCONJ") or only) else ", "
            return [_Part(reply + joint + (turned if joint == " " else rest), short_answer=text.text)]
        sentence.links = self.discourse.read(turned, doc)
        first = _Part(reply, word, (sentence.span[0], word.span[1]), short_answer=word.text)
        return self._joined(first, turned, doc, sentence)

    def _after_remark(self, sentence: _Sentence) -> list[_Part]:
        """ "The passages do not say when, but the fee is $50": a remark, and then a statement."""
        text = sentence.text
        turn = TURN.search(text.text)
        if not turn or not remark_kind(text.text) or not re.search(r"\w", text.text[turn.end() :]):
            return []
        remark, rest = text[: turn.start()], unframed(text[turn.end() :])
        kind = kind_of(remark.text, self._parse(remark.text))
        doc = self._parse(rest.text)
        if kind == STATEMENT or not (grammar.is_sentence(doc) or grammar.is_command(doc) or remark_kind(rest.text)):
            return []
        return self._joined(_Part(remark, remark, (sentence.span[0], remark.span[1]), kind=kind), rest, doc, sentence)

    def _joined(self, first: _Part, rest: Traced, doc: Doc, sentence: _Sentence) -> list[_Part]:
        kind = kind_of(rest.text, doc)
        parts = self._clauses(rest, doc, sentence) if kind == STATEMENT else [_Part(rest, kind=kind)]
        second = parts[0]
        second.own = second.own or rest.rstrip(".! ")
        second.cut = ((first.cut or sentence.span)[1], (second.cut or second.own.span)[1])
        return [first, *parts]

    def _clauses(self, text: Traced, doc: Doc, sentence: _Sentence) -> list[_Part]:
        clauses = split_clauses(doc) if self.atomic else []
        if len(clauses) < 2 and not any(clause.asides for clause in clauses):
            return [_Part(text)]
        parts: list[_Part] = []
        start = sentence.span[0]
        for clause in clauses:
            end = _words(text, clause.words).span[1]
            parts += _clause_parts(text, clause, (start, end))
            start = end
        return parts

    def _claim(self, sentence: _Sentence, part: _Part, english: bool) -> Claim:
        block = sentence.block
        text, resolutions = resolve(part.text, sentence.links)
        if part.kind == STATEMENT and block.role != "code" and english:
            text = _as_sentence(text)
        elif not text:
            text = Traced.copy(self.answer, *sentence.span)
        label = self.label_span if self.label_span and sentence.label else None
        opening = label[1] if label else sentence.span[0]
        span, cut, start = sentence.span, (opening, sentence.span[1]), opening
        if part.own is not None and part.cut is not None:
            start, end = _with_markup(part.own.span, block)
            cut = (max(_with_markup((part.cut[0], part.cut[0]), block)[1], opening), _with_markup(part.cut, block)[1])
            joint = self.answer[cut[0] : start]
            first = part.cut[0] == sentence.span[0]
            span = (sentence.span[0] if first else cut[0] + len(joint) - len(joint.lstrip(",; \r\n")), end)
        markup: tuple[Markup, ...] = tuple(
            p for p in block.markup if p.opening[0] < sentence.span[1] and sentence.span[0] < p.closing[1]
        )
        place = Place(
            cut=cut,
            start=start,
            lead=resolve(part.lead, sentence.links)[0].text,
            aside=part.aside,
            label=self.label_span,
            governs=block.governs if self.last[block] is sentence else None,
            number=block.number,
            list_start=block.list_start,
            markup=markup,
            pronouns=tuple(link.record for link in sentence.links if span[0] <= link.span[0] < span[1]),
        )
        return Claim(
            text=text.text,
            span=span,
            sentence=sentence.span,
            kind=part.kind,
            english=english,
            resolutions=resolutions,
            pieces=text.pieces(),
            subject=self._subject(sentence),
            short_answer=part.short_answer,
            place=place,
        )

    def _subject(self, sentence: _Sentence) -> str:
        """The label, lead-ins and headings above the sentence, nearest first."""
        names = [self.label.text]
        parent = sentence.block.parent
        while parent:
            if parent.role != "header":
                names.append(unframed(self.last[parent].framed).text[:_LONGEST_INHERITED].rstrip(": "))
            parent = parent.parent
        return " / ".join(name for name in names if name)


def _is_phrase(doc: Doc, text: str) -> bool:
    """Whether it needs the question to say anything. A title such as "Love Is Blind" does."""
    if all(not word.is_lower or (word.is_stop and word.pos_ not in ("AUX", "VERB")) for word in doc) and not (
        grammar.is_command(doc) and doc[0].is_stop
    ):
        return True
    has_verb = any(
        word.tag_ in grammar.FINITE and word.is_lower and word.dep_ not in ("relcl", "amod", "acl", "advcl") and word.i
        for word in doc
    )
    commands = grammar.is_command(doc) and len(doc) > 2
    return not has_verb and not commands and len(text.split()) <= 25


def _words(text: Traced, words: Words) -> Traced:
    return text[words.start_char : words.end_char]


def _clause_parts(text: Traced, clause: Clause, cut: Span) -> list[_Part]:
    offset = clause.words.start_char
    own = _words(text, clause.words)
    bare = own.replaced((a.cut.start_char - offset, a.cut.end_char - offset, "") for a in clause.asides)
    lead = Traced.join(piece for words in clause.inherits for piece in (_words(text, words), " "))
    parts = [_Part(lead + bare, bare, cut, lead)]
    for aside in clause.asides:
        words = _words(text, aside.words)
        said = _words(text, aside.about) + aside.link + words
        parts.append(_Part(said, words, _words(text, aside.cut).span, aside=True))
    return parts


def _as_sentence(text: Traced) -> Traced:
    text = text.strip().rstrip(",;: ")
    ended = re.search(r"[.!?…][\"'”’)]*$", text.text)
    return (text if ended else text + ".").capitalised()
