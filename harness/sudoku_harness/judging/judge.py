"""The contract, as pure functions over whole arrays of attempts."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.judging.rules import is_solution, is_valid_grid, keeps_clues
from sudoku_harness.puzzles import Grids, PuzzleSet
from sudoku_harness.verdict import Verdict
from sudoku_solvers import STOPPED, solve_many
from sudoku_solvers.board import find_clashes
from sudoku_solvers.sat import solve_and_count

Mask = NDArray[np.bool_]
Codes = NDArray[np.uint8]

_SECONDS_TO_SETTLE = 30.0
_WORTH_LOADING_NUMBA = 200
_FAULTS_NAMED = 10


@dataclass(frozen=True, eq=False)
class References:
    """What is true of each puzzle of a set."""

    solutions: Grids
    counts: NDArray[np.int64]
    """0, 1, 2 for several, or STOPPED for a board that could not be settled in time."""
    faults: list[str] = field(default_factory=list)
    """What is wrong with the source's own solutions."""

    def select(self, rows: slice | NDArray[Any]) -> "References":
        return References(self.solutions[rows], self.counts[rows])


@dataclass(frozen=True, eq=False)
class Outcomes:
    """What was seen of each call."""

    answers: Grids
    accidents: Codes
    """A verdict that needs no judge, such as `timeout`; `ok` if the call left a board to judge."""
    declined: Mask
    """The solver said that there is no solution."""
    raised: Mask
    elsewhere: Mask
    """The answer was returned or printed."""


def references(puzzles: PuzzleSet) -> References:
    """Solve and count the puzzles. The source's solutions are preferred where they are right."""
    solutions, counts = _settle(puzzles)
    if puzzles.solutions is None:
        return References(solutions, counts)
    right = is_solution(puzzles.puzzles, puzzles.solutions, puzzles.geometry)
    solutions[right] = puzzles.solutions[right]
    bad = np.flatnonzero(~right & puzzles.solutions.any(axis=1))
    faults = [
        f"{puzzles.name}, puzzle {row + 1}: the file's solution "
        f"{_fault(puzzles, row, puzzles.solutions[row])}; a computed one is used"
        for row in bad[:_FAULTS_NAMED]
    ]
    if len(bad) > _FAULTS_NAMED:
        faults.append(f"{puzzles.name}: {len(bad) - _FAULTS_NAMED:,} more solutions are wrong")
    return References(solutions, counts, faults)


def judge(
    puzzles: PuzzleSet, known: References, seen: Outcomes, *, strict: bool, any_output: bool
) -> Codes:
    """The verdict code of each attempt."""
    verdicts = judge_by_rules(puzzles, seen)
    solved, unique = verdicts == Verdict.OK.code, known.counts == 1
    verdicts[solved & unique & (seen.answers != known.solutions).any(axis=1)] = Verdict.WRONG.code
    if not any_output:
        verdicts[(verdicts == Verdict.OK.code) & seen.elsewhere] = Verdict.NOT_IN_PLACE.code
    if unique.all():
        return verdicts

    none, refused = known.counts == 0, refusals(puzzles, seen)
    verdicts[none & (verdicts == Verdict.INCOMPLETE.code)] = Verdict.WRONG.code
    verdicts[none & refused] = Verdict.OK.code
    excused = (known.counts == STOPPED) & refused if strict else ~unique
    judged = (verdicts != Verdict.OK.code) & (verdicts != Verdict.UNLOADABLE.code)
    verdicts[excused & judged & (verdicts != Verdict.SKIPPED.code)] = Verdict.UNSUPPORTED.code
    return verdicts


def judge_by_rules(puzzles: PuzzleSet, seen: Outcomes) -> Codes:
    """The verdict codes, were every puzzle known to have a solution and nothing more."""
    verdicts = np.full(len(puzzles), Verdict.OK.code, np.uint8)
    # From the least telling fault to the most, so that the last one to apply stays.
    verdicts[seen.declined | ~is_valid_grid(seen.answers, puzzles.geometry)] = Verdict.WRONG.code
    verdicts[~seen.answers.all(axis=1)] = Verdict.INCOMPLETE.code
    verdicts[~keeps_clues(puzzles.puzzles, seen.answers)] = Verdict.CLUE_CHANGED.code
    return np.where(seen.accidents == Verdict.OK.code, verdicts, seen.accidents)


def refusals(puzzles: PuzzleSet, seen: Outcomes) -> Mask:
    """Where the board is as it was, and the solver returned False or raised at clashing clues."""
    untouched = (seen.answers == puzzles.puzzles).all(axis=1)
    refused: Mask = untouched & seen.declined & (seen.accidents == Verdict.OK.code)
    for row in np.flatnonzero(untouched & seen.raised):
        refused[row] = bool(find_clashes(puzzles[row].tolist(), puzzles.geometry))
    return refused


def _settle(puzzles: PuzzleSet) -> tuple[Grids, NDArray[np.int64]]:
    geometry = puzzles.geometry
    if len(puzzles) >= _WORTH_LOADING_NUMBA:
        return solve_many(puzzles.puzzles, 2, geometry.box, timeout=_SECONDS_TO_SETTLE)
    solutions, counts = np.zeros_like(puzzles.puzzles), np.zeros(len(puzzles), np.int64)
    for row, puzzle in enumerate(puzzles):
        solution, counts[row] = solve_and_count(puzzle.tobytes(), geometry, 2, _SECONDS_TO_SETTLE)
        solutions[row] = np.frombuffer(solution, np.uint8) if solution else 0
    return solutions, counts


def _fault(puzzles: PuzzleSet, row: int, solution: Grids) -> str:
    geometry, puzzle = puzzles.geometry, puzzles[row]
    if len(changed := np.flatnonzero((puzzle != 0) & (puzzle != solution))):
        return f"changes the clue at {geometry.cell_name(changed[0])}"
    if clashes := find_clashes(solution.tolist(), geometry):
        return f"has {clashes[0].describe(geometry)}"
    return f"leaves {geometry.cell_name(int(solution.argmin()))} blank"
