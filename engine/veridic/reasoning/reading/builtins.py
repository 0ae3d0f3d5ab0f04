"""The built-in sentences. The check, the engine and the reference page all read this one catalogue."""

from collections.abc import Iterable
from functools import cache
from typing import Literal

from msgspec import Struct

from veridic.reasoning.language.conditions import predicate_of
from veridic.reasoning.observed import OBSERVED

Subject = Literal["claim", "evidence", "excerpt", "question", "answer", "source", "observed", "setting"]


class Builtin(Struct, frozen=True):
    text: str
    description: str
    subject: Subject
    aspect: str
    kind: str = ""  # of the things that it mentions
    phrase: int | None = None  # the slot that takes words to look for
    thing: int | None = None  # the slot that takes what a value is stated for


SUBJECTS: dict[Subject, str] = {
    "claim": "the claim",
    "evidence": "the evidence",
    "excerpt": "the evidence $n",
    "answer": "the answer",
    "question": "the question",
}
ASPECTS = {
    "says": ("says $words", "The word or phrase is there, in any case or inflection."),
    "affirms": ("affirms $words", 'It is there and is not negated, as by "not", "never" or "without".'),
    "denies": ("denies $words", "It is there and is negated."),
    "mentions": (
        "mentions the KIND $name",
        "A term of that kind, by its canonical name. If none is named, the nearest one named before counts.",
    ),
    "names": ("names the KIND $name", "The same, but only where the term is in the text itself."),
    "quantity": ("states the quantity $quantity", "An amount, a percentage, a duration, a range or a bound."),
    "quantity for": ("states the quantity $quantity for $thing", "The same, with the thing that it is stated of."),
    "percentage": ("states the percentage $quantity", "Only the quantities that are percentages."),
    "duration": ("states the duration $quantity", "Only those that are lengths of time."),
    "money": ("states the amount of money $quantity", "Only those that are money."),
    "rate": ("states the rate $rate", 'Only amounts per unit of time, such as "500 mg twice a day".'),
    "rate for": ("states the rate $rate for $thing", "The same, with the thing that it is stated of."),
    "single for": (
        "states the single amount $quantity for $thing",
        'A quantity without its frequency: the 500 mg of "500 mg twice a day". "3 g a day" has none.',
    ),
    "date": ("states the date $date", "A day, a month, a year or a longer period."),
    "date for": ("states the date $date for $thing", "The same, with the thing that it is stated of."),
    "length": ("is $count words long", "Lets a rule that supports a set wording refuse a claim that says more."),
    "name": ("has the $type name $name", 'A proper name, of the type "person", "organisation", "place" or "other".'),
}
# A question is not parsed, so only its words can be read.
QUESTION_ASPECTS = ("says", "names", "mentions")

THRESHOLD = "the threshold $name is $value"
AS_OF = "the as-of date is $date"
_SETTINGS = {THRESHOLD: "A value under `thresholds`.", AS_OF: "The date given by `as_of` or `--as-of`."}
_SOURCES = {
    "sources": ("the evidence comes from the source $source", "A source that was quoted for this claim."),
    "source of": ("the evidence $n comes from the source $source", "The source of one sentence of evidence."),
    "title": ("the source $source is titled $title", "Its title."),
    "dated": ("the source $source is dated $date", "The `date` in its metadata."),
    "metadata": ("the $key of the source $source is $value", 'Any of its metadata, such as "status" or "authority".'),
    "page": ("the evidence $n is on page $page", "Its page, where the source has pages."),
    "heading": ("the evidence $n is under the heading $heading", "The heading that it stands under."),
}


def catalogue(kinds: Iterable[str]) -> dict[str, Builtin]:
    """By predicate."""
    of_kinds = [builtin for kind in kinds for builtin in _of_texts(kind) if builtin.kind]
    return {predicate_of(builtin.text): builtin for builtin in of_kinds} | _fixed()


@cache
def _fixed() -> dict[str, Builtin]:
    builtins = [
        *_of_texts(""),
        *(Builtin(text, description, "source", aspect) for aspect, (text, description) in _SOURCES.items()),
        *(Builtin(text, description, "setting", "") for text, description in _SETTINGS.items()),
        *(Builtin(text, description, "observed", "") for text, description in OBSERVED.items()),
    ]
    return {predicate_of(builtin.text): builtin for builtin in builtins}


def _of_texts(kind: str) -> Iterable[Builtin]:
    for subject, opening in SUBJECTS.items():
        for aspect, (words, description) in ASPECTS.items():
            if ("KIND" in words) != bool(kind) or (subject == "question" and aspect not in QUESTION_ASPECTS):
                continue
            text = f"{opening} {words.replace('KIND', kind)}"
            last = text.count("$") - 1
            phrase, thing = (last if words.endswith(slot) else None for slot in ("$words", "$thing"))
            yield Builtin(text, description, subject, aspect, kind, phrase, thing)
