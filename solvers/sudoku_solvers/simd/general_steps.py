"""The steps of the search under any rules, at any size. `steps` says what each must do."""

import numpy as np
from numpy.typing import NDArray

from sudoku_solvers.simd.compiled import inline
from sudoku_solvers.simd.entries import CERTAIN
from sudoku_solvers.simd.general_choice import learn
from sudoku_solvers.simd.general_inference import sweep
from sudoku_solvers.simd.lanes import ANY_BUT, Lanes, team_of
from sudoku_solvers.simd.vector import (
    flagged,
    flags,
    load,
    lowest,
    minimum,
    popcount,
    splat,
    store,
    where,
)

_UNKNOWN = 0x7FFF  # More candidates than any board has.


@inline
def read_puzzle(lanes: Lanes, lane: int, values: NDArray[np.uint8]) -> None:
    anything = (1 << lanes.size) - 1
    for cell in range(len(values)):
        digit = 1 << values[cell] % ANY_BUT >> 1
        lanes.cells[cell, lane] = digit if 0 < values[cell] < ANY_BUT else anything ^ digit
        lanes.cell_survival[cell, lane] = lanes.first_survival[cell]
    for digit in range(lanes.size):
        lanes.digit_survival[digit, lane] = CERTAIN
    lanes.tried_cell[0, lane] = lanes.tried_digit[0, lane] = 0


@inline
def write_solution(lanes: Lanes, lane: int, solution: NDArray[np.uint8]) -> int:
    """The first to be found stands. Which that is depends on how many lanes the puzzle has."""
    for cell in range(len(solution)):
        solution[cell] = lowest(lanes.cells[cell, lane]) + 1
    return team_of(lanes, lane)


@inline
def infer(lanes: Lanes) -> tuple[int, int, int]:
    faults, cells = sweep(lanes), lanes.size * lanes.size
    before, left = load(lanes.candidates_left, 0), splat(lanes.cells, 0)
    least = ~left
    for cell in range(cells):
        candidates = load(lanes.cells, cell)
        left, least = left + popcount(candidates), minimum(least, candidates)
    store(lanes.candidates_left, 0, left)

    dead = flagged(faults != 0) | flagged(least == 0)
    full = flagged(before == cells)  # Only a sweep that began with a full board has checked it all.
    stuck = flagged(left == before) & ~full & ~dead
    learn(lanes, dead & lanes.busy, stuck & lanes.busy)
    return dead, full, stuck


@inline
def forget_inferences(lanes: Lanes, restarted: int) -> None:
    left = load(lanes.candidates_left, 0)
    store(lanes.candidates_left, 0, where(flags(lanes.cells, restarted), _UNKNOWN, left))


@inline
def checkpoint(lanes: Lanes, guessing: int) -> None:
    while guessing:
        lane = lowest(guessing)
        saved = lanes.saved[lanes.depth[lane] + 1, lane]
        for cell in range(lanes.size * lanes.size):
            saved[cell] = lanes.cells[cell, lane]
        guessing &= guessing - 1


@inline
def rewind(lanes: Lanes, retreating: int) -> None:
    while retreating:
        lane = lowest(retreating)
        saved = lanes.saved[lanes.depth[lane], lane]
        for cell in range(lanes.size * lanes.size):
            lanes.cells[cell, lane] = saved[cell]
        retreating &= retreating - 1


@inline
def copy_checkpoint(lanes: Lanes, giver: int, taker: int) -> None:
    saved = lanes.saved[lanes.depth[taker]]
    for cell in range(lanes.size * lanes.size):
        saved[taker, cell] = saved[giver, cell]
        lanes.cell_survival[cell, taker] = lanes.cell_survival[cell, giver]
    for digit in range(lanes.size):
        lanes.digit_survival[digit, taker] = lanes.digit_survival[digit, giver]
