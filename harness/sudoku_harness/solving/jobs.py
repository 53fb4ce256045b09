"""The three jobs. They differ only in how far they search, and in what they say of it."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from numbers import Integral
from typing import TYPE_CHECKING

import numpy as np

from sudoku_harness.errors import InputError, require_positive
from sudoku_harness.judging.references import ReferenceSolver
from sudoku_harness.puzzles import (
    Batch,
    Fault,
    PuzzleSet,
    Source,
    are_regular_files,
    stream_puzzles,
)
from sudoku_harness.solving.answers import Answers, Part, Question
from sudoku_harness.solving.findings import Findings
from sudoku_harness.solving.overlap import overlapped
from sudoku_harness.solving.pace import Pace
from sudoku_harness.solving.reasons import clashing_clues, wrong_solutions
from sudoku_solvers import STOPPED, Box
from sudoku_solvers.cores import usable_cores
from sudoku_solvers.rules import RulesLike

if TYPE_CHECKING:
    from sudoku_harness.solving.named_solver import NamedSolver

TIMEOUT = 60.0
LIMIT = 1000
MOST_SOLUTIONS = 10**15


def solve(
    puzzles: Source,
    solver: object = None,
    *,
    rules: RulesLike = None,
    box: Box | None = None,
    alphabet: str | None = None,
    timeout: float = TIMEOUT,
) -> Answers:
    """A solution for each puzzle, and whether it is the only one.

    `puzzles` is what `read_puzzles` takes, or a list of such. `solver` is what `check` takes;
    by default, the fastest. `rules` names rules for every puzzle, such as "diagonal". `timeout` is
    in seconds for each search.
    """
    return Answers(
        stream_answers(Question.SOLVE, puzzles, solver, box, alphabet, timeout, rules=rules)
    )


def count(
    puzzles: Source,
    solver: object = None,
    *,
    limit: int = LIMIT,
    rules: RulesLike = None,
    box: Box | None = None,
    alphabet: str | None = None,
    timeout: float = TIMEOUT,
) -> Answers:
    """The number of solutions of each puzzle, up to `limit`."""
    return Answers(
        stream_answers(Question.COUNT, puzzles, solver, box, alphabet, timeout, limit, rules)
    )


def validate(
    puzzles: Source,
    *,
    rules: RulesLike = None,
    box: Box | None = None,
    alphabet: str | None = None,
    timeout: float = TIMEOUT,
) -> Answers:
    """Whether each puzzle has exactly one solution, and any solution given with it is right."""
    return Answers(
        stream_answers(Question.VALIDATE, puzzles, None, box, alphabet, timeout, rules=rules)
    )


def stream_answers(
    question: Question,
    puzzles: Source,
    solver: object = None,
    box: Box | None = None,
    alphabet: str | None = None,
    timeout: float = TIMEOUT,
    limit: int = 2,
    rules: RulesLike = None,
) -> Generator[Part | Fault, None, None]:
    """The answers as they are found, in constant memory, with the reader's faults among them."""
    if not (isinstance(limit, Integral) and 1 <= limit <= MOST_SOLUTIONS):
        raise InputError(f"the limit is a whole number from 1 to {MOST_SOLUTIONS:,}, not {limit}")
    require_positive("the timeout", timeout)
    items, reference = stream_puzzles(puzzles, box, alphabet, rules), ReferenceSolver(timeout)
    with ExitStack() as stack:
        named = None
        if solver not in (None, "simd"):  # The references are the answers of `simd`.
            from sudoku_harness.solving.named_solver import start_solver  # Slow to import.

            counting = limit if question is Question.COUNT else None
            named = stack.enter_context(start_solver(solver, counting, timeout, rules))
            yield from named.notes()

        def answer(item: Batch | Fault, threads: int) -> Part | Fault:
            if isinstance(item, Fault):
                return item
            reference.threads = threads
            return Part(question, item, _search(question, limit, item, reference, named))

        batches = _paced(items, is_classic_quick=not named and limit <= LIMIT)
        if are_regular_files(puzzles) and not named:
            yield from overlapped((partial(answer, item) for item in batches), usable_cores())
        else:
            yield from (answer(item, usable_cores()) for item in batches)


def _paced(items: Iterable[Batch | Fault], is_classic_quick: bool) -> Iterator[Batch | Fault]:
    """Split the batches whose puzzles may be slow."""
    pace = Pace()
    for item in items:
        if isinstance(item, Fault) or (is_classic_quick and _is_classic_9x9(item.puzzles)):
            yield item
        else:
            yield from pace.split(item)


def _is_classic_9x9(puzzles: PuzzleSet) -> bool:
    return puzzles.is_classic and puzzles.geometry.size == 9


def _search(
    question: Question,
    limit: int,
    batch: Batch,
    reference: ReferenceSolver,
    named: "NamedSolver | None",
) -> Findings:
    puzzles = batch.puzzles
    if named or question is Question.SOLVE:
        known = reference.solve(puzzles)
        found = Findings.of(known)
    else:
        solutions, counts = reference.count(puzzles, limit)
        found = Findings(solutions, counts, (counts != STOPPED) & (counts < limit))
    if question is Question.VALIDATE:
        found.reasons |= wrong_solutions(batch)
    found.reasons |= clashing_clues(batch, np.flatnonzero(found.counts == 0).tolist())
    if named:
        named.redo(puzzles, known, found)
    return found
