"""Names. The small model misses or mislabels invented ones, so capital letters have a say too."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from veridic.facts.statement import Mention, Name

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_NAMED = frozenset({"PERSON", "ORG", "GPE", "LOC", "FAC", "NORP", "PRODUCT", "EVENT", "WORK_OF_ART", "LAW", "LANGUAGE"})
_LINKS = frozenset({"of", "de", "van", "von", "der", "da", "del", "la", "bin", "al", "&"})
_TITLES = frozenset({"mr", "mrs", "ms", "dr", "prof", "sir"})
_CALENDAR = re.compile(r"(?:mon|tues|wednes|thurs|fri|satur|sun)days?|[ap]\.?m\.?|i", re.I)


def read_names(doc: "Doc", mentions: Sequence[Mention]) -> tuple[Name, ...]:
    taken = {index for mention in mentions for index in range(mention.value_start, mention.value_end)}
    names = []
    for first, last in _runs(doc, taken):
        tokens = doc[first : last + 1]
        labels = {token.ent_type_ for token in tokens if token.text[0].isalpha() and token.lower_ not in _LINKS}
        label = labels.pop() if len(labels) == 1 else ""
        # On one unknown word, the model's label is little better than a guess.
        trusted = label in _NAMED and (len(tokens) > 1 or label in ("GPE", "NORP", "LANGUAGE", "LOC"))
        names.append(Name(tokens.text, tokens.start_char, tokens.end_char, label if trusted else "NAME"))
    return tuple(names)


def _runs(doc: "Doc", taken: set[int]) -> Iterator[tuple[int, int]]:
    named = [token.idx not in taken and _is_name_word(token) for token in doc] + [False] * 3
    index = 0
    while index < len(doc):
        if not named[index]:
            index += 1
            continue
        first = index
        while step := _step(doc, index, named, taken):
            index += step
        yield first, index
        index += 1


def _step(doc: "Doc", index: int, named: list[bool], taken: set[int]) -> int:
    """How many more tokens the name that has reached `index` takes in."""
    if index + 1 >= len(doc) or doc[index + 1].idx in taken:
        return 0
    token, following = doc[index], doc[index + 1]
    if named[index + 1] or (following.text.isdecimal() and not token.text.isdecimal()):
        return 1
    if index + 2 >= len(doc):
        return 0
    after = doc[index + 2]
    if following.text == "-" and not token.whitespace_ and not following.whitespace_:
        return 2 if named[index + 2] or (after.text.isdecimal() and after.idx not in taken) else 0
    one_entity = following.ent_iob_ == after.ent_iob_ == "I"
    if named[index + 2] and following.lower_ in _LINKS and (following.lower_ != "of" or one_entity):
        return 2
    if named[index + 2] and one_entity and following.lower_ in ("'s", "’s", "for", "the", "."):
        return 2
    return 3 if one_entity and following.lower_ == "of" and after.lower_ == "the" and named[index + 3] else 0


def _is_name_word(token: "Token") -> bool:
    text = token.text
    if text == text.lower() or _CALENDAR.fullmatch(text) or token.lower_.rstrip(".") in _TITLES or token.like_url:
        return False
    if token.i and not _opens_sentence(token):
        return (
            token.pos_ not in ("DET", "ADP", "CCONJ", "PRON", "AUX")
            or (text.isupper() and len(text) > 1)
            or token.ent_iob_ == "I"
        )
    if not text[1:].islower() and len(text) > 1:
        return True
    if token.is_stop or token.pos_ not in ("PROPN", "NOUN", "ADJ", "X"):
        return False
    following = token.doc[token.i + 1] if token.i + 1 < len(token.doc) else None
    leads_name = following is not None and following.is_title and token.dep_ == "compound"
    return token.pos_ == "PROPN" or token.ent_type_ in _NAMED or leads_name


def _opens_sentence(token: "Token") -> bool:
    return bool(token.is_sent_start) or token.doc[token.i - 1].text in (":", '"', "“", "|", "•", ".", ";")
