"""How hard a puzzle is, by measures that owe nothing to the solvers being compared."""

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.errors import InputError
from sudoku_harness.generating.kernels import logic, reference_search
from sudoku_harness.generating.kernels.tables import Counts, tables_of
from sudoku_harness.puzzles import Grids, PuzzleSet, isomorphs
from sudoku_solvers import Geometry, solve_many

LEVELS = ("easy", "medium", "hard", "expert")

TRAPPED = 100_000
"""The guesses after which the reference search counts as trapped."""

_NO_CAP = 2**62


def rate(puzzles: PuzzleSet) -> list[str | None]:
    """The level of each puzzle, from `LEVELS`; None if it does not have exactly one solution."""
    _require_classic(puzzles)
    found = levels(puzzles.puzzles, puzzles.geometry)
    # Deduction proves a solution the only one. Where it stalls, a solver has to.
    is_proper = found < logic.EXPERT
    if not is_proper.all():
        _, counts = solve_many(puzzles.select(~is_proper), 2)
        is_proper[~is_proper] = counts == 1
    return [LEVELS[level] if proper else None for level, proper in zip(found, is_proper)]


def effort(puzzles: PuzzleSet, samples: int = 32, seed: int = 0) -> NDArray[np.float64]:
    """The guesses that the reference search needs to solve each puzzle and prove its solution
    the only one: the mean over `samples` random isomorphs. It is infinite if any of them traps
    the search."""
    _require_classic(puzzles)
    if samples < 1:
        raise InputError(f"the number of samples must be 1 or more, not {samples}")
    total = np.zeros(len(puzzles))
    for sample in range(samples):
        rows = np.isfinite(total)
        _, guesses = search(isomorphs(puzzles, [seed, sample])[rows], puzzles.geometry, TRAPPED)
        total[rows] += np.where(guesses < TRAPPED, guesses, np.inf)
    return total / samples


def levels(puzzles: Grids, geometry: Geometry, ceiling: int = logic.HARD) -> NDArray[np.uint8]:
    """The lowest level whose rules solve each puzzle, or `ceiling + 1` if none up to it does."""
    found = np.empty(len(puzzles), np.uint8)
    logic.find_levels(_plain(puzzles), ceiling, tables_of(geometry), found)
    return found


def search(puzzles: Grids, geometry: Geometry, cap: int = _NO_CAP) -> tuple[Counts, Counts]:
    """The solutions that the reference search finds, up to 2, and its guesses, up to `cap`."""
    solutions, guesses = np.empty((2, len(puzzles)), np.int64)
    reference_search.search(_plain(puzzles), cap, tables_of(geometry), solutions, guesses)
    return solutions, guesses


def _require_classic(puzzles: PuzzleSet) -> None:
    if not puzzles.is_classic:
        raise InputError(f"{puzzles.name}: levels and effort are defined for classic Sudoku only")


def _plain(puzzles: Grids) -> Grids:
    """To Numba, a strided or read-only array is another type, for which it would compile again."""
    return np.require(puzzles, np.uint8, ["C_CONTIGUOUS", "WRITEABLE"])
