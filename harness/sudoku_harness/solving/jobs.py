"""The three jobs. They differ only in how far they search, and in what they say of it."""

from collections.abc import Generator
from functools import partial
from numbers import Integral
from typing import Unpack

import numpy as np

from sudoku_harness.errors import InputError
from sudoku_harness.judging.references import ReferenceSolver, Solutions
from sudoku_harness.options import Options, ReadingOptions, split_options
from sudoku_harness.puzzles import Batch, Fault, Source, are_regular_files, read_batches
from sudoku_harness.solving.answers import Answers, BatchAnswers, Question, Status
from sudoku_harness.solving.overlap import overlapped
from sudoku_harness.solving.pace import paced
from sudoku_harness.solving.reasons import clashing_clues, wrong_solutions
from sudoku_solvers import STOPPED
from sudoku_solvers.cores import usable_cores

TIMEOUT = 60.0
LIMIT = 1000
MOST_SOLUTIONS = 10**15


def solve(puzzles: Source, solver: object = None, **options: Unpack[Options]) -> Answers:
    """A solution for each puzzle, and whether it is the only one.

    `puzzles` is what `read_puzzles` takes, or a list of such. `solver` is what `check` takes;
    by default, the fastest.
    """
    return Answers(stream_answers(Question.SOLVE, puzzles, solver, **options))


def count(
    puzzles: Source, solver: object = None, *, limit: int = LIMIT, **options: Unpack[Options]
) -> Answers:
    """The number of solutions of each puzzle, up to `limit`."""
    return Answers(stream_answers(Question.COUNT, puzzles, solver, limit, **options))


def validate(
    puzzles: Source, *, timeout: float = TIMEOUT, **options: Unpack[ReadingOptions]
) -> Answers:
    """Whether each puzzle has exactly one solution, and any solution given with it is right."""
    return Answers(stream_answers(Question.VALIDATE, puzzles, timeout=timeout, **options))


def stream_answers(
    question: Question,
    puzzles: Source,
    solver: object = None,
    limit: int = 2,
    **options: Unpack[Options],
) -> Generator[BatchAnswers | Fault, None, None]:
    """The answers as they are found, in constant memory, with the reader's faults among them."""
    if not (isinstance(limit, Integral) and 1 <= limit <= MOST_SOLUTIONS):
        raise InputError(f"the limit is a whole number from 1 to {MOST_SOLUTIONS:,}, not {limit}")
    running, reading = split_options(options, TIMEOUT)
    items, reference = read_batches(puzzles, reading), ReferenceSolver(running.timeout)
    cores = options.get("threads") or usable_cores()
    search = partial(_search, question, limit, reference)
    if solver not in (None, "simd"):  # The references are the answers of `simd`.
        from sudoku_harness.solving.named_solver import answers_of  # Slow to import.

        searched = (search(item, cores) for item in paced(items, is_classic_quick=False))
        yield from answers_of(solver, running, reading, question, limit, searched)
    elif running.board or running.adapter:
        raise InputError("--board and --adapter tell how to call your solver; name it with -s")
    else:
        searches = (partial(search, item) for item in paced(items, is_classic_quick=limit <= LIMIT))
        if are_regular_files(puzzles):
            yield from overlapped(searches, cores)
        else:
            yield from (one(cores) for one in searches)


def _search(
    question: Question, limit: int, reference: ReferenceSolver, batch: Batch | Fault, threads: int
) -> BatchAnswers | Fault:
    if isinstance(batch, Fault):
        return batch
    reference.threads = threads
    if question is Question.SOLVE:
        known = reference.solve(batch.puzzles)
        solutions = known.solutions
        counts = np.where(known.counts == Solutions.AT_LEAST_ONE, 1, known.counts)
        exhausted = (known.counts == Solutions.NONE) | (known.counts == Solutions.ONE)
    else:
        solutions, counts = reference.count(batch.puzzles, limit)
        exhausted = (counts != STOPPED) & (counts < limit)
    answers = BatchAnswers(question, batch, solutions, counts, exhausted)
    reasons = wrong_solutions(batch) if question is Question.VALIDATE else {}
    reasons |= clashing_clues(batch, np.flatnonzero(counts == 0).tolist())
    for row, reason in reasons.items():
        answers.reject(row, Status.INVALID, reason)
    return answers
