"""What every format is read into, so that the same content gives the same sentences."""

from collections.abc import Callable

from msgspec import Struct


class Heading(Struct, frozen=True):
    text: str
    level: int  # 1 is the outermost
    quote: str = ""  # when the source spells it with markup
    page: int | None = None


class Paragraph(Struct, frozen=True):
    source: str
    depth: int = 0  # how many lists or indents hold it
    page: int | None = None
    unmark: Callable[[str], str] | None = None  # takes the markup out of a part of `source`
    page_turns: tuple[int, ...] = ()  # where in `source` each further page starts


class TableRow(Struct, frozen=True):
    cells: list[str]  # a cell that spans several places is repeated in each
    quote: str = ""
    indent: int = 0  # of its label
    number: int | None = None
    page: int | None = None


class Table(Struct, frozen=True):
    rows: list[TableRow]
    heading_rows: int | None = None  # None where the format does not mark them
    page: int | None = None
    sheet: str | None = None


class Field(Struct, frozen=True):
    label: str  # with the name of its record
    value: str
    quote: str


class Record(Struct, frozen=True):
    fields: list[Field]
    row: int | None = None
    page: int | None = None


Block = Heading | Paragraph | Table | Record


class Content(Struct):
    """One document of a file."""

    blocks: list[Block]
    metadata: dict[str, str] = {}
    name: str | None = None  # of a corpus record


class Reading(Struct):
    """All that a file holds."""

    contents: list[Content]
    skipped: list[str] = []  # why each part that gave no evidence did not
