"""Measures of 9x9 puzzles that only the recipes need."""

import numpy as np

from sudoku_harness.generating.kernels import logic
from sudoku_harness.generating.kernels.tables import Counts, Tables, tables_of
from sudoku_harness.puzzles import Grids
from sudoku_solvers import Geometry
from sudoku_solvers.simd.compiled import jit

NINE = Geometry.of(9)
_TABLES: Tables = tables_of(NINE)


@jit
def placements(puzzles: Grids, cap: int) -> Counts:
    """The placements that `naive` and `bitmask` make on clash-free puzzles, up to `cap`."""
    made = np.zeros(len(puzzles), np.int64)
    for row, puzzle in enumerate(puzzles):
        used = np.zeros(len(_TABLES.units), np.int64)
        for cell, digit in enumerate(puzzle):
            used[_TABLES.units_of[cell]] |= logic.bit_of(digit)
        blanks = np.flatnonzero(puzzle == 0)
        held, depth = np.zeros(len(blanks), np.int64), 0
        while 0 <= depth < len(blanks) and made[row] < cap:
            units, last = _TABLES.units_of[blanks[depth]], held[depth]
            left = _TABLES.every_digit & ~max(2 * last - 1, 0)  # The digits above the last.
            for unit in units:
                left &= ~used[unit]
            held[depth] = left & -left
            for unit in units:
                used[unit] ^= last | held[depth]
            made[row] += left != 0
            depth += 1 if left else -1
    return made


@jit
def probe(puzzles: Grids) -> tuple[Counts, Counts]:
    """Once the rules of MEDIUM stall: how many candidates survive a trial by singles, and how many
    are refuted."""
    survivors, refuted = np.zeros(len(puzzles), np.int64), np.zeros(len(puzzles), np.int64)
    state, trial = np.empty(81, np.int64), np.empty(81, np.int64)
    for row, puzzle in enumerate(puzzles):
        logic.start(state, puzzle, _TABLES)
        logic.propagate(state, logic.MEDIUM, _TABLES)
        for cell, digit in np.ndindex(81, 9):
            if state[cell] >> digit & 1:
                logic.copy(state, trial)
                trial[cell] = 1 << digit
                outcome = survivors if logic.singles(trial, _TABLES) else refuted
                outcome[row] += 1
    return survivors, refuted
