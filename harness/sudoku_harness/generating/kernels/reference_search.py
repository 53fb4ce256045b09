"""A search that is never tuned, so that the work it does can measure a puzzle."""

import numpy as np

from sudoku_harness.generating.kernels import logic
from sudoku_harness.generating.kernels.randomness import count_bits
from sudoku_harness.generating.kernels.tables import Counts, Masks, Tables
from sudoku_harness.puzzles.puzzle_set import Grids
from sudoku_solvers.simd.compiled import inline, jit


@inline
def _next_guess(state: Masks, tables: Tables) -> tuple[int, int]:
    """A cell and a digit's bit. Best is a cell with two candidates, then a digit with two places
    in a unit, then a cell with the fewest candidates."""
    best, fewest = 0, logic.CANDIDATES
    for cell in range(len(state)):
        count = count_bits(state[cell])
        if 1 < count < fewest:
            best, fewest = cell, count
    if fewest > 2:
        for unit in tables.units:
            twice, thrice = logic.repeats(state, unit)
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
        logic.start(stack[0], puzzles[index], tables)
        depth = solutions[index] = guesses[index] = 0
        while depth >= 0 and solutions[index] < 2 and guesses[index] < cap:
            state = stack[depth]
            if not logic.propagate(state, logic.MEDIUM, tables):
                depth -= 1
            elif logic.is_solved(state):
                solutions[index] += 1
                depth -= 1
            else:
                guesses[index] += 1
                depth += 1
                logic.copy(state, stack[depth])
                cell, bit = _next_guess(state, tables)
                stack[depth, cell] = bit
                state[cell] ^= bit
