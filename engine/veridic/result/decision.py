"""Derives one claim's verdict. The rules decide; this fetches what they ask for and reads off what they derive."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, cast, get_args

from msgspec.structs import replace

from veridic.claims.claim import Claim, Edit
from veridic.claims.edits import compatible, edited
from veridic.claims.rebuild import locate
from veridic.errors import RuleError
from veridic.reasoning.observation import Fact, Observation, Scene
from veridic.reasoning.proof import Proof
from veridic.reasoning.rulebook import Action, Derivation, RuleBook
from veridic.result.report import Verdict

VERDICT = "the verdict is $verdict because $reason"
UNCHECKED = "the claim is left unchecked"
_SECOND_OPINION = "the reading $r needs a second opinion"


class Observer(Protocol):
    def observe(self, claims: Sequence[Claim], second_opinion: str | None = None) -> list[Observation]: ...


@dataclass(frozen=True)
class Decision:
    claim: Claim
    scene: Scene
    derivation: Derivation
    verdict: Verdict | None  # None for a sentence that the rules leave unchecked
    reason: str = ""
    proof: Proof | None = None
    edits: tuple[Edit, ...] = ()
    correction: "Decision | None" = None


def key_of(claim: Claim) -> str:
    """Names an observation in a report's record."""
    return f"{claim.span[0]}:{claim.text}"


class Decider:
    def __init__(self, claims: Sequence[Claim], question: str, observer: Observer, rulebook: RuleBook) -> None:
        self._claims, self._question, self._observer, self._rulebook = claims, question, observer, rulebook
        self.observations: dict[str, Observation] = {}

    def decide_all(self) -> list[Decision]:
        texts = tuple(claim.text for claim in self._claims)
        observations = self._observer.observe(self._claims)
        return [
            self._decide(claim, observation, texts[:place], may_correct=True)
            for place, (claim, observation) in enumerate(zip(self._claims, observations, strict=True))
        ]

    def _decide(self, claim: Claim, observation: Observation, earlier: tuple[str, ...], may_correct: bool) -> Decision:
        scene = Scene(observation, self._question, earlier, _nature(claim))
        derivation = self._rulebook.derive(scene)
        if wanted := derivation.rows(_SECOND_OPINION):
            (observation,) = self._observer.observe([claim], second_opinion=str(wanted[0][0]))
            scene = replace(scene, observation=observation)
            derivation = self._rulebook.derive(scene)
        self.observations[key_of(claim)] = observation

        replacements = [action for action in derivation.actions if action.action == "replace"]
        edits = compatible([edit for action in replacements for edit in _edits(action, observation)])
        if not (may_correct and edits and all(locate(claim, self._claims, edit) for edit in edits)):
            return self._read_off(claim, scene, derivation)
        corrected = replace(claim, text=edited(claim.text, edits))
        if corrected.text == claim.text:
            return self._read_off(claim, scene, derivation)
        correction = self._decide(corrected, self._observer.observe([corrected])[0], earlier, may_correct=False)
        facts = [Fact("the correction $text is $verdict", (corrected.text, correction.verdict or "UNCHECKED"))]
        for action in replacements:
            if action.new is not None and action.old is not None and set(_edits(action, observation)) <= set(edits):
                facts.append(
                    Fact("putting $new in place of $old gives $text", (action.new, action.old, corrected.text))
                )
        scene = replace(scene, facts=(*scene.facts, *facts))
        return self._read_off(claim, scene, self._rulebook.derive(scene), tuple(edits), correction)

    def _read_off(
        self,
        claim: Claim,
        scene: Scene,
        derivation: Derivation,
        edits: tuple[Edit, ...] = (),
        correction: Decision | None = None,
    ) -> Decision:
        rows = derivation.rows(VERDICT)
        if not rows and derivation.rows(UNCHECKED):
            return Decision(claim, scene, derivation, None)
        verdicts = sorted({str(verdict) for verdict, _ in rows})
        known = len(verdicts) == 1 and verdicts[0] in get_args(Verdict)
        if not known or (verdicts == ["CORRECTED"] and correction is None):
            raise RuleError(
                f"The rules must give each claim one verdict, and give {' and '.join(verdicts) or 'none'} to "
                f"{claim.text!r}. Check the packs that replace or switch off a core rule."
            )
        verdict, proof = cast(Verdict, verdicts[0]), derivation.proof(VERDICT, rows[0])
        if verdict != "CORRECTED":
            edits, correction = (), None
        return Decision(claim, scene, derivation, verdict, str(rows[0][1]), proof, edits, correction)


def _nature(claim: Claim) -> tuple[Fact, ...]:
    holds = {
        "the claim is a factual statement": claim.kind == "statement",
        "the claim is not in English": not claim.english,
    }
    return tuple(Fact(sentence) for sentence, true in holds.items() if true)


def _edits(action: Action, observation: Observation) -> list[Edit]:
    offered = [swap.edit for swap in observation.swaps if (swap.old, swap.new) == (str(action.old), str(action.new))]
    return offered or list(action.edits)
