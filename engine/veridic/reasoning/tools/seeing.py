"""The sentences that hold of a claim, written so that they can be pasted into a rule."""

from collections.abc import Iterator

from veridic.reasoning.datalog import wording
from veridic.reasoning.datalog.store import Entry
from veridic.reasoning.language.conditions import predicate_of
from veridic.reasoning.observation import Scene
from veridic.reasoning.reading.builtins import Builtin
from veridic.reasoning.reading.reading import Reading
from veridic.reasoning.reading.tokens import tokenise
from veridic.reasoning.reading.vocabulary import lexicon_of
from veridic.reasoning.rulebook import RuleBook

_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV"})
_SAYS, _AFFIRMS = "the claim says $words", "the claim affirms $words"


def sentences_seen(scene: Scene, book: RuleBook, everything: bool = False) -> dict[str, list[str]]:
    """By heading. `everything` adds the models' observations, and what the core pack makes of them."""
    derivation = book.derive(scene)

    def built_in(*subjects: str) -> list[str]:
        predicates = [p for p, b in book.program.builtins.items() if b.subject in subjects and _is_listed(b)]
        return [_pastable(entry) for predicate in predicates for entry in derivation.store.entries(predicate)]

    def derived(core: bool) -> list[str]:
        entries = [entry for relation in derivation.store.derived.values() for entry in relation.entries]
        return [_pastable(entry) for entry in entries if entry.firings[0].rule.core == core]

    words = [line for line in built_in("claim") if line.startswith(("the claim says", "the claim affirms"))]
    named = {
        key for p, b in book.program.builtins.items() if b.kind for e in derivation.store.entries(p) for key in e.keys
    }
    own = {table.says.predicate for table in book.program.tables} | {r.then.predicate for r in book.rules if not r.core}
    standing = [part for predicate in sorted(own) for part in derivation.store.parts(predicate)]
    sections = {
        "what it states": [line for line in built_in("claim") if line not in words],
        "its words": [*words, *_words(scene, book)],
        "the question": built_in("question"),
        "the evidence": built_in("excerpt", "source")
        + [line for line in derived(True) if line.startswith('the evidence "')],
        "your tables, on what it mentions": [
            _pastable(entry)
            for part in standing
            for entry in part.entries
            if named.intersection(entry.keys) and part not in derivation.store.derived.values()
        ],
        "your rules derive": derived(False),
        "the models observe": built_in("observed") if everything else [],
        "the core pack derives": derived(True) if everything else [],
    }
    return {heading: list(dict.fromkeys(lines)) for heading, lines in sections.items() if lines}


def _is_listed(builtin: Builtin) -> bool:
    """Some sentences only repeat others."""
    return builtin.aspect not in ("names", "denies", "length")


def _words(scene: Scene, book: RuleBook) -> Iterator[str]:
    statement = scene.observation.statement
    words = dict.fromkeys(word.lemma for word in statement.words if word.pos in _CONTENT and tokenise(word.lemma))
    reading = Reading(statement, book.vocabulary)
    for word in words:
        for sentence in (_SAYS, _AFFIRMS):
            predicate = predicate_of(sentence)
            if any(reading.rows(book.program.builtins[predicate], [lexicon_of([word], book.program.terms)])):
                yield wording.statement(predicate, [word])


def _pastable(entry: Entry) -> str:
    line = wording.statement(entry.predicate, [wording.plain(value).replace('"', "'") for value in entry.values])
    # YAML would take these for a quoted text, a key or a comment.
    return "'" + line.replace("'", "''") + "'" if line[0] == '"' or ": " in line or " #" in line else line
