"""What the symbolic comparison finds between a claim and one window."""

from collections.abc import Callable
from dataclasses import dataclass, field

from veridic.claims.claim import Edit
from veridic.facts.statement import Statement
from veridic.facts.values import Value
from veridic.observe.lines import Line

Parse = Callable[[str], Statement]


@dataclass(frozen=True)
class Difference:
    """The evidence has `found` where the claim has `stated`."""

    kind: str  # "quantity", "date", "name" or "polarity"
    stated: Value
    found: Value
    edit: Edit
    line: Line
    # The claim's own value is in the evidence too, so the difference counts only if the verifier prefers `found`.
    contested: bool = False


@dataclass
class Alignment:
    confirmed: list[tuple[Value, Value]] = field(default_factory=list)
    value_lines: list[Line] = field(default_factory=list)  # where those were found
    missing: list[Value] = field(default_factory=list)
    loose: int = 0  # values that the verifier must judge: ordinals, small counts, a dropped "more than"
    unnamed: list[str] = field(default_factory=list)
    named_elsewhere: int = 0  # names that the source has, outside the window or only in part
    other_subjects: list[str] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)
    # The claim's values and names in the evidence's own spelling, which spares the verifier all arithmetic.
    restatements: list[Edit] = field(default_factory=list)
    qualifiers: list[str] = field(default_factory=list)
    reversed_roles: tuple[str, str] | None = None
    negation_differs: bool = False
    flags_differ: int = 0
