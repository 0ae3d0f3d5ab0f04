"""Derives a stated change from the two values that the evidence gives."""

import re
from itertools import pairwise

from veridic.claims.claim import Edit
from veridic.facts.compare import calculate, relate
from veridic.facts.statement import Mention, Statement
from veridic.facts.values import Period, Quantity
from veridic.observe.alignment import Parse
from veridic.observe.windows import Window

_CHANGE = re.compile(r"(?:\bby |\bof )?$")


def as_change(claim: Statement, stated: Mention, window: Window, parse: Parse) -> Edit | None:
    """Restates "by 2 points" as the "from 10% to 12%" that it follows from. The verifier then judges the direction."""
    for line in window.narrow:
        evidence = parse(line.sentence.text)
        amounts = [each for each in evidence.mentions if isinstance(each.value, Quantity)]
        for first, second in pairwise(amounts):
            if evidence.text[: first.start].endswith("from "):
                old, new = first.value, second.value
            elif evidence.text[: second.start].endswith("from "):
                old, new = second.value, first.value
            else:
                continue
            if any(relate(stated.value, change) == "agrees" for change in _changes(old, new)):
                by = _CHANGE.search(claim.text[: stated.start])
                return Edit(by.start() if by else stated.start, stated.end, f"from {old} to {new}")
    return None


def _changes(old: Quantity | Period, new: Quantity | Period) -> list[Quantity]:
    changes = []
    for difference in (calculate(new, "-", old), calculate(old, "-", new)):
        if isinstance(difference, Quantity) and (difference.low or 0) > 0:
            changes += [difference, calculate(difference, "/", old)]
    return [change for change in changes if isinstance(change, Quantity)]
