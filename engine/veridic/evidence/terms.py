"""The terms that a lexical search matches."""

import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

import Stemmer

from veridic.evidence.passages import Passage

_STOP_LIST = """
a about after also am an and any are as at be been being both but by can could did do does for from had has have he her
his how if in into is it its may more most no not of on or s she shall should such than that the their them then there
these they this those to was we were what when where which while who whom whose why will with would
"""
_STOP_WORDS = frozenset(_STOP_LIST.split())
# Stems of everyday words, and of those that labels and accounts use in their place.
_FORMAL = {
    **dict.fromkeys(["child", "children", "kid", "paediatr"], "pediatr"),
    **dict.fromkeys(["revenu", "turnov"], "sale"),
    "dosag": "dose",
    "elder": "geriatr",
    "kidney": "renal",
    "liver": "hepat",
    "pregnant": "pregnanc",
    "buyback": "repurchas",
    "max": "maximum",
}
_FACTORS = {"thousand": 1e3, "million": 1e6, "billion": 1e9, "bn": 1e9, "trillion": 1e12}
_FACTORS |= {"kg": 1e3, "g": 1, "gram": 1, "grams": 1, "mg": 1e-3, "mcg": 1e-6}
_AMOUNT = re.compile(rf"(?<![\d.,])(\d{{1,12}}(?:,\d{{3}}){{0,4}}(?:\.\d{{1,6}})?) ?({'|'.join(_FACTORS)})\b")
_WORD = re.compile(r"\d+(?:\.\d+)+|[^\W_]+")
_GROUPED_DIGITS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_CODE_PART = re.compile(r"\d+|\D+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_FILE_NAME = re.compile(r"(?:^|/)([^/]+)\.[A-Za-z]{2,8}$")
_DEFINED = re.compile(r"\((?:the )?[“\"]?([A-Z][A-Z&]{1,7})s?[”\"]?\)")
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
    """The stems, and what lets "IL6" find "IL-6" and "$81.8 billion" find "$81,797 million"."""
    stems = [_FORMAL.get(stem, stem) for stem in stems_of(text)]
    codes = [stem for stem in stems if not stem.isalpha() and stem[0].isalpha()]
    amounts = [float(number.replace(",", "")) * _FACTORS[unit] for number, unit in _AMOUNT.findall(text)]
    rounded = [f"{amount:.{decimals}e}" for amount in amounts for decimals in (1, 2)]
    return stems + [part for code in codes for part in _CODE_PART.findall(code)] + rounded


def count_terms(passages: Sequence[Passage]) -> Iterator[Counter[str]]:
    """For each passage of one document. An abbreviation and the words that it is defined by find each other."""
    texts = [passage.text for passage in passages]
    definitions = dict(pair for text in texts for pair in _definitions(text)) if len(texts) > 1 else {}
    for passage, text in zip(passages, texts, strict=True):
        # A file's name is often all that says whose prices or which drug it is about.
        file = None if passage.source.file else _FILE_NAME.search(passage.source.name)
        counts = Counter(terms_of(f"{file[1] if file else ''} {text}"))
        lower = text.lower()
        for short, long in definitions.items():
            if (short in text) != (long in lower):
                counts.update(terms_of(long if short in text else short))
        yield counts


def _definitions(text: str) -> Iterator[tuple[str, str]]:
    """Such as 'research and development ("R&D")', where the initials spell the abbreviation."""
    for found in _DEFINED.finditer(text):
        letters = found[1].replace("&", "").lower()
        words = text[max(0, found.start() - 120) : found.start()].lower().split()
        for count in range(len(letters), min(len(words), 2 * len(letters)) + 1):
            if "".join(stem[0] for stem in stems_of(" ".join(words[-count:]))) == letters:
                yield found[1], " ".join(words[-count:])
                break
