"""Run the kernel under any rules, with `sat` as a rival on the puzzles that take it long.

The lanes learn from each other, so the first solution that they find depends on how many of them
help. A puzzle's solution is therefore defined as the one that `_solve_alone` finds, with all the
lanes. A batch settles the puzzles that have at most one.
"""

import math
import threading
from collections.abc import Callable
from time import monotonic

import numpy as np
from numpy.typing import NDArray

from sudoku_solvers.protocol import STOPPED
from sudoku_solvers.rules import Rules
from sudoku_solvers.sat import Formula, solve_and_count
from sudoku_solvers.simd.driver import run
from sudoku_solvers.simd.kernel import GAVE_UP, Counts, Grids, search
from sudoku_solvers.simd.lanes import TABLE_LENGTH, UP_TO_16, UP_TO_31, new_lanes
from sudoku_solvers.simd.tables import write_table

# For so many rounds of the lanes, `sat` may meet so many conflicts: about a fifth of the time.
# Both are counted and not timed, so that the same one wins on every machine.
_ROUNDS, _CONFLICTS = 2048, 100
# Above 16x16 it wins about as often as they do, and gets over half.
_LARGE_ROUNDS, _LARGE_CONFLICTS = 1024, 1000
_FIRST_TURN_WITH_SUMS = 4  # Their formula takes longer to build.
_CONFLICTS_PER_SOLUTION = 10
# How many guesses a puzzle may take in a batch. At a limit of 1, it has only to rule out a second
# solution there so as to save time.
_PATIENCE, _PATIENCE_AT_LIMIT_1 = 8192, 128
_ENDLESS = 1 << 32


class _Memory:
    """Lanes, and the rules that their table holds."""

    def __init__(self, is_large: bool) -> None:
        self.lanes = new_lanes(UP_TO_31 if is_large else UP_TO_16)
        self.lanes["rounds"] = _LARGE_ROUNDS if is_large else _ROUNDS
        self.conflicts = _LARGE_CONFLICTS if is_large else _CONFLICTS
        self.lanes["always_helps"] = True  # The search is then the same at every limit.
        self.patience, self._size = self.lanes["patience"], self.lanes["size"]
        self._tables = self.lanes["table"][0], self.lanes["first_survival"][0]
        self._rules: Rules | None = None

    def load(self, rules: Rules) -> bool:
        """Return whether the rules fit."""
        if rules is not self._rules:
            self._rules, self._size[0] = None, rules.size
            if write_table(rules, *self._tables) > TABLE_LENGTH:
                return False
            self._rules = rules
        return True


class _Workspace(threading.local):
    """Each thread's own memory, made when it is first needed."""

    def __init__(self) -> None:
        self._memories: dict[bool, _Memory] = {}

    def loaded_with(self, rules: Rules) -> _Memory | None:
        """None if the lanes have no room for the rules."""
        if rules.size > 31:
            return None
        if (is_large := rules.size > 16) not in self._memories:
            self._memories[is_large] = _Memory(is_large)
        memory = self._memories[is_large]
        return memory if memory.load(rules) else None


_workspace = _Workspace()


def solve_one(clues: bytes, rules: Rules, limit: int) -> tuple[bytes, int]:
    """A puzzle's solution, if its count is not 0, and its count."""
    puzzles = np.frombuffer(bytearray(clues), np.uint8).reshape(1, -1)
    solutions, counts = np.empty_like(puzzles), np.empty(1, np.int64)
    solve_chunk(puzzles, rules, limit, solutions, counts, None, None)
    return solutions.tobytes(), counts.item()


def solve_chunk(
    puzzles: Grids,
    rules: Rules,
    limit: int,
    solutions: Grids,
    counts: Counts,
    timeout: float | None,
    cancelled: threading.Event | None,
) -> None:
    memory = _workspace.loaded_with(rules)
    if memory is None:
        for row, values in enumerate(map(bytes, puzzles)):
            grid, counts[row] = solve_and_count(values, rules, limit, timeout, None, cancelled)
            solutions[row] = np.frombuffer(grid, np.uint8) if grid else 0
        return
    if len(puzzles) == 1:
        counts[0] = _solve_alone(memory, puzzles, rules, limit, solutions, timeout, cancelled)
        return

    memory.patience[0] = _PATIENCE if limit > 1 else _PATIENCE_AT_LIMIT_1
    run(memory.lanes, puzzles, max(limit, 2), solutions, counts, timeout, cancelled)
    for row in (counts != 1).nonzero()[0].tolist():
        one, count = slice(row, row + 1), int(counts[row])
        if count == 0 or (count == STOPPED and limit > 1):
            solutions[row] = 0
            continue
        left = limit if count == GAVE_UP else 1
        found = _solve_alone(memory, puzzles[one], rules, left, solutions[one], timeout, cancelled)
        counts[row] = min(count, limit) if count > 1 and found != STOPPED else found


def are_solvable(puzzles: Grids, rules: Rules, cancelled: threading.Event) -> NDArray[np.bool_]:
    """By the lanes alone, however long it takes. Cells may hold ANY_BUT."""
    memory = _workspace.loaded_with(rules)
    assert memory is not None, "the rules do not fit in the lanes"
    memory.patience[0] = _ENDLESS
    counts = np.empty(len(puzzles), np.int64)
    run(memory.lanes, puzzles, 1, np.empty_like(puzzles), counts, None, cancelled)
    return counts > 0


def _solve_alone(
    memory: _Memory,
    puzzle: Grids,
    rules: Rules,
    limit: int,
    solution: Grids,
    timeout: float | None,
    cancelled: threading.Event | None,
) -> int:
    """The lanes and `sat` take turns. Keep the first solution that either finds, and return the
    count of whichever finishes first."""
    if cancelled and cancelled.is_set():
        raise InterruptedError
    deadline = math.inf if timeout is None else monotonic() + timeout
    counts, turns, rival, first = np.empty(1, np.int64), 0, None, None
    memory.patience[0] = _ENDLESS

    def should_stop() -> bool:
        return monotonic() > deadline or bool(cancelled and cancelled.is_set())

    while not search(memory.lanes, puzzle, limit, solution, counts, True, turns > 0):
        turns += 1
        if should_stop():
            counts[0] = STOPPED
            break
        # Lanes that find solutions need no help.
        conflicts = turns * memory.conflicts - int(counts[0])
        if conflicts > 0 and (turns >= _FIRST_TURN_WITH_SUMS or not rules.sums):
            rival = rival or _Rival(Formula(puzzle.tobytes(), rules), limit)
            is_done = rival.search(conflicts, should_stop)
            first = first if counts[0] else rival.first
            if is_done:
                counts[0] = rival.count
                break
    count: int = counts.item()
    if count <= 0:
        solution[0] = 0
    elif first:
        solution[0] = np.frombuffer(first, np.uint8)
    return count


class _Rival:
    """A count by `sat` that can be paused."""

    def __init__(self, formula: Formula, limit: int) -> None:
        self._formula, self._limit, self._allowed = formula, limit, 0
        self.first: bytes | None = None
        self.count = 0

    def search(self, conflicts: int, should_stop: Callable[[], bool]) -> bool:
        """Go on until it has met so many conflicts in all. Return whether the count is final."""
        if conflicts < 1.25 * self._allowed:
            return False  # Each pause makes the engine start again from the top.
        self._allowed = conflicts
        try:
            for found in self._formula.solutions(
                conflicts, lambda: self.count * _CONFLICTS_PER_SOLUTION > conflicts or should_stop()
            ):
                self.first, self.count = self.first or found, self.count + 1
                if self.count == self._limit:
                    break
        except TimeoutError:
            return False
        return True
