"""Parses one line of a rule: a sentence, a comparison or a count."""

import re
from functools import cache

from veridic.reasoning import limits
from veridic.reasoning.language.expressions import QUOTED, VARIABLE, parse_expression
from veridic.reasoning.language.syntax import SLOT, Comparison, Condition, Constant, Count, Sentence, Term, Variable
from veridic.reasoning.language.written import quoted_value
from veridic.reasoning.problems import Place, mistake

_SLOT = re.compile(rf"{QUOTED}|{VARIABLE}")
_OPERATOR = re.compile(r"[<>=!]=|=[<>]|<>|[<>=≤≥≠]")
_SPELLINGS = {"==": "=", "≤": "<=", "=<": "<=", "≥": ">=", "=>": ">=", "≠": "!=", "<>": "!="}
_EVERY = re.compile(r"\s*all of\s+", re.IGNORECASE)
_WITHIN = re.compile(r"(.+?)\s+is within\s+(.*?[\d$].*?)\s+of\s+(.+)", re.IGNORECASE)
_COUNT = re.compile(rf"({VARIABLE})\s+(?:is|=)\s+the (number|sum) of\s+({VARIABLE})\s+where\s+", re.IGNORECASE)


def parse_condition(text: str, place: Place) -> Condition:
    text = _one_line(text, place)
    if count := _COUNT.match(text):
        return _count(count, text, place)
    # Blanked, so that a sign inside a constant is not taken for an operator.
    masked = re.sub(QUOTED, lambda quoted: "0" * len(quoted[0]), text)
    every = _EVERY.match(masked)
    start = every.end() if every else 0
    if operators := list(_OPERATOR.finditer(masked)):
        if len(operators) > 1:
            fix = "Write each comparison on its own line: all the lines of a list must hold."
            raise mistake(place.shifted(operators[1].start()), "a condition can hold only one comparison", fix)
        [operator] = operators
        left = parse_expression(text[start : operator.start()], place.shifted(start))
        right = parse_expression(text[operator.end() :], place.shifted(operator.end()))
        return Comparison(left, _SPELLINGS.get(operator[0], operator[0]), right, text, place, bool(every))
    if (within := _WITHIN.fullmatch(masked, start)) and text[start] in "$(":
        left, tolerance, right = (
            parse_expression(text[within.start(part) : within.end(part)], place.shifted(within.start(part)))
            for part in (1, 2, 3)
        )
        return Comparison(left, "within", right, text, place, bool(every), tolerance)
    return parse_sentence(text, place)


def _count(found: re.Match[str], text: str, place: Place) -> Count:
    result, item = Variable(found[1][1:].lower()), Variable(found[3][1:].lower())
    sentence = parse_sentence(text[found.end() :], place.shifted(found.end()))
    if item not in sentence.terms or result in sentence.terms:
        fix = f"After `where`, write one sentence that has {found[3]} in it and does not have {found[1]}."
        raise mistake(sentence.place, f"this sentence cannot give the {found[2]} of {found[3]}", fix)
    return Count(result, "sum" if found[2].lower() == "sum" else "number", item, sentence, text, place)


def parse_sentence(text: str, place: Place) -> Sentence:
    text = _one_line(text, place)
    terms: list[Term] = []
    for slot in _SLOT.finditer(text):
        if slot[0].startswith("$"):
            terms.append(Variable(slot[0][1:].lower()))
        elif content := slot[0][1:-1].strip():
            terms.append(Constant(quoted_value(content)))
        else:
            raise mistake(place.shifted(slot.start()), "these quotes are empty", "Put a word between them.")
    if stray := re.search(r'["“”„]', _SLOT.sub(lambda slot: " " * len(slot[0]), text)):
        fix = "Close the quote. If the text holds ` #`, YAML cuts it there: put the whole line in single quotes."
        raise mistake(place.shifted(stray.start()), "this quote is not closed", fix)
    predicate = predicate_of(text)
    if predicate.split().count(SLOT) != len(terms) or not re.search(r"[^\W_]", predicate):
        fix = "Write words around the slots, as in `$member belongs to $group`, and no lone `_`."
        raise mistake(place, f"`{text}` is not a sentence", fix)
    return Sentence(predicate, tuple(terms), text, place)


@cache
def predicate_of(text: str) -> str:
    """The words around the slots, by which two sentences are the same."""
    return " ".join(_SLOT.sub(f" {SLOT} ", text).lower().rstrip(". ").split())


def _one_line(text: str, place: Place) -> str:
    if len(text) > limits.CONDITION_LENGTH:
        message = f"this line is past the limit of {limits.CONDITION_LENGTH:,} characters"
        raise mistake(place, message, "Split it into several conditions.")
    return " ".join(text.split())
