"""Turns sentences into statements."""

from collections import OrderedDict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from veridic.facts.entities import common_words, read_names
from veridic.facts.mentions import read_mentions
from veridic.facts.negation import negated_tokens
from veridic.facts.statement import Statement, Word
from veridic.models.language import tokenise

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_REMEMBERED_CHARACTERS = 1_000_000
_BATCH = 64


class Analyser:
    """Remembers the sentences that it read last, since the same evidence serves many claims."""

    def __init__(self, nlp: "Language") -> None:
        self._nlp = nlp
        self._dictionary = common_words(nlp)
        self._memory: OrderedDict[str, Statement] = OrderedDict()
        self._characters = 0

    def analyse(self, texts: Iterable[str]) -> list[Statement]:
        texts = list(texts)
        unread = [text for text in dict.fromkeys(texts) if text not in self._memory]
        docs = self._nlp.pipe((tokenise(self._nlp, text) for text in unread), batch_size=_BATCH)
        for text, doc in zip(unread, docs, strict=True):
            self._memory[text] = _statement(text, doc, self._dictionary)
            self._characters += len(text)
        for text in texts:
            self._memory.move_to_end(text)
        statements = [self._memory[text] for text in texts]
        while self._characters > _REMEMBERED_CHARACTERS:
            self._characters -= len(self._memory.popitem(last=False)[0])
        return statements


def _statement(text: str, doc: "Doc", dictionary: frozenset[str]) -> Statement:
    negated = negated_tokens(doc)
    words = tuple(
        Word(token.text, token.idx, token.lemma_.lower(), token.pos_, token.dep_, token.head.i, token.i in negated)
        for token in doc
    )
    mentions = read_mentions(text, words)
    return Statement(text, words, mentions, read_names(doc, mentions, dictionary))
