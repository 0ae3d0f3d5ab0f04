"""Finds the relative clauses and appositions that assert something of their own."""

from dataclasses import dataclass

from spacy.tokens import Doc, Span, Token

from veridic.claims import grammar
from veridic.claims.grammar import AUXILIARIES, children, subject_of


@dataclass
class Aside:
    """A relative clause or an apposition. It reads as `about` + `link` + `words`."""

    cut: Span
    words: Span
    about: Span
    link: str


def find_asides(doc: Doc, end: int, quoted: set[int]) -> list[Aside]:
    """Those before token `end` that are neither quoted nor entangled with another."""
    asides = [aside for word in doc if (aside := _aside(word, end)) and aside.cut.start not in quoted]
    return [aside for aside in asides if not any(_overlaps(aside, other) for other in asides)]


def _overlaps(aside: Aside, other: Aside) -> bool:
    return aside is not other and aside.about.start < other.cut.end and other.about.start < aside.cut.end


def _aside(word: Token, end: int) -> Aside | None:
    doc, noun = word.doc, word.head
    if word.dep_ not in ("relcl", "appos") or noun.pos_ not in ("PROPN", "NOUN") or noun.i > word.i:
        return None
    start, stop = word.left_edge.i, min(word.right_edge.i + 1, end)
    stop -= doc[stop - 1].text == ","
    about = grammar.noun_phrase(noun)
    if doc[start - 1].text != "," or about.end != start - 1 or (stop < end and doc[stop].text != ","):
        return None
    root = grammar.root_of(doc)
    is_subject = noun.dep_ in ("nsubj", "nsubjpass") and noun.head.i == root.i
    if not _is_asserted(noun, about) or not (is_subject or noun.pos_ == "PROPN") or not _is_main_verb(root):
        return None
    # The closing comma also serves an opening phrase: "In Szeged, a city in Hungary, she..."
    keeps_comma = stop + 1 >= end or (not is_subject and (noun.i < root.i or doc[stop + 1].pos_ != "ADP"))
    cut = doc[start - 1 : stop if keeps_comma else stop + 1]
    if word.dep_ == "relcl":
        subject = subject_of(word)
        relative = doc[start].lower_
        if subject is None or subject.i != start or relative not in ("who", "which"):
            return None
        if relative == "which" and not is_subject and word.lemma_ != "be" and not children(word, "auxpass"):
            return None  # "..., which angered them" is about the event
        return Aside(cut, doc[start + 1 : stop], about, " ")
    listed = children(noun, "conj", "cc") or noun.dep_ in ("conj", "appos") or len(children(noun, "appos")) > 1
    if listed or noun.pos_ != "PROPN" or doc[start].lower_ not in ("a", "an", "the") or stop - start < 3:
        return None
    if any(other.text == "," for other in doc[start:stop]) or (not is_subject and children(word, "conj")):
        return None
    past = any(verb.tag_ == "VBD" for verb in (root, *children(root, *AUXILIARIES))) and noun.ent_type_ == "PERSON"
    return Aside(cut, doc[start:stop], about, " are " if word.tag_ == "NNS" else " was " if past else " is ")


def _is_main_verb(root: Token) -> bool:
    """The tagger often takes a past tense that follows a comma for a participle."""
    return grammar.heads_clause(root) or (
        root.tag_ == "VBN" and root.text.endswith("ed") and bool(children(root, "nsubj"))
    )


def _is_asserted(noun: Token, about: Span) -> bool:
    """Whether what is said of the noun is the writer's own word about one definite thing."""
    reported = any(above.dep_ in ("ccomp", "relcl") for above in noun.ancestors)
    return not reported and not any(word.lower_ in grammar.QUANTIFIERS or word.like_num for word in about[:1])
