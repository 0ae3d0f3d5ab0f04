"""Writes a value from the evidence into a claim, changing as little as will read well."""

import calendar
import re

from veridic.claims.claim import Edit
from veridic.facts.statement import Mention, Statement
from veridic.facts.values import LABEL_KINDS, Period, Quantity

_PREPOSITION = re.compile(r"\b(?:in|on) $", re.IGNORECASE)


def put_value(claim: Statement, stated: Mention, evidence: Statement, found: Mention) -> Edit:
    """The edit that gives the claim the evidence's value, as the evidence writes it."""
    value = evidence.text[found.value_start : found.value_end]
    # "The maximum is 3 g" already has the bound of "up to 2 g".
    worded = isinstance(stated.value, Quantity) and isinstance(found.value, Quantity) and stated.value.limit
    if _shape(stated.value) == _shape(found.value) or (worded and worded == getattr(found.value, "limit", "")):
        return _with_preposition(claim, Edit(stated.value_start, stated.value_end, value), found.value)
    if _bound_trails(claim, stated) or _bound_trails(evidence, found):
        return Edit(stated.start, stated.end, evidence.text[found.start : found.end])
    bound = evidence.text[found.start : found.value_start].lower()
    if isinstance(stated.value, Period) and isinstance(found.value, Period):
        if not bound:
            bound = "on " if found.value.precision == "day" else "in "
        before = _PREPOSITION.search(claim.text[: stated.start])
        start = before.start() if before else stated.start
        return Edit(start, stated.value_end, _cased(bound + value, start))
    return Edit(stated.start, stated.value_end, _cased(bound + value, stated.start))


def correct_value(claim: Statement, stated: Mention, evidence: Statement, found: Mention) -> Edit:
    """As `put_value`, but a year is corrected to a year and a month to a month."""
    old, new = stated.value, found.value
    if isinstance(old, Period) and isinstance(new, Period) and old.first and old.last and new.first and new.last:
        if old.precision == "year" and new.first.year == new.last.year and not old.ranged:
            return Edit(stated.value_start, stated.value_end, str(new.first.year))
        if old.precision == "month" and new.precision == "day" and not (old.ranged or new.ranged or new.either):
            return Edit(
                stated.value_start, stated.value_end, f"{calendar.month_name[new.first.month]} {new.first.year}"
            )
    edit = put_value(claim, stated, evidence, found)
    return Edit(edit.start, edit.end, _cased(edit.replacement, edit.start))


def _shape(value: Quantity | Period) -> tuple[bool, ...]:
    if isinstance(value, Period):
        return value.first is None, value.last is None, value.ranged
    is_range = None not in (value.low, value.high) and value.low != value.high
    return value.low is None, value.high is None, is_range, value.approximate and value.kind not in LABEL_KINDS


def _bound_trails(statement: Statement, mention: Mention) -> bool:
    return any(_shape(mention.value)[:2]) and not statement.text[mention.start : mention.value_start].strip()


def _with_preposition(claim: Statement, edit: Edit, value: Quantity | Period) -> Edit:
    before = _PREPOSITION.search(claim.text[: edit.start])
    if before is None or not isinstance(value, Period):
        return edit
    wanted = "on " if value.precision == "day" else "in "
    if before[0].lower() == wanted:
        return edit
    return Edit(before.start(), edit.end, _cased(wanted + edit.replacement, before.start()))


def _cased(text: str, start: int) -> str:
    return text[:1].upper() + text[1:] if start == 0 else text
