"""Matches each quantity and date of a claim with the one in the evidence that describes the same thing."""

import re
from dataclasses import dataclass
from itertools import pairwise

from veridic.claims.claim import Edit
from veridic.facts.compare import calculate, differ_as_limits, entails, relate, thing_counted
from veridic.facts.statement import Mention, Statement
from veridic.facts.values import LABEL_KINDS, Period, Quantity
from veridic.observe.alignment import Alignment, Difference, Parse
from veridic.observe.grammar import head_of, lemmas_of, root_of, subject_words, word_set
from veridic.observe.lines import Line, stem_set
from veridic.observe.rewording import correct_value, put_value
from veridic.observe.ties import Tie, closeness, is_reporting_period, other_period, tie_of
from veridic.observe.windows import Window, inherited_stems

# How much better another value must be tied before it displaces one that agrees.
_CLEARLY_CLOSER = 0.15
# Of about 2. Below it two values share too few words to describe one thing.
_BARELY_TIED = 0.6
_SMALL_COUNT = 10
# With these a bound is a threshold, which a looser bound does not restate.
_NORMATIVE = frozenset(
    {
        "must",
        "shall",
        "may",
        "should",
        "require",
        "eligible",
        "qualify",
        "allow",
        "permit",
        "entitle",
        "apply",
        "indicate",
    }
)
# What happens once. With any other verb, a date beside an amount is the period that the amount belongs to.
_EVENTS = word_set(
    "acquire adopt announce appoint approve arrest award bear begin build buy close complete crash create die "
    "discover elect end enact establish expire fine found introduce invent issue join launch marry merge occur "
    "open pass publish recall release resign retire sign start win"
)
_STATES = word_set("be have work live serve rise fall grow increase decrease decline remain")
_CEILING = re.compile(r"up to|at most|as (?:much|many|high) as|no more than", re.IGNORECASE)
_ALLOWANCES = word_set("may can limit cap maximum max allow")
_CHANGE = re.compile(r"(?:\bby |\bof )?$")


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
    elif change := _as_change(claim, stated, window, parse):
        alignment.confirmed.append((stated.value, change.replacement))
        alignment.restatements.append(change)
        return
    elif _is_loose(stated) or _stands_unparsed(claim, stated, window, parse):
        alignment.loose += 1
        rival = rival if rival and _counts_the_same(stated, rival.mention) else None
    else:
        alignment.missing.append(stated.value)

    if stated.value.text.lower().split()[0] == "one" and _is_count(stated.value) and agreeing:
        rival = None  # "one reviewer" picks one out, and counts nothing
    if rival and any(each.relation == "unsettled" and each.closeness > rival.closeness - 0.05 for each in candidates):
        rival = None  # a value as closely tied may be the claim's own, less exactly put
    if rival and rival.closeness < _BARELY_TIED and not other_period(tie, rival.tie):
        rival = None
    nearest = rival or agreeing
    if nearest is None:
        return
    if not _is_asserted(claim, stated):
        if not agreeing:
            alignment.other_subjects.append(str(stated.value))
    elif other_period(tie, nearest.tie) and isinstance(stated.value, Quantity) and _dates_are_periods(claim):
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
                relation = _relation(claim, stated.value, statement, mention.value)
                if relation == "agrees" and _measures_otherwise(claim, stated, statement, mention):
                    relation = "unsettled"
                if relation == "conflicts" and line.sentence.kind == "field" and text[mention.end :].startswith(": "):
                    continue  # an item's number in the field's path
                # Only a table leaves out an amount's unit.
                stray = (line.sentence.kind == "prose" or text == above) and _is_count(mention.value)
                if relation != "unrelated" and not (stray and relation == "conflicts" and _has_unit(stated.value)):
                    other = tie_of(statement, mention)
                    score = closeness(stated, tie, mention, other, inherited_stems(line))
                    score -= _CLEARLY_CLOSER * (text == above)
                    found.append(_Candidate(line, statement, mention, other, relation, score))
    return sorted(found, key=lambda each: (-each.closeness, each.relation != "agrees"))


def _relation(claim: Statement, stated: Quantity | Period, evidence: Statement, found: Quantity | Period) -> str:
    relation: str = relate(stated, found)
    normative = any(word.lemma in _NORMATIVE and word.text != "May" for word in (*claim.words, *evidence.words))
    if differ_as_limits(stated, found):
        counts_up = isinstance(stated, Quantity) and stated.high is None and not normative
        return "conflicts" if not counts_up else "agrees" if entails(stated, found) else "unsettled"
    if not (isinstance(stated, Quantity) and isinstance(found, Quantity)):
        # "The 1997 champions" may be read as a count on one side and as a year on the other.
        same_year = relation == "unrelated" and re.findall(r"\d+", stated.text) == re.findall(r"\d+", found.text) != []
        return "loose" if same_year and (_is_count(stated) or _is_count(found)) else relation
    if relation == "unsettled" and {stated.kind, found.kind} == {"ratio", "points"} and stated.factor != found.factor:
        return "conflicts"  # basis points serve for levels and for changes alike
    ceiling = _CEILING.match(found.text) and not stated.limit and stated.low == stated.high
    if relation == "agrees" and ceiling and _ALLOWANCES.isdisjoint(lemmas_of(claim)):
        return "unsettled"  # "up to $500" does not say that it was $500
    bounded = None in (stated.low, stated.high)
    if relation == "agrees" and bounded and normative and found.low == found.high not in (stated.low, stated.high):
        return "unsettled"
    same_floor = stated.low == found.low is not None and None in (stated.high, found.high) and stated.kind == found.kind
    if relation == "unsettled" and same_floor and not normative and "exactly" not in lemmas_of(claim):
        return "loose"
    return relation


def _measures_otherwise(claim: Statement, stated: Mention, evidence: Statement, found: Mention) -> bool:
    """The figure is the same, but "rose to" is not "rose by", and one group's figure is not everyone's."""
    if not _is_measure(stated.value):
        return False
    before = {_word_before(claim, stated), _word_before(evidence, found)}
    if before in ({"to", "by"}, {"to", "from"}, {"by", "from"}):
        return True
    groups = [each for each in evidence.mentions if evidence.text[each.end :].startswith(" for ")]
    split = found in groups and any(relate(found.value, each.value) == "conflicts" for each in groups)
    return split and stem_set(" ".join(evidence.text[found.end :].split()[1:4])).isdisjoint(stem_set(claim.text))


def _word_before(statement: Statement, mention: Mention) -> str:
    return statement.text[: mention.start].rstrip().rpartition(" ")[2].lower()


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


def _as_change(claim: Statement, stated: Mention, window: Window, parse: Parse) -> Edit | None:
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


def _is_count(value: Quantity | Period) -> bool:
    return isinstance(value, Quantity) and value.kind == "number"


def _has_unit(value: Quantity | Period) -> bool:
    return isinstance(value, Quantity) and value.kind not in ("number", *LABEL_KINDS)


def _is_measure(value: Quantity | Period) -> bool:
    return isinstance(value, Quantity) and value.kind not in LABEL_KINDS


def _dates_are_periods(claim: Statement) -> bool:
    verb = claim.words[root_of(claim)].lemma
    return verb not in _EVENTS and (verb in _STATES or any(_is_measure(each.value) for each in claim.mentions))


def _is_asserted(claim: Statement, stated: Mention) -> bool:
    """False for a value that picks out what the claim is about: "the 2019 audit", "revenue in 2023"."""
    subject = subject_words(claim)
    head = head_of(claim, stated.value_start, stated.value_end)
    if isinstance(stated.value, Period):
        is_predicate = claim.words[head].dep in ("attr", "acomp", "appos", "ROOT") or _follows_copula(claim, stated)
        return is_predicate or not (head in subject or _dates_are_periods(claim))
    if head not in subject:
        return not (is_reporting_period(claim, stated) and sum(_is_measure(each.value) for each in claim.mentions) > 1)
    predicated = any(
        head_of(claim, each.start, each.end) not in subject and _is_measure(each.value) for each in claim.mentions
    )
    return _is_measure(stated.value) and not predicated


def _follows_copula(claim: Statement, stated: Mention) -> bool:
    """As in "The deadline is 4 March" or "Founded: 1988", where nothing else is asserted."""
    lone = not any(_is_measure(each.value) for each in claim.mentions)
    return lone and bool(
        re.search(r"(?:\b(?:is|was|are|were|be|due)|:)(?: (?:on|in|by))? $", claim.text[: stated.start])
    )
