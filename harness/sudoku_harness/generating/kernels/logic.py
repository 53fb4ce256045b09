"""Deduction, one level at a time. These rules define the difficulty levels.

Every rule still applies, or has nothing left to do, once other rules have removed candidates. So
the order of the steps changes nothing, and all the isomorphs of a puzzle have the same level.
A puzzle is expert if the rules of HARD stall; EXPERT's own rules only serve to prove large ones.

A state is a mask of candidates for each cell. A placed digit moves to the mask's upper half, where
no elimination can touch it.
"""

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.generating.kernels.randomness import count_bits
from sudoku_harness.generating.kernels.tables import Indices, Masks, Tables
from sudoku_harness.puzzles.puzzle_set import Grids
from sudoku_solvers.simd.compiled import inline, jit

EASY, MEDIUM, HARD, EXPERT = range(4)

PLACED = 32
CANDIDATES = (1 << PLACED) - 1


@inline
def bit_of(digit: int) -> int:
    """0 for a blank."""
    return int(1 << np.int64(digit) >> 1)


@inline
def place(state: Masks, cell: int, bit: int, tables: Tables) -> None:
    """A digit that is no candidate empties the cell, which `singles` finds."""
    state[cell] = (state[cell] & bit) << PLACED
    for index in range(tables.peers.shape[1]):
        state[tables.peers[cell, index]] &= ~bit


@inline
def start(state: Masks, puzzle: Grids, tables: Tables) -> None:
    state[:] = tables.every_digit
    for cell in range(len(state)):
        if puzzle[cell]:
            place(state, cell, bit_of(puzzle[cell]), tables)


@inline
def copy(source: Masks, target: Masks) -> None:
    for cell in range(len(source)):
        target[cell] = source[cell]


@inline
def is_solved(state: Masks) -> bool:
    seen = 0
    for mask in state:
        seen |= mask
    return not seen & CANDIDATES


@inline
def _naked_singles(state: Masks, tables: Tables) -> bool:
    """Place each cell's last candidate, until none is left. False if a cell has no candidate."""
    progress = True
    while progress:
        progress = False
        for cell in range(len(state)):
            mask = state[cell]
            others, placed = mask & mask - 1, mask >> PLACED
            if not others | placed:
                if not mask:
                    return False
                place(state, cell, mask, tables)
                progress = True
    return True


@inline
def singles(state: Masks, tables: Tables) -> bool:
    """Place naked and hidden singles, until none is left. False on a contradiction."""
    units, progress = tables.units, True
    while progress:
        if not _naked_singles(state, tables):
            return False
        progress = False
        for unit in range(len(units)):
            once = twice = 0
            for index in range(tables.size):
                twice |= once & state[units[unit, index]]
                once |= state[units[unit, index]]
            if (once | once >> PLACED) & CANDIDATES != tables.every_digit:
                return False
            hidden = once & ~twice & CANDIDATES
            if hidden:
                progress = True
                for cell in units[unit]:
                    bits = state[cell] & hidden
                    if bits:
                        place(state, cell, bits & -bits, tables)
    return True


@inline
def _locked_candidates(state: Masks, tables: Tables) -> bool:
    """A digit that a line or a box has only where the two cross is nowhere else in the other."""
    units, units_of, progress = tables.units, tables.units_of, False
    for crossing in range(len(tables.crossings)):
        line, box = tables.crossings[crossing, 0], tables.crossings[crossing, 1]
        kind = 0 if line < tables.size else 1
        shared = line_only = box_only = 0
        for index in range(tables.size):
            in_line, in_box = units[line, index], units[box, index]
            shared |= state[in_line] if units_of[in_line, 2] == box else 0
            line_only |= state[in_line] if units_of[in_line, 2] != box else 0
            box_only |= state[in_box] if units_of[in_box, kind] != line else 0
        locked = shared & (line_only ^ box_only) & CANDIDATES
        if locked:
            progress = True
            for index in range(tables.size):
                for cell in (units[line, index], units[box, index]):
                    if units_of[cell, kind] != line or units_of[cell, 2] != box:
                        state[cell] &= ~locked
    return progress


@inline
def repeats(state: Masks, unit: Indices) -> tuple[int, int]:
    """The digits that have at least two places in a unit, and those with at least three."""
    once = twice = thrice = 0
    for cell in unit:
        thrice |= twice & state[cell]
        twice |= once & state[cell]
        once |= state[cell]
    return twice, thrice


@inline
def _pairs(state: Masks, tables: Tables) -> bool:
    """Two cells of a unit with only two digits between them, or two digits with only two cells,
    belong to each other alone."""
    progress = False
    for unit in range(len(tables.units)):
        cells = tables.units[unit]
        _, thrice = repeats(state, cells)
        for first in range(1, len(cells)):
            if not state[cells[first]] & CANDIDATES:
                continue
            for second in range(first):
                one, other = state[cells[first]], state[cells[second]]
                pair = one & other & ~thrice
                if one == other and count_bits(one) == 2:
                    pair = one
                if count_bits(pair) == 2 and (one | other != pair or pair & thrice):
                    progress = True
                    for index, cell in enumerate(cells):
                        state[cell] &= pair if index in (first, second) else ~pair
    return progress


@inline
def propagate(state: Masks, level: int, tables: Tables) -> bool:
    """Apply the rules of EASY or of MEDIUM until they stall. False on a contradiction."""
    while singles(state, tables):
        if level == EASY or is_solved(state):
            return True
        if not (_locked_candidates(state, tables) or _pairs(state, tables)):
            return True
    return False


@inline
def _trials(state: Masks, trial: Masks, level: int, tables: Tables) -> bool:
    """In a cell with two candidates, remove one that leads to a contradiction: at HARD by naked
    singles alone, at EXPERT by hidden ones too."""
    progress = False
    for cell in range(len(state)):
        untried = state[cell] if count_bits(state[cell]) == 2 else 0
        while untried:
            bit = untried & -untried
            untried ^= bit
            copy(state, trial)
            trial[cell] = bit
            if not (_naked_singles(trial, tables) if level == HARD else singles(trial, tables)):
                state[cell] ^= bit
                if not _naked_singles(state, tables):
                    return True
                progress, untried = True, 0
    return progress


@jit
def find_levels(puzzles: Grids, ceiling: int, tables: Tables, levels: NDArray[np.uint8]) -> None:
    """The lowest level whose rules solve each puzzle, or `ceiling + 1` if none up to it does."""
    state, trial = np.empty(puzzles.shape[1], np.int64), np.empty(puzzles.shape[1], np.int64)
    for index in range(len(puzzles)):
        start(state, puzzles[index], tables)
        level, levels[index] = EASY, ceiling + 1
        while level <= ceiling and propagate(state, level, tables):
            if is_solved(state):
                levels[index] = level
                break
            if level < HARD or not _trials(state, trial, level, tables):
                level += 1
