"""The three jobs. They differ only in how far they search, and in what they say of it."""

import math
from collections.abc import Generator
from contextlib import ExitStack
from typing import TYPE_CHECKING

import numpy as np

from sudoku_harness.errors import InputError
from sudoku_harness.puzzles import Batch, Fault, Source, stream_puzzles
from sudoku_harness.puzzles.rules import is_solution
from sudoku_harness.solving.answers import Answers, Part, Question, Status
from sudoku_harness.solving.fast_path import FastPath
from sudoku_harness.solving.reasons import why_clues_clash, why_no_solution
from sudoku_solvers import STOPPED, Box

if TYPE_CHECKING:
    from sudoku_harness.solving.chosen import Chosen

TIMEOUT = 60.0
LIMIT = 1000
MOST_SOLUTIONS = 10**15

_SLOW_BATCH = 32
"""Where a puzzle takes milliseconds or more, answers are passed on after this many."""


def solve(
    puzzles: Source,
    solver: object = None,
    *,
    box: Box | None = None,
    alphabet: str | None = None,
    timeout: float = TIMEOUT,
) -> Answers:
    """A solution for each puzzle, and whether it is the only one.

    `puzzles` is what `read_puzzles` takes, or a list of such. `solver` is what `check` takes;
    by default, the fastest. `timeout` is in seconds for each search.
    """
    return Answers(stream_answers(Question.SOLVE, puzzles, solver, box, alphabet, timeout))


def count(
    puzzles: Source,
    solver: object = None,
    *,
    limit: int = LIMIT,
    box: Box | None = None,
    alphabet: str | None = None,
    timeout: float = TIMEOUT,
) -> Answers:
    """The number of solutions of each puzzle, up to `limit`."""
    return Answers(stream_answers(Question.COUNT, puzzles, solver, box, alphabet, timeout, limit))


def validate(
    puzzles: Source,
    *,
    box: Box | None = None,
    alphabet: str | None = None,
    timeout: float = TIMEOUT,
) -> Answers:
    """Whether each puzzle has exactly one solution, and any solution given with it is right."""
    return Answers(stream_answers(Question.VALIDATE, puzzles, None, box, alphabet, timeout))


def stream_answers(
    question: Question,
    puzzles: Source,
    solver: object = None,
    box: Box | None = None,
    alphabet: str | None = None,
    timeout: float = TIMEOUT,
    limit: int = 2,
) -> Generator[Part | Fault, None, None]:
    """The answers as they are found, in constant memory, with the reader's faults among them."""
    if not 1 <= limit <= MOST_SOLUTIONS:
        raise InputError(f"the limit is from 1 to {MOST_SOLUTIONS:,}, not {limit}")
    if not 0 < timeout < math.inf:
        raise InputError(f"the timeout is a number of seconds above 0, not {timeout:g}")
    items, fast = stream_puzzles(puzzles, box, alphabet), FastPath(timeout)
    with ExitStack() as stack:
        chosen = None
        if solver is not None:
            from sudoku_harness.solving.chosen import start_solver  # Not needed by default.

            chosen = stack.enter_context(start_solver(solver, question, timeout))
        for item in items:
            if isinstance(item, Fault):
                yield item
                continue
            quick = not chosen and item.puzzles.geometry.size == 9 and limit <= LIMIT
            for batch in [item] if quick else item.split(_SLOW_BATCH):
                yield _answer(question, limit, batch, fast, chosen)


def _answer(
    question: Question, limit: int, batch: Batch, fast: FastPath, chosen: "Chosen | None"
) -> Part:
    puzzles = batch.puzzles
    # Even for a chosen solver, the fast path finds clashes, and whether there are solutions.
    solutions, counts = fast.search(puzzles, min(limit, 2) if chosen else limit)
    reasons = {}
    for row in np.flatnonzero(counts == 0).tolist():
        if reason := why_clues_clash(bytes(puzzles[row]), puzzles.geometry, batch.symbols):
            reasons[row] = reason
    undecided = np.zeros(len(puzzles), np.bool_)
    if chosen:
        undecided = counts == STOPPED
        solutions, counts, reasons = chosen.search(puzzles, limit, counts, reasons)
    elif question is Question.SOLVE and (undecided := counts == STOPPED).any():
        # It may have been only the search for a second solution that ran out of time.
        solutions[undecided], counts[undecided] = fast.search(puzzles.select(undecided), 1)
    if question is Question.VALIDATE:
        reasons = _wrong_solutions(batch) | reasons

    by_count = [Status.TIMEOUT, Status.UNSOLVABLE, Status.UNIQUE, Status.MULTIPLE]
    statuses = np.array([s.code for s in by_count], np.uint8)[np.minimum(counts, 2) - STOPPED]
    single = counts == 1
    statuses[single & (undecided | (limit == 1))] = Status.SOLVED.code
    statuses[single & puzzles.puzzles.all(axis=1)] = Status.COMPLETE.code
    statuses[list(reasons)] = Status.INVALID.code
    return Part(question, limit, batch, solutions, counts, statuses, reasons)


def _wrong_solutions(batch: Batch) -> dict[int, str]:
    puzzles, given, geometry = batch.puzzles.puzzles, batch.puzzles.solutions, batch.puzzles.geometry
    if given is None:
        return {}
    wrong = np.flatnonzero(given.any(axis=1) & ~is_solution(puzzles, given, geometry))
    return {
        row: why_no_solution(bytes(puzzles[row]), bytes(given[row]), geometry, batch.symbols)
        for row in wrong.tolist()
    }
