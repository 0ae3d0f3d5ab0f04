"""One number with its sign, currency, scale and unit."""

import re
from fractions import Fraction

from msgspec import Struct

from veridic.facts import currencies
from veridic.facts.context import Context
from veridic.facts.numbers import AND_A_HALF, HALF, SCALES, Number, read_number
from veridic.facts.units import Unit, find_unit, read_unit
from veridic.facts.values import ONE

_OPENING = re.compile(rf"(-|\+|minus |negative )?(\( ?)?(?:({currencies.BEFORE}) ?)?(\( ?)?(-)?")
_SCALE_WORD = re.compile(rf"[ -]?(?:of )?(?:an? )?({'|'.join(SCALES)})s?\b", re.I)
_SCALE_LETTERS = re.compile(r"( ?)(k|m|mm|mn|mln|mil|b|bn|bln|t|tn|trn|cr)\b(?![-/]\w)", re.I)
_LETTER_SCALES = {"k": 10**3, "m": 10**6, "b": 10**9, "t": 10**12, "c": 10**7}
_CLOSING = re.compile(r" ?\)")
_BEFORE_UNIT = re.compile(r"\+?(?: - (?=[a-z]{3})| {1,3}|-|\u200b)?")
_OF_A = re.compile(r"(?: of)? an? ")
_ARTICLE = re.compile(r"an? ", re.I)
_INCHES = re.compile(r"in(?=\.? (?:tall|long|wide|high|deep|thick)\b|\.?$|\))")
_OF_MONEY = re.compile(
    r"\b(?:costs?|pays?|paid|price[ds]?|worth|fine[ds]|fees?|earn(?:s|ed)?|salary|sold for|revenues?|profits?"
    r"|spen[dt]s?)\b(?:(?!weigh)[^.])*$"
)
_STREET = re.compile(r"[NW]\.? [A-Z][a-z]")
_COUNTED_PLURAL = re.compile(r" (?:people|[a-z]{3,}s)\b(?<!across)(?<!towards)")


class Term(Struct):
    start: int
    end: int
    number: Number
    sign: int = 1
    scale: int = 1
    unit: Unit | None = None
    prefixed: bool = False  # the unit is a currency that stands before the number

    @property
    def value(self) -> Fraction | None:
        return None if self.number.value is None else self.sign * self.scale * self.number.value

    @property
    def bare(self) -> bool:
        return self.unit is None and self.scale == 1


def read_term(context: Context, start: int) -> Term | None:
    text = context.text
    opening = _OPENING.match(text, start)
    assert opening  # every part of it is optional
    sign, outer_bracket, currency, inner_bracket, inner_sign = opening.groups()
    number = read_number(text, opening.end(), context.decimal_comma)
    if not number or text[opening.end()] in " -":
        return _read_one_unit(text, start)
    term = Term(start, number.end, number, -1 if inner_sign or (sign and sign != "+") else 1)
    if number.form == "ordinal":
        return None if opening[0] else term
    if currency:
        term.unit, term.prefixed = currencies.currency_of(currency), True
    closed = bool(outer_bracket or inner_bracket) and _read_closing(text, term)
    _read_scale(text, term)
    _read_unit(context, term)
    if not outer_bracket and not inner_bracket:
        return _with_half(text, term)
    if not (closed or _read_closing(text, term)):
        return None
    # "$(4.5) million", "(4.5)%" and a cell that holds only "(4.5)" are losses. "The fee ($40)" is an aside.
    is_cell = term.end == len(text) and text[max(0, start - 2) : start] in ("", ": ")
    term.sign = -1
    return term if inner_bracket or is_cell or (closed and text[term.end - 1] == "%") else None


def _with_half(text: str, term: Term) -> Term:
    """Reads on in "a year and a half"."""
    half = term.unit and AND_A_HALF.match(text, term.end)
    if half and term.number.value is not None:
        term.number, term.end = Number(term.number.value + HALF, Fraction(1, 20), half.end()), half.end()
    return term


def _read_one_unit(text: str, start: int) -> Term | None:
    """Reads "an hour" and "a gram"."""
    article = _ARTICLE.match(text, start)
    unit = article and read_unit(text, article.end())
    if not article or not unit or len(unit.text) < 3 or unit.kind not in ("time", "mass", "length", "volume", "points"):
        return None
    one = Number(ONE, HALF, article.end() - 1, "words")
    return _with_half(text, Term(start, article.end() + len(unit.text), one, unit=unit))


def _read_closing(text: str, term: Term) -> bool:
    closing = _CLOSING.match(text, term.end)
    if closing:
        term.end = closing.end()
    return closing is not None


def _read_scale(text: str, term: Term) -> None:
    for _ in range(2):  # as in "5 hundred million"
        if word := _SCALE_WORD.match(text, term.end):
            term.scale, term.end = term.scale * SCALES[word[1].lower()], word.end()
    letters = _SCALE_LETTERS.match(text, term.end)
    if term.scale > 1 or not letters or term.number.form != "digits":
        return
    attached, written = not letters[1], letters[2]
    money = term.prefixed or currencies.read_currency(text, letters.end() + 1)
    certain = written.lower() in ("bn", "bln", "mln", "mn", "trn") or (attached and written in ("k", "K", "M", "B"))
    if money or certain or (attached and written == "m" and _COUNTED_PLURAL.match(text, letters.end())):
        term.scale, term.end = _LETTER_SCALES[written[0].lower()], letters.end()


def _read_unit(context: Context, term: Term) -> None:
    text = context.text
    gap = (term.number.form == "fraction" and _OF_A.match(text, term.end)) or _BEFORE_UNIT.match(text, term.end)
    assert gap
    start = gap.end()
    currency = currencies.read_currency(text, start)
    if term.prefixed:
        # "$5 CAD" says which dollar, and "$5 dollars" adds nothing.
        if currency and term.unit and term.unit.text == "$" and currency.factor == 1 and currency.kind != "money:EUR":
            term.unit, term.end = Unit("$", currency.kind), start + len(currency.text)
        return
    unit = read_unit(text, start)
    if currency and (not unit or len(currency.text) > len(unit.text)):
        unit = currency
    elif _INCHES.match(text, start) and (inch := find_unit("inch")) and term.number.form == "digits":
        unit = Unit("in", inch.kind, inch.factor)
    if not unit or _is_no_unit(text, term, unit, start):
        return
    if unit.text.lower() in ("pound", "pounds") and context.before(_OF_MONEY, term.start, 60):
        unit = Unit(unit.text, "money:GBP")
    term.unit, term.end = unit, start + len(unit.text)


def _is_no_unit(text: str, term: Term, unit: Unit, start: int) -> bool:
    """A letter after a number is often part of a name: "5G", "10-K", "in their 30s", "2 T-cells"."""
    if len(unit.text) > 1 or not unit.text.isalpha():
        return False
    gap, after = text[term.end : start], text[start + 1 : start + 3]
    if (term.number.form == "words" and unit.text != "g") or _STREET.match(text, start):
        return True
    if after[:1].isdigit() or (unit.text.isupper() and after[:1] in ("-", ".") and after[1:].isalpha()):
        return True
    return (gap == "-" and unit.text.isupper()) or (not gap and unit.text in "Gsd")
