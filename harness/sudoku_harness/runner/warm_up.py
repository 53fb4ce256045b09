"""Easy boards under any rules, for the calls that are not measured."""

from functools import lru_cache
from random import Random

import numpy as np

from sudoku_harness.puzzles import PuzzleSet
from sudoku_harness.worker.trial_boards import NEEDS_A_GUESS, TrialBoards, trial_boards, with_blanks
from sudoku_solvers import Rules
from sudoku_solvers.sat import solve_and_count

_MOST_CONFLICTS = 50_000


def trial_boards_under(names: tuple[str, ...]) -> TrialBoards:
    """Boards on which a solver that was written for these named rules shows how to call it."""
    rules = Rules.of(9, names)
    if names and len(boards := warm_up_boards(rules)):
        return TrialBoards(rules, boards.puzzles[0].tobytes(), boards.puzzles[1].tobytes())
    classic = Rules.of(9)
    return TrialBoards(classic, trial_boards(classic.geometry)[0], NEEDS_A_GUESS)


@lru_cache(64)
def warm_up_boards(rules: Rules) -> PuzzleSet:
    """There are none if the rules allow no grid, or if one is hard to find."""
    geometry = rules.geometry
    if rules == Rules.classic(geometry):
        boards = list(trial_boards(geometry))
    else:
        grid, _ = solve_and_count(bytes(geometry.cells), rules, 1, conflicts=_MOST_CONFLICTS)
        boards = [with_blanks(grid, geometry, Random(seed)) for seed in range(3)] if grid else []
    grids = np.frombuffer(b"".join(boards), np.uint8).reshape(-1, geometry.cells)
    return PuzzleSet("warm-up", grids, geometry, rules=rules)
