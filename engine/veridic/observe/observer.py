"""Observes the claims of one answer against one corpus."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from veridic.claims.claim import Claim, Span
from veridic.evidence.corpus import Corpus
from veridic.evidence.vectors import Embeds
from veridic.facts.analyse import Analyser
from veridic.facts.statement import Statement
from veridic.facts.values import Quantity
from veridic.observe.alignment import Alignment
from veridic.observe.comparison import find_comparison
from veridic.observe.lines import stem_set
from veridic.observe.looks import Look, read_looks
from veridic.observe.names import Names
from veridic.observe.notes import Notes
from veridic.observe.signals import measure
from veridic.observe.subjects import align_names
from veridic.observe.ties import is_reporting_period
from veridic.observe.topics import opening_of, topics_of
from veridic.observe.values import align_values
from veridic.observe.windows import Window, find_windows, rival_windows, stems_in
from veridic.observe.wording import align_wording
from veridic.reasoning.observation import Observation
from veridic.verifiers.calibration import Calibration
from veridic.verifiers.confidence import shipped_confidence
from veridic.verifiers.probabilities import Triple, contradicted_if_not, split
from veridic.verifiers.readers import Reader

# Enough to keep the cores busy, while the sentences around a long answer's hits need not all be held at once.
_CLAIMS_AT_ONCE = 16


@dataclass(frozen=True)
class Instruments:
    analyser: Analyser
    embedder: Embeds
    reader: Reader
    second_reader: Reader | None = None
    calibration: Calibration | None = None


class LiveObserver:
    def __init__(
        self,
        instruments: Instruments,
        corpus: Corpus,
        claims: Sequence[Claim],
        question: str,
        canonical: Callable[[str], str],
    ) -> None:
        self._instruments, self._corpus, self._question, self._canonical = instruments, corpus, question, canonical
        self._topics: dict[Span, list[str]] = topics_of(claims, question, instruments.analyser)

    def observe(self, claims: Sequence[Claim], second_opinion: str | None = None) -> list[Observation]:
        """`second_opinion` names a reading that the second verifier is to read as well."""
        observations = []
        for start in range(0, len(claims), _CLAIMS_AT_ONCE):
            group = claims[start : start + _CLAIMS_AT_ONCE]
            looks = [self._looks(claim) for claim in group]
            read_looks([look for each in looks for look in each], self._instruments.reader, self._question)
            observations += [self._note(claim, each, second_opinion) for claim, each in zip(group, looks, strict=True)]
        return observations

    def _parse(self, text: str) -> Statement:
        return self._instruments.analyser.analyse([text])[0]

    def _looks(self, claim: Claim) -> list[Look]:
        if claim.kind != "statement" or not claim.english:
            return []
        statement, topic = self._parse(claim.text), self._topics.get(claim.span, [])
        query = self._canonical(" ".join([*topic, claim.text]))
        # Beside an amount, a date says which amount is meant.
        amounts = [each for each in statement.mentions if isinstance(each.value, Quantity)]
        amounts = [each for each in amounts if not is_reporting_period(statement, each)]
        values = " ".join(claim.text[each.value_start : each.value_end] for each in amounts or statement.mentions)
        figures = stem_set(values)
        windows = find_windows(query, figures, self._corpus, self._instruments.embedder, self._canonical)
        self._instruments.analyser.analyse(line.sentence.text for window in windows for line in window.wide)
        windows += [rival for window in windows[:1] for rival in rival_windows(window)]
        for window in windows:
            window.passages = len(self._corpus)
        return [self._align(statement, topic, window) for window in windows]

    def _align(self, claim: Statement, topic: list[str], window: Window) -> Look:
        alignment = Alignment()
        opening = opening_of(window.pools[0], self._corpus)
        names = Names(window, self._parse, self._canonical, opening)
        align_values(claim, window, self._parse, alignment)
        align_names(claim, topic, window, names, self._parse, alignment)
        align_wording(claim, window, self._parse, alignment)
        unrepeated = opening - stems_in(window.wide, headings=True)
        about = [name.text for name in claim.names if names.stems(name.text) and names.stems(name.text) <= unrepeated]
        return Look(claim, window, alignment, self._canonical, "" if alignment.other_subjects else ", ".join(about))

    def _note(self, claim: Claim, looks: list[Look], second_opinion: str | None) -> Observation:
        instruments = self._instruments
        statement = self._parse(claim.text)
        notes = Notes(statement, self._parse)
        read = [look for look in looks if look.narrow]
        if read:
            notes.verifiers.append(instruments.reader.name)
        elif looks:
            notes.fact("the claim is too long to read")
        for look in read:
            assert look.narrow and look.wide
            signals = measure(
                statement, look.hypothesis, self._question, look.window, look.alignment, look.narrow, look.wide
            )
            probabilities = self._probabilities(look, signals)
            shown = instruments.calibration.curve.apply(probabilities) if instruments.calibration else probabilities
            if notes.reading(look, shown, signals | {"uncalibrated": probabilities[0]}) == second_opinion:
                self._ask_again(look, probabilities, second_opinion, notes)
        if read and instruments.second_reader and second_opinion is None:
            notes.fact("a second opinion is on offer")
        lines = list(dict.fromkeys(line for look in looks for pool in look.window.pools for line in pool.ranked))
        if lines and (comparison := find_comparison(statement, self._parse(self._question), lines, self._parse)):
            notes.comparison(comparison)
        return notes.observation()

    def _probabilities(self, look: Look, signals: dict[str, float]) -> Triple:
        if self._instruments.reader.name == "nli":
            return shipped_confidence().probabilities(signals)
        assert look.narrow and look.wide
        best = max(look.narrow, look.wide)
        return split(best[0], contradicted_if_not(best))

    def _ask_again(self, look: Look, first: Triple, reading: str, notes: Notes) -> None:
        reader, calibration = self._instruments.second_reader, self._instruments.calibration
        assert reader
        (opinion,) = reader.read([look.pair(look.window.wide)], self._question)
        if opinion and calibration and calibration.with_second_opinion:
            notes.fact("the second opinion is calibrated")
            opinion = calibration.with_second_opinion.apply(first, opinion)
        if opinion:
            notes.second_opinion(reading, opinion)
