"""Tells English from other languages, by script and by the commonest words. Names and numbers count for neither."""

import re
import unicodedata

from veridic.claims.lexicon import Lexicon
from veridic.claims.words import word_set

_ENGLISH = word_set(
    "the of and to is are was were be been has have had it its that this these for with from by at not or but which "
    "who will can may must should you they he she his her their there than into about per"
)
# Frequent in French, German, Spanish, Italian, Portuguese, Dutch, the Nordic languages, Polish, Czech, Turkish,
# Romanian, Finnish or Indonesian, and not words of English.
_FOREIGN = word_set(
    "le la les un une des du de est sont et dans pour avec sur pas ne que qui au aux ce cette il elle nous vous ont "
    "jours mois ans par der das ein eine einen einem einer ist sind und nicht mit von zu auf im dem wird werden wurde "
    "auch oder bei nach sich kostet tage tagen jahre el los las una es del en por para con se su sus fue tiene cuesta "
    "y al lo gli di che non sono della nel alla giorni os um uma da dos em foi dias het een van niet zijn voor wordt "
    "op bedraagt dagen och att det som ett inte av og er ikke til dagar dage jest nie na wynosi dni oraz je jsou bir "
    "ve bu ile este sunt ja ei ovat yang dan adalah tidak untuk dengan hari oui nein merci danke gracias"
)
_PARTICLES = word_set("de del della der di da dos du la las le los van von el al y")  # as in "Ponce de León"
_SHARED_ARTICLES = frozenset({"die", "den", "o"})
_FOREIGN_DURATION = re.compile(
    r"\d (?:Tagen?|Monaten?|Jahren?|jours|mois|ans|d[ií]as|meses|años|giorni|dagen|dagar|dni)\b"
)
_LOANS = re.compile(
    r"\b(?:de (?:facto|jure|novo|minimis)|et (?:al|cetera)|en (?:route|masse|suite|bloc)|[aà] la \w+|per se|au \w+"
    r"|al dente|non-|caf[eé]s?|résumés?|naïve|entrées?|sauté\w*|purée\w*|décor|jalapeños?|crème|brûlée|fiancée?)",
    re.IGNORECASE,
)
_QUOTED = re.compile(r'"[^"]*"|“[^“”]*”|\([^()]*\)|(?<!\S)(?:\S*[/@_]\S*|-\S+)|\b\w+\.\w+')
_WORD = re.compile(r"[^\W\d_]+")


def is_english(text: str, lexicon: Lexicon) -> bool:
    outside = _QUOTED.sub(" ", text)
    text = _LOANS.sub(" ", outside if _WORD.search(outside) else text)
    words = _WORD.findall(text)
    # Dutch and German have "is" and "was" too.
    english = sum(0.5 if word in ("is", "was") else word in _ENGLISH for word in map(str.lower, words))
    letters = "".join(words)
    other_script = sum(not _is_latin(letter) for letter in letters)
    # A lone Greek letter is a symbol, as in "5 μg".
    if other_script > 1 and other_script > len(letters) * (0.6 if english else 0.25):
        return False
    foreign = sum(_is_foreign(words, index) for index in range(len(words))) + 2 * len(_FOREIGN_DURATION.findall(text))
    if english:
        return foreign <= 2 * english
    lower_case = [word for word in words if word.islower() and len(word) > 2]
    known = sum(word in lexicon for word in lower_case)
    if known > len(lower_case) / 2 and known >= foreign:
        return True
    # A list of drug names has no ordinary words either, but it has commas.
    unknown_prose = len(lower_case) >= 4 and known <= len(lower_case) / 4 and "," not in text
    return not (foreign >= 2 or unknown_prose or (foreign and words[0].lower() in _SHARED_ARTICLES))


def _is_latin(letter: str) -> bool:
    return letter.isascii() or unicodedata.name(letter, "").startswith(("LATIN", "MICRO"))


def _is_foreign(words: list[str], index: int) -> bool:
    word = words[index]
    following = words[index + 1 : index + 3]
    if not word.islower():  # "Le délai", but not "Los Angeles"
        return index == 0 and word.istitle() and word.lower() in _FOREIGN and any(map(str.islower, following[:1]))
    if word in _FOREIGN:
        before = next((other for other in reversed(words[max(index - 2, 0) : index]) if other not in _PARTICLES), "")
        after = next((other for other in following if other not in _PARTICLES), "")
        return not (word in _PARTICLES and before.istitle() and after.istitle())
    return len(word) > 2 and not word.isascii() and all(map(_is_latin, word)) and word[0] != "µ"
