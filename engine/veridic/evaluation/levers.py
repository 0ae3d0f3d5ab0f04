"""What the support threshold can do to one case. The rules are asked, so that a user's packs count too."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from veridic.reasoning.observation import Fact, Scene
from veridic.reasoning.rulebook import RuleBook
from veridic.result.decision import VERDICT
from veridic.result.judge import rejudge
from veridic.result.report import Report

_SUPPORTS = "the reading $r supports the claim at $score"
_CONTRADICTS = "the reading $r contradicts the claim at $score"
_OPINION = "the second opinion on the reading $r is $label at $score"


class Lever(Struct, frozen=True):
    """A claim that rests on a verifier's word. Each number is an uncalibrated P(supported)."""

    first: float  # of the best reading that could carry the claim
    opinion: tuple[float, float] | None = None  # of both verifiers, on the reading that both read


class Sample(Struct, frozen=True):
    id: str
    label: str
    verdict: str  # with no calibration
    levers: tuple[Lever, ...]
    blocked: bool = False  # by a gap, a conflict or a rule, whatever the threshold

    @property
    def supported(self) -> bool:
        return self.label == "supported"

    @property
    def weakest(self) -> Lever | None:
        return min(self.levers, key=lambda lever: lever.first, default=None)


def sample_of(name: str, label: str, report: Report, rulebook: RuleBook) -> Sample:
    blocked = not report.claims or any(finding.action != "flag" for finding in report.findings)
    levers = []
    for scene in rejudge(report, rulebook).scenes:
        if _passes(scene, (), rulebook):
            continue
        readings = enumerate(scene.observation.readings, 1)
        scores = {str(r): reading.signals["uncalibrated"] for r, reading in readings}
        for score in sorted(set(scores.values()), reverse=True):
            if _passes(scene, [r for r in scores if scores[r] >= score], rulebook):
                levers.append(Lever(score, _opinion(scene, scores)))
                break
        else:
            blocked = True
            levers += [Lever(max(scores.values()))] if scores else []
    return Sample(name, label, report.verdict, tuple(levers), blocked)


def _passes(scene: Scene, believed: Collection[str], rulebook: RuleBook) -> bool:
    """Whether the claim would be SUPPORTED if these readings, and no other, reached the threshold."""
    facts = []
    for fact in scene.observation.facts:
        if fact.sentence == _SUPPORTS:
            facts.append(Fact(_SUPPORTS, (fact.values[0], float(fact.values[0] in believed))))
        elif fact.sentence == _CONTRADICTS and fact.values[0] in believed:
            facts.append(Fact(_CONTRADICTS, (fact.values[0], 0.0)))
        elif fact.sentence != _OPINION:
            facts.append(fact)
    supposed = replace(scene, observation=replace(scene.observation, facts=tuple(facts)))
    return {str(verdict) for verdict, _ in rulebook.derive(supposed).rows(VERDICT)} == {"SUPPORTED"}


def _opinion(scene: Scene, scores: dict[str, float]) -> tuple[float, float] | None:
    for fact in scene.observation.facts:
        if fact.sentence == _OPINION and fact.values[1] == "supported":
            return scores[str(fact.values[0])], float(str(fact.values[2]))
    return None
