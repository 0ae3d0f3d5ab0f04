"""Answers for the models from a report's record."""

from collections.abc import Sequence

from veridic.claims.claim import Claim
from veridic.errors import NeedsNewCheck
from veridic.reasoning.observation import Observation
from veridic.reasoning.rulebook import RuleBook
from veridic.result.decision import key_of
from veridic.result.report import Record


class RecordedObserver:
    def __init__(self, record: Record, recorded: RuleBook, current: RuleBook) -> None:
        self._observations, self._recorded, self._current = record.observations, recorded, current

    def observe(self, claims: Sequence[Claim], second_opinion: str | None = None) -> list[Observation]:
        if second_opinion is not None:
            raise NeedsNewCheck(f"These rules ask for a second opinion on {claims[0].text!r}, and none was recorded.")
        return [self._recall(claim) for claim in claims]

    def _recall(self, claim: Claim) -> Observation:
        observation = self._observations.get(key_of(claim))
        if observation is None:
            raise NeedsNewCheck(f"No model has read {claim.text!r}.")
        if observation.readings and self._recorded.synonyms != self._current.synonyms:
            for text in (claim.text, *(excerpt.sentence.text for excerpt in observation.evidence)):
                if self._recorded.canonical(text).casefold() != self._current.canonical(text).casefold():
                    raise NeedsNewCheck(f"With these synonyms the models would read {text!r} differently.")
        return observation
