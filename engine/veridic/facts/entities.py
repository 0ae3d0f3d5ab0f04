"""Names. The small model misses or mislabels invented ones, so capital letters have a say too."""

import re
from collections.abc import Iterator, Sequence, Set
from typing import TYPE_CHECKING

from veridic.facts.names import NO_PERSON_OR_PLACE
from veridic.facts.statement import Mention, Name

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Span, Token

_NAMED = frozenset({"PERSON", "ORG", "GPE", "LOC", "FAC", "NORP", "PRODUCT", "EVENT", "WORK_OF_ART", "LAW", "LANGUAGE"})
_LINKS = frozenset({"of", "de", "van", "von", "der", "da", "del", "la", "bin", "al", "&"})
_CLOSED_CLASSES = frozenset({"ADP", "AUX", "CCONJ", "DET", "INTJ", "NUM", "PRON", "SCONJ"})
_TITLES = frozenset({"mr", "mrs", "ms", "dr", "prof", "sir"})
_CALENDAR = re.compile(r"(?:mon|tues|wednes|thurs|fri|satur|sun)days?|[ap]\.?m\.?|i", re.I)


def common_words(nlp: "Language") -> frozenset[str]:
    """The lemmatiser's dictionary. A capitalised word that is not in it is a name, even at a sentence's start."""
    index = getattr(nlp.get_pipe("lemmatizer"), "lookups").get_table("lemma_index")  # noqa: B009
    return frozenset(word for words in index.values() for word in words)


def read_names(doc: "Doc", mentions: Sequence[Mention], dictionary: Set[str]) -> tuple[Name, ...]:
    taken = {index for mention in mentions for index in range(mention.value_start, mention.value_end)}
    named = [token.idx not in taken and _is_name_word(token, dictionary) for token in doc]
    spans = (doc[first : last + 1] for first, last in _runs(doc, [*named, False, False, False], taken))
    return tuple(Name(span.text, span.start_char, span.end_char, _label(span)) for span in spans)


def _label(span: "Span") -> str:
    labels = {token.ent_type_ for token in span if token.text[0].isalpha() and token.lower_ not in _LINKS}
    label = labels.pop() if len(labels) == 1 else ""
    if label not in _NAMED or span[-1].is_digit:
        return "NAME"
    if len(span) == 1:  # on one word, the model's label is little better than a guess
        return label if label in ("GPE", "NORP", "LANGUAGE", "LOC") else "NAME"
    return "NAME" if label in ("PERSON", "GPE") and span[-1].lower_ in NO_PERSON_OR_PLACE else label


def _runs(doc: "Doc", named: list[bool], taken: set[int]) -> Iterator[tuple[int, int]]:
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


def _is_name_word(token: "Token", dictionary: Set[str]) -> bool:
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
    if token.is_stop or not token.is_alpha:
        return not token.is_stop and token.pos_ == "PROPN"
    if token.lower_ not in dictionary and token.lemma_.lower() not in dictionary and token.pos_ not in _CLOSED_CLASSES:
        return True
    if token.pos_ not in ("PROPN", "NOUN", "ADJ", "X"):
        return False
    following = token.doc[token.i + 1] if token.i + 1 < len(token.doc) else None
    leads_name = following is not None and following.is_title and token.dep_ == "compound"
    return token.pos_ == "PROPN" or token.ent_type_ in _NAMED or leads_name


def _opens_sentence(token: "Token") -> bool:
    return bool(token.is_sent_start) or token.doc[token.i - 1].text in (":", '"', "“", "|", "•", ".", ";")
