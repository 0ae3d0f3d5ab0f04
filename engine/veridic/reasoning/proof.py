"""Why a sentence holds."""

from msgspec import Struct


class Proof(Struct, frozen=True):
    statement: str
    rule: str | None  # None for a leaf
    premises: tuple["Proof", ...]
    origin: str = ""  # of a leaf: "observed", "comparison", "absent", "threshold", or a table's file and row
    because: str = ""  # the rule's own explanation, filled in
    cites: str = ""
