"""Search with a solver that the user named. It runs in a worker, and is not taken at its word."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from sudoku_harness.ending import Ending
from sudoku_harness.errors import InputError
from sudoku_harness.judging.attempts import Attempt
from sudoku_harness.judging.contract import Contract
from sudoku_harness.judging.judge import judge, judge_counts
from sudoku_harness.judging.references import Counts, References, Solutions
from sudoku_harness.options import Reading, Running
from sudoku_harness.puzzles import Fault, FaultKind, PuzzleSet
from sudoku_harness.runner import Worker, resolve
from sudoku_harness.solving.outcomes import NoAnswer, Outcomes, Status
from sudoku_harness.verdict import Verdict


@contextmanager
def start_solver(
    solver: object, running: Running, reading: Reading, must_count: bool
) -> Iterator["NamedSolver"]:
    spec, *others = resolve(solver, running, reading.rules)
    if others:
        raise InputError(f"name one solver, not {1 + len(others)}; `compare` runs several")
    with Worker(spec, running) as worker:
        if worker.info.why_not_run:
            raise InputError(f"{spec.name}: {worker.info.why_not_run}")
        if must_count and not worker.info.abilities.counts:
            raise InputError(f"{spec.name} cannot count solutions: it has no count(board, limit)")
        yield NamedSolver(worker)


@dataclass
class NamedSolver:
    worker: Worker

    def notes(self) -> list[Fault]:
        """What loading it assumed or left out."""
        return [
            Fault(0, note, FaultKind.NOTE, self.worker.spec.name) for note in self.worker.info.notes
        ]

    def solve(self, puzzles: PuzzleSet, known: References, outcomes: Outcomes) -> None:
        """Put the solver's solutions in place of the references, for each puzzle that is valid."""
        rows = np.delete(np.arange(len(puzzles)), list(outcomes.unanswered))
        seen = self.worker.solve(puzzles.select(rows))
        contract = Contract.for_solver(self.worker.info.abilities.traits, any_output=True)
        for index, attempt in enumerate(contract.apply(judge(seen, known.select(rows)))):
            row = int(rows[index])
            returned = seen.endings[index] == Ending.RETURNED
            gave_up = returned and attempt.verdict in (Verdict.UNSUPPORTED, Verdict.INCOMPLETE)
            if known.counts[row] == Solutions.NONE and (gave_up or attempt.verdict is Verdict.OK):
                continue  # Only the strict contract says how to give up on such a board.
            if gave_up and contract.may_give_up:
                outcomes.unanswered[row] = NoAnswer(Status.GAVE_UP)
            elif attempt.verdict is Verdict.OK:
                outcomes.solutions[row] = seen.answers[index]
                outcomes.counts[row] = max(outcomes.counts[row], 1)
            else:
                outcomes.unanswered[row] = self._why_not(attempt)

    def count(self, puzzles: PuzzleSet, limit: int, outcomes: Outcomes) -> None:
        """Let the reference's count stand only where the solver's is the same."""
        rows = np.delete(np.arange(len(puzzles)), list(outcomes.unanswered))
        seen = self.worker.count(puzzles.select(rows), limit)
        attempts = judge_counts(seen, Counts(outcomes.counts[rows], limit))
        for index in np.flatnonzero(attempts.verdicts != Verdict.OK.code).tolist():
            outcomes.unanswered[int(rows[index])] = self._why_not(attempts[index])

    def _why_not(self, attempt: Attempt) -> NoAnswer:
        name = self.worker.spec.name
        if function := self.worker.info.graded:
            name += f" ({function})"
        if attempt.verdict is Verdict.TIMEOUT:
            return NoAnswer(Status.TIMEOUT)
        if attempt.verdict is Verdict.UNCONFIRMED:
            return NoAnswer(Status.UNCONFIRMED, f"{name}: {attempt.message}")
        did = "failed" if attempt.verdict.is_failure else "gave no answer"
        account = "; ".join(filter(None, (attempt.verdict, attempt.message, attempt.where)))
        return NoAnswer(Status.INVALID, f"{name} {did}: {account}")
