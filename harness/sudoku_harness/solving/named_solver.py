"""Search with a solver that the user named. It runs in a worker, and is not taken at its word."""

from collections.abc import Iterable, Iterator

import numpy as np

from sudoku_harness.ending import Ending
from sudoku_harness.errors import InputError
from sudoku_harness.judging.attempts import Attempt
from sudoku_harness.judging.contract import Contract
from sudoku_harness.judging.judge import judge, judge_counts
from sudoku_harness.judging.references import Counts, References, Solutions
from sudoku_harness.options import Reading, Running
from sudoku_harness.puzzles import Fault, FaultKind
from sudoku_harness.runner import Worker, resolve
from sudoku_harness.solving.answers import BatchAnswers, Question, Status
from sudoku_harness.verdict import Verdict


def answers_of(
    solver: object,
    running: Running,
    reading: Reading,
    question: Question,
    limit: int,
    searched: Iterable[BatchAnswers | Fault],
) -> Iterator[BatchAnswers | Fault]:
    """The solver's answers, each checked against what the default search has found."""
    spec, *others = resolve(solver, running, reading.rules)
    if others:
        raise InputError(f"name one solver, not {1 + len(others)}; `compare` runs several")
    with Worker(spec, running) as worker:
        if worker.info.why_not_run:
            raise InputError(f"{spec.name}: {worker.info.why_not_run}")
        if question is Question.COUNT and not worker.info.abilities.counts:
            raise InputError(f"{spec.name} cannot count solutions: it has no count(board, limit)")
        yield from (Fault(0, note, FaultKind.NOTE, spec.name) for note in worker.info.notes)
        for item in searched:
            if isinstance(item, BatchAnswers) and question is Question.COUNT:
                _count(worker, limit, item)
            elif isinstance(item, BatchAnswers):
                _solve(worker, item)
            yield item


def _solve(worker: Worker, answers: BatchAnswers) -> None:
    """Put the solver's solutions in place of the references, for each puzzle that is valid."""
    rows = np.flatnonzero(answers.statuses != Status.INVALID.code)
    counts = np.where(
        answers.statuses == Status.SOLVED.code, Solutions.AT_LEAST_ONE, answers.counts
    )
    known = References(answers.solutions, counts)
    seen = worker.solve(answers.batch.puzzles.select(rows))
    contract = Contract.for_solver(worker.info.abilities.traits, any_output=True)
    function = worker.info.graded
    name = f"{worker.spec.name} ({function})" if function else worker.spec.name
    for index, attempt in enumerate(contract.apply(judge(seen, known.select(rows)))):
        row = int(rows[index])
        returned = seen.endings[index] == Ending.RETURNED
        gave_up = returned and attempt.verdict in (Verdict.UNSUPPORTED, Verdict.INCOMPLETE)
        if known.counts[row] == Solutions.NONE and (gave_up or attempt.verdict is Verdict.OK):
            continue  # Only the strict contract says how to give up on such a board.
        if gave_up and contract.may_give_up:
            answers.reject(row, Status.GAVE_UP)
        elif attempt.verdict is Verdict.OK:
            answers.solutions[row] = seen.answers[index]
            if known.counts[row] == Solutions.UNKNOWN:
                answers.counts[row], answers.statuses[row] = 1, Status.SOLVED.code
        else:
            answers.reject(row, *_why_not(name, attempt))


def _count(worker: Worker, limit: int, answers: BatchAnswers) -> None:
    """Let the reference's count stand only where the solver's is the same."""
    rows = np.flatnonzero(answers.statuses != Status.INVALID.code)
    seen = worker.count(answers.batch.puzzles.select(rows), limit)
    attempts = judge_counts(seen, Counts(answers.counts[rows], limit))
    for index in np.flatnonzero(attempts.verdicts != Verdict.OK.code).tolist():
        answers.reject(int(rows[index]), *_why_not(worker.spec.name, attempts[index]))


def _why_not(name: str, attempt: Attempt) -> tuple[Status, str]:
    if attempt.verdict is Verdict.TIMEOUT:
        return Status.TIMEOUT, ""
    if attempt.verdict is Verdict.UNCONFIRMED:
        return Status.UNCONFIRMED, f"{name}: {attempt.message}"
    did = "failed" if attempt.verdict.is_failure else "gave no answer"
    account = "; ".join(filter(None, (attempt.verdict, attempt.message, attempt.where)))
    return Status.INVALID, f"{name} {did}: {account}"
