"""What is true of each puzzle: how many solutions it has, and one of them."""

from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.judging.faults import are_solutions, fault_of
from sudoku_harness.puzzles import Grids, PuzzleSet
from sudoku_solvers import STOPPED, solve_many
from sudoku_solvers.sat import solve_and_count

SECONDS_TO_SOLVE = 30.0

_FAULTS_NAMED = 10
# `sat` solves this many small classic puzzles in the time that Numba takes to load. Any other
# puzzle counts as several. Each is passed on after so many conflicts.
_PUZZLES_WITHOUT_NUMBA, _WEIGHT_OF_OTHERS, _CONFLICTS = 128, 16, 2000


class Solutions(IntEnum):
    """How many solutions a puzzle has."""

    UNKNOWN = STOPPED
    NONE = 0
    ONE = 1
    SEVERAL = 2
    AT_LEAST_ONE = 3
    """One was found, but there was no time to rule out a second."""


@dataclass(frozen=True, eq=False)
class References:
    solutions: Grids
    """Zeros where none is known."""
    counts: NDArray[np.int64]
    """A value of `Solutions` for each puzzle."""
    faults: list[str] = field(default_factory=list)
    """What is wrong with the source's own solutions."""

    def select(self, rows: slice | NDArray[Any]) -> "References":
        return References(self.solutions[rows], self.counts[rows])


@dataclass(frozen=True, eq=False)
class Counts:
    """How many solutions each puzzle has, up to a limit."""

    counts: NDArray[np.int64]
    """STOPPED where there was no time to tell."""
    limit: int


class ReferenceSolver:
    """Gives the answers of `solve_many`, whether it is asked for one puzzle or for millions.

    `solve_many` must first load Numba, which a typed puzzle should not wait for. So the first few
    puzzles go to `sat`, whose answer is the same wherever there is at most one solution.
    """

    def __init__(
        self,
        timeout: float = SECONDS_TO_SOLVE,
        engine: Literal["either", "sat", "lanes"] = "either",
    ) -> None:
        """With the engine "sat" it never loads Numba. The counts are the same with any."""
        self.threads: int | None = None
        """For `solve_many`; by default, one for each core."""
        self._timeout, self._engine = timeout, engine
        self._puzzles_seen = 0

    def count(
        self, puzzles: PuzzleSet, limit: int, timeout: float | None = None
    ) -> tuple[Grids, NDArray[np.int64]]:
        """A solution of each puzzle, and its count up to `limit`, or STOPPED."""
        timeout = timeout or self._timeout
        is_small_classic = puzzles.is_classic and puzzles.geometry.size <= 9
        self._puzzles_seen += len(puzzles) * (1 if is_small_classic else _WEIGHT_OF_OTHERS)
        in_lanes = partial(solve_many, limit=limit, timeout=timeout, threads=self.threads)
        if self._engine == "sat":
            return _by_sat(puzzles, limit, timeout)
        if self._engine == "lanes" or self._puzzles_seen > _PUZZLES_WITHOUT_NUMBA:
            return in_lanes(puzzles)
        solutions, counts = _by_sat(puzzles, 2, timeout, _CONFLICTS)
        if (unsettled := (counts == Solutions.SEVERAL) | (counts == STOPPED)).any():
            solutions[unsettled], counts[unsettled] = in_lanes(puzzles.select(unsettled))
        return solutions, counts

    def exact_counts(self, puzzles: PuzzleSet, limit: int) -> Counts:
        return Counts(self.count(puzzles, limit)[1], limit)

    def solve(self, puzzles: PuzzleSet, seconds_to_count: float | None = None) -> References:
        """Look for two solutions of each puzzle, but make do with one."""
        solutions, counts = self.count(puzzles, 2, seconds_to_count)
        if (late := counts == STOPPED).any():
            solutions[late], found = self.count(puzzles.select(late), 1)
            counts[late] = np.where(found == 1, Solutions.AT_LEAST_ONE, found)
        return References(solutions, counts)


def _by_sat(
    puzzles: PuzzleSet, limit: int, timeout: float, conflicts: int | None = None
) -> tuple[Grids, NDArray[np.int64]]:
    solutions, counts = np.zeros_like(puzzles.puzzles), np.zeros(len(puzzles), np.int64)
    for row, values in enumerate(map(bytes, puzzles)):
        rules = puzzles.rules_of(row)
        solution, counts[row] = solve_and_count(values, rules, limit, timeout, conflicts)
        solutions[row] = np.frombuffer(solution, np.uint8) if solution else 0
    return solutions, counts


def references(
    puzzles: PuzzleSet,
    seconds_to_count: float | None = None,
    numbers: NDArray[np.integer] | None = None,
) -> References:
    """Solve and count the puzzles, and check any solutions that came with them.

    `seconds_to_count` shortens the search for a second solution, on which large boards can spend
    far longer than on the first. `numbers` say where a sample's puzzles stand in their source.
    """
    known = ReferenceSolver().solve(puzzles, seconds_to_count)
    if puzzles.solutions is None:
        return known
    right = are_solutions(puzzles, puzzles.solutions)
    only_given = right & (known.counts == Solutions.UNKNOWN)
    known.solutions[only_given] = puzzles.solutions[only_given]
    known.counts[only_given] = Solutions.AT_LEAST_ONE
    wrong = np.flatnonzero(~right & puzzles.solutions.any(axis=1))
    faults = [
        f"{puzzles.name}, puzzle {row + 1 if numbers is None else numbers[row]}: the file's "
        f"solution {fault_of(puzzles[row], puzzles.solutions[row], puzzles.rules_of(row))}; "
        "a computed one is used"
        for row in wrong[:_FAULTS_NAMED].tolist()
    ]
    if len(wrong) > _FAULTS_NAMED:
        faults.append(f"{puzzles.name}: {len(wrong) - _FAULTS_NAMED:,} more solutions are wrong")
    return References(known.solutions, known.counts, faults)
