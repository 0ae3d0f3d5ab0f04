"""The built-in sentences that hold of one claim, or of a whole answer. Each is worked out only when a rule asks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from veridic.facts.statement import Statement
from veridic.reasoning.datalog.store import Relation, given
from veridic.reasoning.language.conditions import predicate_of
from veridic.reasoning.language.syntax import Datum, Row
from veridic.reasoning.language.written import literal_or_text, quoted_value
from veridic.reasoning.observation import Excerpt, Scene
from veridic.reasoning.reading.builtins import Builtin
from veridic.reasoning.reading.lexicon import Lexicon
from veridic.reasoning.reading.reading import Reading
from veridic.reasoning.reading.vocabulary import Vocabulary, lexicon_of

Noted = tuple[Row, str]


class Seen:
    """Relations by predicate, made on first use."""

    def __init__(self, builtins: Mapping[str, Builtin], vocabulary: Vocabulary, question: str) -> None:
        self._builtins = builtins
        self._vocabulary = vocabulary
        self._question = Reading(Statement(question), vocabulary)
        self._relations: dict[str, Relation] = {}

    def relation(self, predicate: str) -> Relation | None:
        if predicate not in self._relations and (builtin := self._builtins.get(predicate)):
            notes: dict[Row, str] = {}
            for row, note in self._rows(builtin):
                notes.setdefault(row, note)
            self._relations[predicate] = Relation(
                given(predicate, row, "observed", note) for row, note in notes.items()
            )
        return self._relations.get(predicate)

    def _rows(self, builtin: Builtin) -> Iterable[Noted]:
        return self._read(self._question, builtin) if builtin.subject == "question" else ()

    def _read(self, reading: Reading, builtin: Builtin) -> Iterator[Noted]:
        return reading.rows(builtin, self._lexicons if builtin.phrase is not None else ())

    @cached_property
    def _lexicons(self) -> tuple[Lexicon[Datum], ...]:
        relations = [(self.relation(predicate), position) for predicate, position in self._vocabulary.varying]
        phrases = [entry.values[at] for relation, at in relations if relation for entry in relation.entries]
        return self._vocabulary.phrases, lexicon_of(phrases, self._vocabulary.terms)


class SeenInAnswer(Seen):
    def __init__(
        self, builtins: Mapping[str, Builtin], vocabulary: Vocabulary, text: str, scenes: Sequence[Scene]
    ) -> None:
        super().__init__(builtins, vocabulary, scenes[0].question if scenes else "")
        self._text = Reading(Statement(text), vocabulary)
        self._claims = [claim_reading(scene, vocabulary) for scene in scenes]

    def _rows(self, builtin: Builtin) -> Iterable[Noted]:
        if builtin.subject != "answer":
            return super()._rows(builtin)
        if builtin.aspect == "length":
            return self._read(self._text, builtin)
        # A phrase may run across the claims that a sentence was split into.
        whole = self._read(self._text, builtin) if builtin.aspect in ("says", "names", "mentions") else ()
        parts = [(row, claim.statement.text) for claim in self._claims for row, _ in self._read(claim, builtin)]
        return [*parts, *whole]


class SeenInClaim(Seen):
    def __init__(
        self, builtins: Mapping[str, Builtin], vocabulary: Vocabulary, scene: Scene, answer: SeenInAnswer | None = None
    ) -> None:
        super().__init__(builtins, vocabulary, scene.question)
        self.claim = claim_reading(scene, vocabulary)
        self._answer = answer
        self._evidence = scene.observation.evidence
        self._observed: dict[str, list[Noted]] = {}
        for fact in (*scene.observation.facts, *scene.facts):
            self._observed.setdefault(predicate_of(fact.sentence), []).append((fact.values, ""))

    def relation(self, predicate: str) -> Relation | None:
        builtin = self._builtins.get(predicate)
        if self._answer and builtin and builtin.subject == "answer":
            return self._answer.relation(predicate)
        return super().relation(predicate)

    def _rows(self, builtin: Builtin) -> Iterable[Noted]:
        if builtin.subject == "observed":
            rows = self._observed.get(predicate_of(builtin.text), [])
            slot = _evidence_slot(builtin)
            quotes = {str(number): excerpt.sentence.quote for number, excerpt in enumerate(self._evidence, 1)}
            return rows if slot is None else [(row, quotes.get(str(row[slot]), "")) for row, _ in rows]
        if builtin.subject == "claim":
            return self._read(self.claim, builtin)
        if builtin.subject in ("evidence", "excerpt"):
            return [
                ((str(number), *row) if builtin.subject == "excerpt" else row, excerpt.sentence.quote)
                for number, (excerpt, reading) in enumerate(zip(self._evidence, self._excerpts, strict=True), 1)
                for row, _ in self._read(reading, builtin)
            ]
        if builtin.subject == "source":
            numbered = enumerate(self._evidence, 1)
            return [(row, "") for number, excerpt in numbered for row in self._source(builtin, str(number), excerpt)]
        return super()._rows(builtin)

    @cached_property
    def _excerpts(self) -> list[Reading]:
        def reading(position: int, excerpt: Excerpt) -> Reading:
            block = (excerpt.source.name, excerpt.sentence.block)
            before = [e.statement.text for e in self._evidence[:position] if (e.source.name, e.sentence.block) == block]
            context = (*reversed(before), excerpt.sentence.heading, excerpt.source.title)
            return Reading(excerpt.statement, self._vocabulary, lambda: context)

        return [reading(position, excerpt) for position, excerpt in enumerate(self._evidence)]

    def _source(self, builtin: Builtin, number: str, excerpt: Excerpt) -> list[Row]:
        source, sentence = excerpt.source, excerpt.sentence
        match builtin.aspect:
            case "sources":
                return [(source.name,)]
            case "source of":
                return [(number, source.name)]
            case "title" if source.title:
                return [(source.name, source.title)]
            case "dated" if "date" in source.metadata:
                return [(source.name, literal_or_text(source.metadata["date"]))]
            case "metadata":
                name_of = self._vocabulary.terms.name_of
                return [
                    (key, source.name, name_of(text) or quoted_value(text)) for key, text in source.metadata.items()
                ]
            case "page" if sentence.page is not None:
                return [(number, literal_or_text(str(sentence.page)))]
            case "heading" if sentence.heading:
                return [(number, sentence.heading)]
        return []


def claim_reading(scene: Scene, vocabulary: Vocabulary) -> Reading:
    def context() -> Iterator[str]:
        yield from reversed(scene.earlier)
        yield scene.question

    return Reading(scene.observation.statement, vocabulary, context)


def _evidence_slot(builtin: Builtin) -> int | None:
    before, found, _ = builtin.text.partition("the evidence $n")
    return before.count("$") if found else None
