"""Why a sentence holds."""

from msgspec import Struct


class Proof(Struct, frozen=True, omit_defaults=True):
    """A sentence, with the rule that derived it and that rule's premises.

    The premises are one for each condition of `when`, in order, then one for the whole of `unless` if there is one,
    then one for each condition of `unless_any`. Text values stand in quotes.
    """

    statement: str
    rule: str | None  # None for a leaf, and for a count, whose premises are the sentences counted
    premises: tuple["Proof", ...]
    # "observed", "comparison", "absent", "threshold", "count", or a table's file and row. "doubt" marks both a
    # comparison that could not be made and the step that withholds the claim for it.
    origin: str = ""
    because: str = ""  # the rule's own explanation, filled in; on a leaf, the quote that it was read from
    cites: str = ""
    bindings: dict[str, str] = {}  # the rule's variables, without "$": values as written, scores in full
