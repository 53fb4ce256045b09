"""Record a solver's search in the first way that shows it."""

from dataclasses import replace

from sudoku_harness.ending import Ending
from sudoku_harness.judging.observations import Observations
from sudoku_harness.puzzles import PuzzleSet
from sudoku_harness.runner.worker import Worker
from sudoku_harness.trace import Hidden, Position, Trace, TraceSource

_WATCHING_CALLS_SLOWS = 3
"""The time limit is this many times as long for a run whose calls are watched."""

_WORTH_REPEATING = (Ending.RETURNED, Ending.UNREADABLE, Ending.RAISED, Ending.OUT_OF_TIME)


def record_search(
    worker: Worker, puzzle: PuzzleSet, cap: int, seconds: float | None = None
) -> tuple[Observations, Trace]:
    """Ask a solver that can report its search to do so. Give any other a board that records, and
    if that shows no search, run it again and watch its calls. The observations are always of the
    run that the trace shows."""
    abilities = worker.info.abilities
    source = TraceSource.SOLVER if abilities.reports_search else TraceSource.BOARD
    seen, trace = worker.record(puzzle, cap, seconds, source)
    if abilities.traits.searches_on_board:
        trace = replace(trace, infers_only_singles=abilities.traits.infers_only_singles)
        if abilities.reports_search and trace.source is TraceSource.BOARD:
            trace = replace(trace, guesses=trace.guesses or [])
        return seen, _trusted(trace, puzzle) if seen.endings[0] == Ending.RETURNED else trace
    if abilities.reports_search:
        return seen, trace
    if trace.visible or abilities.is_program or seen.endings[0] not in _WORTH_REPEATING:
        return seen, trace
    # One that has had all its time would only use the longer limit up too.
    factor = 1 if seen.endings[0] == Ending.OUT_OF_TIME else _WATCHING_CALLS_SLOWS
    again, followed = worker.record(
        puzzle, cap, factor * (seconds or worker.running.timeout), TraceSource.CALLS
    )
    if again.endings[0] == seen.endings[0]:
        return (again, followed) if followed.visible else (seen, trace)
    is_too_slow = again.endings[0] == Ending.OUT_OF_TIME
    return seen, replace(trace, hidden=Hidden.TOO_SLOW) if is_too_slow else trace


def _trusted(trace: Trace, puzzle: PuzzleSet) -> Trace:
    """It may have guessed right every time, or seen a dead end before its first step."""
    if trace.hidden is Hidden.NO_WRITES and Position(puzzle[0], puzzle.rules_of(0)).is_stuck():
        return replace(trace, hidden=None)
    return trace.trusted()
