"""Which of the things in a sentence each value is stated for. When that is unclear, it is stated for them all."""

import re
from collections.abc import Sequence

from veridic.facts.statement import Mention, Statement
from veridic.facts.values import Quantity
from veridic.reasoning.reading.clauses import Clauses
from veridic.reasoning.reading.lexicon import Found
from veridic.reasoning.reading.tokens import fold

Thing = Found[str]

_DOSE = r"(?:doses?|dosage|tablets?|capsules?|worth)"
_OF = re.compile(rf"\)?\s*(?:{_DOSE}\s+)?(?:of|for|in|on)\s+(?:(?:the|an?|oral|iv|your|our|each)\s+)*")
_LEADS_UP = re.compile(rf"\s*(?:[:(=,–-]|at|of|is)?\s*(?:(?:at\s+)?(?:a\s+)?{_DOSE}\s*(?:of|is|:)?\s*)?")
_LISTED = re.compile(r"\s*(?:,|/|&|,?\s*(?:and|or|and/or))\s*(?:of\s+|the\s+)?")
_OF_ANOTHER = re.compile(
    r"\s+of\s+(?!(?:the|this|that|these|those|it|its|them|an?|each|either|both|any|your|said|such|same|active|oral|"
    r"drug|medicine|medication|product|solution|syrup|powder|liquid|suspension|substance|stuff|"
    r"granule|tablet|capsule|ingredient|compound|treatment|base|salt|pure|free)s?\b)[a-z]"
)
_PERSON = r"(?:adult|child|children|patient|person|people|m[ae]n|wom[ae]n|infant|baby|babies|anyone|those|you)s?"
_BEFORE_BODY_WEIGHT = re.compile(
    rf"(?:\bbody\s?weight|\b{_PERSON}(?:\s+\w+)?\s+weigh\w*|\b{_PERSON}(?:\s+of)?)\W+(?:is\s+|of\s+)?$"
)
_AFTER_BODY_WEIGHT = re.compile(rf"\W+(?:{_PERSON}|(?:of\s+)?body\s?weight)\b")
_HEAVY = frozenset(["kg", "kgs", "kilo", "kilos", "kilogram", "kilograms", "lb", "lbs", "pound", "pounds", "stone"])
_TOUCHING = re.compile(r"[\s:(]*")
# In characters: more than any of these patterns needs.
_NEAR = 60


class Attachment:
    """For the things of one kind."""

    def __init__(self, statement: Statement, things: Sequence[Thing]) -> None:
        self._statement = statement
        self._things = things
        self._by_measure: dict[str, list[Mention]] = {}
        for mention in statement.mentions:
            self._by_measure.setdefault(_measure(mention), []).append(mention)
        self._clauses: dict[str, tuple[Clauses, list[int | None]]] = {}
        self._linked = {mention.start: self._beside(mention) for mention in statement.mentions}

    def owners(self, mention: Mention, inherited: Sequence[str]) -> list[str]:
        if linked := self._respectively(mention) or self._linked[mention.start]:
            return [thing.meaning for thing in linked]
        if self._is_body_weight(mention):
            return []
        if self._is_of_another_substance(mention):
            # Only a thing that has no amount of its own may be what the other name stands for.
            return [thing.meaning for thing in self._things if not self._has_own_amount(thing, mention)]
        if not self._things:
            return list(inherited)
        near = self._by_tree(mention)
        # In "with A take 20 mg, and with B 1 g", B comes later and has its own.
        rest = [thing for thing in near if thing.start < mention.start or not self._touches_value(thing, mention)]
        return [thing.meaning for thing in rest or near]

    def _between(self, start: int, end: int) -> str:
        return fold(self._statement.text[start:end])

    def _beside(self, mention: Mention) -> list[Thing]:
        """The things that the word order ties it to, as in "20 mg of A or B", "20 mg A" and "A 20 mg"."""
        after = [thing for thing in self._things if thing.start >= mention.end]
        before = [thing for thing in reversed(self._things) if thing.end <= mention.start]
        gap = self._between(mention.end, after[0].start) if after else "none"
        gap_before = self._between(before[0].end, mention.start) if before else "none"
        follows = _LEADS_UP.fullmatch(gap_before) and ("," not in gap_before or self._things_come_first(mention))
        if _OF.fullmatch(gap):
            return self._with_listed(after, mention) + ([] if "of" in gap else self._rivals(mention, before))
        if not gap.strip() and not (follows and self._things_come_first(mention)):
            return self._with_listed(after, mention)
        if not follows or _OF_ANOTHER.match(self._between(mention.end, mention.end + _NEAR)):
            return []
        if not _TOUCHING.fullmatch(gap_before):
            return self._with_listed(before, mention) + self._rivals(mention, before)
        unclaimed = after[:1] if not gap.strip() and not self._touches_value(after[0], mention) else []
        return self._with_listed(before, mention) + unclaimed

    def _rivals(self, mention: Mention, before: list[Thing]) -> list[Thing]:
        """In "the dose of A with B is 100 mg", B is only the nearest, and A has no value of its own."""
        since = max((other.start for other in self._alike(mention) if other.start < mention.start), default=-1)
        return [thing for thing in before if thing.start > since and not self._touches_value(thing, mention)]

    def _things_come_first(self, mention: Mention) -> bool:
        return self._things[0].start < self._alike(mention)[0].start

    def _alike(self, mention: Mention) -> list[Mention]:
        return self._by_measure[_measure(mention)]

    def _with_listed(self, things: list[Thing], mention: Mention) -> list[Thing]:
        """The first, and those listed with it, up to one that has a value beside it."""
        listed = things[:1]
        for thing in things[1:]:
            first, second = sorted((listed[-1], thing), key=lambda found: found.start)
            gap = self._between(first.end, second.start)
            if not _LISTED.fullmatch(gap) or self._touches_value(thing, mention):
                break
            listed.append(thing)
        return listed

    def _touches_value(self, thing: Thing, like: Mention) -> bool:
        return any(
            _OF.fullmatch(self._between(mention.end, thing.start))
            if mention.end <= thing.start
            else _TOUCHING.fullmatch(self._between(thing.end, mention.start))
            for mention in self._alike(like)
            if mention.start - _NEAR < thing.end and thing.start < mention.end + _NEAR
        )

    def _respectively(self, mention: Mention) -> list[Thing]:
        if "respectively" not in self._statement.text.lower():
            return []
        alike = self._alike(mention)
        return [self._things[alike.index(mention)]] if len(alike) == len(self._things) else list(self._things)

    def _is_body_weight(self, mention: Mention) -> bool:
        """The "70 kg" of "adults over 70 kg take 20 mg" is no dose."""
        value = mention.value
        if not isinstance(value, Quantity) or value.kind != "mass" or value.unit.lower() not in _HEAVY:
            return False
        before, after = (
            self._between(max(0, mention.start - _NEAR), mention.start),
            self._between(mention.end, mention.end + _NEAR),
        )
        return bool(_BEFORE_BODY_WEIGHT.search(before) or _AFTER_BODY_WEIGHT.match(after))

    def _is_of_another_substance(self, mention: Mention) -> bool:
        after = self._between(mention.end, mention.end + _NEAR)
        return _measure(mention) in ("mass", "volume") and _OF_ANOTHER.match(after) is not None

    def _has_own_amount(self, thing: Thing, mention: Mention) -> bool:
        return any(
            thing.meaning == owner.meaning for other in self._alike(mention) for owner in self._linked[other.start]
        )

    def _by_tree(self, mention: Mention) -> Sequence[Thing]:
        """The things in the value's own clause, and those in clauses with no such value."""
        if (measure := _measure(mention)) not in self._clauses:
            clauses = Clauses(self._statement.words, (other.start for other in self._alike(mention)))
            self._clauses[measure] = clauses, [clauses.at(thing.start) for thing in self._things]
        clauses, homes = self._clauses[measure]
        own = clauses.at(mention.start)
        if own is None or own not in homes:
            return self._things
        return [
            thing for thing, home in zip(self._things, homes, strict=True) if home == own or home not in clauses.apart
        ]


def _measure(mention: Mention) -> str:
    """The same for mg and mg/kg, and for dollars and euros."""
    return re.split("[/:]", mention.value.kind)[0] if isinstance(mention.value, Quantity) else "date"
