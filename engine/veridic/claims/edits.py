"""Applies edits to a claim's text."""

from collections.abc import Sequence

from veridic.claims.claim import Edit


def edited(text: str, edits: Sequence[Edit]) -> str:
    """The text with the edits made. Of two that overlap, the one given first wins."""
    for edit in sorted(compatible(edits), key=lambda edit: -edit.start):
        text = text[: edit.start] + edit.replacement + text[edit.end :]
    return text


def compatible(edits: Sequence[Edit]) -> list[Edit]:
    kept: list[Edit] = []
    for edit in edits:
        if not any(edit.start == other.start or (edit.start < other.end and other.start < edit.end) for other in kept):
            kept.append(edit)
    return kept
