"""The three jobs. They differ only in how far they search, and in what they say of it."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from numbers import Integral
from typing import TYPE_CHECKING, Unpack

import numpy as np

from sudoku_harness.errors import InputError
from sudoku_harness.judging.references import ReferenceSolver, Solutions
from sudoku_harness.options import Options, ReadingOptions, split_options
from sudoku_harness.puzzles import Batch, Fault, Source, are_regular_files, read_batches
from sudoku_harness.solving.answers import Answers, BatchAnswers, Question
from sudoku_harness.solving.outcomes import NoAnswer, Outcomes, Status
from sudoku_harness.solving.overlap import overlapped
from sudoku_harness.solving.pace import Pace
from sudoku_harness.solving.reasons import clashing_clues, wrong_solutions
from sudoku_solvers import STOPPED
from sudoku_solvers.cores import usable_cores

if TYPE_CHECKING:
    from sudoku_harness.solving.named_solver import NamedSolver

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
    with ExitStack() as stack:
        named = None
        if solver not in (None, "simd"):  # The references are the answers of `simd`.
            from sudoku_harness.solving.named_solver import start_solver  # Slow to import.

            must_count = question is Question.COUNT
            named = stack.enter_context(start_solver(solver, running, reading, must_count))
            yield from named.notes()
        elif running.board or running.adapter:
            raise InputError("--board and --adapter tell how to call your solver; name it with -s")

        def answer(item: Batch | Fault, threads: int) -> BatchAnswers | Fault:
            if isinstance(item, Fault):
                return item
            reference.threads = threads
            return BatchAnswers(question, item, _search(question, limit, item, reference, named))

        batches = _paced(items, is_classic_quick=not named and limit <= LIMIT)
        if are_regular_files(puzzles) and not named:
            yield from overlapped((partial(answer, item) for item in batches), cores)
        else:
            yield from (answer(item, cores) for item in batches)


def _paced(items: Iterable[Batch | Fault], is_classic_quick: bool) -> Iterator[Batch | Fault]:
    """Split the batches whose puzzles may be slow."""
    pace = Pace()
    for item in items:
        if isinstance(item, Fault) or (is_classic_quick and _is_classic_9x9(item)):
            yield item
        else:
            yield from pace.split(item)


def _is_classic_9x9(batch: Batch) -> bool:
    return batch.puzzles.is_classic and batch.puzzles.geometry.size == 9


def _search(
    question: Question,
    limit: int,
    batch: Batch,
    reference: ReferenceSolver,
    named: "NamedSolver | None",
) -> Outcomes:
    if question is Question.SOLVE:
        known = reference.solve(batch.puzzles)
        counts = np.where(known.counts == Solutions.AT_LEAST_ONE, 1, known.counts)
        exhausted = (known.counts == Solutions.NONE) | (known.counts == Solutions.ONE)
        outcomes = Outcomes(known.solutions, counts, exhausted)
    else:
        solutions, counts = reference.count(batch.puzzles, limit)
        outcomes = Outcomes(solutions, counts, (counts != STOPPED) & (counts < limit))
    reasons = wrong_solutions(batch) if question is Question.VALIDATE else {}
    reasons |= clashing_clues(batch, np.flatnonzero(counts == 0).tolist())
    outcomes.unanswered = {row: NoAnswer(Status.INVALID, why) for row, why in reasons.items()}
    if named and question is Question.SOLVE:
        named.solve(batch.puzzles, known, outcomes)
    elif named:
        named.count(batch.puzzles, limit, outcomes)
    return outcomes
