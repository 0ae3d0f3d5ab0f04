"""Parts a sentence into clauses, by its dependency tree."""

from collections.abc import Iterable, Sequence

from veridic.facts.statement import Word

_CLAUSES = frozenset({"conj", "advcl", "ccomp", "parataxis", "relcl"})


class Clauses:
    """Only a clause that holds one of the given positions stands apart. Any other is part of the one above it."""

    def __init__(self, words: Sequence[Word], positions: Iterable[int]) -> None:
        self._words = words
        self._word_at = {at: i for i, word in enumerate(words) for at in range(word.start, word.start + len(word.text))}
        self.apart = {self._heads(self._word_at[at])[0] for at in positions if at in self._word_at}

    def at(self, position: int) -> int | None:
        """The word that heads the clause in which a character lies."""
        if position not in self._word_at:
            return None
        heads = self._heads(self._word_at[position])
        return next((head for head in heads if head in self.apart), heads[-1])

    def _heads(self, index: int) -> list[int]:
        """Of each clause around a word, from the inside out."""
        heads = []
        for _ in self._words:
            word = self._words[index]
            if word.head == index:
                break
            if word.dep in _CLAUSES and word.pos in ("VERB", "AUX"):
                heads.append(index)
            index = word.head
        return [*heads, index]
