"""Lists of words, written as running text."""

_MONTHS = "january february march april may june july august september october november december"
MONTHS = tuple(_MONTHS.split())


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())
