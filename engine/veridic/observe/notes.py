"""Writes down what was seen of one claim, as the facts that rules read."""

from veridic.facts.statement import Statement
from veridic.facts.values import Value
from veridic.observe.alignment import Parse
from veridic.observe.comparison import Comparison
from veridic.observe.lines import Line
from veridic.observe.looks import Look
from veridic.observe.signals import relevance
from veridic.observe.windows import Window, stems_in
from veridic.reasoning.observation import Excerpt, Fact, Observation, Reading, Swap
from veridic.verifiers.probabilities import Triple, uncertainty

LABELS = ("supported", "contradicted", "unspecified")


def _needed(window: Window) -> list[Line]:
    """The nearest sentences, and each other one that adds a word of the claim."""
    lines = list(window.narrow)
    for line in window.wide:
        if not line.is_label and line.stems & window.weights.of.keys() - stems_in(lines):
            lines.append(line)
    return lines


class Notes:
    def __init__(self, claim: Statement, parse: Parse) -> None:
        self._claim, self._parse = claim, parse
        self._excerpts: list[Excerpt] = []
        self._readings: list[Reading] = []
        self._facts: list[Fact] = []
        self._swaps: list[Swap] = []
        self.verifiers = ["symbolic"]

    def observation(self) -> Observation:
        return Observation(
            self._claim,
            tuple(self._excerpts),
            tuple(self._readings),
            tuple(dict.fromkeys(self._facts)),
            tuple(self._swaps),
            tuple(self.verifiers),
        )

    def fact(self, sentence: str, *values: Value | float) -> None:
        self._facts.append(Fact(sentence, values))

    def reading(self, look: Look, probabilities: Triple, signals: dict[str, float]) -> str:
        window, alignment = look.window, look.alignment
        read = [*window.narrow, *alignment.value_lines] if look.settled else _needed(window)
        lines = list(dict.fromkeys([*(swap.line for swap in look.swaps), *read]))
        evidence = tuple(self._cite(line) for line in lines)
        self._readings.append(Reading(evidence, probabilities, signals))
        r = str(len(self._readings))
        for n in evidence:
            self.fact("the reading $r rests on the evidence $n", r, str(n))
        self.fact("the reading $r quotes $quote from $source", r, lines[0].sentence.quote, lines[0].source.name)
        self.fact("the reading $r is relevant at $score", r, relevance(signals))
        self.fact("the reading $r supports the claim at $score", r, probabilities[0])
        self.fact("the reading $r contradicts the claim at $score", r, probabilities[1])
        self.fact("the reading $r is entailed at $score", r, round(look.entailment, 3))
        self.fact("the reading $r is denied at $score", r, round(look.contradiction, 3))
        self.fact("the reading $r is uncertain at $score", r, uncertainty(probabilities))
        for stated, found in alignment.confirmed:
            self.fact("the reading $r confirms $stated with $found", r, stated, found)
        for stated in alignment.missing:
            self.fact("the reading $r has nothing for $stated", r, stated)
        for name in alignment.unnamed:
            self.fact("the reading $r does not name $name", r, name)
        for subject in alignment.other_subjects:
            self.fact("the reading $r is not about $subject", r, subject)
        for qualifier in alignment.qualifiers:
            self.fact("the reading $r only says $qualifier", r, qualifier)
        if alignment.reversed_roles:
            self.fact("the reading $r reverses the roles of $first and $second", r, *alignment.reversed_roles)
        for swap in look.swaps:
            self.fact(
                "the reading $r gives the $kind $found in place of $stated", r, swap.kind, swap.found, swap.stated
            )
            self.fact("the reading $r fits $found in place of $stated at $score", r, swap.found, swap.stated, look.fit)
            self._swaps.append(Swap(str(swap.stated), str(swap.found), swap.edit))
        return r

    def second_opinion(self, reading: str, probabilities: Triple) -> None:
        self.verifiers.append("gguf")
        for label, score in zip(LABELS, probabilities, strict=True):
            self.fact("the second opinion on the reading $r is $label at $score", reading, label, round(score, 3))

    def comparison(self, comparison: Comparison) -> None:
        self.fact("the claim ranks $higher above $lower", comparison.higher.thing, comparison.lower.thing)
        for side in (comparison.higher, comparison.lower):
            self.fact("the evidence $n measures $thing at $value", str(self._cite(side.line)), side.thing, side.value)

    def _cite(self, line: Line) -> int:
        excerpt = Excerpt(line.source, line.sentence, self._parse(line.sentence.text))
        if excerpt not in self._excerpts:
            self._excerpts.append(excerpt)
        return self._excerpts.index(excerpt) + 1
