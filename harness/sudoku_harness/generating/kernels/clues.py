"""Remove clues in a given order, and stop only at those that need a solver's word.

Most need none. A clue can go if the others make it a single. It must stay if, without it, some
blanks could trade their digits and give a second solution.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.generating.kernels.chance import Streams, shuffle
from sudoku_harness.generating.kernels.tables import Indices, Tables
from sudoku_harness.puzzles.puzzle_set import Grids
from sudoku_solvers.simd.compiled import inline, jit
from sudoku_solvers.simd.vector import lowest


class Dig(NamedTuple):
    """Work in progress on a batch. Each field has a row for each puzzle."""

    grid: Grids
    puzzle: Grids
    order: Indices
    """The orbits, in the order in which they are tried."""
    step: Indices
    """How many of them have been tried."""
    given: NDArray[np.int32]
    """A mask of the clues of each unit."""
    where: Grids
    """The place of each digit in each unit of the grid."""


@inline
def _toggle(dig: Dig, row: int, orbit: Indices, tables: Tables) -> None:
    """Take an orbit's clues away, or put them back."""
    for cell in orbit:
        if cell < dig.grid.shape[1]:
            value = dig.grid[row, cell]
            dig.puzzle[row, cell] ^= value
            for kind in range(3):
                dig.given[row, tables.units_of[cell, kind]] ^= 1 << np.int64(value) - 1


@inline
def _ruled_out(dig: Dig, row: int, cell: int, tables: Tables) -> int:
    mask = 0
    for kind in range(3):
        mask |= dig.given[row, tables.units_of[cell, kind]]
    return mask


@inline
def _is_single(dig: Dig, row: int, cell: int, tables: Tables) -> bool:
    bit = 1 << np.int64(dig.grid[row, cell]) - 1
    if _ruled_out(dig, row, cell, tables) | bit == tables.every_digit:
        return True
    for kind in range(2, -1, -1):
        unit, places = tables.units_of[cell, kind], 0
        for index in range(tables.size):
            other = tables.units[unit, index]
            places += (dig.puzzle[row, other] | _ruled_out(dig, row, other, tables) & bit) == 0
        if places == 1:
            return True
    return False


@inline
def _digits_can_trade(dig: Dig, row: int, cell: int, digit: int, tables: Tables) -> bool:
    """Whether `cell` can trade its digit for `digit`, with all the trades that this forces."""
    own = np.int64(dig.grid[row, cell]) - 1
    # A set of cells with these two digits is a mask of their rows, one for each digit.
    seen, todo = 0, 1 << np.int64(tables.units_of[cell, 0])
    while todo:
        index = lowest(todo)
        seen |= 1 << index
        line, mine, theirs = index & 31, own if index < 32 else digit, digit if index < 32 else own
        at = line * tables.size + dig.where[row, line, mine]
        if _ruled_out(dig, row, at, tables) >> theirs & 1:
            return False
        for kind in range(3):
            unit = tables.units_of[at, kind]
            other = tables.units[unit, dig.where[row, unit, theirs]]
            todo |= 1 << (tables.units_of[other, 0] | ~index & 32)
        todo &= ~seen
    return True


@inline
def _lines_can_trade(dig: Dig, row: int, cell: int, digit: int, kind: int, tables: Tables) -> bool:
    """Whether `cell` can get `digit` from a parallel line of its box, by trades between the two."""
    units, units_of = tables.units, tables.units_of
    line, across = units_of[cell, kind], units_of[cell, 1 - kind]
    partner = units[across, dig.where[row, across, digit]]
    if units_of[partner, 2] != units_of[cell, 2]:
        return False
    parallel = units_of[partner, kind]
    while not (dig.given[row, line] | dig.given[row, parallel]) >> digit & 1:
        if digit == dig.grid[row, cell] - 1:
            return True
        digit = dig.grid[row, units[parallel, dig.where[row, line, digit]]] - 1
    return False


@inline
def _is_needed(dig: Dig, row: int, cell: int, tables: Tables) -> bool:
    own = 1 << np.int64(dig.grid[row, cell]) - 1
    others = tables.every_digit & ~(_ruled_out(dig, row, cell, tables) | own)
    while others:
        digit = lowest(others)
        others &= others - 1
        if _digits_can_trade(dig, row, cell, digit, tables):
            return True
        for kind in range(2):
            if _lines_can_trade(dig, row, cell, digit, kind, tables):
                return True
    return False


@jit
def begin(dig: Dig, streams: Streams, tables: Tables) -> None:
    for row in range(len(streams)):
        shuffle(streams[row : row + 1], dig.order[row])
        for unit in range(len(tables.units)):
            for index in range(tables.size):
                dig.where[row, unit, dig.grid[row, tables.units[unit, index]] - 1] = index


@jit
def advance(dig: Dig, rows: NDArray[np.intp], leap: int, orbits: Indices, tables: Tables) -> None:
    """Take each of these puzzles to its next doubtful removal, and make it; or else past the end.

    Before step `leap`, it does not stop for doubts.
    """
    cells = dig.grid.shape[1]
    for row in rows:
        step = np.int64(dig.step[row])
        while (step := step + 1) <= len(orbits):
            orbit = orbits[dig.order[row, step - 1]]
            _toggle(dig, row, orbit, tables)
            safe, needed = bool(step > leap), False
            for cell in orbit:
                if cell < cells and not needed:
                    needed = _is_needed(dig, row, cell, tables)
                    safe = safe and not needed and _is_single(dig, row, cell, tables)
            if needed:
                _toggle(dig, row, orbit, tables)
            if step == leap or (step > leap and not (safe or needed)):
                break
        dig.step[row] = step


@jit
def take_back(dig: Dig, rows: NDArray[np.intp], orbits: Indices, tables: Tables) -> None:
    """Restore the last orbit that each of these puzzles lost."""
    for row in rows:
        _toggle(dig, row, orbits[dig.order[row, dig.step[row] - 1]], tables)
