"""One checkable piece of an answer."""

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


class Claim(Struct, frozen=True, omit_defaults=True):
    text: str  # self-contained, without markup or citation marks
    span: Span  # the part of the answer that is this claim's own
    sentence: Span
    # "statement", or why it is no factual claim: "greeting", "question", "opinion", "refusal", "heading", "lead-in", ...
    kind: str = "statement"
    english: bool = True
    resolutions: tuple[Resolution, ...] = ()
    pieces: tuple[Piece, ...] = ()
    subject: str = ""  # the heading or lead-in that the claim stands under
    short_answer: str = ""  # the answer's own words, when `text` reads them together with the question
