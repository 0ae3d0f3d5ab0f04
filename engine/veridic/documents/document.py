"""A source, read into sentences that can be quoted and cited."""

from typing import Literal

from msgspec import Struct


class Source(Struct, frozen=True, omit_defaults=True):
    name: str  # a path, a corpus record's id, or "context:N", counted from 1
    sha256: str
    title: str = ""
    metadata: dict[str, str] = {}  # lower-case keys, such as date, authority and status
    file: str = ""  # the path of the corpus that holds a record; `sha256` is that file's


class Sentence(Struct, frozen=True, omit_defaults=True):
    """A sentence of prose, a table cell or a record's field."""

    quote: str  # the source's own text
    text: str  # what a verifier reads: no markup, and a cell or field with its headings and scale
    kind: Literal["prose", "heading", "cell", "field"] = "prose"
    block: int = 0  # the same for the sentences of one paragraph, list, table row or record
    heading: str = ""  # the headings above it, outermost first, joined by " > "
    page: int | None = None
    sheet: str | None = None
    row: int | None = None


class Document(Struct, frozen=True):
    source: Source
    sentences: tuple[Sentence, ...]


class Unread(Struct, frozen=True):
    """A file, or a part of one, that could not be used as evidence."""

    source: str
    why: str
