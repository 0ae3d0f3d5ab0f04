"""What is wrong in a rule file: where, why, and how to mend it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from msgspec import Struct

from veridic.errors import RuleError

# A table with one wrong column has a problem on every row.
_MOST_SHOWN = 50


class Place(Struct, frozen=True):
    file: str
    line: int = 1
    column: int = 1

    def shifted(self, columns: int) -> "Place":
        return Place(self.file, self.line, self.column + columns)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


class Problem(Struct, frozen=True):
    file: str
    line: int
    column: int
    message: str
    fix: str
    warning: bool = False  # the rules still load

    def __str__(self) -> str:
        level = "warning" if self.warning else "error"
        return f"{self.file}:{self.line}:{self.column}: {level}: {self.message}\n  fix: {self.fix}"


class BrokenRules(RuleError):
    """Rule files that could be read, but are wrong."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        lines = [str(problem) for problem in self.problems[:_MOST_SHOWN]]
        if len(self.problems) > _MOST_SHOWN:
            lines.append(f"... and {len(self.problems) - _MOST_SHOWN} more")
        return "\n".join(lines)


def mistake(place: Place, message: str, fix: str) -> BrokenRules:
    return BrokenRules([Problem(place.file, place.line, place.column, message, fix)])


class Problems:
    """Gathers every problem, so that one run shows them all."""

    def __init__(self) -> None:
        self._found: dict[tuple[Place, str], Problem] = {}
        self.has_errors = False

    def error(self, place: Place, message: str, fix: str) -> None:
        self._found.setdefault((place, message), Problem(place.file, place.line, place.column, message, fix))
        self.has_errors = True

    def warn(self, place: Place, message: str, fix: str) -> None:
        self._found[place, message] = Problem(place.file, place.line, place.column, message, fix, warning=True)

    @contextmanager
    def gathered(self) -> Iterator[None]:
        """Notes a mistake raised in the block, and carries on after it."""
        try:
            yield
        except BrokenRules as broken:
            for problem in broken.problems:
                self.error(Place(problem.file, problem.line, problem.column), problem.message, problem.fix)

    def in_order(self) -> tuple[Problem, ...]:
        return tuple(sorted(self._found.values(), key=lambda problem: (problem.file, problem.line, problem.column)))

    def raise_errors(self) -> None:
        if errors := [problem for problem in self.in_order() if not problem.warning]:
            raise BrokenRules(errors)


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    return next(iter(get_close_matches(word, list(known), n=1, cutoff=cutoff)), None)


def suggestion(word: str, known: Iterable[str], what: str) -> str:
    """The likeliest of the known names, or else the first few of them."""
    names = list(known)
    if guess := closest(word, names):
        return f"Did you mean `{guess}`?"
    if not names:
        return f"There are no {what}."
    return f"The {what} are: {', '.join(names[:20])}{', ...' if len(names) > 20 else ''}."
