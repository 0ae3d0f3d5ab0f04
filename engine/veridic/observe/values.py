"""Matches each quantity and date of a claim with the one in the evidence that describes the same thing."""

import re
from dataclasses import dataclass

from veridic.facts.compare import relate, thing_counted
from veridic.facts.statement import Mention, Statement
from veridic.facts.values import Period, Quantity
from veridic.observe.alignment import Alignment, Difference, Parse
from veridic.observe.assertion import dates_are_periods, is_asserted
from veridic.observe.changes import as_change
from veridic.observe.lines import Line
from veridic.observe.relations import has_unit, is_count, measures_otherwise, relation_of
from veridic.observe.rewording import correct_value, put_value
from veridic.observe.ties import Tie, closeness, other_period, says_much_else, tie_of
from veridic.observe.windows import Window, inherited_stems

# How much better another value must be tied before it displaces one that agrees.
_CLEARLY_CLOSER = 0.15
# Of about 2. Below it two values share too few words to describe one thing.
_BARELY_TIED = 0.6
_SMALL_COUNT = 10


@dataclass(frozen=True)
class _Candidate:
    line: Line
    statement: Statement
    mention: Mention
    tie: Tie
    relation: str
    closeness: float


def align_values(claim: Statement, window: Window, parse: Parse, alignment: Alignment) -> None:
    """May widen the window, by a sentence that has a value in another spelling."""
    for stated in claim.mentions:
        tie = tie_of(claim, stated)
        candidates = _candidates(claim, stated, tie, window.wide, parse)
        spare = _candidates(claim, stated, tie, window.spare, parse)
        nearest = max((each.closeness for each in candidates), default=0)
        if not any(each.relation == "agrees" for each in candidates):
            spare = [each for each in spare if each.relation == "agrees" and each.closeness >= nearest] + spare
        if spare and spare[0].closeness >= nearest + (0 if spare[0].relation == "agrees" else _CLEARLY_CLOSER):
            window.wide.append(spare[0].line)
            window.spare.remove(spare[0].line)
            candidates.insert(0, spare[0])
        _settle(claim, stated, tie, candidates, window, parse, alignment)
    # A value that the claim rightly has in another place is not the one that belongs here.
    doubted = [difference.stated for difference in alignment.differences]
    settled = [each.value for each in claim.mentions if each.value not in doubted]
    alignment.differences = [
        difference
        for difference in alignment.differences
        if not any(relate(value, difference.found) == relate(difference.found, value) == "agrees" for value in settled)
    ]


def _settle(
    claim: Statement,
    stated: Mention,
    tie: Tie,
    candidates: list[_Candidate],
    window: Window,
    parse: Parse,
    alignment: Alignment,
) -> None:
    agreeing = next((each for each in candidates if each.relation in ("agrees", "loose")), None)
    rival = next((each for each in candidates if each.relation == "conflicts" and not _claimed(claim, each)), None)
    if agreeing:
        alignment.confirmed.append((stated.value, agreeing.mention.value))
        alignment.value_lines.append(agreeing.line)
        alignment.loose += agreeing.relation == "loose"
        if agreeing.relation == "agrees" and str(stated.value).lower() != str(agreeing.mention.value).lower():
            alignment.restatements.append(put_value(claim, stated, agreeing.statement, agreeing.mention))
        # A claim may hold both values and give each to the wrong thing.
        alike = (each for each in candidates if type(each.mention.value) is type(agreeing.mention.value))
        rival = next((each for each in alike if each.relation == "conflicts"), None)
        if rival and rival.closeness < agreeing.closeness + _CLEARLY_CLOSER:
            rival = None
    elif change := as_change(claim, stated, window, parse):
        alignment.confirmed.append((stated.value, change.replacement))
        alignment.restatements.append(change)
        return
    elif _is_loose(stated) or _stands_unparsed(claim, stated, window, parse):
        alignment.loose += 1
        rival = rival if rival and _counts_the_same(stated, rival.mention) else None
    else:
        alignment.missing.append(stated.value)

    if stated.value.text.lower().split()[0] == "one" and is_count(stated.value) and agreeing:
        rival = None  # "one reviewer" picks one out, and counts nothing
    if rival and any(each.relation == "unsettled" and each.closeness > rival.closeness - 0.05 for each in candidates):
        rival = None  # a value as closely tied may be the claim's own, less exactly put
    crowded = rival and sum(each.line is rival.line and each.relation == "conflicts" for each in candidates) > 2
    if rival and crowded and says_much_else(tie, rival.tie):
        rival = None  # one of many amounts in a long sentence, which may measure something narrower
    if rival and rival.closeness < _BARELY_TIED and not other_period(tie, rival.tie):
        rival = None
    nearest = rival or agreeing
    if nearest is None:
        return
    if not is_asserted(claim, stated):
        if not agreeing:
            alignment.other_subjects.append(str(stated.value))
    elif other_period(tie, nearest.tie) and isinstance(stated.value, Quantity) and dates_are_periods(claim):
        alignment.other_subjects.append(str(tie.dates[0]))
    elif rival:
        edit = correct_value(claim, stated, rival.statement, rival.mention)
        contested = agreeing is not None and not other_period(tie, agreeing.tie)
        kind = "date" if isinstance(stated.value, Period) else "quantity"
        alignment.differences.append(Difference(kind, stated.value, rival.mention.value, edit, rival.line, contested))


def _candidates(claim: Statement, stated: Mention, tie: Tie, lines: list[Line], parse: Parse) -> list[_Candidate]:
    """The related values in the lines and their headings, the most closely tied first."""
    found = []
    for line in lines:
        above = " ".join(dict.fromkeys([line.source.title, *line.sentence.heading.split(" > ")])).strip()
        for text in filter(None, (line.sentence.text, above)):
            statement = parse(text)
            for mention in statement.mentions:
                relation = relation_of(claim, stated.value, statement, mention.value)
                if relation == "agrees" and measures_otherwise(claim, stated, statement, mention):
                    relation = "unsettled"
                if relation == "conflicts" and line.sentence.kind == "field" and text[mention.end :].startswith(": "):
                    continue  # an item's number in the field's path
                # Only a table leaves out an amount's unit.
                stray = (line.sentence.kind == "prose" or text == above) and is_count(mention.value)
                if relation != "unrelated" and not (stray and relation == "conflicts" and has_unit(stated.value)):
                    other = tie_of(statement, mention)
                    score = closeness(stated, tie, mention, other, inherited_stems(line))
                    score -= _CLEARLY_CLOSER * (text == above)
                    found.append(_Candidate(line, statement, mention, other, relation, score))
    return sorted(found, key=lambda each: (-each.closeness, each.relation != "agrees"))


def _claimed(claim: Statement, candidate: _Candidate) -> bool:
    """The claim has this value in another place, so it is not the one that is wrong here."""
    return any(str(each.value).lower() == str(candidate.mention.value).lower() for each in claim.mentions)


def _counts_the_same(stated: Mention, found: Mention) -> bool:
    a, b = stated.value, found.value
    if not (isinstance(a, Quantity) and isinstance(b, Quantity)):
        return False
    return a.kind == b.kind == "ordinal" or thing_counted(a) == thing_counted(b) != ""


def _is_loose(stated: Mention) -> bool:
    """Words such as "first" and "two" are often true of evidence that has no figure."""
    value = stated.value
    if not isinstance(value, Quantity):
        return False
    spelt_small = value.kind == "number" and (value.low or 0) <= _SMALL_COUNT and not re.search(r"\d", value.text)
    return value.kind == "ordinal" or spelt_small


def _stands_unparsed(claim: Statement, stated: Mention, window: Window, parse: Parse) -> bool:
    """The evidence has the very same characters, where they were not taken for a value."""
    written = re.compile(
        rf"(?<![\w.,]){re.escape(claim.text[stated.start : stated.end])}(?![\w]|[.,]\d)", re.IGNORECASE
    )
    return any(
        not any(each.start < match.end() and match.start() < each.end for each in parse(line.sentence.text).mentions)
        for line in window.wide
        for match in written.finditer(line.sentence.text)
    )
