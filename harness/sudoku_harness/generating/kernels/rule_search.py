"""Search under any rules: for a random grid, and for a puzzle's second solution.

Each search has a budget of guesses, not of time, so that a seed gives the same puzzles everywhere.
"""

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.generating.kernels.compiled_rules import CompiledRules, load
from sudoku_harness.generating.kernels.logic import bit_of, copy
from sudoku_harness.generating.kernels.propagation import EVERY_CELL, propagate
from sudoku_harness.generating.kernels.randomness import Streams, any_bit, count_bits, shuffle
from sudoku_harness.generating.kernels.tables import Indices, Masks
from sudoku_harness.puzzles.puzzle_set import Grids
from sudoku_solvers.simd.compiled import inline, jit, lean_jit
from sudoku_solvers.simd.vector import lowest

FOUND, NONE, UNDECIDED = range(3)


@inline
def set_clues(rules: CompiledRules, puzzle: Grids) -> None:
    for cell in range(len(puzzle)):
        rules.stack[0, cell] = bit_of(puzzle[cell]) or (1 << rules.size) - 1


@inline
def _choose_cell(rules: CompiledRules, state: Masks) -> int:
    """The open cell with the fewest candidates for each failure near it; -1 if none is open."""
    best, fewest, failures = -1, 1, 0
    for cell in range(len(state)):
        count = count_bits(state[cell])
        if count > 1 and count * failures < fewest * rules.failures[cell]:
            best, fewest, failures = cell, count, rules.failures[cell]
    return best


@lean_jit
def search(rules: CompiledRules, stream: Streams, known: Grids, budget: int) -> int:
    """From the candidates in `rules.stack[0]`, look for a solution other than `known`.

    If it is FOUND, it is left there. Digits are tried at random, but the known one last, so that it
    differs wherever it can. `known` may be all zeros.
    """
    depth, changed = 0, EVERY_CELL
    while depth >= 0:
        state = rules.stack[depth]
        holds = propagate(rules, state, changed)
        changed = _choose_cell(rules, state) if holds else -1
        if changed >= 0:
            if not budget:
                return UNDECIDED
            budget -= 1
            bit = any_bit(stream, state[changed] & ~bit_of(known[changed]))
            copy(state, rules.stack[depth + 1])
            state[changed] ^= bit
            rules.guessed[depth] = changed
            depth += 1
            rules.stack[depth, changed] = bit
        elif holds and _differs(state, known):
            copy(state, rules.stack[0])
            return FOUND
        else:
            depth -= 1
            changed = rules.guessed[depth]
    return NONE


@inline
def _differs(state: Masks, grid: Grids) -> bool:
    others = 0
    for cell in range(len(grid)):
        others |= state[cell] & ~bit_of(grid[cell])
    return others != 0


@jit
def find_grids(
    rules: CompiledRules, streams: Streams, regions: Indices, budget: int, grids: Grids
) -> NDArray[np.uint8]:
    """Fill a grid at random for each stream, and return how each search ended.

    A search that began badly may never recover, so it starts again now and then, with more time.
    """
    outcomes = np.empty(len(grids), np.uint8)
    digits, no_cages = np.empty(rules.size, np.uint16), np.empty(0, np.uint16)
    # Short searches find a non-consecutive grid in half the guesses.
    growth_divisor = 4 if rules.digits_are_alike else 20
    for row in range(len(grids)):
        stream, grid = streams[row : row + 1], grids[row]
        grid[:] = 0
        load(rules, regions[row], no_cages, grid)
        outcome, left, allowed = UNDECIDED, budget, len(grid)
        while outcome == UNDECIDED and left > 0:
            set_clues(rules, grid)
            # Where digits can be renamed, any first row is as good as another. Fixing it spares a
            # search that fails from failing again for each of them.
            if rules.digits_are_alike:
                shuffle(stream, digits)
                for cell in range(rules.size):
                    rules.stack[0, cell] = 1 << np.int64(digits[cell])
            outcome = search(rules, stream, grid, min(allowed, left))
            left -= allowed
            allowed += allowed // growth_divisor
        outcomes[row] = outcome
        if outcome == FOUND:
            for cell in range(len(grid)):
                grid[cell] = lowest(rules.stack[0, cell]) + 1
    return outcomes


@jit
def remove_spare_clues(
    rules: CompiledRules,
    streams: Streams,
    regions: Indices,
    cages: Indices,
    grids: Grids,
    orbits: Indices,
    budget: int,
    puzzles: Grids,
) -> None:
    """Try each orbit of clues once, in random order. It goes if one solution is still proved."""
    order = np.empty(len(orbits), np.uint16)
    for row in range(len(grids)):
        stream, grid, puzzle = streams[row : row + 1], grids[row], puzzles[row]
        if not puzzle[0]:  # Its cages need no clues.
            continue
        load(rules, regions[row], cages[row], grid)
        shuffle(stream, order)
        for number in order:
            orbit = orbits[number][: np.searchsorted(orbits[number], len(grid))]
            for cell in orbit:
                puzzle[cell] = 0
            for cell in orbit:  # A new solution would have another digit in one of these cells.
                set_clues(rules, puzzle)
                rules.stack[0, cell] ^= bit_of(grid[cell])
                if search(rules, stream, grid, budget) != NONE:
                    for clue in orbit:
                        puzzle[clue] = grid[clue]
                    break
