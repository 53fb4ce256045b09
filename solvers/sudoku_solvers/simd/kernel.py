"""The search loop: sweep all lanes, then give each what it needs to go on."""

import numpy as np
from numpy.typing import NDArray

from sudoku_solvers.simd import steps
from sudoku_solvers.simd.branching import guess, share, take_branch
from sudoku_solvers.simd.compiled import inline, lean_jit
from sudoku_solvers.simd.lanes import Lanes, team_of
from sudoku_solvers.simd.vector import flagged, load, lowest

Grids = NDArray[np.uint8]
Counts = NDArray[np.int64]

GAVE_UP = -2
"""The count of a puzzle that took `lanes.patience` guesses in a row without a solution."""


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
    # A search that runs straight to its one solution has little use for help.
    wants_help = resume or limit > 1 or lanes.always_helps != 0
    for _ in range(lanes.rounds):
        started = start_puzzles(lanes, puzzles, counts)
        if not lanes.busy:
            return True
        if started:
            steps.forget_inferences(lanes, started)

        dead, full, stuck = steps.infer(lanes)
        record_solutions(lanes, full & ~dead, limit, solutions, counts)
        make_guesses(lanes, stuck & ~full & ~dead, counts)

        lanes.busy &= ~(dead | full) | can_retreat(lanes)
        retreating = lanes.busy & (dead | full)
        wants_help |= retreating != 0
        if sharing and lanes.taken == len(puzzles) and wants_help:
            retreating |= employ_idle_lanes(lanes, lanes.busy & ~retreating)
        retreat(lanes, retreating)
    return False


@inline
def can_retreat(lanes: Lanes) -> int:
    return int(flagged(load(lanes.depth, 0) > load(lanes.floor, 0)))


@inline
def idle_lanes(lanes: Lanes) -> int:
    return int(~lanes.busy & (1 << len(lanes.depth)) - 1)


@inline
def start_puzzles(lanes: Lanes, puzzles: Grids, counts: Counts) -> int:
    """Give waiting puzzles to idle lanes, and return those lanes."""
    started = 0
    while idle_lanes(lanes) != started and lanes.taken < len(puzzles):
        lane, index = lowest(~(lanes.busy | started)), lanes.taken
        steps.read_puzzle(lanes, lane, puzzles[index])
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
    """Count each solution, and keep each puzzle's first."""
    while solved & lanes.busy:
        lane = lowest(solved & lanes.busy)
        solved ^= 1 << lane
        index = lanes.puzzle[lane]
        if lanes.leading >> lane & 1:
            lanes.leading &= ~steps.write_solution(lanes, lane, solutions[index])
        counts[index] = min(counts[index] + 1, limit)
        team = team_of(lanes, lane)
        if counts[index] == limit:
            lanes.busy &= ~team | lanes.leading
        if not team & lanes.leading:
            lanes.guesses[index] = 0


@inline
def make_guesses(lanes: Lanes, stuck: int, counts: Counts) -> None:
    if stuck & lanes.busy:
        steps.choose_cells(lanes)
        steps.checkpoint(lanes, stuck & lanes.busy)
    while stuck & lanes.busy:
        lane = lowest(stuck & lanes.busy)
        stuck ^= 1 << lane
        guess(lanes, lane)
        index = lanes.puzzle[lane]
        lanes.guesses[index] += 1
        if lanes.guesses[index] > lanes.patience:
            counts[index] = GAVE_UP
            lanes.busy &= ~team_of(lanes, lane)


@inline
def employ_idle_lanes(lanes: Lanes, givers: int) -> int:
    """Let idle lanes take over untried guesses, and return those that did."""
    busy = lanes.busy
    givers &= can_retreat(lanes)
    while givers and idle_lanes(lanes):
        share(lanes, lowest(givers), lowest(~lanes.busy))
        givers &= givers - 1
    return int(lanes.busy ^ busy)


@inline
def retreat(lanes: Lanes, retreating: int) -> None:
    if retreating:
        steps.rewind(lanes, retreating)
        steps.forget_inferences(lanes, retreating)
    while retreating:
        take_branch(lanes, lowest(retreating), False)
        retreating &= retreating - 1
