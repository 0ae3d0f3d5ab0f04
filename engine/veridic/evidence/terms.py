"""The words that a lexical search matches."""

import re
import threading
import unicodedata
from collections import Counter

import Stemmer

from veridic.evidence.passages import Passage

_STOP_WORDS = frozenset(
    [
        "a",
        "about",
        "after",
        "also",
        "am",
        "an",
        "and",
        "any",
        "are",
        "as",
        "at",
        "be",
        "been",
        "being",
        "both",
        "but",
        "by",
        "can",
        "could",
        "did",
        "do",
        "does",
        "for",
        "from",
        "had",
        "has",
        "have",
        "he",
        "her",
        "his",
        "how",
        "if",
        "in",
        "into",
        "is",
        "it",
        "its",
        "may",
        "more",
        "most",
        "no",
        "not",
        "of",
        "on",
        "or",
        "s",
        "she",
        "shall",
        "should",
        "such",
        "than",
        "that",
        "the",
        "their",
        "them",
        "then",
        "there",
        "these",
        "they",
        "this",
        "those",
        "to",
        "was",
        "we",
        "were",
        "what",
        "when",
        "where",
        "which",
        "while",
        "who",
        "whom",
        "whose",
        "why",
        "will",
        "with",
        "would",
    ]
)
_WORD = re.compile(r"\d+(?:\.\d+)+|[^\W_]+")
_GROUPED_DIGITS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_FILE_NAME = re.compile(r"(?:^|/)([^/]+)\.[A-Za-z]{2,8}$")
_CODE_PART = re.compile(r"\d+|\D+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_local = threading.local()  # a stemmer must not be shared between threads


def words_of(text: str) -> list[str]:
    """Without case, accents or thousands separators."""
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return _WORD.findall(_GROUPED_DIGITS.sub("", text).casefold())


def stems_of(text: str) -> list[str]:
    if not hasattr(_local, "stemmer"):
        _local.stemmer = Stemmer.Stemmer("english")
    stems: list[str] = _local.stemmer.stemWords([word for word in words_of(text) if word not in _STOP_WORDS])
    return stems


def terms_of(text: str) -> list[str]:
    """The stems, and the parts of those that mix letters and digits, so that "IL6" finds "IL-6"."""
    stems = stems_of(text)
    codes = [stem for stem in stems if not stem.isalpha() and stem[0].isalpha()]
    return stems + [part for code in codes for part in _CODE_PART.findall(code)]


def count_terms(passage: Passage) -> Counter[str]:
    # A file's name is often all that says whose prices or which drug it is about.
    file = _FILE_NAME.search(passage.source.name) if not passage.source.file else None
    return Counter(terms_of(f"{file[1] if file else ''} {passage.text}"))
