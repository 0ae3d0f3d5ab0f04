"""Chooses the few sentences that a verifier reads."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from veridic.evidence.corpus import Corpus
from veridic.evidence.vectors import Embeds
from veridic.observe.flags import flag_of
from veridic.observe.lines import Line, Pool, Weights, gather, rank, stem_set

_HITS = 6
_SOURCES = 3
# Of the best source's score. A source further behind is hardly ever the evidence.
_NEAR_ENOUGH = 0.72
# Where the best source holds this much of a claim, another this close in meaning is read in case it disagrees.
_MOST_OF_IT = 0.9
_ALIKE = 0.5
_WIDE_SENTENCES = 5
_SHORT_FIELD = 8  # words; one this short counts as half a sentence
_WIDE_WORDS = 130
_WORTH_JOINING = 0.12
_HEADING_WORDS = 25
_ROW_CELLS = 12

_RETRACTION = re.compile(r"^\W*(?:update|correction|edit|amendment)\b|\b(?:no longer|is now|are now)\b", re.IGNORECASE)
_LEANS_ON_PREVIOUS = re.compile(
    r"^\W*(?:(?:\S+ ){0,5}?(?:he|she|it|they|his|her|its|their)|this|these|that|those|such|both|yes|no,|but|however)\b",
    re.IGNORECASE,
)


@dataclass
class Window:
    """The nearest sentence with what it leans on (`narrow`), and with those that hold more of the claim (`wide`)."""

    pools: list[Pool]
    lead: Line
    narrow: list[Line]
    wide: list[Line]
    weights: Weights
    behind: float = 0.0  # how far its source ranks below the best
    spare: list[Line] = field(default_factory=list)
    passages: int = 0  # in all that was searched

    def premise(self, lines: Sequence[Line]) -> str:
        """The lines in the order of their sources, each under the headings that bear on the claim."""
        sources = [pool.source for pool in self.pools]
        missing = self.weights.of.keys() - stems_in(lines)
        parts: list[str] = []
        record = None
        for line in sorted(dict.fromkeys(lines), key=lambda line: (sources.index(line.source), line.position)):
            headings = [*line.sentence.heading.split(" > ")]
            for heading in dict.fromkeys([line.source.title, *headings]):
                nearest = heading == headings[-1] and heading != line.source.title
                if heading and (nearest or stem_set(heading) & missing) and heading.count(" ") < _HEADING_WORDS:
                    parts.append(_ended(heading))
            flag = flag_of(line.sentence)
            text = flag.in_words() if flag else _ended(line.sentence.text)
            if line.sentence.kind == "field":
                # Each field repeats its record's name, which need only be read once.
                name = text.partition(": ")[0]
                text, record = text.removeprefix(f"{record}: "), name
            parts.append(text)
        return " ".join(dict.fromkeys(parts))


def _ended(text: str) -> str:
    return f"{text}." if text[-1:].isalnum() else text


def stems_in(lines: Iterable[Line], headings: bool = False) -> frozenset[str]:
    return frozenset().union(*(line.stems | line.above if headings else line.stems for line in lines))


def find_windows(
    query: str, figures: frozenset[str], corpus: Corpus, embedder: Embeds, canonical: Callable[[str], str]
) -> list[Window]:
    """One window for each source that comes near the claim, and one across sources where that holds more of it."""
    stems = stem_set(query)
    pools = gather(corpus.search(query, _HITS), corpus, canonical)
    weights = Weights(stems, [line for pool in pools for line in pool.lines])
    for pool in pools[:_SOURCES]:
        rank(pool, query, weights, figures, embedder)
    near = sorted((pool for pool in pools[:_SOURCES] if pool.ranked), key=lambda pool: -_standing(pool))
    if not near:
        return []

    def on_topic(pool: Pool) -> bool:
        """A source that differs in the value ranks lower for it, and is the very one that must be read."""
        held = [weights.share(stems_in(each.ranked[:1], headings=True) - figures) for each in (pool, near[0])]
        same_but_figure = bool(figures) and held[0] >= 0.8 * held[1] > 0
        could_dispute = held[1] >= _MOST_OF_IT and held[0] > 0 and pool.ranked[0].similarity >= _ALIKE
        return same_but_figure or could_dispute or _worded_alike(pool.ranked[0], near[0].ranked[0])

    windows = [
        _window([pool], weights, _standing(near[0]) - _standing(pool))
        for pool in near
        if pool is near[0] or _standing(pool) >= _NEAR_ENOUGH * _standing(near[0]) or on_topic(pool)
    ]
    held = max(weights.share(stems_in(window.wide, headings=True)) for window in windows)
    if held < 1 - _WORTH_JOINING and len(pools) > 1:
        further = gather(corpus.search_linked(query), corpus, canonical) if len(corpus) > _HITS else []
        others = [pool for pool in [*pools[_SOURCES:], *further] if all(pool.source != each.source for each in near)]
        joint = _window([*near, *others], weights, 0.0)
        joint.pools = [pool for pool in joint.pools if any(line in pool.lines for line in joint.wide)]
        if len(joint.pools) > 1 and weights.share(stems_in(joint.wide, headings=True)) >= held + _WORTH_JOINING:
            windows.append(joint)
    return windows


def _wording(line: Line) -> set[str]:
    return {stem for stem in line.stems - line.capitalised if not stem[0].isdigit()}


def _retracts(line: Line, lead: Line) -> bool:
    later = line.position > lead.position and _RETRACTION.search(line.sentence.text)
    return bool(later) and 2 * len(line.stems & lead.stems) >= len(lead.stems)


def _worded_alike(one: Line, other: Line) -> bool:
    """The two say the same, but perhaps for a figure, a name or a negation."""
    ours, theirs = _wording(one), _wording(other)
    return bool(ours) and len(ours & theirs) >= 0.75 * len(ours | theirs)


def rival_windows(window: Window) -> list[Window]:
    """For another sentence of the same source that is worded alike, since a source can disagree with itself."""
    lead = window.lead
    rivals = [
        line
        for line in window.pools[0].ranked
        if line.sentence.kind == lead.sentence.kind == "prose"
        and line.sentence.text != lead.sentence.text
        and line.above == lead.above
        and (_wording(line) == _wording(lead) != set() or _retracts(line, lead))
    ]
    # One that names the same things is a second voice, and must not count as part of the first.
    voices = [line for line in rivals if line.capitalised == lead.capitalised and line not in window.narrow]
    window.wide = [line for line in window.wide if line not in voices]
    window.spare = [line for line in window.spare if line not in voices]
    return [Window(window.pools, line, with_context(line), with_context(line), window.weights) for line in rivals[:1]]


def _standing(pool: Pool) -> float:
    return (pool.retrieval + pool.ranked[0].score) / 2


def with_context(line: Line) -> list[Line]:
    """The line, after the one that it leans on."""
    before = line.before
    if before is None or line.sentence.kind != "prose" or before.sentence.kind not in ("prose", "heading"):
        return [line]
    answers = before.sentence.text.endswith("?")
    leans = before.sentence.kind == "prose" and _LEANS_ON_PREVIOUS.match(line.sentence.text)
    return [line, before] if answers or leans else [line]


def inherited_stems(line: Line) -> frozenset[str]:
    """Those of its headings, and the names that its pronouns may stand for."""
    return line.above.union(*(each.capitalised for each in with_context(line)[1:]))


def _window(pools: list[Pool], weights: Weights, behind: float) -> Window:
    lead = pools[0].ranked[0]
    narrow = with_context(lead)
    own = pools[0].lines
    if len(pools) == 1 and sum(line.length for line in own) <= _WIDE_WORDS and _all_prose(own):
        wide = [*narrow, *(line for line in own if line not in narrow and line.asserts)]
    else:
        wide = _widen(
            narrow, [line for pool in pools for line in pool.lines if line.asserts and not line.is_label], weights
        )
    row = [line for line in own if lead.sentence.kind == "cell" and line.sentence.block == lead.sentence.block]
    unfound = {stem for stem in weights.of.keys() - stems_in(wide) if stem[0].isdigit()}
    with_figure = sorted((line for line in own if line.stems & unfound and line.asserts), key=lambda line: -line.score)
    spare = [
        line for line in dict.fromkeys([*pools[0].ranked, *row[:_ROW_CELLS], *with_figure[:2]]) if line not in wide
    ]
    return Window(pools, lead, narrow, wide, weights, behind, spare)


def _all_prose(lines: Iterable[Line]) -> bool:
    return all(line.sentence.kind in ("prose", "heading") for line in lines)


def _widen(narrow: list[Line], candidates: list[Line], weights: Weights) -> list[Line]:
    """Adds, one by one, the sentence that holds most of what is still missing."""
    wide = list(narrow)
    lead = narrow[0]
    candidates = [line for line in candidates if line.similarity or not line.stems.isdisjoint(weights.of)]
    while sum(1 if line.length > _SHORT_FIELD else 0.5 for line in wide) < _WIDE_SENTENCES:
        missing = weights.of.keys() - stems_in(wide, headings=True)
        room = _WIDE_WORDS - sum(line.length for line in wide)
        named = frozenset().union(*(line.capitalised for line in wide))
        best, best_worth = None, 0.0
        for line in candidates:
            if line in wide or line.length > room:
                continue
            gain = weights.share(line.stems & missing) if not line.stems.isdisjoint(missing) else 0.0
            elsewhere = line.source != lead.source
            # A second cell, or a sentence of another source, confuses the verifier unless it is needed.
            if not gain and (elsewhere or line.sentence.kind != "prose" or line.score < 0.8 * lead.score):
                continue
            shared = named & line.capitalised
            # Without a name in common, two sources would be read as if they spoke of one thing.
            if elsewhere and not shared and len(line.capitalised - weights.of.keys()) > 1:
                continue
            beside = any(each.source == line.source and abs(each.position - line.position) == 1 for each in wide)
            worth = gain + 0.3 * line.score + 0.04 * beside + 0.08 * bool(shared - weights.of.keys())
            if worth > best_worth:
                best, best_worth = line, worth
        if best is None:
            break
        context = [line for line in with_context(best) if line not in wide]
        wide += context if sum(line.length for line in context) <= room else [best]
    return wide
