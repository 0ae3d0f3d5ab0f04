"""Finds every quantity and date of a text. Each reader hides what it took from those after it."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from veridic.facts import currencies, doses, rates
from veridic.facts.amounts import read_amounts, read_chain
from veridic.facts.bounds import with_bounds
from veridic.facts.codes import read_codes, version
from veridic.facts.context import Context
from veridic.facts.dates import read_dates
from veridic.facts.kinds import is_year
from veridic.facts.numbers import CARDINALS, ORDINALS, SCALES
from veridic.facts.spans import join_dates
from veridic.facts.statement import Mention, Word
from veridic.facts.terms import Term, read_term
from veridic.facts.units import COUNT, read_unit, suggest_unit
from veridic.facts.values import UNREADABLE, Quantity
from veridic.facts.vocabulary import word_set

_NUMBER_WORDS = frozenset({*CARDINALS, *ORDINALS, "a", "an", "half", "minus", "negative"})
_START = re.compile(
    rf"(?<![\w)%\0])[-+(](?=[-\d$€£¥.A-Z(])|(?<![A-Za-z])(?:{currencies.BEFORE})(?= ?[-(.\d])"
    r"|(?<![\w.)\]])\.(?=\d)|\d+|[½⅓⅔¼¾⅕⅛]|(?P<word>[^\W\d]\w*)"
)
_ADDRESS = re.compile(r"\b(?:https?://|www\.)\S+|(?<![\w.+-])[\w.+-]+@[\w.-]+|\[\d{1,3}(?:[,-] ?\d{1,3})*\]")
_VAGUE = re.compile(
    rf"\b(?:(?P<tens>tens of |hundreds of )?(?P<scale>{'|'.join(SCALES)})s of|several|a few|a couple of|many) ", re.I
)
_JOINED_TO_NAME = re.compile(r"\b(?!(?:under|over|top|mid|pre|post|sub|to|and|of)-)\w*[^\W\d]-$", re.I)
_NAME_ENDING = re.compile(r"(?!x\b|fold\b)[^\W\d_]+|-(?:[A-Z]|[a-z]{11})\w*")
_VERSION_CUE = re.compile(
    r"\b(?:(?:version|release|firmware)\b[^,;\d]*|build |(?:python|java|android|\w*os|windows|ubuntu|tls|http|usb) )$",
    re.I,
)
_DOTTED = re.compile(r"\d+\.\d+")
_BEFORE_ORDINAL = re.compile(
    r"(?:\b(?:the|its|his|her|their|our|my|your|a|finished|ranked|ranks|placed|came)|'s) $", re.I
)
_BEFORE_ONE_UNIT = re.compile(
    r"\b(?:for|within|about|around|over|under|than|after|least|most|to|by|nearly|almost|takes?|took|last(?:s|ed)?) $",
    re.I,
)
_ORDERS_A_PART = re.compile(rf" (?:half|few|\d+|{'|'.join(CARDINALS)})\b")  # "the first three months"
_AFTER_FRACTION = re.compile(r" (?:of|the|a|an|as|their|its|his|her)\b|[.,;]|$")
_NO_FRACTION = re.compile(r"\b(?:first|second|other|latter|last|the|per|each|in a) $", re.I)
_BEFORE_STATED_ONE = re.compile(r"(?:\b(?:is|was|only|than|least|most)|:) $")
_PRONOUN_ONE = re.compile(r"\b(?:no|the|this|that|which|any|every|each) $", re.I)
# Capitalised words that a measurement follows, where other names take the number in: "BMI 35", "Boeing 747".
_MEASURES = word_set(
    "bmi egfr gfr inr ph iq gpa hr or rr ci sd auc crcl hba1c a1c ldl hdl eps age total score rating price"
)


def read_mentions(text: str, words: Sequence[Word] = (), decimal_comma: bool = False) -> tuple[Mention, ...]:
    context = Context(text, words, decimal_comma)
    context.mask([match.span() for match in _ADDRESS.finditer(context.text)])
    plain = context.text
    found = [*read_dates(context), *read_codes(context), *rates.read_named_frequencies(context)]
    found += [*_read_vague(context), *_read_numbers(context)]
    context.text = plain
    found = sorted(doses.with_unread_doses(context, found), key=lambda mention: mention.start)

    tailed: list[Mention] = []
    for mention in join_dates(context, found):
        if not tailed or mention.start >= tailed[-1].end:  # the "5 mL" of "250 mg/5 mL" is taken
            tailed.append(rates.with_tail(context, mention))
    bounded: list[Mention] = []
    for index, mention in enumerate(tailed):
        ceiling = tailed[index + 1].start if index + 1 < len(tailed) else len(text)
        floor = min(bounded[-1].end, mention.start) if bounded else 0
        mention = rates.bound_each(with_bounds(context, mention, floor, ceiling))
        bounded.append(doses.with_count(context, mention, bounded[-1] if bounded else None))
    neighbours = [None, *bounded, None]
    return tuple(
        rates.with_frequency(context, mention, neighbours[index], neighbours[index + 2])
        for index, mention in enumerate(bounded)
    )


def _read_vague(context: Context) -> Iterator[Mention]:
    """Reads "thousands of homes" as a bound, and "several grams" as a dose that no limit can be checked against."""
    for match in _VAGUE.finditer(context.text):
        unit = read_unit(context.text, match.end()) or currencies.read_currency(context.text, match.end())
        start, end = match.start(), match.end() + len(unit.text) if unit else match.end() - len(" of ")
        text = context.original[start:end]
        if match["scale"]:
            unit = unit or COUNT
            times = {"t": 10, "h": 100}[match["tens"][0].lower()] if match["tens"] else 1
            low = Fraction(SCALES[match["scale"].lower()] * times) * unit.factor
            yield Mention(
                Quantity(text, unit.kind, low, None, unit=unit.text, factor=unit.factor), start, end, start, end
            )
        elif unit and unit.kind == "mass" and not context.text.startswith("-", end):
            yield Mention(Quantity(text, UNREADABLE, None, None, unit=unit.text), start, end, start, end)


def _read_numbers(context: Context) -> Iterator[Mention]:
    position = 0
    while match := _START.search(context.text, position):
        position = match.end()
        if match["word"] and match["word"].lower() not in _NUMBER_WORDS:
            continue
        term = read_term(context, match.start())
        if not term:
            continue
        terms, joints = read_chain(context, term)
        written = context.original[term.start : term.end]
        if term.bare and len(terms) == 1 and _DOTTED.fullmatch(written) and _is_version(context, term):
            yield Mention(version(written), term.start, term.end, term.start, term.end)
        elif _is_in_name(context, term, terms[-1]) or (len(terms) == 1 and _is_figure_of_speech(context, term)):
            terms = [term]
        else:
            if len(terms) > 1 and _ends_as_name(context, terms[-1]):
                terms, joints = terms[:-1], joints[:-1]
            yield from read_amounts(context, terms, joints)
        position = terms[-1].end


def _follows_name(context: Context, term: Term) -> bool:
    previous = context.word_before(term.start)
    if not previous or previous.start + len(previous.text) + 1 != term.start or previous.text == previous.text.lower():
        return False
    named = previous.pos == "PROPN" or (previous.pos in ("NOUN", "X") and not previous.text.istitle())
    return named and previous.text.lower() not in _MEASURES and context.text[previous.start] != "\0"


def _is_version(context: Context, term: Term) -> bool:
    return not context.noun_after(term.end) and context.before(_VERSION_CUE, term.start) is not None


def _ends_as_name(context: Context, term: Term) -> bool:
    ending = term.bare and term.number.form == "digits" and _NAME_ENDING.match(context.text, term.end)
    return bool(ending and not suggest_unit(ending[0]))


def _is_in_name(context: Context, term: Term, last: Term) -> bool:
    """COVID-19, 5G, Boeing 747 and Formula One."""
    written = context.text[term.start : term.end]
    if written.istitle() and term.bare and (previous := context.word_before(term.start)) and previous.pos != "PUNCT":
        return term.number.form != "ordinal" or previous.text.lower() != "the" or bool(context.words)
    if not written[0].isdigit() or not term.bare:
        return False
    if _ends_as_name(context, term) or (context.before(_JOINED_TO_NAME, term.start) and not is_year(written)):
        return True
    if (
        not written.isdecimal()
        or len(written) > 4
        or is_year(written)
        or not last.bare
        or not _follows_name(context, term)
    ):
        return False
    previous, noun = context.word_before(term.start), context.noun_after(last.end)
    assert previous
    # "Gave Maria 3 apples" counts; "the Apollo 11 astronauts" does not.
    return not (noun and noun[0].endswith("s") and previous.dep in ("dative", "dobj", "pobj"))


def _is_figure_of_speech(context: Context, term: Term) -> bool:
    """No amount is stated by "one of them", "was first sold", "the second half" or "a day to remember"."""
    written = context.text[term.start : term.end].lower()
    if not written[0].isalpha() or written == context.text.lower():
        return False
    if term.number.form == "ordinal":
        return not context.before(_BEFORE_ORDINAL, term.start) or bool(_ORDERS_A_PART.match(context.text, term.end))
    if term.number.form == "fraction" and term.bare:
        if context.before(_NO_FRACTION, term.start):
            return True
        return written.startswith(("a ", "an ", "half")) and not _AFTER_FRACTION.match(context.text, term.end)
    if written.startswith(("a ", "an ")) and term.unit and term.scale == 1 and term.number.value == 1:
        if written == "a second":
            return True
        return not context.before(_BEFORE_ONE_UNIT, term.start) and not context.text.startswith(" of ", term.end)
    if written != "one":
        return False
    if context.before(_PRONOUN_ONE, term.start):
        return True
    stated = context.before(_BEFORE_STATED_ONE, term.start) and not context.text.startswith(" of", term.end)
    return not stated and not context.noun_after(term.end)
