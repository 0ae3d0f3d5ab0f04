"""The rules of a check, as a report keeps them."""

from typing import Literal

from msgspec import Struct


class RuleFile(Struct, frozen=True, omit_defaults=True):
    name: str  # short, and the same on every machine
    sha256: str  # of the file's bytes
    text: str
    role: Literal["core", "pack", "table"] = "pack"
    text_sha256: str = ""  # of `text` in UTF-8, where the file has another encoding or other line ends
    omitted: bool = False  # a table too large to keep: `text` is empty


class RuleSnapshot(Struct, frozen=True):
    files: tuple[RuleFile, ...]
    thresholds: dict[str, str] = {}  # as set from outside the files
    as_of: str | None = None
    overrides: tuple[str, ...] = ()  # in plain English: each core rule replaced or switched off, each threshold set
