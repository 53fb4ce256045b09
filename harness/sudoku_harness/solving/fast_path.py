"""Search with whichever built-in solver will finish first."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.puzzles import Grids, PuzzleSet
from sudoku_harness.solving.findings import Findings
from sudoku_solvers import STOPPED, solve_many
from sudoku_solvers.sat import solve_and_count

_Found = tuple[Grids, NDArray[np.int64]]


@dataclass
class FastPath:
    """`solve_many` is far faster than `sat`, but must first load Numba. So `sat` does the first
    few searches of a run, which for a typed puzzle are all of them. No board traps it."""

    timeout: float
    credit: int = 256
    """How many more solutions `sat` may look for."""

    def count(self, puzzles: PuzzleSet, limit: int) -> Findings:
        solutions, counts = self._search(puzzles, limit)
        return Findings(solutions, counts, (counts != STOPPED) & (counts < limit))

    def solve(self, puzzles: PuzzleSet) -> Findings:
        """Look for two solutions, but make do with one."""
        found = self.count(puzzles, 2)
        if (late := found.counts == STOPPED).any():
            found.solutions[late], found.counts[late] = self._search(puzzles.select(late), 1)
        return found

    def _search(self, puzzles: PuzzleSet, limit: int) -> _Found:
        if 2 * len(puzzles) <= self.credit and (found := self._one_by_one(puzzles, limit)):
            return found
        self.credit = 0
        return solve_many(puzzles.puzzles, limit, puzzles.geometry.box, timeout=self.timeout)

    def _one_by_one(self, puzzles: PuzzleSet, limit: int) -> _Found | None:
        """None if the credit runs out in the middle of a count."""
        solutions, counts = np.zeros_like(puzzles.puzzles), np.zeros(len(puzzles), np.int64)
        for row, values in enumerate(map(bytes, puzzles)):
            most = min(limit, max(self.credit, 2))
            solution, count = solve_and_count(values, puzzles.geometry, most, self.timeout)
            if count == most < limit:
                return None
            self.credit -= max(count, 1)
            solutions[row], counts[row] = list(solution or bytes(len(values))), count
        return solutions, counts
