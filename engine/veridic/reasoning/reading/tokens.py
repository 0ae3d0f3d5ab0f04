"""Words, reduced to what stays the same when they are respelt or inflected."""

import re
import unicodedata
from functools import lru_cache

from msgspec import Struct

# Cyrillic and Greek letters that are drawn like Latin ones.
_LOOKALIKES = dict(zip("аеорсухіјѕԁһӏкмтвнοαικνρτυχεɡı’‘ʼ´", "aeopcyxijsdhlkmtbhoaikvptuxegi''''", strict=True))
_TOKEN = re.compile(r"(?:can(?=not\b)|[^\W\d_]+?(?=n't\b))|n't\b|'s\b|[^\W\d_]+|\d+(?:[.,]\d+)*|[%$£€¥&#+]")
_STOP = re.compile(r"[.!?;]\s|\n\s*\n")
_SAME_WORD = {"n't": "not", "ca": "can", "wo": "will", "&": "and"}
_IRREGULAR_FORMS = """
    child children, person people persons, woman women, man men, foot feet, tooth teeth, mouse mice, life lives,
    wife wives, knife knives, half halves, shelf shelves, index indices, criterion criteria, diagnosis diagnoses,
    analysis analyses, crisis crises, bacterium bacteria, be am is are was were been being, have has had having,
    do does did done doing, go goes went gone going, take took taken, give gave given, pay paid, say said,
    lose lost, sell sold, buy bought, make made, grow grew grown, fall fell fallen, rise risen, win won, eat ate eaten,
    drink drank drunk, drive drove driven, beat beaten, get got gotten, keep kept, send sent, spend spent, lend lent,
    hold held, tell told, write wrote written, break broke broken, begin began begun, choose chose chosen,
    forbid forbade forbidden, withdraw withdrew withdrawn, withhold withheld, feed fed, breastfeed breastfed,
    bleed bled, steal stole stolen, freeze froze frozen, know knew known, show shown, prove proven, die dying died,
    lie lying lied, use used using, owe owed owing, age aged ageing aging, sue sued suing
"""
_BASE_FORM = {form: forms.split()[0] for forms in _IRREGULAR_FORMS.split(",") for form in forms.split()[1:]}
_UNINFLECTED = frozenset({"news", "aids", "always", "during", "evening", "morning", "series", "species"})


class Token(Struct, frozen=True):
    word: str  # folded
    start: int
    end: int
    glued: bool  # no space parts it from the token before, as in "risk-free"
    after_stop: bool


@lru_cache(maxsize=4096)
def _fold_character(character: str) -> str:
    parts = unicodedata.normalize("NFKD", _LOOKALIKES.get(character, character)).casefold()
    return "".join(_LOOKALIKES.get(part, part) for part in parts if unicodedata.category(part) not in ("Mn", "Cf"))


def fold(text: str) -> str:
    """Without case, accents, invisible characters or look-alike letters."""
    return text.lower() if text.isascii() else "".join(map(_fold_character, text))


def text_key(text: str) -> str:
    """The same for texts that a reader would take for the same."""
    return " ".join(fold(text).split())


def tokenise(text: str) -> list[Token]:
    folded = fold(text)
    origins = range(len(text)) if text.isascii() else [i for i, c in enumerate(text) for _ in _fold_character(c)]
    tokens: list[Token] = []
    previous = 0
    for found in _TOKEN.finditer(folded):
        gap, previous = folded[previous : found.start()], found.end()
        if found[0] == "'s":
            continue
        contracted = found[0] in ("n't", "&") or folded.startswith("n't", found.end())
        word = _SAME_WORD.get(found[0], found[0]) if contracted else found[0]
        glued = bool(tokens) and not any(character.isspace() for character in gap)
        start, end = origins[found.start()], origins[found.end() - 1] + 1
        tokens.append(Token(word, start, end, glued, bool(_STOP.search(gap))))
    return tokens


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    """The same for every inflection of a word. Unlike a search stemmer, it keeps "organ" from "organisation"."""
    word = _BASE_FORM.get(word, word)
    if len(word) <= 3 or word in _UNINFLECTED:
        return word
    if word.endswith(("ies", "ied")) and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    base = word.removesuffix("ing") if word.endswith("ing") else word.removesuffix("ed")
    if base != word and not word.endswith("eed") and re.search("[aeiouy]", base):
        word = base + "e" if _is_short(base) else re.sub(r"([bdgmnprt])\1$", r"\1", base) if len(base) > 3 else base
    if word.endswith("eed") and len(word) > 5:
        word = word[:-1]
    if word.endswith("e") and len(word) > 3 and not _is_short(word[:-1]):
        word = word[:-1]
    return word[:-1] if word.endswith("ll") and len(word) > 5 else word


def _is_short(base: str) -> bool:
    """Such a stem keeps its "e", which is all that tells "care" from "car"."""
    return re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", base) is not None


def inflected_like(written: str, old: str, new: str) -> str | None:
    """`new` with the plural and the capital that `written` adds to `old`. None for any other inflection."""
    found, wanted = ("".join(token.word for token in tokenise(text)) for text in (written, old))
    if found == _with_s(wanted):
        new = _with_s(new)
    elif found != wanted and stem(found) == stem(wanted):
        return None
    return new[:1].upper() + new[1:] if written[:1].isupper() and old[:1].islower() else new


def _with_s(words: str) -> str:
    if re.search("[^aeiou]y$", words):
        return words[:-1] + "ies"
    return words + ("es" if words.endswith(("s", "x", "z", "ch", "sh")) else "s")
