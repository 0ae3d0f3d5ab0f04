"""One checkable piece of an answer."""

from typing import Literal

from msgspec import Struct

Span = tuple[int, int]


class Piece(Struct, frozen=True, array_like=True):
    """`length` characters of a claim's text, from `start`, that were copied from the answer at `origin`."""

    start: int
    length: int
    origin: int


class Resolution(Struct, frozen=True):
    pronoun: str
    referent: str


class Edit(Struct, frozen=True):
    """Replaces the characters from `start` to `end` of a claim's text."""

    start: int
    end: int
    replacement: str


class Action(Struct, frozen=True):
    """What becomes of one claim in the final answer."""

    do: Literal["keep", "edit", "mark", "remove"]
    edits: tuple[Edit, ...] = ()


class Markup(Struct, frozen=True, array_like=True):
    """The two halves of an emphasis, a link or a tag, which stay or go together."""

    opening: Span
    closing: Span


class Pronoun(Struct, frozen=True, array_like=True):
    """A pronoun in the answer, and the words that replace it once the mention at `mention` is gone."""

    span: Span
    replacement: str
    mention: int


class Place(Struct, frozen=True, omit_defaults=True):
    """How a claim sits in the answer: what it takes to remove it and leave well-formed text."""

    cut: Span  # what goes with the claim: its words, and the comma or conjunction that joins them on
    start: int  # where its own words begin
    lead: str = ""  # what must precede those words for them to stand as a sentence
    aside: bool = False  # a relative clause or an apposition, inside another claim's cut
    label: Span | None = None  # "**Price:** ", which goes with the last claim under it
    governs: Span | None = None  # the list, row or section that this claim introduces
    number: Span | None = None  # the number of its list item
    list_start: int | None = None
    markup: tuple[Markup, ...] = ()
    pronouns: tuple[Pronoun, ...] = ()


class Claim(Struct, frozen=True, omit_defaults=True):
    text: str  # self-contained, without markup or citation marks
    span: Span  # the part of the answer that is this claim's own
    sentence: Span
    # "statement", or why it is no factual claim: "greeting", "question", "opinion", "refusal", "remark",
    # "heading", "lead-in", "citation" or "decoration"
    kind: str = "statement"
    english: bool = True
    resolutions: tuple[Resolution, ...] = ()
    pieces: tuple[Piece, ...] = ()
    subject: str = ""  # the heading or lead-in that the claim stands under
    short_answer: str = ""  # the answer's own words, when `text` reads them together with the question
    place: Place | None = None
