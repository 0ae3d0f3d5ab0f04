"""A compact way to write a list of words."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
