"""Text that remembers where in the answer each of its characters came from."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from veridic.claims.claim import Piece, Span

ADDED = -1


@dataclass(frozen=True, slots=True)
class Traced:
    text: str = ""
    origins: tuple[int, ...] = ()

    @classmethod
    def copy(cls, answer: str, start: int, end: int) -> "Traced":
        return cls(answer[start:end], tuple(range(start, end)))

    @classmethod
    def join(cls, parts: Iterable["Traced | str"]) -> "Traced":
        """Concatenate; a plain string is text that the answer does not hold."""
        texts: list[str] = []
        origins: list[int] = []
        for part in parts:
            texts.append(part if isinstance(part, str) else part.text)
            origins.extend([ADDED] * len(part) if isinstance(part, str) else part.origins)
        return cls("".join(texts), tuple(origins))

    def __len__(self) -> int:
        return len(self.text)

    def __getitem__(self, cut: slice) -> "Traced":
        return Traced(self.text[cut], self.origins[cut])

    def __add__(self, other: "Traced | str") -> "Traced":
        return Traced.join([self, other])

    def __radd__(self, other: str) -> "Traced":
        return Traced.join([other, self])

    @property
    def is_copied(self) -> bool:
        """Whether any of it comes from the answer."""
        return any(origin != ADDED for origin in self.origins)

    @property
    def span(self) -> Span:
        copied = [origin for origin in self.origins if origin != ADDED]
        return min(copied), max(copied) + 1

    def strip(self, characters: str | None = None) -> "Traced":
        return self[len(self) - len(self.text.lstrip(characters)) :].rstrip(characters)

    def rstrip(self, characters: str | None = None) -> "Traced":
        return self[: len(self.text.rstrip(characters))]

    def without(self, pattern: re.Pattern[str]) -> "Traced":
        return self.replaced((match.start(), match.end(), "") for match in pattern.finditer(self.text))

    def replaced(self, changes: Iterable[tuple[int, int, "Traced | str"]]) -> "Traced":
        """Apply changes that are in order and do not overlap."""
        parts: list[Traced | str] = []
        position = 0
        for start, end, replacement in changes:
            parts += [self[position:start], replacement]
            position = end
        return Traced.join([*parts, self[position:]])

    def capitalised(self) -> "Traced":
        return Traced(capitalised(self.text), self.origins)

    def decapitalised(self) -> "Traced":
        first = self.text[:1].lower()
        return Traced(first + self.text[1:], self.origins) if len(first) == 1 else self

    def pieces(self) -> tuple[Piece, ...]:
        runs: list[Piece] = []
        for index, origin in enumerate(self.origins):
            if origin == ADDED:
                continue
            last = runs[-1] if runs else None
            if last and (last.start + last.length, last.origin + last.length) == (index, origin):
                runs[-1] = Piece(last.start, last.length + 1, last.origin)
            else:
                runs.append(Piece(index, 1, origin))
        return tuple(runs)


def capitalised(text: str) -> str:
    """Start with a capital, unless case may carry meaning, as in "pH", "mRNA", "p53" or "x = 2"."""
    plain_word = re.match(r"(?:[a-z]{2,}|a)(?![\w@/]|\.\w)", text)
    return text[0].upper() + text[1:] if plain_word else text
