"""Cuts a block into sentences. It goes by punctuation, as the parser also cuts where there is none."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from veridic.claims.claim import Span
from veridic.claims.framing import CITATION
from veridic.claims.inline import BREAK
from veridic.claims.traced import Traced

_END = re.compile(
    rf"(?<![.!?…])(?P<stop>[.!?…]+)[\"'”’)\]]*(?:{CITATION.pattern})*(?:\s+|\Z|(?<=[a-z]{{2}}\.)(?=[A-Z][a-z]* ))"
    rf"|[。！？]+|{BREAK}|\n",
)
_NEVER_LAST = re.compile(r"(?:\b(?:Mr|Mrs|Ms|Dr|Prof|Mt|vs?|cf|[eE]\.g|[iI]\.e|approx|ca|incl|excl)|^\W*\d{1,2})$")
_ABBREVIATION = re.compile(
    r"\b(?:[A-Za-z]|Ph\.D|St|Jr|Sr|Inc|Ltd|Co|Corp|Bros|Gen|Gov|Sen|Rep|Rev|Lt|Col|Sgt|Capt|Hon|Ave|Blvd|Rd|Ste|Ft"
    r"|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec|Dept|Univ|etc|al|[Ee]st|Rs|[Mm]ax|[Mm]in|oz|lbs?|ft|tb?sp|hrs?)$"
)
_BEFORE_A_NUMBER = re.compile(r"\b(?:nos?|figs?|vol|art|sec|ch|pp|para|ver|ext|tel)$", re.IGNORECASE)
_OPENER = re.compile(
    r"(?:the|an?|it|its|he|she|they|we|you|i|his|her|their|this|that|these|those|there|however|in|on|at|if|for|but"
    r"|after|when|as|additionally|also|do|some|many|while|although|despite|overall)[ ,'’]",
    re.IGNORECASE,
)
_ENCLOSED = re.compile(r'(?<!\w)"[^"\n]{1,500}"|“[^“”\n]{1,500}”|\([^()\n]{1,300}\)')
_RUNS_ON = re.compile(r"(?:[,;(-]|\b(?:the|an?|of|in|on|at|to|by|for|from|with|and|or|is|are|was|were|not|than))$")
_LINE_LABEL = re.compile(r"[^\n:.]{1,40}: |[a-z]\) |[^\w\s$€£(\"“]")
_WRAP_WIDTH = 60  # a shorter line ended because its writer ended it
_LOOK_BACK = 12


def enclosed_spans(text: str) -> list[Span]:
    """Quotations and brackets. What they hold belongs to the words around them."""
    return [match.span() for match in _ENCLOSED.finditer(text)]


def split_sentences(block: Traced) -> Iterator[Traced]:
    text = block.text
    enclosed = enclosed_spans(text)
    start = 0
    for end in _END.finditer(text):
        index = bisect_left(enclosed, (end.start(), 0)) - 1
        inside = index >= 0 and end.end() < enclosed[index][1]
        if BREAK in end.group() or (not inside and _ends_sentence(text, start, end)):
            yield block[start : end.end()].strip()
            start = end.end()
    yield block[start:].strip()


def _ends_sentence(text: str, start: int, end: re.Match[str]) -> bool:
    before = text[max(start, end.start() - _LOOK_BACK) : end.start()]
    after = text[end.end() : end.end() + 50]
    if end.group() == "\n":
        return _ends_line(text, end.start(), before, after)
    if not end["stop"]:
        return True
    opener = _OPENER.match(after) is not None
    if end["stop"] != ".":
        return not after[:1].islower()
    if _NEVER_LAST.search(before) or (_BEFORE_A_NUMBER.search(before) and after[:1].isdigit()):
        return False
    if _ABBREVIATION.search(before):
        return not after[:1].islower() and (opener or "\n" in end.group())
    if end.group() == ".":
        return opener
    return opener or not after[:1].islower() or after[1:2].isupper() or "\n" in end.group()


def _ends_line(text: str, position: int, before: str, after: str) -> bool:
    """Tells one item a line from text that was wrapped."""
    if _LINE_LABEL.match(after):
        return True
    if _RUNS_ON.search(before) or after[:1].islower():
        return False
    return before.endswith(":") or position - text.rfind("\n", 0, position) < _WRAP_WIDTH or bool(_OPENER.match(after))
