"""Tells ordinary English words from names and foreign words, by the word lists of spaCy's lemmatiser."""

from functools import lru_cache

from spacy.lang.en.stop_words import STOP_WORDS
from spacy.language import Language

_ENDINGS = (("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"))


class Lexicon:
    def __init__(self, words: frozenset[str]) -> None:
        self._words = words

    def __contains__(self, word: str) -> bool:
        word = word.lower()
        return any(
            word.endswith(ending) and word.removesuffix(ending) + stem in self._words for ending, stem in _ENDINGS
        )


@lru_cache(maxsize=1)
def lexicon_of(nlp: Language) -> Lexicon:
    # Not nlp.vocab, which grows with every text read, so that one answer would affect the next.
    lookups = nlp.get_pipe("lemmatizer").lookups  # type: ignore[attr-defined]
    lists = [
        lookups.get_table(name).get(pos, ())
        for name in ("lemma_index", "lemma_exc")
        for pos in ("noun", "verb", "adj", "adv")
    ]
    return Lexicon(frozenset(STOP_WORDS).union(*lists))
