"""Guesses what the writer of an unknown sentence meant."""

import re
from collections.abc import Mapping

from veridic.reasoning.language.expressions import QUOTED, VARIABLE
from veridic.reasoning.language.syntax import SLOT, Sentence
from veridic.reasoning.problems import closest

_SLOT = re.compile(rf"{QUOTED}|{VARIABLE}")
_OPERATORS = {
    r"is at least|is no (?:less|fewer|earlier) than|is on or after": ">=",
    r"is at most|is no (?:more|later) than|is on or before|does not exceed": "<=",
    r"is (?:above|over|after|(?:more|greater|higher|longer|larger|later|newer) than)|exceeds": ">",
    r"is (?:below|under|before|(?:less|fewer|lower|shorter|smaller|earlier|older) than)": "<",
    r"is not(?: equal to)?|differs from": "!=",
    r"is equal to|equals|is": "=",
}
_OTHER_WORDS = {
    r"^(the )?(text|sentence|statement|claim)\b": "the claim",
    r"^(the )?(response|reply|answer)\b": "the answer",
    r"\b(contains|includes|uses|has|mentions|states)( the (word|phrase))?(?= [\"“])": "says",
    r"\bsays the (word|phrase)\b": "says",
    r"\b(mentions|states|gives|has|contains) (the|an?) (quantity|amount|number|dose|price|percentage)\b": (
        "states the quantity"
    ),
}


def sentence_fix(sentence: Sentence, known: Mapping[str, str]) -> str:
    text = sentence.text
    if text.startswith("-") or len(re.findall(r"\bthe (?:claim|answer) \w+s\b", text, re.IGNORECASE)) > 1:
        return "Put each condition on a line of its own, which starts with a dash and a space."
    for words, operator in _OPERATORS.items():
        if found := re.fullmatch(rf"({VARIABLE}) (?:{words}) ({VARIABLE}|{QUOTED}|\W?\d.*)", text, re.IGNORECASE):
            return f"Did you mean `{found[1]} {operator} {found[2]}`?"
    if re.search(rf"(?:{QUOTED}|{VARIABLE}),? (?:or|and) ", text):
        return "Write one sentence on each line. For `or`, write one rule for each alternative, or use a table."
    if negated := re.search(r"\b(?:does not|doesn't|never) (\w+?)s?\b", text, re.IGNORECASE):
        positive = f"{text[: negated.start()]}{negated[1]}s{text[negated.end() :]}"
        return f"For what must not hold, put the positive sentence under `unless:`, as in `{positive}`."
    if (
        named := re.fullmatch(r"(.+ mentions) (\$(\w+))", text)
    ) and f"{named[1]} the {named[3]} {SLOT}".lower() in known:
        return f"Did you mean `{named[1]} the {named[3]} {named[2]}`?"
    for words, usual in _OTHER_WORDS.items():
        text = re.sub(words, usual, text, flags=re.IGNORECASE)
    predicate = " ".join(_SLOT.sub(SLOT, text).lower().split())
    slots = _SLOT.findall(text)
    guess = closest(predicate, (other for other in known if other.split().count(SLOT) == len(slots)), cutoff=0.85)
    if guess:
        return f"Did you mean `{_with_slots(guess, slots)}`?" + _kind_hint(predicate, guess)
    if quoted := _with_quotes(text, known):
        return f"A fixed value goes in double quotes. Did you mean `{quoted}`?"
    if guess := closest(predicate, known):
        return f"Did you mean `{known[guess]}`?" + _kind_hint(predicate, guess)
    return "Give it with a table or a rule's `then`. `veridic facts TEXT` shows the sentences that are built in."


def _kind_hint(predicate: str, guess: str) -> str:
    kind = re.search(rf"mentions the (.+) {SLOT}$", predicate)
    if kind and not closest(kind[1], [guess.partition(" mentions the ")[2]]):
        return f" Or list the kind `{kind[1]}` under `terms:`."
    return ""


def _with_slots(predicate: str, slots: list[str]) -> str:
    remaining = iter(slots)
    return " ".join(next(remaining) if word == SLOT else word for word in predicate.split())


def _with_quotes(text: str, known: Mapping[str, str]) -> str | None:
    """The known sentence that this would be, if its bare values were in quotes."""
    for predicate in sorted(known, key=len, reverse=True):
        words = predicate.split()
        # With more open slots, the search could take very long.
        if words.count(SLOT) <= 3 and len(text) < 200:
            shape = " ".join("(.+?)" if word == SLOT else re.escape(word) for word in words)
            if found := re.fullmatch(shape, text, re.IGNORECASE):
                parts = [part if _SLOT.fullmatch(part) else '"' + part.strip("'‘’") + '"' for part in found.groups()]
                if all(_SLOT.fullmatch(part) and not (part[0] == '"' and re.search(VARIABLE, part)) for part in parts):
                    return _with_slots(predicate, parts)
    return None
