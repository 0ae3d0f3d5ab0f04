"""What a claim or a source is about, where its own sentences do not say."""

from collections.abc import Sequence

from veridic.claims.claim import Claim, Span
from veridic.evidence.corpus import Corpus
from veridic.facts.analyse import Analyser
from veridic.facts.statement import Statement
from veridic.observe.grammar import head_of, subject_words
from veridic.observe.lines import Pool, stem_set

_OPENING_SENTENCES = 12
_LONG_SOURCE = 60


def topics_of(claims: Sequence[Claim], question: str, analyser: Analyser) -> dict[Span, list[str]]:
    """For a claim that states a value and names no one: the names in its heading, the claim before or the question."""
    statements = analyser.analyse(claim.text for claim in claims)
    asked = [name.text for name in analyser.analyse([question])[0].names]
    topics: dict[Span, list[str]] = {}
    previous: list[str] = []
    for claim, statement in zip(claims, statements, strict=True):
        if statement.mentions and not statement.names:
            above = [name.text for name in analyser.analyse([claim.subject])[0].names]
            topics[claim.span] = above or previous or asked
        if statement.names or not statement.mentions:
            previous = _subject_names(statement)
    return topics


def _subject_names(statement: Statement) -> list[str]:
    subject = subject_words(statement)
    return [name.text for name in statement.names if head_of(statement, name.start, name.end) in subject]


def opening_of(pool: Pool, corpus: Corpus) -> frozenset[str]:
    """The stems of a long source's first lines. An annual report names its company there, and seldom again."""
    if len(pool.lines) < _LONG_SOURCE:
        return frozenset()
    return stem_set(" ".join(each.text for each in corpus.sentences(pool.source, 0, _OPENING_SENTENCES)))
