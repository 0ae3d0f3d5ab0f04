"""A decided claim as the report shows it: with its probabilities, its evidence and its trust."""

from collections.abc import Sequence

from veridic.reasoning.observation import Excerpt
from veridic.result.decision import Decision
from veridic.result.explanation import explain
from veridic.result.report import CheckedClaim, Citation, Probabilities
from veridic.verifiers.probabilities import Triple, uncertainty

_UNSPECIFIED = (0.0, 0.0, 1.0)


def checked_claim(decision: Decision) -> CheckedClaim:
    assert decision.verdict and decision.proof
    observation, derivation, correction = decision.scene.observation, decision.derivation, decision.correction
    positions = [int(str(n)) for (n,) in derivation.rows("the evidence $n is cited")]
    nearest_first = [n for reading in observation.readings for n in reading.evidence if n in positions] + positions
    probabilities = _probabilities(decision)
    return CheckedClaim(
        text=decision.claim.text,
        span=decision.claim.span,
        verdict=decision.verdict,
        reason=decision.reason,
        corrected=correction.claim.text if correction else None,
        explanation=explain(decision.proof),
        probabilities=Probabilities(*probabilities),
        uncertainty=uncertainty(probabilities),
        evidence=tuple(dict.fromkeys(_citation(observation.evidence[n - 1]) for n in nearest_first)),
        proof=decision.proof,
        correction_proof=correction.proof if correction else None,
        resolutions=decision.claim.resolutions,
        withheld=decision.verdict == "INSUFFICIENT" and bool(derivation.rows("a rule objects to the claim")),
        verifiers=observation.verifiers,
    )


def mean_trust(decisions: Sequence[Decision]) -> float | None:
    return round(sum(map(_trust, decisions)) / len(decisions), 3) if decisions else None


def _trust(decision: Decision) -> float:
    if decision.verdict in ("REJECTED", "CORRECTED") or decision.derivation.rows("a rule objects to the claim"):
        return 0.0
    probabilities = _probabilities(decision)
    return probabilities[0] * (1 - uncertainty(probabilities) / 2)


def _probabilities(decision: Decision) -> Triple:
    """Those that the rules give, or else those of the cited reading that supports the claim most."""
    derivation = decision.derivation
    if given := derivation.rows("the odds of the claim are $supported for and $contradicted against"):
        supported, contradicted = (float(str(value)) for value in given[0])
        return supported, contradicted, abs(round(1 - supported - contradicted, 3))
    readings = decision.scene.observation.readings
    cited = [readings[int(str(r)) - 1] for (r,) in derivation.rows("the reading $r is cited")]
    return max((reading.probabilities for reading in cited or readings), default=_UNSPECIFIED)


def _citation(excerpt: Excerpt) -> Citation:
    sentence = excerpt.sentence
    return Citation(excerpt.source.name, sentence.quote, sentence.page, sentence.heading, sentence.sheet, sentence.row)
