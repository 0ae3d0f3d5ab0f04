"""Parses one side of a comparison: variables, literals, + - * / and brackets."""

import re

from veridic.reasoning import limits
from veridic.reasoning.language.syntax import Calculation, Constant, Expression, Variable
from veridic.reasoning.language.written import literal_value, quoted_value
from veridic.reasoning.problems import Place, mistake

VARIABLE = r"\$[^\W\d_]\w*"
QUOTED = r'["“„][^"“”„]*["”“]'

_PIECE = re.compile(
    rf"{QUOTED}|{VARIABLE}|[()*×÷]"
    # A literal may hold - and /, as in 2015-01-01 and 5 mg/kg, so these are operators only when they stand apart.
    rf"|(?<=[^\se])\+(?=\s*\d)|(?<=\s)[-+/](?=\s)|[-+/](?=\s*(?:{VARIABLE}|\())"
)
_OPERATORS = {"+": "+", "-": "-", "*": "*", "×": "*", "/": "/", "÷": "/"}
_MOST_PIECES = 100


def parse_expression(text: str, place: Place) -> Expression:
    pieces = _split(text)
    if len(pieces) > _MOST_PIECES:
        raise mistake(place, "this calculation is too long", "Work it out in steps, such as `$part = $a + $b`.")
    parser = _Parser(pieces, place, len(text))
    expression = parser.sum(0)
    if pieces:
        offset, piece = pieces[0]
        fix = "Put one of + - * / between two values. Words such as `and` and `or` cannot be part of a comparison."
        raise mistake(place.shifted(offset), f"`{piece}` was not expected here", fix)
    return expression


def _split(text: str) -> list[tuple[int, str]]:
    pieces: list[tuple[int, str]] = []
    position = 0
    for found in [*_PIECE.finditer(text), None]:
        between = text[position : found.start() if found else len(text)]
        if literal := between.strip():
            offset = position + between.index(literal)
            if pieces and pieces[-1][1] not in (*_OPERATORS, "(") and literal[0] in _OPERATORS and literal[1:]:
                pieces += [(offset, literal[0]), (offset + 1, literal[1:].strip())]
            else:
                pieces.append((offset, literal))
        if found:
            pieces.append((found.start(), found[0]))
            position = found.end()
    return pieces


class _Parser:
    def __init__(self, pieces: list[tuple[int, str]], place: Place, length: int) -> None:
        self._pieces = pieces
        self._place = place
        self._length = length

    def sum(self, depth: int) -> Expression:
        expression = self._product(depth)
        while operator := self._take("+", "-"):
            expression = Calculation(expression, operator, self._product(depth))
        return expression

    def _product(self, depth: int) -> Expression:
        expression = self._value(depth)
        while operator := self._take("*", "/"):
            expression = Calculation(expression, operator, self._value(depth))
        return expression

    def _take(self, *wanted: str) -> str | None:
        piece = _OPERATORS.get(self._pieces[0][1], self._pieces[0][1]) if self._pieces else None
        if piece not in wanted:
            return None
        del self._pieces[0]
        return piece

    def _value(self, depth: int) -> Expression:
        offset, piece = self._pieces.pop(0) if self._pieces else (self._length, "")
        place = self._place.shifted(offset)
        if piece in ("", ")", *_OPERATORS):
            raise mistake(place, "a value is missing here", "Write a $variable or a literal such as 40 mg.")
        if piece == "(":
            if depth == limits.BRACKET_DEPTH:
                raise mistake(place, f"brackets are nested past the limit of {depth}", "Work it out in steps.")
            inner = self.sum(depth + 1)
            if not self._take(")"):
                raise mistake(place, "this bracket is not closed", "Add the `)`.")
            return inner
        if re.fullmatch(VARIABLE, piece):
            return Variable(piece[1:].lower())
        if re.fullmatch(QUOTED, piece):
            return Constant(quoted_value(piece[1:-1].strip()))
        return Constant(literal_value(piece, place))
