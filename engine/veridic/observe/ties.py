"""Ties each value in a sentence to the words that say what it measures."""

from dataclasses import dataclass

from veridic.facts.compare import relate, thing_counted
from veridic.facts.statement import Mention, Statement
from veridic.facts.values import Period, Quantity
from veridic.observe.grammar import SUBJECTS, ancestors, stems_at, words_in

_STRONG_BREAKS = frozenset({";", "and", "but", "while", "whereas", "or", "compare", "versus", "vs", "against"})
_CONTENT = frozenset({"NOUN", "PROPN", "ADJ"})
_WEAK_BREAKS = frozenset({",", "(", "to", "from", "than"})


@dataclass(frozen=True)
class Tie:
    sentence: frozenset[str]  # the stems of the whole sentence
    phrase: frozenset[str]  # those of the value's own part of it
    subject: frozenset[str]  # the lemmas of that part's subject, which keep "employer" from "employee"
    rivalled: bool  # another part has a subject and a value of its own
    dates: tuple[Period | Quantity, ...]  # the dates and reporting periods in that part


def tie_of(statement: Statement, mention: Mention) -> Tie:
    """In "$8 million in 2022 and $9 million in 2023", each amount goes with its own year."""
    peers = [each for each in statement.mentions if _alike(each.value, mention.value)]
    own = set(words_in(statement, mention.value_start, mention.value_end))
    everything = set(range(len(statement.words)))
    phrase = _phrase(statement, peers, peers.index(mention)) - own
    dates = tuple(
        each.value
        for each in statement.mentions
        if (isinstance(each.value, Period) or is_reporting_period(statement, each))
        and each != mention
        and phrase & set(words_in(statement, each.start, each.end))
    )
    words = statement.words
    subject = frozenset(
        words[i].lemma
        for i in phrase
        if words[i].pos in _CONTENT and any(words[j].dep in SUBJECTS for j in ancestors(statement, i))
    )
    rivalled = len(peers) > 1 and sum(word.dep in SUBJECTS for word in words) > 1
    sentence = frozenset(stems_at(statement, sorted(everything - own)))
    return Tie(sentence, frozenset(stems_at(statement, sorted(phrase))), subject, rivalled, dates)


def closeness(stated: Mention, claim: Tie, found: Mention, evidence: Tie, above: frozenset[str]) -> float:
    """How far two values describe the same thing. Only its order among one claim's candidates means anything."""
    score = _share(claim.sentence, evidence.sentence | above) + _share(claim.phrase, evidence.phrase | above)
    if claim.subject and evidence.rivalled and not evidence.subject <= claim.subject:
        score -= 0.6 * (1 - _share(claim.subject, evidence.subject))
    # Between two that hold the same of the claim, the one with less besides is the likelier.
    score += 0.1 * _share(evidence.phrase, claim.sentence)
    if isinstance(stated.value, Quantity) and isinstance(found.value, Quantity):
        things = thing_counted(stated.value), thing_counted(found.value)
        if all(things):
            score += 0.5 if things[0] == things[1] else -0.5
    return score - other_period(claim, evidence)


def says_much_else(claim: Tie, evidence: Tie) -> bool:
    return _share(evidence.phrase, claim.sentence) < 0.5


def other_period(claim: Tie, evidence: Tie) -> bool:
    """One of the claim's dates or periods conflicts with all of its kind that the evidence has."""
    relations = [{relate(stated, found) for found in evidence.dates} - {"unrelated"} for stated in claim.dates]
    if len({type(date) for date in claim.dates}) == 1:
        return any(relations) and all(each <= {"conflicts"} for each in relations)
    return {"conflicts"} in relations


def is_reporting_period(statement: Statement, mention: Mention) -> bool:
    """As in "the nine months ended July 1"."""
    is_duration = isinstance(mention.value, Quantity) and mention.value.kind == "time"
    return is_duration and statement.text[mention.end :].lower().startswith((" ended", " ending"))


def _share(wanted: frozenset[str], found: frozenset[str]) -> float:
    return len(wanted & found) / len(wanted) if wanted else 0.0


def _alike(a: Quantity | Period, b: Quantity | Period) -> bool:
    if isinstance(a, Quantity) and isinstance(b, Quantity):
        return a.kind.partition("/")[0] == b.kind.partition("/")[0]
    return type(a) is type(b)


def _phrase(statement: Statement, peers: list[Mention], place: int) -> set[int]:
    words = statement.words
    spans = [words_in(statement, peer.start, peer.end) or [0] for peer in peers]
    if len(peers) > 1 and (paired := _respectively(statement, peers, place)) is not None:
        return paired
    cuts = [0, *(_break(statement, spans[i][-1] + 1, spans[i + 1][0]) for i in range(len(peers) - 1)), len(words)]
    phrase = set(range(cuts[place], cuts[place + 1]))
    if place and not any(words[i].dep in SUBJECTS for i in phrase):
        # A later part shares the subject of the first, and its verb too if it has none.
        verb = next((i for i in range(cuts[1]) if words[i].pos in ("VERB", "AUX") and words[i].head == i), 0)
        has_verb = any(words[i].pos == "VERB" and words[i].dep == "conj" for i in phrase)
        phrase |= set(range(verb + (not has_verb))) - _dated_words(statement, unless_none_in=phrase)
    return phrase


def _dated_words(statement: Statement, unless_none_in: set[int]) -> set[int]:
    dated = {
        i
        for each in statement.mentions
        if isinstance(each.value, Period)
        for i in words_in(statement, each.start, each.end)
    }
    return dated if dated & unless_none_in else set()


def _break(statement: Statement, start: int, stop: int) -> int:
    in_values = {i for each in statement.mentions for i in words_in(statement, each.start, each.end)}
    for breaks in (_STRONG_BREAKS, _WEAK_BREAKS):
        for i in range(start, stop):
            if statement.words[i].lemma in breaks and i not in in_values:
                return i
    return (start + stop) // 2


def _respectively(statement: Statement, peers: list[Mention], place: int) -> set[int] | None:
    """All the words but the dates or names that "respectively" pairs with the other values."""
    if not any(word.lemma == "respectively" for word in statement.words):
        return None
    dates = [(each.start, each.end) for each in statement.mentions if each not in peers]
    names = [(name.start, name.end) for name in statement.names]
    labels = dates if len(dates) == len(peers) else names[-len(peers) :]
    if len(labels) != len(peers):
        return None
    others = [span for i, span in enumerate(labels) if i != place] + [(peer.start, peer.end) for peer in peers]
    return set(range(len(statement.words))) - {i for span in others for i in words_in(statement, *span)}
