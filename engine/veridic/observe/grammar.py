"""Questions about a statement's dependency tree."""

from collections.abc import Iterable, Iterator

from veridic.evidence.terms import stems_of
from veridic.facts.statement import Statement

SUBJECTS = frozenset({"nsubj", "nsubjpass", "csubj", "csubjpass"})
_LINKS = frozenset({"conj", "appos", "compound"})


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def words_in(statement: Statement, start: int, end: int) -> list[int]:
    return [i for i, word in enumerate(statement.words) if word.start < end and start < word.start + len(word.text)]


def head_of(statement: Statement, start: int, end: int) -> int:
    """The word of a span that the rest of it hangs from."""
    inside = words_in(statement, start, end)
    outward = [i for i in inside if statement.words[i].head not in inside or statement.words[i].head == i]
    return outward[-1] if outward else 0


def root_of(statement: Statement) -> int:
    return next((i for i, word in enumerate(statement.words) if word.head == i), 0)


def children(statement: Statement, parent: int, deps: Iterable[str] | None = None) -> list[int]:
    wanted = None if deps is None else set(deps)
    return [
        i
        for i, word in enumerate(statement.words)
        if word.head == parent and i != parent and (wanted is None or word.dep in wanted)
    ]


def ancestors(statement: Statement, index: int) -> Iterator[int]:
    """The word itself, then each word above it."""
    yield index
    while statement.words[index].head != index:
        index = statement.words[index].head
        yield index


def subject_of(statement: Statement) -> int | None:
    return next(iter(children(statement, root_of(statement), SUBJECTS)), None) if statement.words else None


def subject_words(statement: Statement) -> list[int]:
    subject = subject_of(statement)
    return [i for i in range(len(statement.words)) if subject is not None and subject in ancestors(statement, i)]


def stems_at(statement: Statement, indexes: Iterable[int]) -> set[str]:
    return set(stems_of(" ".join(statement.words[i].text for i in indexes)))


def lemmas_of(statement: Statement) -> set[str]:
    return {word.lemma for word in statement.words}


def role_of(statement: Statement, index: int) -> tuple[str, str]:
    """The word that governs this one, and how: ("acquire", "agent") or ("headquarter", "in"), in either voice."""
    words = statement.words
    word = words[next(i for i in ancestors(statement, index) if words[i].dep not in _LINKS)]
    head = words[word.head]
    if word.dep == "pobj":
        return words[head.head].lemma, "agent" if head.dep == "agent" else head.lemma
    return head.lemma, {"nsubj": "agent", "nsubjpass": "patient", "dobj": "patient"}.get(word.dep, word.dep)
