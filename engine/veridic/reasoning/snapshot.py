"""The rules of a check, as a report keeps them."""

from msgspec import Struct


class RuleFile(Struct, frozen=True, omit_defaults=True):
    name: str
    sha256: str
    text: str


class RuleSnapshot(Struct, frozen=True):
    files: tuple[RuleFile, ...]
    thresholds: dict[str, str] = {}  # as set from outside the files
    as_of: str | None = None
    overrides: tuple[str, ...] = ()  # in plain English: each core rule replaced or switched off, each threshold set
