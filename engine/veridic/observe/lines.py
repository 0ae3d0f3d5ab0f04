"""The sentences around a claim's hits, ranked by how much of the claim they hold."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import log

from veridic.documents.document import Sentence, Source
from veridic.evidence.corpus import Corpus
from veridic.evidence.hit import Hit
from veridic.evidence.terms import stems_of
from veridic.evidence.vectors import Embeds

# Sentences on each side of a hit. Most contexts fit whole, so a passage that the search missed is still seen.
_REACH = 100
_EMBEDDED = 8
# A wrong figure that happens to stand elsewhere in the source must not pull the reading there.
_FIGURE_WEIGHT = 0.3
_HEADING_WEIGHT = 0.8
_CAPITALISED = re.compile(r"\b[A-Z][\w-]{2,}")
_DOTTED = re.compile(r"\b(?:[A-Z]\.){2,}")
_SHORTEST_ASSERTING_HEADING = 4
_SETS_OUT_FIGURES = re.compile(r"\d.*\b(?:how|what|which|when)\b|\b(?:how|what|which|when)\b.*\d", re.IGNORECASE)
_YES_OR_NO = re.compile(
    r"(?:Q\w*[:.] )?(?:is|are|was|were|do|does|did|can|could|will|would|should|has|have|may)\b", re.I
)


@dataclass(eq=False)
class Line:
    source: Source
    position: int
    sentence: Sentence
    stems: frozenset[str]
    above: frozenset[str]  # the stems of its title and headings
    before: "Line | None" = None
    similarity: float = 0.0
    score: float = 0.0

    @property
    def length(self) -> int:
        return self.sentence.text.count(" ") + 1

    @property
    def capitalised(self) -> frozenset[str]:
        return stem_set(" ".join(_CAPITALISED.findall(f"{self.source.title} {self.sentence.text}")))

    @property
    def asserts(self) -> bool:
        """False for a question that sets out no figures, since an NLI model takes it to say what it asks."""
        text = self.sentence.text.rstrip("\"'” ")
        return not text.endswith("?") or bool(_SETS_OUT_FIGURES.search(text) and not _YES_OR_NO.match(text))

    @property
    def is_label(self) -> bool:
        return self.sentence.kind == "heading" and self.length < _SHORTEST_ASSERTING_HEADING


@dataclass
class Pool:
    """One source's sentences, and the best of them first in `ranked`."""

    source: Source
    lines: list[Line]
    ranked: list[Line]
    retrieval: float

    @property
    def stems(self) -> frozenset[str]:
        return frozenset().union(*(line.stems | line.above for line in self.lines))


@lru_cache(maxsize=20_000)
def stem_set(text: str) -> frozenset[str]:
    return frozenset(stems_of(_DOTTED.sub(lambda match: match[0].replace(".", ""), text)))


class Weights:
    """How much each of a claim's words tells the candidate sentences apart."""

    def __init__(self, stems: frozenset[str], lines: Sequence[Line]) -> None:
        counts = Counter(stem for line in lines for stem in line.stems & stems)
        rarity = {stem: 1 + log((len(lines) + 1) / max(counts[stem], 1)) for stem in sorted(stems)}
        total = sum(rarity.values())
        self.of = {stem: value / total for stem, value in rarity.items()}

    def share(self, stems: Iterable[str]) -> float:
        found = frozenset(stems)
        return sum(weight for stem, weight in self.of.items() if stem in found)


def gather(hits: Sequence[Hit], corpus: Corpus, canonical: Callable[[str], str]) -> list[Pool]:
    """A pool for each source that was hit, in the order of the hits."""
    pools: list[Pool] = []
    for hit in hits:
        pool = next((each for each in pools if each.source == hit.source), None)
        if pool is None:
            pools.append(pool := Pool(hit.source, [], [], hit.score))
        known = {line.position: line for line in pool.lines}
        start = max(0, hit.position - _REACH)
        nearby = corpus.sentences(hit.source, start, hit.position + len(hit.sentences) + _REACH)
        for position, sentence in enumerate(nearby, start):
            if position not in known:
                above = stem_set(canonical(f"{hit.source.title} {sentence.heading}"))
                stems = stem_set(canonical(sentence.text))
                known[position] = Line(hit.source, position, sentence, stems, above, known.get(position - 1))
        pool.lines = list(known.values())
        pool.ranked += [known[hit.position + offset] for offset in range(len(hit.sentences))]
    return pools


def rank(pool: Pool, query: str, weights: Weights, figures: frozenset[str], embedder: Embeds) -> None:
    """Orders the likeliest sentences by shared words and by meaning."""
    worth = {stem: weight * (_FIGURE_WEIGHT if stem in figures else 1) for stem, weight in weights.of.items()}
    total = sum(worth.values()) or 1.0

    def lexical(line: Line) -> float:
        own = sum(weight for stem, weight in worth.items() if stem in line.stems)
        inherited = sum(weight for stem, weight in worth.items() if stem in line.above and stem not in line.stems)
        return (own + _HEADING_WEIGHT * inherited) / total

    scores = {line: lexical(line) * (0.5 if line.is_label else 1) for line in pool.lines if line.asserts}
    by_words = sorted(scores, key=lambda line: -scores[line])[:_EMBEDDED]
    # The best hit's own sentences may match in meaning alone.
    by_search = sorted((line for line in pool.ranked[:_EMBEDDED] if line in scores), key=lambda line: -scores[line])
    chosen = list(dict.fromkeys([*by_words, *by_search[: _EMBEDDED // 2]]))
    vectors = embedder.embed([query, *(line.sentence.text for line in chosen)])
    for line, vector in zip(chosen, vectors[1:], strict=True):
        line.similarity = round(float(vector @ vectors[0]), 4)
    for line, score in scores.items():
        line.score = 0.55 * score + 0.45 * line.similarity
    pool.ranked = sorted(chosen, key=lambda line: -line.score)
