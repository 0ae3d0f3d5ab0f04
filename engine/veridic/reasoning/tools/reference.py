"""The reference of sentences, made from the code and the core pack. `docs/rule-sentences.md` is a copy."""

from collections.abc import Iterable

from veridic.reasoning.language import actions
from veridic.reasoning.language.program import Program
from veridic.reasoning.reading import builtins

_INTRODUCTION = """\
# Sentences that rules can read

This page is generated: `veridic rules sentences > docs/rule-sentences.md`. [The rule language](rules.md) says how
to use them, and `veridic facts "some text"` prints those that hold of a text.
"""
_TWINS = """\
KIND is any kind under `terms`. Each of these sentences also has twins that start otherwise:

| starts with | reads |
|---|---|
| `the evidence` | Any sentence of the evidence that was retrieved for the claim. |
| `the evidence $n` | One of those sentences. `$n` is its position: "1", "2", ... |
| `the answer` | The whole answer. Such a rule runs on the answer as given, and again on the final answer. |
| `the question` | The question. It has only `says`, `names` and `mentions`. |
"""


def sentence_reference(program: Program) -> str:
    def of(*subjects: str) -> list[tuple[str, str]]:
        return [(b.text, b.description) for b in builtins.catalogue(()).values() if b.subject in subjects]

    core = [pack for pack in program.packs if pack.core]
    opened = [(sentence.text, description) for pack in core for sentence, description in pack.open]
    derived: dict[str, list[str]] = {}
    for rule in (rule for pack in core for rule in pack.rules if rule.action is None):
        derived.setdefault(program.sentences[rule.then.predicate], []).append(f"`{rule.id}`")
    sections = [
        _INTRODUCTION,
        _section("What a text says", ((f"the claim {words}", text) for words, text in builtins.ASPECTS.values())),
        _TWINS,
        _section("Sources", of("source")),
        _section("Settings", of("setting")),
        _section("What the parsers and models observe", of("observed")),
        _section("What actions derive", ((text, f"`then: {name}`") for name, text in actions.ON_CLAIM.items())),
        _section("What your rules may derive for the core pack", opened),
        _section("What the core pack derives", ((text, ", ".join(ids)) for text, ids in derived.items()), "rules"),
        _section("Thresholds of the core pack", program.thresholds.items(), "default", "name"),
    ]
    return "\n".join(sections)


def _section(title: str, rows: Iterable[tuple[str, object]], second: str = "meaning", first: str = "sentence") -> str:
    lines = [f"## {title}", "", f"| {first} | {second} |", "|---|---|"]
    return "\n".join([*lines, *(f"| `{left}` | {right} |" for left, right in rows), ""])
