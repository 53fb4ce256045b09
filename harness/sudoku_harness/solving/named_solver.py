"""Search with a solver that the user named. It runs in a worker, and is not taken at its word."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from sudoku_harness.ending import Ending
from sudoku_harness.errors import InputError
from sudoku_harness.judging.attempts import Attempt
from sudoku_harness.judging.contract import Contract
from sudoku_harness.judging.judge import judge, judge_count
from sudoku_harness.judging.references import References, Solutions
from sudoku_harness.puzzles import Fault, Harm, PuzzleSet
from sudoku_harness.runner import Limits, Worker, resolve
from sudoku_harness.solving.findings import Findings
from sudoku_harness.verdict import Verdict
from sudoku_solvers import STOPPED
from sudoku_solvers.rules import RulesLike


@contextmanager
def start_solver(
    solver: object, limit: int | None, timeout: float, rules: RulesLike
) -> Iterator["NamedSolver"]:
    """The solver will count up to `limit`, or solve if there is none."""
    spec, *others = resolve(solver, rules=rules)
    if others:
        raise InputError(f"name one solver, not {1 + len(others)}; `compare` runs several")
    with Worker(spec, Limits(timeout)) as worker:
        if worker.info.unloadable:
            raise InputError(f"{spec.name}: {worker.info.unloadable}")
        if limit and not worker.info.abilities.counts:
            raise InputError(f"{spec.name} cannot count solutions: it has no count(board, limit)")
        yield NamedSolver(worker, limit)


@dataclass
class NamedSolver:
    worker: Worker
    limit: int | None

    def notes(self) -> list[Fault]:
        """What loading it assumed or left out."""
        return [Fault(0, note, Harm.NONE, self.worker.spec.name) for note in self.worker.info.notes]

    def redo(self, puzzles: PuzzleSet, known: References, found: Findings) -> None:
        """Put the solver's answers in place of the references, for each puzzle that is valid."""
        rows = np.delete(np.arange(len(puzzles)), list(found.reasons))
        puzzles, known = puzzles.select(rows), known.select(rows)
        if self.limit:
            self._count(puzzles, known, self.limit, rows.tolist(), found)
        else:
            self._solve(puzzles, known, rows.tolist(), found)

    def _solve(
        self, puzzles: PuzzleSet, known: References, rows: list[int], found: Findings
    ) -> None:
        seen = self.worker.solve(puzzles)
        contract = Contract(self.worker.info.is_strict, any_output=True)
        for index, attempt in enumerate(contract.apply(judge(seen, known))):
            row, count = rows[index], known.counts[index]
            returned = seen.endings[index] == Ending.RETURNED
            gave_up = returned and attempt.verdict in (Verdict.UNSUPPORTED, Verdict.INCOMPLETE)
            if gave_up and count == Solutions.NONE:
                continue  # Only the strict contract says how to give up on such a board.
            if gave_up and self.worker.info.abilities.traits.incomplete_search:
                found.given_up.append(row)
            elif self._passed(attempt, row, found) and count != Solutions.NONE:
                found.solutions[row] = seen.answers[index]
                found.counts[row] = max(found.counts[row], 1)

    def _count(
        self, puzzles: PuzzleSet, known: References, limit: int, rows: list[int], found: Findings
    ) -> None:
        seen = self.worker.count(puzzles, limit)
        for index, row in enumerate(rows):
            if self._passed(judge_count(seen, known, index, limit), row, found):
                found.counts[row] = seen.counts[index]
                found.exhausted[row] = seen.counts[index] < limit

    def _passed(self, attempt: Attempt, row: int, found: Findings) -> bool:
        """If it did not, note why."""
        if attempt.verdict is Verdict.TIMEOUT:
            found.counts[row] = STOPPED
        elif attempt.verdict is not Verdict.OK:
            account = "; ".join(filter(None, (attempt.verdict, attempt.message, attempt.where)))
            did = "failed" if attempt.verdict.is_failure else "gave no answer"
            name, graded = self.worker.spec.name, self.worker.info.graded
            found.reasons[row] = f"{name}{f' ({graded})' if graded else ''} {did}: {account}"
        return attempt.verdict is Verdict.OK
