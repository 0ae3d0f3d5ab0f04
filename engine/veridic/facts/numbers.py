"""Numbers in digits and in words, read exactly."""

import re
from fractions import Fraction
from typing import Literal

from msgspec import Struct

HALF = Fraction(1, 2)
# "Two thirds" is a fair way to say 66% or 67%.
_FRACTION_ROUNDING = Fraction(3, 400)
_MOST_DIGITS = 40

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
CARDINALS = {word: n for n, word in enumerate(_SMALL.split())}
CARDINALS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
ORDINALS = {word: n for n, word in enumerate(_ORDINALS.split(), 1)}
ORDINALS |= {word[:-1] + "ieth": 10 * n for n, word in enumerate(_TENS.split(), 2)} | {"hundredth": 100}
SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "lakh": 10**5, "million": 10**6, "crore": 10**7}
SCALES |= {"billion": 10**9, "trillion": 10**12}
_PARTS = {word: n for word, n in ORDINALS.items() if n > 2} | {"half": 2, "halve": 2, "quarter": 4}
_GLYPHS = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4", "⅕": "1/5", "⅛": "1/8"}

_DIGITS = re.compile(r"\d{1,3}(?: \d{3})+(?:\.\d+)?(?= [a-zμµ])|\d{1,3}(?: 000)+\b|\.?\d(?:[,.'\u200b]?\d)*")
_POINT_DECIMAL = re.compile(r"(\d*|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?")
_CERTAINLY_COMMA_DECIMAL = re.compile(r"\d{1,3}(?:\.\d{3})+,\d+|\d{1,3}(?:\.\d{3}){2,}")
_SWAP_MARKS = str.maketrans(",.", ".,")
_POWER = re.compile(r"[eE]([-+]?\d+)\b| ?[x×*] ?10(?:(?:\^|\*\*)\(?([-+]?\d+)\)?|\((-?\d+)\)|(⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+))")
_POWER_OF_TEN = re.compile(r"\^(-?\d+)|(⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+)")
_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_VULGAR = re.compile(r"(?:(\d{1,4})[ -]??)??(?:([½⅓⅔¼¾⅕⅛])|(?<!\d)(\d{1,2})[/⁄](\d{1,3})(?![\d/]|[.,]\d))")
_WORD = re.compile(r"[ -]?([A-Za-z]+)")
AND_A_HALF = re.compile(r"[ -]and[ -](?:a|one)[ -]half\b", re.I)
_ORDINAL_ENDING = re.compile(r"(?:st|nd|rd|th)\b", re.I)


class Number(Struct, frozen=True):
    value: Fraction | None  # None when it cannot be read with certainty, as with "3,4"
    rounding: Fraction
    end: int
    form: Literal["digits", "words", "fraction", "ordinal"] = "digits"


def read_number(text: str, start: int, decimal_comma: bool = False) -> Number | None:
    number = _read_vulgar(text, start) or _read_digits(text, start, decimal_comma) or _read_words(text, start)
    if not number or number.value is None:
        return number
    if half := AND_A_HALF.match(text, number.end):
        return Number(number.value + HALF, Fraction(1, 20), half.end(), number.form)
    return _with_repetition(text, number, decimal_comma)


def _with_repetition(text: str, number: Number, decimal_comma: bool) -> Number:
    """Contracts write "thirty (30) days". Where the two differ, the number cannot be read."""
    if not text.startswith(" (", number.end) or number.form not in ("digits", "words"):
        return number
    inside = number.end + len(" (")
    again = _read_words(text, inside) if number.form == "digits" else _read_digits(text, inside, decimal_comma)
    if not again or not text.startswith(")", again.end):
        return number
    return Number(number.value if number.value == again.value else None, number.rounding, again.end + 1)


def is_common_fraction(numerator: int, denominator: int) -> bool:
    """True of 3/4, and false of 120/80 and 9/11."""
    return 0 < numerator < denominator and (denominator <= 10 or denominator in (12, 16, 20, 32, 100))


def _read_vulgar(text: str, start: int) -> Number | None:
    match = _VULGAR.match(text, start)
    if not match:
        return None
    whole, glyph, numerator, denominator = match.groups()
    if not glyph and not is_common_fraction(int(numerator), int(denominator)):
        return None
    part = Fraction(_GLYPHS[glyph]) if glyph else Fraction(int(numerator), int(denominator))
    return Number(int(whole or 0) + part, _FRACTION_ROUNDING, match.end(), "digits" if whole else "fraction")


def _read_digits(text: str, start: int, decimal_comma: bool) -> Number | None:
    match = _DIGITS.match(text, start)
    if not match:
        return None
    written, end = match[0].replace("\u200b", ""), match.end()
    if decimal_comma or _CERTAINLY_COMMA_DECIMAL.fullmatch(written):
        written = written.translate(_SWAP_MARKS)
    parts = _POINT_DECIMAL.fullmatch(written.replace(" ", ",").replace("'", ","))
    if not parts or len(written) > _MOST_DIGITS:
        return Number(None, HALF, end)
    decimals = parts[2] or ""
    value = Fraction(int(parts[1].replace(",", "") + decimals), 10 ** len(decimals))
    rounding = Fraction(1, 2 * 10 ** len(decimals))
    if not decimals and (ending := _ORDINAL_ENDING.match(text, end)):
        return Number(value, rounding, ending.end(), "ordinal")
    power = _POWER.match(text, end)
    if not power and written == "10" and (power := _POWER_OF_TEN.match(text, end)):
        value = Fraction(1)
    if not power:
        return Number(value, rounding, end)
    exponent = next(filter(None, power.groups())).translate(_SUPERSCRIPTS)
    if len(exponent.lstrip("+-")) > 2:
        return Number(None, HALF, power.end())
    size = Fraction(10) ** int(exponent)
    return Number(value * size, rounding * size, power.end())


def _words_from(text: str, start: int) -> list[tuple[str, int]]:
    words: list[tuple[str, int]] = []
    while len(words) < 24 and (word := _WORD.match(text, start)):
        start = word.end()
        words.append((word[1].lower(), start))
        if not _may_continue_a_number(words[-1][0]):
            break
    return [*words, ("", start), ("", start)]


def _may_continue_a_number(word: str) -> bool:
    return word in CARDINALS or word in SCALES or word in ("a", "an", "and", "point")


def _read_words(text: str, start: int) -> Number | None:
    words = _words_from(text, start)
    first, first_end = words[0]
    if first == "half":
        return Number(HALF, _FRACTION_ROUNDING, first_end, "fraction")
    if first in ORDINALS:
        return Number(Fraction(ORDINALS[first]), HALF, first_end, "ordinal")
    article = first in ("a", "an")
    value, used = (1, 1) if article else _whole_number(words)
    if not used:
        return None
    after, after_end = words[used]
    if value in range(20, 100, 10) and ORDINALS.get(after, 10) < 10 and text[words[used - 1][1]] == "-":
        return Number(Fraction(value + ORDINALS[after]), HALF, after_end, "ordinal")
    if value < _PARTS.get(after.removesuffix("s"), 0):
        return Number(Fraction(value, _PARTS[after.removesuffix("s")]), _FRACTION_ROUNDING, after_end, "fraction")
    if article:
        value, used = _whole_number([("one", first_end), *words[1:]])
        if after not in SCALES:
            return None
    decimals = ""
    while words[used][0] == "point" and CARDINALS.get(words[used + 1 + len(decimals)][0], 10) < 10:
        decimals += str(CARDINALS[words[used + 1 + len(decimals)][0]])
    end = words[used + len(decimals) if decimals else used - 1][1]
    size = 10 ** len(decimals)
    return Number(Fraction(int(f"{value}{decimals}"), size), HALF / size, end, "words")


def _whole_number(words: list[tuple[str, int]]) -> tuple[int, int]:
    """The value, and how many words state it. A last "million" is left to be read as a scale, like "5 million"."""
    total = group = used = 0
    room = 100  # the next cardinal must be below this: "twenty five" is one number and "five twenty" is not
    for index, (word, _) in enumerate(words[:-1]):
        following = words[index + 1][0]
        if CARDINALS.get(word, 100) < room:
            group += CARDINALS[word]
            room = 10 if CARDINALS[word] >= 20 else 0
        elif word == "hundred" and 0 < group < 100:
            group, room = group * 100, 100
        elif SCALES.get(word, 0) >= 1000 and group and (total or _cardinal_follows(words, index)):
            total, group, room = total + group * SCALES[word], 0, 100
        elif word == "and" and used and room == 100 and following in CARDINALS:
            continue
        else:
            break
        used = index + 1
    return total + group, used


def _cardinal_follows(words: list[tuple[str, int]], index: int) -> bool:
    following = [word for word, _ in words[index + 1 : index + 5]]
    if following[0] == "and":  # "two thousand and five", but not "two million and five million"
        return following[1] in CARDINALS and words[index][0] not in following
    return following[0] in CARDINALS
