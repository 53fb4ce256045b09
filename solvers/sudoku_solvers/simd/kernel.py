"""The search loop: sweep all lanes, then give each what it needs to go on."""

import numpy as np
from numpy.typing import NDArray

from sudoku_solvers.simd.branching import (
    checkpoint,
    choose_cells,
    forget_triads,
    guess,
    rewind,
    share,
    try_next_digit,
)
from sudoku_solvers.simd.compiled import inline, lean_jit
from sudoku_solvers.simd.inference import sweep
from sudoku_solvers.simd.lanes import ALL, ON_BOARD, Lanes
from sudoku_solvers.simd.vector import LANES, flagged, load, lowest

Grids = NDArray[np.uint8]
Counts = NDArray[np.int64]

GAVE_UP = -2
"""The count of a puzzle that took PATIENCE guesses in a row without a solution."""
PATIENCE = 4096

_ROUNDS = 20_000  # Some 20 ms: then Python gets to see Ctrl-C and the clock.
_EVERY_LANE = (1 << LANES) - 1
_CANDIDATES = np.array([ALL, *(1 << bit for bit in range(9))], np.uint16)


@lean_jit
def search(
    memory: Lanes,
    puzzles: Grids,
    limit: int,
    solutions: Grids,
    counts: Counts,
    sharing: bool,
    resume: bool,
) -> bool:
    """Work for a while, and return whether all is done. If not, call again to `resume`."""
    lanes = memory[0]
    if not resume:
        lanes.busy = lanes.taken = 0
    for _ in range(_ROUNDS):
        started = start_puzzles(lanes, puzzles, counts)
        if not lanes.busy:
            return True
        if started:
            forget_triads(lanes, started)

        sweep(lanes)
        dead, full, stuck = sweep(lanes)
        record_solutions(lanes, full & ~dead, limit, solutions, counts)
        make_guesses(lanes, stuck & ~full & ~dead, counts)

        lanes.busy &= ~(dead | full) | can_retreat(lanes)
        retreating = lanes.busy & (dead | full)
        if sharing and lanes.taken == len(puzzles):
            retreating |= employ_idle_lanes(lanes, lanes.busy & ~retreating)
        retreat(lanes, retreating)
    return False


@inline
def can_retreat(lanes: Lanes) -> int:
    return int(flagged(load(lanes.depth, 0) > load(lanes.floor, 0)))


@inline
def team_of(lanes: Lanes, lane: int) -> int:
    """The busy lanes that work on the same puzzle as this one."""
    return int(lanes.busy & flagged(load(lanes.puzzle, 0) == lanes.puzzle[lane]))


@inline
def start_puzzles(lanes: Lanes, puzzles: Grids, counts: Counts) -> int:
    """Give waiting puzzles to idle lanes, and return those lanes."""
    started = 0
    while lanes.busy | started != _EVERY_LANE and lanes.taken < len(puzzles):
        lane, index = lowest(~(lanes.busy | started)), lanes.taken
        values = puzzles[index]
        for cell in range(81):
            lanes.cells[cell, lane] = _CANDIDATES[values[ON_BOARD[cell]]]
        lanes.depth[lane] = lanes.floor[lane] = lanes.later[lane] = 0
        lanes.guesses[index] = counts[index] = 0
        lanes.puzzle[lane] = index
        lanes.taken += 1
        started |= 1 << lane
    lanes.busy |= started
    lanes.leading |= started
    return started


@inline
def record_solutions(
    lanes: Lanes, solved: int, limit: int, solutions: Grids, counts: Counts
) -> None:
    """Count each solution, and keep the one that a lone search would have found first."""
    while solved & lanes.busy:
        lane = lowest(solved & lanes.busy)
        solved ^= 1 << lane
        index = lanes.puzzle[lane]
        if lanes.leading >> lane & 1:
            solution = solutions[index]
            for cell in range(81):
                solution[ON_BOARD[cell]] = lowest(lanes.cells[cell, lane]) + 1
            lanes.leading &= ~(1 << lane | np.int64(lanes.later[lane]))
        counts[index] = min(counts[index] + 1, limit)
        team = team_of(lanes, lane)
        if counts[index] == limit:
            lanes.busy &= ~team | lanes.leading
        if not team & lanes.leading:
            lanes.guesses[index] = 0


@inline
def make_guesses(lanes: Lanes, stuck: int, counts: Counts) -> None:
    if stuck & lanes.busy:
        choose_cells(lanes)
        checkpoint(lanes, stuck)
    while stuck & lanes.busy:
        lane = lowest(stuck & lanes.busy)
        stuck ^= 1 << lane
        guess(lanes, lane)
        index = lanes.puzzle[lane]
        lanes.guesses[index] += 1
        if lanes.guesses[index] > PATIENCE:
            counts[index] = GAVE_UP
            lanes.busy &= ~team_of(lanes, lane)


@inline
def employ_idle_lanes(lanes: Lanes, givers: int) -> int:
    """Let idle lanes take over untried guesses, and return those that did."""
    busy = lanes.busy
    givers &= can_retreat(lanes)
    while givers and lanes.busy != _EVERY_LANE:
        share(lanes, lowest(givers), lowest(~lanes.busy))
        givers &= givers - 1
    return int(lanes.busy ^ busy)


@inline
def retreat(lanes: Lanes, retreating: int) -> None:
    if retreating:
        rewind(lanes, retreating)
        forget_triads(lanes, retreating)
    while retreating:
        try_next_digit(lanes, lowest(retreating))
        retreating &= retreating - 1
