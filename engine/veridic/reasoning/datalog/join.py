"""The only module that uses pyDatalog.

pyDatalog gives wrong answers to some recursive programs, rounds floats and takes 1 for True. So it is given one
positive, non-recursive clause at a time, over keys that are text, and never any text to parse.
"""

from collections.abc import Callable, Sequence
from typing import Any

# The variables of one condition, and the keys that each of its rows has for them.
Operand = tuple[list[str], list[list[str]]]


def join(operands: Sequence[Operand], step: Callable[[], None]) -> list[tuple[int, ...]]:
    """Each choice of one row from every operand that agrees on the variables, as sorted row numbers.

    `step` is called for every partial result, and may raise to end the search.
    """
    from pyDatalog import Logic, pyEngine

    found: list[tuple[int, ...]] = []

    def reached(literal: Any, subgoal: Any) -> None:
        step()
        if len(literal.terms) == len(operands):
            found.append(tuple(term.id for term in literal.terms))
        else:
            subgoal.fact(literal)

    # pyDatalog keeps one database for each thread, which the host program may be using too.
    theirs = getattr(Logic.tl, "logic", None)
    counter = getattr(pyEngine.Fresh_var.tl, "counter", 0)
    try:
        Logic()
        numbers = [pyEngine.Var(f"#{position}") for position in range(len(operands))]
        body = []
        for position, (names, rows) in enumerate(operands):
            condition = pyEngine.Literal(f"condition{position}", [numbers[position], *map(pyEngine.Var, names)])
            for number, keys in enumerate(rows):
                fact = pyEngine.Literal(condition.pred, [*map(pyEngine.Const, (number, *keys))])
                pyEngine.assert_(pyEngine.Clause(fact, []))
            body.append(condition)
            if position:
                body.append(pyEngine.Literal("reached", numbers[: position + 1]))
                body[-1].pred.prim = reached
        goal = pyEngine.Literal("match", numbers)
        pyEngine.assert_(pyEngine.Clause(goal, body))
        goal.ask()
    finally:
        if theirs is not None:
            Logic.tl.logic, pyEngine.Fresh_var.tl.counter = theirs, counter
    return sorted(found)
