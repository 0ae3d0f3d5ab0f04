"""Tells English from other languages, by script and by the commonest words. Names and numbers count for neither."""

import re
import unicodedata

_ENGLISH = frozenset(
    "the of and to is are was were be been has have had it its that this these for with from by at not or but which "
    "who will can may must should you they he she his her their there than into about per".split()
)
# Frequent in French, German, Spanish, Italian, Portuguese, Dutch, the Nordic languages, Polish, Czech, Turkish,
# Romanian, Finnish or Indonesian, and not words of English.
_FOREIGN = frozenset(
    "le la les un une des du de est sont et dans pour avec sur pas ne que qui au aux ce cette il elle nous vous ont "
    "jours mois ans par der das ein eine einen einem einer ist sind und nicht mit von zu auf im dem wird werden wurde "
    "auch oder bei nach sich kostet tage tagen jahre el los las una es del en por para con se su sus fue tiene cuesta "
    "y al lo gli di che non sono della nel alla giorni os um uma da dos em foi dias het een van niet zijn voor wordt "
    "op bedraagt dagen och att det som ett inte av og er ikke til dagar dage jest nie na wynosi dni oraz je jsou bir "
    "ve bu ile este sunt ja ei ovat yang dan adalah tidak untuk dengan hari oui nein merci danke gracias".split()
)
# Foreign words that English also has: they count only beside one that it has not.
_SHARED = frozenset("die den hat war am an in a o do no on son come".split())
_LOANS = re.compile(
    r"\b(?:de (?:facto|jure|novo|minimis)|et (?:al|cetera)|en (?:route|masse|suite|bloc)|[aà] la \w+|per se|au \w+"
    r"|al dente|non-|caf[eé]s?|résumés?|naïve|entrées?|sauté\w*|purée\w*|décor|jalapeños?|crème|brûlée|fiancée?)",
    re.IGNORECASE,
)
_QUOTED = re.compile(r'"[^"]*"|“[^“”]*”|\([^()]*\)|\S*[/@_]\S*|\w+\.\w+')
_WORD = re.compile(r"[^\W\d_]+")


def is_english(text: str) -> bool:
    outside = _QUOTED.sub(" ", text)
    words = _WORD.findall(_LOANS.sub(" ", outside if _WORD.search(outside) else text))
    english = sum(word.lower() in _ENGLISH for word in words)
    letters = "".join(words)
    other_script = sum(not _is_latin(letter) for letter in letters)
    # A lone Greek letter is a symbol, as in "5 μg".
    if other_script > 1 and other_script > len(letters) * (0.6 if english else 0.25):
        return False
    foreign = sum(_is_foreign(words, index) for index in range(len(words)))
    shared = sum(word.lower() in _SHARED for word in words)
    if english:
        return foreign <= 2 * english
    lower_case = sum(word.islower() for word in words)
    return not (foreign >= 2 or (foreign and shared and lower_case <= 3 and words[0].lower() in _SHARED - {"a", "in"}))


def _is_latin(letter: str) -> bool:
    return letter.isascii() or unicodedata.name(letter, "").startswith(("LATIN", "MICRO"))


def _is_foreign(words: list[str], index: int) -> bool:
    word = words[index]
    following = words[index + 1 : index + 3]
    if not word.islower():  # "Le délai", but not "Los Angeles"
        return index == 0 and word.istitle() and word.lower() in _FOREIGN and any(map(str.islower, following))
    if word in _FOREIGN:
        # "Ponce de León", "Mies van der Rohe"
        neighbours = [other for other in words[max(index - 2, 0) : index + 3] if other not in _FOREIGN]
        return not (index and following and len(words) < 8 and all(other[0].isupper() for other in neighbours))
    return len(word) > 2 and not word.isascii() and all(map(_is_latin, word)) and word[0] != "µ"
