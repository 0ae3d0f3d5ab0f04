"""Undoes a question's word order, in which the auxiliary comes before the subject."""

import re

from spacy.tokens import Doc, Token

from veridic.claims import grammar
from veridic.claims.grammar import children
from veridic.claims.inflection import past, third_person
from veridic.claims.words import word_set

BE = word_set("is are was were am")
DO = word_set("do does did")
HELPERS = BE | DO | word_set("has have had can could will would shall should may might must")
WH = word_set("what which who whom whose when where why how")
_READER = {"I": "you", "i": "you", "my": "your", "me": "you", "am": "are"}


def end_of(question: Doc) -> int:
    return max((word.i + 1 for word in question if word.text not in "?.! "), default=0)


def spoken(question: Doc, start: int, end: int) -> str:
    """The asker's "I" is the answer's "you"."""
    words = question[start:end]
    spoken = [
        _READER.get(w.text, w.text)
        if w.pos_ in ("PRON", "AUX") and not (w.i > 1 and question[w.i - 1].is_title)
        else w.text
        for w in words
    ]
    return "".join(text + word.whitespace_ for text, word in zip(spoken, words, strict=True)).strip()


def opening_helper(question: Doc) -> Token | None:
    """The auxiliary that opens a yes-or-no question, after any "If ...," or "In 2020,"."""
    return next((w for w in question if w.lower_ in HELPERS and (w.i == 0 or question[w.i - 1].text == ",")), None)


def predicate_start(helper: Token) -> int | None:
    """Where the subject ends, in a clause that has its auxiliary first."""
    doc = helper.doc
    end = end_of(doc)
    rest = doc[helper.i + 2 : end]
    is_auxiliary = helper.dep_ in grammar.AUXILIARIES and helper.head.i > helper.i + 1 and helper.head.is_lower
    verb = helper.head if is_auxiliary else None
    if verb is None and helper.lower_ not in BE:
        verb = next((word for word in rest if word.tag_ in ("VB", "VBP") and word.is_lower), None)
        # The tagger tends to take the verb after a name for a noun: "Does Orbix ship to Spain?"
        verb = verb or next(
            (word for word in rest if word.is_lower and word.pos_ == "NOUN" and doc[word.i - 1].is_title), None
        )
    if verb is None and helper.lower_ in DO:  # or for the end of a compound: "Did revenue increase in 2023?"
        stop = next((word.i for word in rest if word.pos_ not in ("NOUN", "PROPN", "ADJ")), end)
        verb = (
            doc[stop - 1]
            if stop > helper.i + 2 + (doc[helper.i + 1].pos_ == "DET") and doc[stop - 1].is_lower
            else None
        )
    if verb is not None:
        start = min([verb.i] + [w.i for w in children(verb, *grammar.AUXILIARIES) if w.i > helper.i + 1])
        while start > helper.i + 2 and (doc[start - 1].lower_ == "both" or doc[start - 1].pos_ == "ADV"):
            start -= 1
        return start
    if helper.lower_ not in BE:
        return None
    if doc[helper.i + 1].pos_ == "PRON" and doc[helper.i + 1].tag_ != "PRP$":
        return helper.i + 2
    both = next((word.i for word in rest if word.lower_ == "both"), None)
    subject_start = helper.i + 1 + (doc[helper.i + 1].lower_ == "both")
    complement = next((w.left_edge.i for w in children(helper, "attr", "acomp") if w.left_edge.i > subject_start), None)
    if complement is None and doc[helper.i + 1].lower_ == "both":
        return next((w.i for w in rest if w.is_lower and not w.is_stop and doc[w.i - 1].is_title), None)
    after_noun = (
        word.i
        for word in rest
        if word.is_lower
        and doc[word.i - 1].pos_ in ("NOUN", "PROPN")
        and (word.pos_ in ("DET", "ADJ") or word.text.endswith("ed") or word.tag_ == "VBN")
    )
    return (
        both
        or complement
        or next(after_noun, None)
        or next((w.i for w in rest if w.pos_ == "ADP" and w.lower_ != "of"), None)
    )


def declarative(helper: Token, negated: bool = False, end: int | None = None) -> str | None:
    """Reads "does the plan cover theft" as "the plan covers theft"."""
    doc = helper.doc
    end = end or end_of(doc)
    if helper.i + 2 >= end or doc[helper.i + 1].lower_ in ("n't", "not"):
        return None
    start = predicate_start(helper)
    if start is None or start >= end:
        return None
    subject, predicate = spoken(doc, helper.i + 1, start), spoken(doc, start, end)
    verb = _READER.get(helper.lower_, helper.lower_)
    if negated:
        if subject.startswith("both "):  # "both are not" would deny it of each
            subject, predicate = subject.removeprefix("both "), f"both {predicate}"
        return f"{subject} {'cannot' if verb == 'can' else verb + ' not'} {predicate}"
    predicate = re.sub(r"\bany ", "", predicate, count=1)
    main = doc[start]
    if verb == "do":
        return f"{subject} {predicate}"
    if verb in DO and main.pos_ != "ADV" and main.lower_ not in ("both", *BE):
        inflected = third_person(main.text) if verb == "does" else past(main.text)
        return f"{subject} {inflected}{predicate[len(main) :]}"
    return f"{subject} {verb} {predicate}"
