"""Plain backtracking on a 9x9 board, under any rules that concern two cells at a time."""

from collections.abc import Iterable
from itertools import permutations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sudoku_solvers import AllDifferent, AllowedPairs
from sudoku_solvers.board import text_of, values_of
from sudoku_solvers.rules import Constraint
from sudoku_solvers.simd.compiled import jit

Allowed = NDArray[np.uint16]
"""For a cell, its digit and another cell, the mask of digits that the other may hold."""

ROWS = np.arange(81)
ORDERS = ROWS, ROWS[::-1].copy(), ROWS.reshape(9, 9).T.ravel()
"""Along the rows, backwards, and down the columns."""

EVERY_DIGIT = 0x3FE
MOST_PLACEMENTS = 3_000
"""On any case of a suite under named rules."""


class Found(NamedTuple):
    solutions: int
    """Up to 2; or -1, if it ran out of placements."""
    first: str


def allowed_by(constraints: Iterable[Constraint]) -> Allowed:
    allowed = np.full((81, 10, 81), EVERY_DIGIT, np.uint16)
    for one in constraints:
        assert isinstance(one, AllDifferent | AllowedPairs), "no named rule has a sum"
        for cell, other in permutations(one.cells, 2):
            allowed[cell, :, other] &= _masks(one, is_reversed=cell != one.cells[0])
    return allowed


def search(puzzle: str, allowed: Allowed, most: int, order: NDArray[np.intp] = ROWS) -> Found:
    """Look for two solutions. Where there is one, `most` thus bounds the whole tree, and so the
    work in every order of digits."""
    values = np.frombuffer(values_of(puzzle), np.uint8).copy()
    return Found(_search(values, allowed, most, order), text_of(values))


def is_quick(puzzle: str, allowed: Allowed, count: int = 1, most: int = MOST_PLACEMENTS) -> bool:
    """Whether each order of cells finds that it has so many solutions."""
    return all(search(puzzle, allowed, most, order).solutions == count for order in ORDERS)


def candidates(puzzle: str, allowed: Allowed) -> dict[int, list[int]]:
    """Of each blank."""
    values = np.frombuffer(values_of(puzzle), np.uint8)
    masks = np.bitwise_and.reduce(allowed[ROWS, values]).tolist()
    blanks = np.flatnonzero(values == 0).tolist()
    return {cell: [digit for digit in range(1, 10) if masks[cell] >> digit & 1] for cell in blanks}


def _masks(constraint: AllDifferent | AllowedPairs, is_reversed: bool) -> Allowed:
    if isinstance(constraint, AllDifferent):
        return np.array([EVERY_DIGIT & ~(1 << own) for own in range(10)], np.uint16)
    masks = [EVERY_DIGIT] + [0] * 9
    for own, other in product(range(1, 10), repeat=2):
        masks[own] |= (((other, own) if is_reversed else (own, other)) in constraint.pairs) << other
    return np.array(masks, np.uint16)


@jit
def _search(values: NDArray[np.uint8], allowed: Allowed, most: int, order: NDArray[np.intp]) -> int:
    """It leaves the first solution in `values`."""
    blanks = order[values[order] == 0]
    left, tried = np.full((82, 81), EVERY_DIGIT, np.uint16), np.zeros(82, np.uint8)
    for clue in np.flatnonzero(values):
        left[0] &= allowed[clue, values[clue]]
    depth = solutions = placements = 0
    while depth >= 0 and solutions < 2:
        if depth == len(blanks):
            if solutions == 0:
                values[blanks] = tried[:depth]
            solutions += 1
            depth -= 1
            continue
        cell, digit = blanks[depth], tried[depth] + 1
        while digit < 10 and not left[depth, cell] >> digit & 1:
            digit += 1
        tried[depth] = digit % 10
        if digit == 10:
            depth -= 1
            continue
        placements += 1
        if placements > most:
            return -1
        for other in range(81):
            left[depth + 1, other] = left[depth, other] & allowed[cell, digit, other]
        depth += 1
    return solutions
