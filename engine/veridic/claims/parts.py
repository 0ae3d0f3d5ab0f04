"""The parts of a sentence that become claims, and how each is placed in the answer."""

from dataclasses import dataclass, field

from spacy.tokens import Doc
from spacy.tokens import Span as Words

from veridic.claims.claim import Place, Span
from veridic.claims.clauses import Clause, split_clauses
from veridic.claims.kinds import STATEMENT, kind_of
from veridic.claims.pronouns import resolve
from veridic.claims.reading import Sentence
from veridic.claims.traced import ADDED, Traced


@dataclass
class Part:
    """A claim, before its pronouns are resolved."""

    text: Traced
    kind: str = STATEMENT
    own: Traced = field(default_factory=Traced)  # its own words, where it shares the sentence with other parts
    lead: Traced = field(default_factory=Traced)
    aside_cut: Span | None = None
    reach: int = 0  # where it ends, with its asides
    short_answer: str = ""


def sharing(text: Traced, own: Traced, kind: str = STATEMENT, short_answer: str = "") -> Part:
    """A part that has only `own` of its sentence."""
    own = own.rstrip(".! ")
    return Part(text, kind, own, reach=own.span[1], short_answer=short_answer)


def clause_parts(text: Traced, doc: Doc, atomic: bool) -> list[Part]:
    clauses = split_clauses(doc) if atomic and doc.text == text.text and ADDED not in text.origins else []
    if len(clauses) < 2 and not any(clause.asides for clause in clauses):
        return [Part(text)]
    return [part for clause in clauses for part in _parts_of(text, clause)]


def following_parts(text: Traced, doc: Doc, atomic: bool) -> list[Part]:
    """The parts of what follows an opening "Yes," or "I cannot say, but"."""
    kind = kind_of(text.text, doc)
    parts = clause_parts(text, doc, atomic) if kind == STATEMENT else []
    return parts if len(parts) > 1 else [sharing(text, text, kind)]


def _words(text: Traced, words: Words) -> Traced:
    return text[words.start_char : words.end_char]


def _parts_of(text: Traced, clause: Clause) -> list[Part]:
    offset = clause.words.start_char
    whole = _words(text, clause.words)
    own = whole.replaced((aside.cut.start_char - offset, aside.cut.end_char - offset, "") for aside in clause.asides)
    lead = Traced.join(piece for words in clause.inherits for piece in (_words(text, words), " "))
    parts = [Part(lead + own, own=own, lead=lead, reach=whole.span[1])]
    for aside in clause.asides:
        words = _words(text, aside.words)
        said = _words(text, aside.about) + aside.link + words
        parts.append(Part(said, own=words, aside_cut=_words(text, aside.cut).span))
    return parts


def place_parts(answer: str, sentence: Sentence, parts: list[Part], governs: Span | None) -> list[tuple[Span, Place]]:
    """Each part's span and place. The cuts of the clauses follow one another without a gap."""
    block = sentence.block
    label = sentence.labelled_by.label_span if sentence.labelled_by else None
    position = label[1] if label and sentence.label else sentence.span[0]
    markup = block.markup_within(sentence.span)
    placed = []
    for part in parts:
        span, cut, start = sentence.span, (position, sentence.span[1]), position
        if len(parts) > 1:
            start, end = block.with_markup(part.own.span)
            cut = part.aside_cut or (position, block.with_markup((start, part.reach))[1])
            position = position if part.aside_cut else cut[1]
            joint = answer[cut[0] : start]
            span = (sentence.span[0] if part is parts[0] else start - len(joint.lstrip(",; \r\n")), end)
        place = Place(
            cut=cut,
            start=start,
            lead=resolve(part.lead, sentence.links)[0].text,
            aside=part.aside_cut is not None,
            label=label,
            governs=governs,
            number=block.number,
            list_start=block.list_start,
            markup=markup,
            pronouns=tuple(link.record for link in sentence.links if span[0] <= link.span[0] < span[1]),
        )
        placed.append((span, place))
    return placed
