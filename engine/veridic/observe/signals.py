"""The measurements of one reading, from which its confidence is computed."""

from collections.abc import Iterable
from itertools import pairwise

from veridic.evidence.terms import stems_of
from veridic.facts.statement import Statement
from veridic.observe.alignment import Alignment
from veridic.observe.grammar import stems_at, subject_words
from veridic.observe.lines import stem_set
from veridic.observe.windows import Window, stems_in
from veridic.verifiers.probabilities import Triple, logit

_ASSERTING = frozenset({"VERB", "ADJ", "ADV"})
# Enough to join "inhibitor" with "inhibits", which a stemmer keeps apart.
_SHARED_START = 5
# In passages. Past the size of an article, something on the topic is found for nearly any claim.
_LARGE_CORPUS = 40


def measure(
    claim: Statement, hypothesis: str, question: str, window: Window, alignment: Alignment, narrow: Triple, wide: Triple
) -> dict[str, float]:
    """None of these is the claim's length, which says nothing about its truth."""
    stems = stem_set(hypothesis)
    near, around = stems_in(window.narrow, headings=True), stems_in(window.wide, headings=True)
    source = frozenset().union(*(pool.stems for pool in window.pools))
    novel = _absent(stems, source)
    asserting = stem_set(" ".join(word.text for word in claim.words if word.pos in _ASSERTING)) & stems
    pairs = set(pairwise(stems_of(hypothesis)))
    read = sum(line.length for line in window.wide)
    signals = {
        "entailment": logit(max(narrow[0], wide[0])),
        "contradiction": logit(max(narrow[1], wide[1])),
        "narrow_entailment": logit(narrow[0]),
        "narrow_contradiction": logit(narrow[1]),
        "wide_entailment": logit(wide[0]),
        "wide_contradiction": logit(wide[1]),
        "similarity": max(line.similarity for line in window.wide),
        "retrieval": window.pools[0].retrieval,
        "behind": window.behind,
        "narrow_coverage": _share(stems, near),
        "wide_coverage": _share(stems, around),
        "source_coverage": _share(stems, source),
        "answer_coverage": _share(stems - stem_set(question), around),
        "subject_coverage": _share(frozenset(stems_at(claim, subject_words(claim))) & stems, around),
        "phrase_coverage": len(pairs & set(pairwise(stems_of(window.premise(window.wide))))) / max(len(pairs), 1),
        "novel_words": len(novel),
        "novel_predicates": len(novel & asserting),
        "share_read": min(1.0, read / sum(line.length for pool in window.pools for line in pool.lines)),
        "large_corpus": window.passages > _LARGE_CORPUS,
        "from_records": any(line.sentence.kind in ("cell", "field") for line in window.wide),
        "values_confirmed": len(alignment.confirmed),
        "values_missing": len(alignment.missing),
        "values_loose": alignment.loose,
        "names_missing": len(alignment.unnamed),
        "names_elsewhere": alignment.named_elsewhere,
        "other_subject": bool(alignment.other_subjects),
        "differences": len(alignment.differences),
        "negation_differs": alignment.negation_differs,
        "flags_differ": alignment.flags_differ,
        "qualifier_dropped": bool(alignment.qualifiers),
    }
    return {name: round(float(value), 3) for name, value in signals.items()}


def relevance(signals: dict[str, float]) -> float:
    return round(max(0.0, (signals["similarity"] + signals["wide_coverage"]) / 2), 3)


def _absent(wanted: frozenset[str], found: Iterable[str]) -> set[str]:
    missing = wanted.difference(found)
    starts = {stem[:_SHARED_START] for stem in found if len(stem) >= _SHARED_START} if missing else set()
    return {stem for stem in missing if not (stem.isalpha() and stem[:_SHARED_START] in starts)}


def _share(wanted: frozenset[str], found: frozenset[str]) -> float:
    return 1 - len(_absent(wanted, found)) / len(wanted) if wanted else 1.0
