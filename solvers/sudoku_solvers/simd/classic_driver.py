"""Run the kernel on classic 9x9 puzzles, and pass to `sat` what it gives up on."""

import threading
from time import monotonic
from typing import Any

import numpy as np

from sudoku_solvers.board import Board
from sudoku_solvers.protocol import STOPPED
from sudoku_solvers.rules import Rules
from sudoku_solvers.sat import solve_and_count
from sudoku_solvers.simd.driver import run
from sudoku_solvers.simd.kernel import GAVE_UP, Counts, Grids
from sudoku_solvers.simd.lanes import CLASSIC, new_lanes
from sudoku_solvers.simd.list_boards import ADDRESSES, read_values, write_values

_ROUNDS = 20_000  # Some 20 ms: then Python gets to see Ctrl-C and the clock.
_PATIENCE = 4096
_FEW = 16  # More solutions than this, and `sat` is too slow a way to count them.


class _Workspace(threading.local):
    """Each thread's own lanes, and arrays for one puzzle, as making them outlasts an easy solve."""

    def __init__(self) -> None:
        self.lanes = new_lanes(CLASSIC)
        self.lanes["rounds"], self.lanes["patience"] = _ROUNDS, _PATIENCE
        self.values = bytearray(81)
        puzzles = np.frombuffer(self.values, np.uint8).reshape(1, 81)
        self.single = self.lanes, puzzles, np.zeros_like(puzzles), np.zeros(1, np.int64)


_workspace = _Workspace()


def solve_one(clues: bytes, _: Rules, limit: int) -> tuple[bytes, int]:
    """A puzzle's solution, if its count is not 0, and its count."""
    lanes, puzzles, solutions, counts = _workspace.single
    _workspace.values[:] = clues
    count = _solve_single(lanes, puzzles, limit, solutions, counts)
    return solutions.tobytes(), count


def solve_in_place(board: Board) -> bool | None:
    """Whether there was a solution. None if `list_boards` does not take the board."""
    lanes, puzzles, solutions, counts = _workspace.single
    if not read_values(id(board), puzzles, ADDRESSES):
        return None
    if not _solve_single(lanes, puzzles, 1, solutions, counts):
        return False
    write_values(id(board), solutions, ADDRESSES)
    return True


def _solve_single(lanes: Any, puzzles: Grids, limit: int, solutions: Grids, counts: Counts) -> int:
    run(lanes, puzzles, limit, solutions, counts)
    count: int = counts.item()
    if count == GAVE_UP:
        solutions[0], count = _hand_over(puzzles, limit, None, None)
    return count


def solve_chunk(
    puzzles: Grids,
    rules: Rules,
    limit: int,
    solutions: Grids,
    counts: Counts,
    timeout: float | None,
    cancelled: threading.Event | None,
) -> None:
    run(_workspace.lanes, puzzles, limit, solutions, counts, timeout, cancelled)
    for row in np.flatnonzero(counts == GAVE_UP):
        solutions[row], counts[row] = _hand_over(puzzles[row, None], limit, timeout, cancelled)
    solutions[counts <= 0] = 0


def _hand_over(
    puzzle: Grids, limit: int, timeout: float | None, cancelled: threading.Event | None
) -> tuple[Grids, int]:
    """Solve and count, with the help of clause learning, a puzzle that the lanes gave up on."""
    deadline = None if timeout is None else monotonic() + timeout
    found, count = solve_and_count(
        puzzle.tobytes(), Rules.of(9), min(limit, _FEW), timeout, None, cancelled
    )
    solution, counts = np.zeros_like(puzzle), np.zeros(1, np.int64)
    if found is None:
        return solution, count

    # Lanes that share a puzzle run out of patience sooner than a lone one. The answer must not
    # depend on how many helped, so a lone lane has the first say.
    run(_workspace.lanes, puzzle, 1, solution, counts, sharing=False)
    if counts[0] == GAVE_UP:
        solution[0] = list(found)
    if count < _FEW or count == limit:
        return solution, count

    # Somewhere among many solutions lies a barren branch. Splitting the puzzle isolates it.
    part, blank, count = puzzle.copy(), puzzle.argmin(), 0
    for digit in range(1, 10):
        part[0, blank] = digit
        left = None if deadline is None else deadline - monotonic()
        solve_chunk(part, Rules.of(9), limit - count, np.empty_like(part), counts, left, cancelled)
        if counts[0] == STOPPED:
            return solution, STOPPED
        count += int(counts[0])
        if count == limit:
            break
    return solution, count
