"""Wordings of a dose that would otherwise pass under a limit unseen."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from veridic.facts.context import Context
from veridic.facts.kinds import thing_counted
from veridic.facts.statement import Mention
from veridic.facts.values import UNREADABLE, Quantity

_DOSE_UNIT = re.compile(r"(?<![a-z/])(?<!in )(?<!per )(?:m\.?g|mcg|[µμ]g|(?:milli|micro)?grams?)\b", re.I)
_LOOSE_NUMBER = re.compile(r"[\w*]*\d[\w*—]*(?: [a-z]+){0,2} ?$", re.I)
_TIMES = re.compile(r" ?[x×] ?| ")
_EACH_OF = re.compile(r"(?: of \w+)? (?:of |at |containing |with )?\(?")


def with_unread_doses(context: Context, mentions: Sequence[Mention]) -> list[Mention]:
    """Marks "1O0 mg" and "100 more mg" as unreadable, in place of the bare number or nothing that was read."""
    measured = {index for mention in mentions if not _is_count(mention) for index in range(mention.start, mention.end)}
    unread: list[Mention] = []
    for unit in _DOSE_UNIT.finditer(context.text):
        number = context.before(_LOOSE_NUMBER, unit.start(), 30)
        is_name = number and number[0][0].isupper() and context.text[number.start() : unit.end()].isupper()  # U87MG
        if number and not is_name and measured.isdisjoint(range(number.start(), unit.end())):
            start, end = number.start(), unit.end()
            value = Quantity(context.original[start:end], UNREADABLE, None, None, unit=unit[0])
            unread.append(Mention(value, start, end, start, end))
    hidden = {index for mention in unread for index in range(mention.start, mention.end)}
    return [*unread, *(mention for mention in mentions if hidden.isdisjoint(range(mention.start, mention.end)))]


def with_count(context: Context, mention: Mention, previous: Mention | None) -> Mention:
    """Notes the "two" of "two 30 mg tablets", "2 x 30 mg" and "2 tablets of 30 mg"."""
    value, count = mention.value, previous.value if previous else None
    if not previous or not isinstance(count, Quantity) or count.kind != "number" or not count.high:
        return mention
    if not isinstance(value, Quantity) or not value.kind.startswith("mass"):
        return mention
    joint = {"": _TIMES, "tablet": _EACH_OF, "time": _EACH_OF}.get(thing_counted(count))
    if not joint or not joint.fullmatch(context.text, previous.end, mention.start):
        return mention
    return replace(mention, value=replace(value, count=count.high))


def _is_count(mention: Mention) -> bool:
    return isinstance(mention.value, Quantity) and mention.value.kind == "number"
