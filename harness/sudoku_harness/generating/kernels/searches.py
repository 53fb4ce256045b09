"""Searches that are never tuned, so that the work they do can measure a puzzle."""

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.generating.kernels.logic import (
    CANDIDATES,
    MEDIUM,
    copy,
    is_solved,
    propagate,
    repeats,
    singles,
    start,
)
from sudoku_harness.generating.kernels.randomness import count_bits
from sudoku_harness.generating.kernels.tables import Masks, Tables
from sudoku_harness.puzzles.puzzle_set import Grids
from sudoku_solvers.simd.compiled import inline, jit

Counts = NDArray[np.int64]


@inline
def _next_guess(state: Masks, tables: Tables) -> tuple[int, int]:
    """A cell and a digit's bit. Best is a cell with two candidates, then a digit with two places
    in a unit, then a cell with the fewest candidates."""
    best, fewest = 0, CANDIDATES
    for cell in range(len(state)):
        count = count_bits(state[cell])
        if 1 < count < fewest:
            best, fewest = cell, count
    if fewest > 2:
        for unit in tables.units:
            twice, thrice = repeats(state, unit)
            for member in unit:
                bits = state[member] & twice & ~thrice
                if bits:
                    return member, bits & -bits
    return best, state[best] & -state[best]


@jit
def search(puzzles: Grids, cap: int, tables: Tables, solutions: Counts, guesses: Counts) -> None:
    """Look for two solutions, guessing only when the rules of MEDIUM stall, up to `cap` times."""
    stack = np.empty((puzzles.shape[1] + 1, puzzles.shape[1]), np.int64)
    for index in range(len(puzzles)):
        start(stack[0], puzzles[index], tables)
        depth = solutions[index] = guesses[index] = 0
        while depth >= 0 and solutions[index] < 2 and guesses[index] < cap:
            state = stack[depth]
            if not propagate(state, MEDIUM, tables):
                depth -= 1
            elif is_solved(state):
                solutions[index] += 1
                depth -= 1
            else:
                guesses[index] += 1
                depth += 1
                copy(state, stack[depth])
                cell, bit = _next_guess(state, tables)
                stack[depth, cell] = bit
                state[cell] ^= bit


@inline
def _toggle(used: Masks, cell: int, bit: int, tables: Tables) -> None:
    for unit in tables.units_of[cell]:
        used[unit] ^= bit


@jit
def search_row_major(puzzles: Grids, cap: int, tables: Tables, placements: Counts) -> None:
    """The placements that `naive` and `bitmask` make on clash-free puzzles, up to `cap`."""
    for index in range(len(puzzles)):
        puzzle, used = puzzles[index], np.zeros(len(tables.units), np.int64)
        for cell in range(len(puzzle)):
            _toggle(used, cell, 1 << puzzle[cell] >> 1, tables)
        blanks = np.flatnonzero(puzzle == 0)
        held = np.zeros(len(blanks), np.int64)
        depth = placements[index] = 0
        while 0 <= depth < len(blanks) and placements[index] < cap:
            cell, last = blanks[depth], held[depth]
            left = tables.every_digit & ~max(2 * last - 1, 0)
            for unit in tables.units_of[cell]:
                left &= ~used[unit]
            held[depth] = left & -left
            _toggle(used, cell, last | held[depth], tables)
            placements[index] += left != 0
            depth += 1 if left else -1


@jit
def probe(puzzles: Grids, tables: Tables, survivors: Counts, refuted: Counts) -> None:
    """Once the rules of MEDIUM stall, try each candidate, and see whether singles refute it."""
    state, trial = np.empty(puzzles.shape[1], np.int64), np.empty(puzzles.shape[1], np.int64)
    for index in range(len(puzzles)):
        start(state, puzzles[index], tables)
        propagate(state, MEDIUM, tables)
        survivors[index] = refuted[index] = 0
        for cell in range(len(state)):
            for digit in range(tables.size):
                if state[cell] >> digit & 1:
                    copy(state, trial)
                    trial[cell] = 1 << digit
                    outcome = survivors if singles(trial, tables) else refuted
                    outcome[index] += 1
