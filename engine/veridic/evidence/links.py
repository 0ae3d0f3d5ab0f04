"""Finds two passages that answer together: one names a thing, and the other is about it."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, combinations

from msgspec import Struct
from msgspec.structs import astuple

from veridic.documents.outline import HEADING_SEPARATOR
from veridic.evidence.ranking import Candidate, Place, Ranking, highest
from veridic.evidence.terms import stems_of, terms_of, words_of

_FIRST_HOP = 12
_FOLLOWED_NAMES, _FOUND_BY_NAME = 6, 2
_RARE_NAME = 0.45
_NAME = re.compile(r"\b[A-ZÀ-Þ][\w'’-]+(?: (?:(?:of|the|de|van|von|and|&) )?[A-ZÀ-Þ\d][\w'’-]*)*")
_QUALIFIER = re.compile(r" \(.*|, .*")  # "Mercury (planet)" and "Summerlin, Nevada" go by their first part


class PairSignals(Struct, frozen=True):
    better_score: float
    worse_score: float
    coverage: float  # the share of the query's words, by rarity, that one or the other holds
    named_by_query: float  # how many of the two subjects the query names
    bridge: float  # one names the other's subject, and the query does not
    mention: float  # one names the other's subject
    shared_name: float  # both name the same rare thing, and the query does not


# Fitted on HotpotQA's tuning questions.
_WEIGHTS = PairSignals(
    better_score=4, worse_score=2, coverage=11, named_by_query=3, bridge=4, mention=1.5, shared_name=1.5
)


class _Node:
    def __init__(self, candidate: Candidate, query: str) -> None:
        passage = candidate.passage
        self.candidate = candidate
        self.body = _spaced(passage.body)
        headings = [passage.source.title, passage.sentences[-1].heading.rpartition(HEADING_SEPARATOR)[2]]
        self.subjects = [_spaced(_QUALIFIER.sub("", heading)) for heading in headings if stems_of(heading)]
        self.named_by_query = any(subject in query for subject in self.subjects)
        names = dict.fromkeys(tuple(terms_of(name)) for name in _NAME.findall(passage.body))
        asked = set(terms_of(query))
        self.names = [name for name in names if not asked.issuperset(name)]

    def mentions(self, other: "_Node") -> bool:
        return any(
            subject in self.body for subject in other.subjects if not any(subject in own for own in self.subjects)
        )


def linked(ranking: Ranking, query: str, limit: int) -> list[Candidate]:
    """The members of the best pairs, best pair first."""
    spaced = _spaced(query)
    nodes = {found.place: _Node(found, spaced) for found in ranking.best(max(_FIRST_HOP, limit))}
    for node in next(iter(_best_pairs(ranking, nodes.values())), list(nodes.values())):
        for place in _places_named_in(node, ranking):
            if place not in nodes:
                nodes[place] = _Node(ranking.candidate(place), spaced)

    pairs = _best_pairs(ranking, nodes.values())
    best = next(iter(pairs), ())
    # A second hop may share no word with the query, so the best bridge from the best pair always has a place.
    bridged = [pair for pair, signals in pairs.items() if _is_bridged(signals) and (pair[0] in best or pair[1] in best)]
    ordered = dict.fromkeys(chain(best, *bridged[:1], *pairs, nodes.values()))
    return [node.candidate for node in ordered][:limit]


def _best_pairs(ranking: Ranking, nodes: Iterable[_Node]) -> dict[tuple[_Node, _Node], PairSignals]:
    pairs = [(pair, _signals(ranking, *pair)) for pair in combinations(nodes, 2)]
    return dict(sorted(pairs, key=lambda entry: -_strength(entry[1])))


def _is_bridged(signals: PairSignals) -> bool:
    return bool(signals.bridge) or signals.shared_name > _RARE_NAME


def _signals(ranking: Ranking, one: _Node, other: _Node) -> PairSignals:
    mentioned = [node for node, by in ((one, other), (other, one)) if by.mentions(node)]
    shared = [_rarity(ranking, name) for name in one.names if name in other.names]
    return PairSignals(
        better_score=max(one.candidate.score, other.candidate.score),
        worse_score=min(one.candidate.score, other.candidate.score),
        coverage=ranking.coverage(one.candidate.terms | other.candidate.terms),
        named_by_query=one.named_by_query + (other.named_by_query and other.subjects != one.subjects),
        bridge=any(not node.named_by_query for node in mentioned),
        mention=bool(mentioned),
        shared_name=min(1, max(shared, default=0)),
    )


def _strength(signals: PairSignals) -> float:
    return sum(weight * signal for weight, signal in zip(astuple(_WEIGHTS), astuple(signals), strict=True))


def _places_named_in(node: _Node, ranking: Ranking) -> Iterator[Place]:
    """The passages about its rarest names, preferring those with the query's words that it lacks."""
    unanswered = ranking.bm25.scores(term for term in ranking.rarities if term not in node.candidate.terms)
    for name in sorted(node.names, key=lambda name: -_rarity(ranking, name))[:_FOLLOWED_NAMES]:
        for shelf, scores in enumerate(ranking.bm25.scores(name)):
            scores += unanswered[shelf] * (scores > scores.max(initial=0) / 2)
            yield from ((shelf, number) for number in highest(scores, _FOUND_BY_NAME))


def _rarity(ranking: Ranking, name: tuple[str, ...]) -> float:
    """About 1 for a name of two words that few passages hold."""
    return sum(map(ranking.bm25.rarity, name[:3])) / (2 * ranking.bm25.rarity(""))


def _spaced(text: str) -> str:
    return f" {' '.join(words_of(text))} "
