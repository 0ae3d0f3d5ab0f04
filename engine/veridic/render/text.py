"""Text from users, made safe to show, and the styled runs that every format draws."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import Literal

from msgspec import Struct

from veridic.result.report import Verdict

# Control characters, bidirectional overrides and invisible characters can hide, reorder or forge what is shown.
# The joiners U+200C and U+200D stay, since several scripts and emoji are spelt with them.
_UNSEEN = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u180e\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufeff\ufff9-\ufffb\ufffe\uffff\U000e0000-\U000e007f]"
)

Style = Literal[
    "", "strong", "muted", "code", "removed", "added", "SUPPORTED", "CORRECTED", "REJECTED", "INSUFFICIENT", "NO_CLAIMS"
]


class Run(Struct, frozen=True):
    text: str
    style: Style = ""
    link: str = ""  # always one of our own, never a user's
    tint: Verdict | None = None  # a background, where the format has colour


def code_point(character: str) -> str:
    return f"[U+{ord(character):04X}]"


def visible(text: str) -> str:
    return _UNSEEN.sub(lambda match: code_point(match[0]), text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    """For where a line break would let the text pose as a line of ours."""
    return re.sub(r"[ \t\n]+", " ", visible(text))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?")) else ".")


def difference(before: str, after: str) -> tuple[Run, ...]:
    """The words of both texts in reading order, with those that differ marked."""
    old, new = before.split(), after.split()
    runs = []
    for change, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        runs.append(Run(" ".join(old[old_start:old_end]), "" if change == "equal" else "removed"))
        if change != "equal":
            runs.append(Run(" ".join(new[new_start:new_end]), "added"))
    return _spaced(runs)


def without(runs: Iterable[Run], style: Style) -> tuple[Run, ...]:
    """One side of a difference."""
    return _spaced(run for run in runs if run.style != style)


def _spaced(runs: Iterable[Run]) -> tuple[Run, ...]:
    return tuple(piece for run in runs if run.text.strip() for piece in (Run(" "), run))[1:]
