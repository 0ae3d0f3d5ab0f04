"""Turns a question and its short answer into one declarative sentence."""

import re

from spacy.tokens import Doc

from veridic.claims.gaps import filled, spaced
from veridic.claims.inversion import DO, HELPERS, WH, declarative, end_of, opening_helper, predicate_start, spoken
from veridic.claims.traced import Traced

_REQUEST = re.compile(
    r"(?:can|could|would|will) you (?:please )?(?:tell|explain|say|give|help|list|summari|describe)|do you know", re.I
)
_CHOICE = re.compile(
    r"(?P<question>.+?)(?:[,:?]| [-–—]|(?<=[a-z]er)(?= [A-Z].* or )(?!.*,)|(?<=first)(?= [A-Z])) "
    r"(?P<first>[^,:]+?),? or (?P<second>[^,]+)"
)


def is_polar(question: Doc) -> bool:
    """Whether "yes" or "no" answers it."""
    text = question.text
    has_wh = question[0].lower_ in WH or (question[0].lower_ not in HELPERS and any(w.lower_ in WH for w in question))
    return not has_wh and not _REQUEST.match(text) and (text.endswith("?") or opening_helper(question) is not None)


def with_yes_or_no(question: Doc, answer: Traced, affirms: bool) -> Traced:
    helper = opening_helper(question)
    clause = declarative(helper, negated=not affirms) if helper is not None else None
    if helper is None or clause is None:
        return quoted(question, answer)
    return Traced.join([spoken(question, 0, helper.i), " " if helper.i else "", clause])


def with_phrase(question: Doc, answer: Traced) -> Traced:
    if len(question) <= 6 and all(
        word.pos_ in ("NOUN", "PROPN", "ADJ", "PUNCT") for word in question
    ):  # "Refund window?"
        return spaced(spoken(question, 0, end_of(question)), "is", answer)
    if end_of(question) < 3 or end_of(question) == len(question):  # too short to have a gap, or cut short
        return quoted(question, answer)
    return _chosen(question, answer) or filled(question, answer) or quoted(question, answer)


def quoted(question: Doc, answer: Traced) -> Traced:
    """The form that is never wrong, though verifiers read it less well."""
    return Traced.join([f'The answer to "{question.text}" is ', answer])


def _chosen(question: Doc, answer: Traced) -> Traced | None:
    """ "Which is older, A or B?" and "Is A or B older?". The loser stays in, or nothing would be compared."""
    text = spoken(question, 0, end_of(question))
    if (choice := _CHOICE.fullmatch(text)) and question[0].lower_ in WH:
        asked = question.char_span(0, len(choice["question"]), alignment_mode="contract")
        clause = filled(question, answer, asked.end) if asked is not None else None
        options = [choice["first"], choice["second"]]
    elif question[0].lower_ in HELPERS and (start := predicate_start(question[0])):
        options = spoken(question, 1, start).split(" or ")
        helper = " " if question[0].lower_ in DO - {"did", "does"} else f" {question[0].lower_} "
        clause = answer + helper + spoken(question, start, end_of(question))
    else:
        return None
    others = [
        option
        for option in options
        if answer.text.lower() not in option.lower() and option.lower() not in answer.text.lower()
    ]
    if clause is None or len(options) != 2 or len(others) != 1:
        return None
    if any(word.tag_ in ("JJR", "RBR") and word.is_lower for word in question) and " than " not in clause.text:
        return clause + f" than {others[0]}"
    if re.search(r"\bfirst$", clause.text):
        return clause[: -len("first")] + f"before {others[0]}"
    if any(word.tag_ in ("JJS", "RBS") or word.lower_ in ("first", "second", "last") for word in question):
        return f"Of {options[0]} and {options[1]}, " + clause
    return clause
