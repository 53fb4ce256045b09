"""How hard a puzzle is, by measures that owe nothing to the solvers being compared."""

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.generating.kernels import logic, searches
from sudoku_harness.generating.kernels.tables import tables_of
from sudoku_harness.puzzles import Grids, PuzzleSet
from sudoku_harness.puzzles.isomorphs import isomorphs
from sudoku_solvers import Geometry

LEVELS = ("easy", "medium", "hard", "expert")

_NO_CAP = 2**62


def rate(puzzles: PuzzleSet) -> list[str]:
    """The level of each puzzle, which must have one solution: a name from `LEVELS`."""
    return [LEVELS[level] for level in levels(puzzles.puzzles, puzzles.geometry)]


def effort(puzzles: PuzzleSet, samples: int = 32, seed: int = 0) -> NDArray[np.float64]:
    """The guesses that the reference search needs to solve each puzzle and prove its solution
    the only one: the mean over `samples` random isomorphs."""
    repeated = isomorphs(puzzles.select(np.arange(len(puzzles)).repeat(samples)), seed)
    _, guesses = search(repeated.puzzles, puzzles.geometry)
    return np.asarray(guesses.reshape(-1, samples).sum(axis=1) / samples)


def levels(puzzles: Grids, geometry: Geometry, ceiling: int = logic.HARD) -> NDArray[np.uint8]:
    """Each puzzle's index in `LEVELS`, or `ceiling + 1` if it is higher than that."""
    found = np.empty(len(puzzles), np.uint8)
    logic.find_levels(puzzles, ceiling, tables_of(geometry), found)
    return found


def search(
    puzzles: Grids, geometry: Geometry, cap: int = _NO_CAP
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The solutions that the reference search finds, up to 2, and its guesses, up to `cap`."""
    solutions, guesses = np.empty((2, len(puzzles)), np.int64)
    searches.search(puzzles, cap, tables_of(geometry), solutions, guesses)
    return solutions, guesses


def placements(puzzles: Grids, geometry: Geometry, cap: int = _NO_CAP) -> NDArray[np.int64]:
    """The placements that row-major backtracking makes on each puzzle, up to `cap`."""
    made = np.empty(len(puzzles), np.int64)
    searches.search_row_major(puzzles, cap, tables_of(geometry), made)
    return made
