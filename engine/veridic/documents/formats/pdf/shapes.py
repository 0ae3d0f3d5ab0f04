"""The things on a page. Lengths are in points, and y grows downwards."""

from collections.abc import Sequence

from msgspec import Struct

from veridic.documents.blocks import TableRow


class Box(Struct):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def holds(self, other: "Box") -> bool:
        return self.left <= other.centre <= self.right and self.top <= other.middle <= self.bottom

    def overlap(self, other: "Box") -> float:
        """From side to side; negative for a gap."""
        return min(self.right, other.right) - max(self.left, other.left)


class Word(Box):
    """Its bottom is its baseline."""

    text: str
    size: float
    bold: bool = False
    italic: bool = False
    order: int = 0  # in the file
    spaced: bool = False  # the file has a space before it
    starts: list[float] = []  # the left edge of each character


class Run(Box):
    """Words on one line with no wide gap between them."""

    text: str
    words: list[Word]


class Line(Box):
    runs: list[Run]
    size: float

    @property
    def text(self) -> str:
        return " ".join(run.text for run in self.runs)


class Cells(Box):
    """A table."""

    rows: list[TableRow]
    heading_rows: int | None = None


class Page(Struct):
    words: list[Word]
    across: list[Box]  # horizontal rules
    down: list[Box]  # vertical rules
    sideways: str = ""  # text that runs in another direction than the rest
    is_picture: bool = False  # an image covers most of it


def around(boxes: Sequence[Box]) -> tuple[float, float, float, float]:
    return (
        min(box.left for box in boxes),
        min(box.top for box in boxes),
        max(box.right for box in boxes),
        max(box.bottom for box in boxes),
    )
