"""Search with a solver that the user chose. It runs in a worker, and is not taken at its word."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from sudoku_harness.errors import InputError
from sudoku_harness.puzzles import PuzzleSet
from sudoku_harness.render.text import plural
from sudoku_harness.runner import Attempt, Limits, Worker, resolve
from sudoku_harness.solving.findings import Findings
from sudoku_harness.verdict import Verdict
from sudoku_solvers import STOPPED

_IN_WORDS = ("none", "one", "several")


@contextmanager
def start_solver(solver: object, limit: int | None, timeout: float) -> Iterator["NamedSolver"]:
    """The solver will count up to `limit`, or solve if there is none."""
    spec, *others = resolve(solver)
    if others:
        raise InputError(f"name one solver, not {1 + len(others)}; `compare` runs several")
    with Worker(spec, Limits(timeout)) as worker:
        if worker.info.unloadable:
            raise InputError(f"{spec.name}: {worker.info.unloadable}")
        if limit and not worker.info.counts:
            raise InputError(f"{spec.name} cannot count solutions: it has no count(board, limit)")
        yield NamedSolver(worker, limit)


@dataclass
class NamedSolver:
    worker: Worker
    limit: int | None

    def redo(self, puzzles: PuzzleSet, found: Findings) -> None:
        """Put the solver's answers in place of the fast path's, wherever those allow them."""
        rows = np.delete(np.arange(len(puzzles)), list(found.reasons))
        attempts = self.worker.answer(puzzles.select(rows), self.limit)
        for index, row in enumerate(rows.tolist()):
            attempt, claimed = attempts[index], int(attempts.counts[index])
            known = int(found.counts[row])
            if attempt.verdict is Verdict.TIMEOUT:
                found.counts[row] = STOPPED
            elif complaint := self._complaint(attempt, claimed, known):
                found.reasons[row] = f"{self.worker.spec.name} {complaint}"
            elif self.limit:
                found.counts[row], found.exhausted[row] = claimed, claimed < self.limit
            else:
                found.counts[row] = max(known, claimed)
                found.solutions[row] = attempts.answers[index] if claimed else 0

    def _complaint(self, attempt: Attempt, claimed: int, known: int) -> str | None:
        if attempt.verdict is Verdict.INCOMPLETE and known == 0:
            return None  # Only the strict contract says how to give up on such a board.
        if attempt.verdict is not Verdict.OK:
            details = (attempt.verdict.value, attempt.message, attempt.where)
            return "failed: " + "; ".join(filter(None, details))
        most = min(self.limit or 1, 2)
        if known != STOPPED and min(claimed, most) != min(known, most):
            return f"found {plural(claimed, 'solution')}, but the puzzle has {_IN_WORDS[known]}"
        return None
