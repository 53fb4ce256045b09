"""What the suites of all rules have in common."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sudoku_harness.checking.cases import mirror
from sudoku_solvers import BLANK, Geometry

NINE = Geometry.of(9)

Named = Iterator[tuple[str, str]]
"""Puzzles, each after its name."""


class Line(NamedTuple):
    """One line of a stored suite."""

    group: str
    case: str
    solutions: int
    puzzle: str
    solution: str
    rules: str = ""
    """The JSON record of any regions or cages."""


def examples(puzzle: str, solution: str) -> Named:
    yield "1", puzzle
    yield "2-solved", solution
    yield "3-one-blank", without([0], solution)


def edges(puzzle: str, solution: str) -> Named:
    yield "last-cell", without([80], solution)
    yield "centre", without([40], solution)
    yield "corners", without([0, 8, 72, 80], solution)
    yield "last-row", without(NINE.units[8], solution)
    yield "last-column", without(NINE.units[17], solution)
    yield "top-right-box", without(NINE.units[20], solution)
    yield "no-1", solution.replace("1", BLANK)
    yield "no-9", solution.replace("9", BLANK)
    yield "example-1-again", puzzle


def several(solution: str) -> Named:
    yield "two-digits-missing", solution.replace("1", BLANK).replace("2", BLANK)
    yield "first-band-empty", without(range(27), solution)
    yield "one-row-given", without(range(9, 81), solution)
    yield "empty", without(range(81), solution)


def with_mirrors(puzzles: Iterable[str]) -> Iterator[str]:
    for puzzle in puzzles:
        yield from (puzzle, mirror(puzzle, NINE))


def numbered(puzzles: Iterable[str]) -> Named:
    return ((str(number), puzzle) for number, puzzle in enumerate(puzzles, 1))


def without(cells: Iterable[int], grid: str) -> str:
    blanks = set(cells)
    return "".join(BLANK if cell in blanks else digit for cell, digit in enumerate(grid))
