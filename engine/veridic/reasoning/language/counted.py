"""Tells a thing that is counted, as in `3 tablets`, from a misspelt unit, as in `3 grms`."""

import re

from veridic.facts.compare import thing_counted
from veridic.facts.values import Quantity
from veridic.reasoning.language.syntax import Comparison, Pack, constants
from veridic.reasoning.problems import Problems
from veridic.reasoning.reading.tokens import stem, tokenise

_OFTEN_COUNTED = """
    tablet people employee time child patient customer passenger user item unit share source drop puff point
    page word member guest seat bag claim payment instalment installment attempt visit session night
""".split()  # noqa: SIM905


def check_counted_things(pack: Pack, text: str, problems: Problems) -> None:
    """A rule on a unit that does not exist would never fire. A real noun turns up elsewhere in the file too."""
    conditions = (*pack.loose, *(condition for rule in pack.rules for condition in rule.conditions))
    doubtful = [
        (condition, value)
        for condition in conditions
        if isinstance(condition, Comparison)
        for side in (condition.left, condition.right, condition.tolerance)
        for value in constants(side)
        if isinstance(value, Quantity) and thing_counted(value) and thing_counted(value) not in _OFTEN_COUNTED
        if not re.search(f'["“]{re.escape(value.text)}["”]', condition.text)
    ]
    if not doubtful:
        return
    for condition, _ in doubtful:
        text = text.replace(condition.text, "")
    elsewhere = {stem(token.word) for token in tokenise(text)}
    for condition, value in doubtful:
        if any(stem(token.word) not in elsewhere for token in tokenise(value.unit)):
            fix = f'Mend the spelling. If you are counting {value.unit}, put it in quotes: "{value}".'
            place = condition.place.shifted(max(0, condition.text.find(value.text)))
            problems.error(place, f"`{value}` has a bad unit: `{value.unit}` is not known", fix)
