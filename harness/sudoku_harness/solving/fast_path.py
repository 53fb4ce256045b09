"""Search with whichever built-in solver will finish first."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.puzzles import Grids, PuzzleSet
from sudoku_solvers import solve_many
from sudoku_solvers.board import find_clashes
from sudoku_solvers.sat import settle

Found = tuple[Grids, NDArray[np.int64]]
"""A solution for each puzzle, or zeros, and its count."""


@dataclass
class FastPath:
    """`solve_many` is far faster than `sat`, but takes about a second to load. So `sat` does
    the first few searches of a run, which for a typed puzzle are all of them."""

    timeout: float
    credit: int = 256
    """How many more solutions `sat` may look for."""

    def search(self, puzzles: PuzzleSet, limit: int) -> Found:
        if 2 * len(puzzles) <= self.credit and (found := self._one_by_one(puzzles, limit)):
            return found
        self.credit = 0
        return solve_many(puzzles.puzzles, limit, puzzles.geometry.box, timeout=self.timeout)

    def _one_by_one(self, puzzles: PuzzleSet, limit: int) -> Found | None:
        solutions, counts = np.zeros_like(puzzles.puzzles), np.zeros(len(puzzles), np.int64)
        for row, values in enumerate(map(bytes, puzzles)):
            if find_clashes(values, puzzles.geometry):
                continue
            most = min(limit, max(self.credit, 2))
            solution, count = settle(values, puzzles.geometry, most, self.timeout)
            if count == most < limit:
                return None
            self.credit -= max(count, 1)
            solutions[row], counts[row] = list(solution or bytes(len(values))), count
        return solutions, counts
