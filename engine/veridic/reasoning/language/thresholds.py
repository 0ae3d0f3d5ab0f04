"""Named values that one pack declares, and that later packs and the settings may set."""

from collections.abc import Mapping

from veridic.errors import RuleError
from veridic.facts.values import Quantity, Value
from veridic.reasoning.language.conditions import predicate_of
from veridic.reasoning.language.syntax import Constant, Pack, sentences
from veridic.reasoning.language.written import literal_value
from veridic.reasoning.problems import BrokenRules, Place, Problems, mistake, suggestion
from veridic.reasoning.reading.builtins import THRESHOLD

_PLAIN = ("number", "ratio")


def gather_thresholds(
    packs: list[Pack], given: Mapping[str, str], overrides: list[str], problems: Problems
) -> dict[str, Value]:
    read = _read_by_rules(packs)
    values: dict[str, Value] = {}

    def set_to(name: str, text: str, place: Place, by: str) -> None:
        # A new name that no rule reads is taken for a misspelling, which would otherwise change nothing.
        if name not in values:
            raise mistake(place, f"there is no threshold `{name}`", suggestion(name, values, "thresholds"))
        value = _like(values[name], literal_value(text, place), place)
        overrides.append(f"the threshold {name} is set to {value}, from {values[name]}, by {by}")
        values[name] = value

    for pack in packs:
        for name, setting in pack.thresholds.items():
            with problems.gathered():
                if name not in values and (pack.core or name in read):
                    values[name] = literal_value(setting.text, setting.place)
                else:
                    set_to(name, setting.text, setting.place, f"the pack {pack.name}")
    for name, text in given.items():
        try:
            set_to(name.lower(), text, Place("settings"), "the settings")
        except BrokenRules as broken:
            problems.raise_errors()
            [problem] = broken.problems
            raise RuleError(f"The threshold {name}={text} cannot be set: {problem.message}. {problem.fix}") from None
    return values


def _read_by_rules(packs: list[Pack]) -> set[str]:
    return {
        str(sentence.terms[0].value).lower()
        for pack in packs
        for rule in pack.rules
        for sentence in sentences(rule.conditions)
        if sentence.predicate == predicate_of(THRESHOLD) and isinstance(sentence.terms[0], Constant)
    }


def _like(old: Value, new: Value, place: Place) -> Value:
    """The new value, if it can stand where the old one stood."""
    fix = f"Give a value like the default, which is {old}."
    if type(old) is not type(new):
        raise mistake(place, f"`{new}` is another kind of value", fix)
    if not isinstance(old, Quantity) or not isinstance(new, Quantity):
        return new
    if old.kind == "number" and new.kind == "ratio":
        new = Quantity(new.text, "number", new.low, new.high)
    if new.kind != old.kind or (old.low == old.high and new.low != new.high):
        raise mistake(place, f"`{new}` is another kind of value", fix)
    # Just over 1 is a fair way to say "never", but 60 is a percentage without its sign.
    if old.kind in _PLAIN and old.low and new.low and 0 < old.low < 1 and not 0 <= new.low < 2:
        raise mistake(place, f"`{new}` is out of range for a value from 0 to 1", fix)
    return new
