"""Tells the value that a claim asserts from those that say what it is about."""

import re

from veridic.facts.statement import Mention, Statement
from veridic.facts.values import Period
from veridic.observe.grammar import head_of, root_of, subject_words, word_set
from veridic.observe.relations import is_measure
from veridic.observe.ties import is_reporting_period

# What happens once. With any other verb, a date beside an amount is the period that the amount belongs to.
_EVENTS = word_set(
    "acquire adopt announce appoint approve arrest award bear begin build buy close complete crash create die "
    "discover elect end enact establish expire fine found introduce invent issue join launch marry merge occur "
    "open pass publish recall release resign retire sign start win"
)
_STATES = word_set("be have work live serve rise fall grow increase decrease decline remain")


def dates_are_periods(claim: Statement) -> bool:
    verb = claim.words[root_of(claim)].lemma
    return verb not in _EVENTS and (verb in _STATES or any(is_measure(each.value) for each in claim.mentions))


def is_asserted(claim: Statement, stated: Mention) -> bool:
    """False for a value that picks out what the claim is about: "the 2019 audit", "revenue in 2023"."""
    subject = subject_words(claim)
    head = head_of(claim, stated.value_start, stated.value_end)
    if isinstance(stated.value, Period):
        is_predicate = claim.words[head].dep in ("attr", "acomp", "appos", "ROOT") or _follows_copula(claim, stated)
        return is_predicate or not (head in subject or dates_are_periods(claim))
    if head not in subject:
        return not (is_reporting_period(claim, stated) and sum(is_measure(each.value) for each in claim.mentions) > 1)
    predicated = any(
        head_of(claim, each.start, each.end) not in subject and is_measure(each.value) for each in claim.mentions
    )
    return is_measure(stated.value) and not predicated


def _follows_copula(claim: Statement, stated: Mention) -> bool:
    """As in "The deadline is 4 March" or "Founded: 1988", where nothing else is asserted."""
    lone = not any(is_measure(each.value) for each in claim.mentions)
    return lone and bool(
        re.search(r"(?:\b(?:is|was|are|were|be|due)|:)(?: (?:on|in|by))? $", claim.text[: stated.start])
    )
