"""One claim beside one window: aligned first, then read by a verifier."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from veridic.claims.edits import edited
from veridic.facts.statement import Statement
from veridic.observe.alignment import Alignment, Difference
from veridic.observe.lines import Line
from veridic.observe.windows import Window, with_context
from veridic.verifiers.probabilities import Triple
from veridic.verifiers.readers import Pair, Reader

# Past this, more context does not change the reading and is not worth its time.
_SETTLED = 0.9
# How much better than the claim's own value a contested one must fit, to be offered in its place.
_CLEARLY_BETTER = 0.25
_MOST_SWAPS = 2
# When several could repair a claim, the amount is the likeliest to be what it asserts.
_KINDS = ("quantity", "date", "name", "polarity")


@dataclass(eq=False)
class Look:
    claim: Statement
    window: Window
    alignment: Alignment
    canonical: Callable[[str], str]
    about: str = ""  # what a long source is about, which its sentences do not repeat
    narrow: Triple | None = None
    wide: Triple | None = None
    swaps: list[Difference] = field(default_factory=list)
    fit: float = 0.0

    @property
    def hypothesis(self) -> str:
        return self.canonical(edited(self.claim.text, self.alignment.restatements))

    @property
    def entailment(self) -> float:
        return max((each[0] for each in (self.narrow, self.wide) if each), default=0.0)

    @property
    def contradiction(self) -> float:
        return max((each[1] for each in (self.narrow, self.wide) if each), default=0.0)

    @property
    def settled(self) -> bool:
        """The nearest sentence alone establishes the claim."""
        return bool(self.narrow and self.narrow[0] >= _SETTLED)

    def pair(self, lines: Sequence[Line], hypothesis: str | None = None) -> Pair:
        premise = self.window.premise(lines)
        return self.canonical(f"{self.about}: {premise}" if self.about else premise), hypothesis or self.hypothesis

    def swapped(self, swaps: Sequence[Difference]) -> str:
        return self.canonical(edited(self.claim.text, [*(swap.edit for swap in swaps), *self.alignment.restatements]))


def read_looks(looks: Sequence[Look], reader: Reader, question: str) -> None:
    """Fills in each look's scores. Every step reads all looks together, to keep the cores busy."""
    for look, scores in zip(
        looks, reader.read([look.pair(look.window.narrow) for look in looks], question), strict=True
    ):
        look.narrow = look.wide = scores
    unsettled = [look for look in looks if look.narrow and not look.settled]
    for look, scores in zip(
        unsettled, reader.read([each.pair(each.window.wide) for each in unsettled], question), strict=True
    ):
        look.wide = scores or look.narrow
    for kind in _KINDS:
        _try_swaps([look for look in looks if look.narrow and look.fit < 0.5], kind, reader, question)


def _try_swaps(looks: Sequence[Look], kind: str, reader: Reader, question: str) -> None:
    """Asks whether the evidence would establish the claim with its own value in the claim's place."""
    trials = [(look, swaps) for look in looks if (swaps := _swaps_of(look, kind))]
    pairs = [
        look.pair([line for swap in swaps for line in with_context(swap.line)], look.swapped(swaps))
        for look, swaps in trials
    ]
    fits = [scores[0] if scores else 0.0 for scores in reader.read(pairs, question)]
    doubtful = [place for place, fit in enumerate(fits) if fit < _SETTLED]
    again = [trials[place][0].pair(trials[place][0].window.wide, pairs[place][1]) for place in doubtful]
    for place, scores in zip(doubtful, reader.read(again, question), strict=True):
        fits[place] = max(fits[place], scores[0] if scores else 0.0)
    for (look, swaps), fit in zip(trials, fits, strict=True):
        margin = fit - look.entailment if all(swap.contested for swap in swaps) else 1.0
        if margin >= _CLEARLY_BETTER and fit > look.fit:
            look.swaps, look.fit = swaps, round(fit, 3)
        elif margin > -_CLEARLY_BETTER and fit >= 0.5:
            # The words tie the claim to one value and the verifier takes either, so neither is established.
            look.alignment.missing += [swap.stated for swap in swaps]


def _swaps_of(look: Look, kind: str) -> list[Difference]:
    swaps = [each for each in look.alignment.differences if each.kind == kind]
    if kind in ("name", "polarity"):
        # Other names and negations are everywhere, so they matter only where the verifier doubts the claim.
        doubted = look.entailment < 0.5 and look.contradiction >= 0.5
        return swaps if len(swaps) == 1 and doubted else []
    return swaps if len(swaps) <= _MOST_SWAPS else []
