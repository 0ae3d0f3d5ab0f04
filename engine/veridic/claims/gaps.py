"""Finds the gap that a "what", "when" or "how many" leaves in a question, and puts the answer in it."""

import re

from spacy.tokens import Doc, Token

from veridic.claims import grammar
from veridic.claims.grammar import children
from veridic.claims.inversion import BE, HELPERS, WH, declarative, end_of, spoken
from veridic.claims.traced import Traced
from veridic.claims.words import word_set

_PREPOSITIONS = word_set(
    "in on at by for from to with of as since until after before during between within under over near through "
    "about into because via upon against"
)


def filled(question: Doc, answer: Traced, end: int | None = None) -> Traced | None:
    """Put the answer where the question has its gap."""
    end = end or end_of(question)
    asks = _asking_word(question, end)
    if asks is None:
        return None
    after, counted = _asking_phrase(asks, end)
    answer = _with_noun(asks, answer, counted)
    if carried := _of_phrase(question, after, end):  # "what dose of Veltrazine should I take"
        answer, after = answer + " " + spoken(question, after, carried), carried
    start = asks.i - (asks.i > 0 and question[asks.i - 1].lower_ in _PREPOSITIONS)
    preposition = question[start].lower_ if start < asks.i else ""
    has_preposition = answer.text.split()[0].lower() in _PREPOSITIONS - {"about", "over", "under", "between", "near"}
    fronted = start == 0 or question[start - 1].text in (",", "but")
    if fronted and after < end and question[after].pos_ == "DET":
        return None
    helper = question[after] if after < end and question[after].lower_ in HELPERS else None
    if not fronted or helper is None or _is_subject(asks, helper, after, preposition):
        if asks.lower_ in ("why", "how") and fronted and not counted:
            return None
        preposition = _preposition(asks, after, answer) if asks.lower_ in ("when", "where") and not preposition else ""
        before = spoken(question, 0, start if has_preposition else asks.i)
        if before.split()[-1:] and before.split()[-1] in _PREPOSITIONS:
            preposition = ""
        return spaced(before, "" if has_preposition else preposition, answer, spoken(question, after, end))
    if has_preposition:
        preposition = ""
    elif not preposition:
        preposition = _preposition(asks, after, answer)
    return _fronted(
        helper,
        end,
        spoken(question, 0, start),
        preposition,
        answer,
        asks.lower_ in ("when", "where", "why", "how") or start < asks.i,
    )


def _asking_word(question: Doc, end: int) -> Token | None:
    """The word that asks, as against the "who" of "the actor who"."""
    words = [word for word in question[:end] if word.lower_ in WH and (word.i == 0 or word.is_lower)]
    for word in words:
        before = question[word.i - 1]
        if word.i == 0 or (word.i == 1 and before.pos_ == "ADP") or word.lower_ in ("what", "how"):
            return word
    for word in reversed(words):
        before, after = question[word.i - 1], question[min(word.i + 1, end - 1)]
        if (
            word.i == end - 1
            or after.text == ","
            or (word.lower_ == "which" and after.pos_ in ("NOUN", "ADJ", "PROPN") and before.pos_ != "ADP")
        ):
            return word
    for word in reversed(words):
        if question[word.i - 1].pos_ in ("ADP", "AUX", "VERB", "CCONJ"):
            return word
    return next((word for word in words if question[word.i - 1].text == ","), None) if len(words) == 1 else None


def _asking_phrase(asks: Token, end: int) -> tuple[int, str]:
    """Where "which city" or "how many ships" ends, and the noun that the answer counts."""
    doc = asks.doc
    position = asks.i + 1
    counts = asks.lower_ == "how" and position < end and doc[position].lower_ in ("many", "much")
    if asks.lower_ == "how" and position < end and doc[position].lower_ not in HELPERS:
        position += 1
    if asks.lower_ not in ("what", "which", "whose") and not counts:
        return position + (position < end and doc[position].lower_ == "else"), ""
    first = position
    while position < end and _continues_phrase(doc[position], first):
        position += 1
    return position, doc[first:position].text if counts or asks.lower_ == "whose" else ""


def _continues_phrase(word: Token, first: int) -> bool:
    doc = word.doc
    before = doc[word.i - 1]
    if word.lower_ in HELPERS:
        return False
    if word.lower_ == "of":
        return before.lower_ in ("type", "kind", "sort", "style", "genre", "form", "breed", "species")
    if word.pos_ in ("VERB", "ADV"):  # "which publishing company", "what Grammy-winning band"
        return word.dep_ in ("amod", "compound") or before.text == "-" or (word.i == first and word.tag_ == "VBG")
    if word.text in "-/" or before.text in "-/" or word.tag_ == "POS":
        return True
    return word.pos_ in ("NOUN", "PROPN", "ADJ", "NUM") and not (before.pos_ == "NOUN" and word.pos_ == "NUM")


def _with_noun(asks: Token, answer: Traced, noun: str) -> Traced:
    """Keep the question's own noun: "eleven ships", "80 mg of Veltrazine", "187 m tall"."""
    if asks.lower_ == "whose" and not answer.text.endswith("'s"):
        answer = answer + "'s"
    has_unit = re.search(r"\d\W* ?[a-z]+$", answer.text) and not answer.text.endswith(("illion", "thousand"))
    degree = asks.doc[asks.i + 1 : asks.i + 2].text if asks.lower_ == "how" else ""
    if degree in ("tall", "wide", "deep", "old") and has_unit:
        noun = degree
    elif noun and has_unit:
        noun = f"of {noun}" if degree == "much" else ""
    repeated = noun and noun.split()[-1].lower().rstrip("s") in answer.text.lower()
    return answer + f" {noun}" if noun and not repeated else answer


def _of_phrase(question: Doc, start: int, end: int) -> int | None:
    """Where a short "of ..." that starts here ends, if an auxiliary follows it."""
    if start < end and question[start].lower_ == "of" and question[start + 1].lower_ not in ("the", "these"):
        return next((word.i for word in question[start + 2 : min(start + 5, end)] if word.lower_ in HELPERS), None)
    return None


def _is_subject(asks: Token, helper: Token, after: int, preposition: str) -> bool:
    """ "Who has won" asks for the subject; "what has she won" does not."""
    doc = helper.doc
    if preposition or asks.lower_ in ("when", "where", "why") or helper.i + 1 >= len(doc):
        return False
    following = doc[helper.i + 1]
    if following.is_lower and (following.pos_ in ("VERB", "ADV", "AUX", "PART", "ADP") or following.dep_ == "acomp"):
        return True
    if helper.lower_ in BE:
        names_a_kind = asks.lower_ in ("which", "what") and after > asks.i + 1 and following.lower_ in ("a", "an")
        return (
            names_a_kind
            or following.tag_ in ("JJR", "RBR")
            or (asks.lower_ in ("who", "which") and helper.dep_ == "ROOT" and doc[end_of(doc) - 1].pos_ != "ADP")
        )
    return helper.lower_ in ("has", "have", "had") and helper.dep_ not in grammar.AUXILIARIES


def _preposition(asks: Token, after: int, answer: Traced) -> str:
    noun = asks.doc[after - 1].lower_
    text = answer.text.lower()
    if asks.lower_ == "why":
        return "because of"
    if asks.lower_ == "when" or noun in ("year", "date", "day", "month", "decade", "century"):
        if re.search(r"\b\d{1,2}(?::\d\d| ?[ap]\.?m\b)|^noon|^midnight", text):
            return "at"
        if re.search(r"\b(?:ago|after|before|every|next|last|when|once|daily|today|tomorrow)\b", text):
            return ""
        return (
            "on" if re.search(r"\b\d{1,2}(?:st|nd|rd|th)?\b(?! century)|day\b|^the (?:first|last) of", text) else "in"
        )
    if asks.lower_ == "how" and noun == "long" and any(word.tag_ == "VBN" for word in asks.doc):
        return "for"  # "kept for 90 days"
    return "in" if asks.lower_ == "where" else ""


def _fronted(helper: Token, end: int, before: str, preposition: str, answer: Traced, adjunct: bool) -> Traced | None:
    doc = helper.doc
    last = doc[end - 1]
    stranded = last.lower_ in _PREPOSITIONS or last.lower_ in ("called", "named")
    participle = next(
        (
            w
            for w in doc[helper.i + 2 : end]
            if (w.tag_ in ("VBN", "VBG") or w.lower_ in ("due", "open", "available", "valid")) and w.i >= end - 2
        ),
        None,
    )
    if helper.lower_ in BE and helper.dep_ not in grammar.AUXILIARIES and participle is None and not stranded:
        return spaced(before, spoken(doc, helper.i + 1, end), helper.lower_, preposition, answer)
    if helper.lower_ in BE and participle is not None:
        start = participle.i - (doc[participle.i - 1].pos_ == "ADV" or doc[participle.i - 1].lower_ == "first")
        clause: str | None = f"{spoken(doc, helper.i + 1, start)} {helper.lower_} {spoken(doc, start, end)}"
    else:
        clause = declarative(helper, end=end)
    if clause is None:
        copular = helper.lower_ in BE and helper.dep_ == "ROOT"
        return spaced(before, spoken(doc, helper.i + 1, end), helper.lower_, preposition, answer) if copular else None
    if stranded:
        repeated = answer.text.lower().startswith(last.lower_ + " ")
        return spaced(before, clause, answer[len(last) + 1 :] if repeated else answer)
    gap = next(
        (
            w.i + 1
            for w in doc[helper.i : end - 1]
            if w.pos_ == "ADP" and doc[w.i + 1].pos_ in ("ADP", "SCONJ") and not list(w.rights)
        ),
        None,
    )
    if gap is None and not preposition and helper.head.i > helper.i and (not adjunct or doc[0].lower_ == "how"):
        verb = next(iter(children(helper.head, "xcomp")), helper.head)
        has_object = any(word.i > verb.i for word in children(verb, "dobj", "dative"))
        gap = verb.i + 1 if verb.i < end and not has_object else None
    tail = spoken(doc, gap, end) if gap else ""
    if not clause.endswith(tail):
        return None
    return spaced(before, clause[: len(clause) - len(tail)].strip(), preposition, answer, tail)


def spaced(*parts: Traced | str) -> Traced:
    joined = Traced()
    for part in parts:
        text = part if isinstance(part, str) else part.text
        if text:
            joined = joined + (" " if joined and not text.startswith((",", "'s", ")")) else "") + part
    return joined
