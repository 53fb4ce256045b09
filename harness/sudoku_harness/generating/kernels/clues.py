"""Remove clues in a given order, and stop only at those whose removal a solver must prove safe.

Most need none. A clue can go if the others make it a single. It must stay if, without it, some
blanks could trade their digits and give a second solution.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.generating.kernels.logic import bit_of
from sudoku_harness.generating.kernels.tables import Indices, Tables
from sudoku_harness.puzzles.puzzle_set import Grids
from sudoku_solvers.simd.compiled import inline, jit
from sudoku_solvers.simd.vector import lowest


class Removal(NamedTuple):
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
def _toggle(work: Removal, row: int, orbit: Indices, tables: Tables) -> None:
    """Take an orbit's clues away, or put them back."""
    for cell in orbit:
        if cell < work.grid.shape[1]:
            value = work.grid[row, cell]
            work.puzzle[row, cell] ^= value
            for kind in range(3):
                work.given[row, tables.units_of[cell, kind]] ^= bit_of(value)


@inline
def _ruled_out(work: Removal, row: int, cell: int, tables: Tables) -> int:
    mask = 0
    for kind in range(3):
        mask |= work.given[row, tables.units_of[cell, kind]]
    return mask


@inline
def _is_single(work: Removal, row: int, cell: int, tables: Tables) -> bool:
    bit = bit_of(work.grid[row, cell])
    if _ruled_out(work, row, cell, tables) | bit == tables.every_digit:
        return True
    for kind in range(2, -1, -1):
        unit, places = tables.units_of[cell, kind], 0
        for index in range(tables.size):
            other = tables.units[unit, index]
            denied = _ruled_out(work, row, other, tables) & bit
            places += (work.puzzle[row, other] | denied) == 0
        if places == 1:
            return True
    return False


@inline
def _digits_can_trade(work: Removal, row: int, cell: int, digit: int, tables: Tables) -> bool:
    """Whether `cell` can trade its digit for `digit`, with all the trades that this forces."""
    own = np.int64(work.grid[row, cell]) - 1
    # A set of cells with these two digits is a mask of their rows: 32 bits for each digit.
    seen, todo = 0, 1 << np.int64(tables.units_of[cell, 0])
    while todo:
        index = lowest(todo)
        seen |= 1 << index
        line, other_half = index & 31, ~index & 32
        mine, theirs = (own, digit) if index < 32 else (digit, own)
        at = line * tables.size + work.where[row, line, mine]
        if _ruled_out(work, row, at, tables) >> theirs & 1:
            return False
        for kind in range(3):
            unit = tables.units_of[at, kind]
            other = tables.units[unit, work.where[row, unit, theirs]]
            todo |= 1 << (tables.units_of[other, 0] | other_half)
        todo &= ~seen
    return True


@inline
def _lines_can_trade(
    work: Removal, row: int, cell: int, digit: int, kind: int, tables: Tables
) -> bool:
    """Whether `cell` can get `digit` from a parallel line of its box, by trades between the two."""
    units, units_of = tables.units, tables.units_of
    line, across = units_of[cell, kind], units_of[cell, 1 - kind]
    partner = units[across, work.where[row, across, digit]]
    if units_of[partner, 2] != units_of[cell, 2]:
        return False
    parallel = units_of[partner, kind]
    while not (work.given[row, line] | work.given[row, parallel]) >> digit & 1:
        if digit == work.grid[row, cell] - 1:
            return True
        digit = work.grid[row, units[parallel, work.where[row, line, digit]]] - 1
    return False


@inline
def _is_needed(work: Removal, row: int, cell: int, tables: Tables) -> bool:
    own = bit_of(work.grid[row, cell])
    others = tables.every_digit & ~(_ruled_out(work, row, cell, tables) | own)
    while others:
        digit = lowest(others)
        others &= others - 1
        if _digits_can_trade(work, row, cell, digit, tables):
            return True
        for kind in range(2):
            if _lines_can_trade(work, row, cell, digit, kind, tables):
                return True
    return False


@jit
def locate_digits(work: Removal, tables: Tables) -> None:
    for row in range(len(work.grid)):
        for unit in range(len(tables.units)):
            for index in range(tables.size):
                work.where[row, unit, work.grid[row, tables.units[unit, index]] - 1] = index


@jit
def advance(
    work: Removal, rows: NDArray[np.intp], first_proof: int, orbits: Indices, tables: Tables
) -> None:
    """Take each of these puzzles to its next doubtful removal, and make it; or else past the end.

    Before step `first_proof`, it does not stop for doubts.
    """
    cells = work.grid.shape[1]
    for row in rows:
        step = np.int64(work.step[row]) + 1
        while step <= len(orbits):
            orbit = orbits[work.order[row, step - 1]]
            _toggle(work, row, orbit, tables)
            safe, needed = bool(step > first_proof), False
            for cell in orbit:
                if cell < cells and not needed:
                    needed = _is_needed(work, row, cell, tables)
                    safe = safe and not needed and _is_single(work, row, cell, tables)
            if needed:
                _toggle(work, row, orbit, tables)
            if step == first_proof or (step > first_proof and not (safe or needed)):
                break
            step += 1
        work.step[row] = step


@jit
def take_back(work: Removal, rows: NDArray[np.intp], orbits: Indices, tables: Tables) -> None:
    """Restore the last orbit that each of these puzzles lost."""
    for row in rows:
        _toggle(work, row, orbits[work.order[row, work.step[row] - 1]], tables)
