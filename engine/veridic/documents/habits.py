"""Conventions that show only across a whole document."""

import re
from collections import Counter
from collections.abc import Sequence

from veridic.documents.blocks import Block, Paragraph
from veridic.documents.sentences import LABEL

_SECTION = r"[1-9]\d?(?:\.\d\d?)?"
_SEE = r" ?\[ ?[Ss]ee [^\[\]]{1,250}\]"
_POINTER = rf"(?<!\d )(?<![\d ])(?: |^)\( ?{_SECTION}(?: ?, ?{_SECTION})* ?\)(?=[.:]?$)"
_SEE_ONLY, _SEE_OR_POINTER = re.compile(_SEE), re.compile(f"{_SEE}|{_POINTER}")
_ENDS_IN_POINTER = re.compile(r"[^\d ] \( ?[1-9]\d?\.\d\d? ?\)\.?$")
_POINTERS_FOR_A_HABIT = 3


def speakers_of(blocks: Sequence[Block]) -> frozenset[str]:
    """The labels of a transcript: they open most of its lines, and come back."""
    lines = [line for block in blocks if isinstance(block, Paragraph) for line in block.source.split("\n")]
    labels = Counter(found[1] for line in lines if (found := LABEL.match(line.replace("*", ""))))
    is_transcript = len(labels) > 1 and max(labels.values()) > 1 and 2 * labels.total() > len(lines)
    return frozenset(labels if is_transcript else ())


def cross_references(blocks: Sequence[Block]) -> re.Pattern[str]:
    """Drug labels end their statements with "(5.1)" or "[see Warnings (5.1)]", which a model takes for values."""
    ends = sum(isinstance(block, Paragraph) and bool(_ENDS_IN_POINTER.search(block.source[-15:])) for block in blocks)
    return _SEE_OR_POINTER if ends >= _POINTERS_FOR_A_HABIT else _SEE_ONLY
