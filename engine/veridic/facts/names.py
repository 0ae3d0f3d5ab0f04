"""Whether two names can be one thing's. Nothing here needs a model."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from veridic.facts.vocabulary import word_set

_TITLES = word_set("the mr mrs ms miss dr prof professor sir dame president senator rev")
_LEGAL_FORMS = word_set(
    "inc incorporated corp corporation co company ltd limited llc llp lp plc gmbh ag sa nv bv pty pte"
)
_SMALL_WORDS = word_set("of the and for on in at to de")
_SHORT_FORMS = {"st": "saint", "mt": "mount", "univ": "university", "dept": "department", "intl": "international"}
_SHORT_FORMS |= {
    "&": "and",
    "labs": "laboratories",
    "bros": "brothers",
    "centre": "center",
    "organisation": "organization",
}
_PLACES = {
    "united states": ("us", "usa", "america", "united states of america"),
    "united kingdom": ("uk", "britain", "great britain"),
    "soviet union": ("ussr",),
    "netherlands": ("holland",),
    "czech republic": ("czechia",),
    "new york city": ("nyc",),
}
_PLACE_OF = {tuple(other.split()): tuple(name.split()) for name, others in _PLACES.items() for other in (name, *others)}
# A name that starts or ends with one of these is no person's, so its last word alone does not stand for it.
_NO_GIVEN_NAME = word_set("new north south east west northern southern eastern western central san los las saint")
_FIRM_WORDS = word_set("group holdings laboratories systems technologies industries airlines motors freight")
NO_PERSON_OR_PLACE = _FIRM_WORDS | word_set(
    "university college school institute hospital bank tower bridge authority agency council committee department "
    "ministry party prize medal award treaty act plan review quarterly times journal museum airport station club "
    "team foundation war cup league labs inc inc. ltd ltd. corp corp. pro plus mini ultra"
)
_COMMON_NOUNS = NO_PERSON_OR_PLACE | word_set(
    "river lake mount street road park church city county state states republic kingdom island islands jr sr ii iii"
)

_NAME = r"[A-Z][\w.&'’-]{0,40}(?: (?:(?:of|the|and|for|&) ){0,2}[A-Z\d][\w.&'’-]{0,40}){0,7}"
_BRACKETED = re.compile(r"\( ?(?:the )?[\"“]?([^()\"”]{2,80}?)[\"”]? ?\)")
_KNOWN_AS = re.compile(
    r" ?[,(]? ?(?:(?:which |who )?(?:is|was|are) )?(?:(?:also|formerly|better|commonly|now|otherwise|professionally) "
    r"(?:known|referred to) as|known (?:professionally )?as|also called|a\.k\.a\.?|aka|formerly"
    r"|trading as|doing business as"
    rf"|(?:sold|marketed) (?:as|under the (?:brand |trade )?name)|brand name|nicknamed) "
    rf"(?:the )?[\"“]?({_NAME}|[a-z]{{4,}}(?=[,)]))"
)
_NAME_AT_END = re.compile(rf"(?:\b{_NAME}|\b[a-z]{{4,}})$")
_WORD = re.compile(r"[^\W_]+")


def same_name(a: str, b: str, aliases: Iterable[tuple[str, str]] = ()) -> bool:
    """True when nothing in the two spellings tells them apart: "Okafor" can be "Jane Okafor", "Kevin Okafor" cannot."""
    return _same(a, b) or any(
        (_same(a, one) and _same(b, other)) or (_same(a, other) and _same(b, one)) for one, other in aliases
    )


def find_aliases(text: str) -> list[tuple[str, str]]:
    """Each (name, other name) that the text itself declares."""
    aliases = []
    for match in _BRACKETED.finditer(text):
        inside, before = match[1], text[max(0, match.start() - 160) : match.start()].rstrip()
        if full := _spelt_out(inside, before):
            aliases.append((full, inside))
        elif (last := before.rpartition(" ")[2]) and _abbreviates(last, inside):
            aliases.append((inside, last))
        elif match[0].rstrip(" )")[-1] in '"”' and (name := _name_ending(before)):  # Halden Freight (the "Carrier")
            aliases.append((name, inside))
    for match in _KNOWN_AS.finditer(text):
        if name := _name_ending(text[max(0, match.start() - 160) : match.start()]):
            aliases.append((name, match[1].rstrip(".")))
    return list(dict.fromkeys(aliases))


def _name_ending(text: str) -> str | None:
    name = _NAME_AT_END.search(text.rpartition(". ")[2])
    return name[0].removeprefix("The ") if name else None


def _spelt_out(short: str, before: str) -> str | None:
    """The fewest words at the end of `before` that `short` abbreviates."""
    starts = [word.start() for word in _WORD.finditer(before)][-2 * len(short) :]
    phrases = [before[start:] for start in reversed(starts)]
    by_initials = next((phrase for phrase in phrases if _is_acronym(short, phrase)), None)
    return by_initials or next((phrase for phrase in phrases[: len(short)] if _abbreviates(short, phrase)), None)


def _abbreviates(short: str, phrase: str) -> bool:
    """The letters of "mRNA" or "TB" come in order in the phrase, from its first."""
    letters = [letter for letter in short.removesuffix("s").lower() if letter.isalnum()]
    if (
        " " in short
        or sum(map(str.isupper, short)) < 2
        or len(phrase) < 2 * len(short)
        or phrase[0].lower() != letters[0]
    ):
        return False
    rest = iter(phrase.lower())
    return all(letter in rest for letter in letters)


@lru_cache(maxsize=8192)
def _words(name: str) -> tuple[str, ...]:
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c)).casefold()
    plain = re.sub(r"['’]s\b|['’]|(?<=\b\w)\.(?=\w\b)", "", plain)
    words = [_SHORT_FORMS.get(word, word) for word in re.findall(r"[^\W\d_]+|\d+|&", plain)]
    while len(words) > 1 and words[0] in _TITLES:
        words.pop(0)
    while len(words) > 1 and (words[-1] in _LEGAL_FORMS or words[-1] == "and"):
        words.pop()
    return _PLACE_OF.get(tuple(words), tuple(words))


def _same(a: str, b: str) -> bool:
    short, long = sorted((_words(a), _words(b)), key=len)
    if not short or _is_man_and_woman(a, b):
        return False
    if _run_together(short) == _run_together(long) or _is_acronym(a, b) or _is_acronym(b, a):
        return True
    if len(short) == len(long) - 1 and short == long[:-1] and long[-1] in _FIRM_WORDS:
        return True
    if {long[0], long[-1]} & _COMMON_NOUNS or long[0] in _NO_GIVEN_NAME or long in _PLACE_OF:
        return False
    return long[-1].isalpha() and len(long[-1]) > 1 and not {"of", "and"} & set(long) and _same_person(short, long)


def _run_together(words: tuple[str, ...]) -> str:
    """One spelling for "Wal Mart" and "Walmart". Numbers stay apart, since 1.12 is not 11.2."""
    return "".join(f"{word}." if word.isdecimal() else word for word in words)


def _is_man_and_woman(a: str, b: str) -> bool:
    titles = {name.lower().replace(".", " ").partition(" ")[0] for name in (a, b)}
    return bool(titles & {"mr", "sir"} and titles & {"mrs", "ms", "miss", "dame"})


def _same_person(short: tuple[str, ...], long: tuple[str, ...]) -> bool:
    """One surname, with given names left out or cut to initials."""
    if short[-1] != long[-1] or len(long) > 5:
        return False
    if len(short) == 1:
        return True
    given = iter(long[1:-1])
    return _same_given_name(short[0], long[0]) and all(any(_same_given_name(a, b) for b in given) for a in short[1:-1])


def _same_given_name(a: str, b: str) -> bool:
    return a == b or (a[0] == b[0] and 1 in (len(a), len(b)))


def _is_acronym(short: str, phrase: str) -> bool:
    letters = short.removeprefix("the ").removeprefix("The ").replace(".", "").removesuffix("s")
    words = _WORD.findall(phrase.lower().removeprefix("the "))
    if not letters.isupper() or len(words) < 2:
        return False
    main = [word for word in words if word not in _SMALL_WORDS]
    spellings = (words, main, [word for word in main if word not in _LEGAL_FORMS])
    return words[0] not in _SMALL_WORDS and letters.lower() in ("".join(word[0] for word in kept) for kept in spellings)
