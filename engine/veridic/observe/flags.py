"""Cells and fields that hold only yes, no or nothing. An NLI model reads "outdoor seating: no" as outdoor seating."""

import re
from typing import Literal, NamedTuple

from veridic.documents.document import Sentence

_FLAG = re.compile(
    r"(?P<owner>.*: )?(?P<label>[^:]+): "
    r"(?:(?P<yes>yes|true|y|✓|✔|✅)|(?P<no>no|false|none|n|✗|✘|❌)|unknown|null|n/a|tbd|tbc|\?|[-–—])\.?",
    re.IGNORECASE,
)


class Flag(NamedTuple):
    owner: str
    label: str
    value: Literal["yes", "no", "unknown"]

    def in_words(self) -> str:
        if self.value == "unknown":
            return f"{self.owner}nothing is known about {self.label}."
        return f"{self.owner}no {self.label}." if self.value == "no" else f"{self.owner}{self.label}: yes."


def flag_of(sentence: Sentence) -> Flag | None:
    match = _FLAG.fullmatch(sentence.text)
    if match is None or (sentence.kind == "prose" and match["label"].count(" ") > 4):
        return None
    return Flag(match["owner"] or "", match["label"], "yes" if match["yes"] else "no" if match["no"] else "unknown")
