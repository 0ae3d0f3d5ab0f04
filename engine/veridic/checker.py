"""The Python API. The command line and the service are shells over it."""

import copy
from collections.abc import Iterable, Mapping
from typing import Any, Self

from veridic.cases import parse_contexts
from veridic.claims.claim import Claim
from veridic.claims.split import split_answer
from veridic.documents.read import read_context
from veridic.equipment import Equipment
from veridic.errors import InputError
from veridic.evidence.corpus import Corpus
from veridic.facts.analyse import Analyser
from veridic.models.store import ModelStore
from veridic.observe.observer import LiveObserver
from veridic.reasoning.observation import Scene
from veridic.reasoning.rulebook import RuleBook
from veridic.result.judge import Judgement, judge
from veridic.result.manifest import make_manifest
from veridic.result.report import Record, Report
from veridic.settings import Settings
from veridic.verifiers.calibration import load_calibration

Context = str | Mapping[str, Any]
Contexts = Context | Iterable[Context]


class Checker:
    """Holds the sources, the rules and the models, for any number of checks. Threads may share it.

    It takes any field of `Settings` by name: `Checker(sources=["docs/"], rules=["dosing.yaml"])`.
    """

    def __init__(self, settings: Settings | None = None, **overrides: Any) -> None:
        self.settings = settings = Settings.build(settings, **overrides)
        calibration = load_calibration(settings.calibration) if settings.calibration else None
        fitted = {"support": str(calibration.support_threshold)} if calibration else {}
        self.rulebook = RuleBook.load(settings.rules, thresholds=fitted | settings.thresholds, as_of=settings.as_of)
        self.equipment = Equipment(settings, calibration)

    @property
    def store(self) -> ModelStore:
        return self.equipment.store

    @property
    def analyser(self) -> Analyser:
        return self.equipment.analyser

    def check(
        self, answer: str, *, question: str | None = None, contexts: Contexts = (), id: str | int | None = None
    ) -> Report:
        """Checks an answer against the sources and against `contexts`, which are evidence for this check alone."""
        with self.equipment.lock:
            return self._report(answer, question, self._corpus(contexts), id)

    def ask(self, question: str, *, contexts: Contexts = (), id: str | int | None = None) -> Report:
        """Drafts an answer from the evidence, and checks it."""
        from veridic.drafting.draft import Drafter

        if not _text("question", question).strip():
            raise InputError("The question is empty. Give one to draft an answer to.")
        with self.equipment.lock:
            drafter = Drafter(self.settings, self.store)
            corpus = self._corpus(contexts)
            draft = drafter.draft(question, corpus.search_linked(self.rulebook.canonical(question)))
            return self._report(draft, question, corpus, id, drafter.name)

    def scenes(self, text: str, question: str | None = None, contexts: Contexts = ()) -> list[tuple[Claim, Scene]]:
        """What the rules see of each sentence of a text."""
        with self.equipment.lock:
            _, judgement = self._judge(text, question, self._corpus(contexts))
        return [(decision.claim, decision.scene) for decision in judgement.decisions]

    def with_rules(self, rulebook: RuleBook, **overrides: Any) -> Self:
        """A checker with other rules, sources or log. It shares this one's models, and all that they have read."""
        variant = copy.copy(self)
        variant.rulebook, variant.settings = rulebook, Settings.build(self.settings, **overrides)
        return variant

    def warm_up(self) -> None:
        """Reads the sources and loads the models now, so that the first check is as quick as the rest."""
        with self.equipment.lock:
            self._judge("The sky is blue.", None, self._corpus(()))

    def _corpus(self, contexts: Contexts) -> Corpus:
        given = parse_contexts(contexts)
        corpus = self.equipment.corpus(self.settings)
        documents = [read_context(context, number) for number, context in enumerate(given, 1)]
        return corpus.with_documents(documents) if documents else corpus

    def _judge(self, answer: str, question: str | None, corpus: Corpus) -> tuple[list[Claim], Judgement]:
        claims = split_answer(_text("answer", answer), question and _text("question", question), self.store.language())
        observer = LiveObserver(self.equipment.instruments, corpus, claims, question or "", self.rulebook.canonical)
        return claims, judge(answer, question, claims, observer, self.rulebook, self.settings.unverified)

    def _report(
        self, answer: str, question: str | None, corpus: Corpus, id: str | int | None, generator: str | None = None
    ) -> Report:
        claims, judgement = self._judge(answer, question, corpus)
        equipment, settings = self.equipment, self.settings
        report = Report(
            id=id,
            question=question,
            answer=answer,
            final_answer=judgement.final_answer,
            verdict=judgement.verdict,
            trust=judgement.trust,
            claims=judgement.claims,
            unchecked=judgement.unchecked,
            findings=judgement.findings,
            manifest=make_manifest(
                judgement, settings, corpus, self.rulebook, equipment.hashes, equipment.absent, generator
            ),
            record=Record(self.rulebook.snapshot, tuple(claims), judgement.observations, settings.unverified),
        )
        if settings.log:
            from veridic.audit.log import append

            append(settings.log, report)
        return report


def check(answer: str, *, question: str | None = None, contexts: Contexts = (), **settings: Any) -> Report:
    """Checks one answer. For many, keep a `Checker`, which reads its sources once."""
    return Checker(**settings).check(answer, question=question, contexts=contexts)


def _text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"The {name} must be text, not {type(value).__name__}.")
    try:
        value.encode()
    except UnicodeEncodeError as error:
        raise InputError(f"The {name} has half of a character pair at position {error.start}. Remove it.") from error
    return value
