"""Easy boards under any rules, for the calls that are not measured."""

from functools import lru_cache
from random import Random

import numpy as np

from sudoku_harness.puzzles import PuzzleSet
from sudoku_harness.worker.trial_boards import (
    ITS_SOLUTION,
    NEEDS_A_GUESS,
    STANDARD,
    TrialBoards,
    trial_grid,
    with_blanks,
)
from sudoku_solvers import Rules

_MOST_CONFLICTS = 50_000
_WARM_UP_BOARDS = 3


def trial_boards_under(names: tuple[str, ...]) -> TrialBoards:
    """Boards on which a solver that was written for these named rules shows how to call it."""
    rules = Rules.of(9, names)
    if names and (grid := _grid_under(rules)):
        easy, another = (with_blanks(grid, STANDARD, Random(seed)) for seed in range(2))
        return TrialBoards(rules, easy, another, grid)
    easy = with_blanks(ITS_SOLUTION, STANDARD, Random(0))
    return TrialBoards(Rules.of(9), easy, NEEDS_A_GUESS, ITS_SOLUTION)


@lru_cache(64)
def warm_up_boards(rules: Rules) -> PuzzleSet:
    """There are none if the rules allow no grid, or if one is hard to find."""
    geometry, boards = rules.geometry, b""
    for random in map(Random, range(_WARM_UP_BOARDS)):
        is_classic = rules == Rules.classic(geometry)
        if grid := trial_grid(geometry, random) if is_classic else _grid_under(rules):
            boards += with_blanks(grid, geometry, random)
    grids = np.frombuffer(boards, np.uint8).reshape(-1, geometry.cells)
    return PuzzleSet("warm-up", grids, geometry, rules=rules)


@lru_cache(64)
def _grid_under(rules: Rules) -> bytes | None:
    from sudoku_solvers.sat import solve_and_count  # Most runs are classic, and do not need it.

    return solve_and_count(bytes(rules.geometry.cells), rules, 1, conflicts=_MOST_CONFLICTS)[0]
