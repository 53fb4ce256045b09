"""Put one way of recording on the calls of a solver."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from sudoku_harness.ending import Ending
from sudoku_harness.trace import Hidden, Trace, TraceSource
from sudoku_harness.worker.calls import Calls
from sudoku_harness.worker.grids import grid_of
from sudoku_harness.worker.messages import Record
from sudoku_harness.worker.recording.call_watcher import CallWatcher
from sudoku_harness.worker.recording.observer import Observer
from sudoku_harness.worker.recording.recorder import Recorder
from sudoku_harness.worker.shared_results import SharedResults
from sudoku_solvers.board import text_of


def attach(request: Record, calls: Calls, results: SharedResults) -> Callable[[], Trace]:
    """Change `calls`, of one puzzle, to record it. The result gives the trace so far."""
    cap, rules, clues, solve = request.cap, request.rules, bytes(results.puzzles), calls.solve

    def has_returned() -> bool:
        return bool(results.done[0]) and results.endings[0] in (Ending.RETURNED, Ending.UNREADABLE)

    if request.seen is TraceSource.CALLS:
        watcher = CallWatcher(cap, rules, clues)

        def watched(board: Any) -> Any:
            with watcher.watching():
                return solve(board)

        calls.solve = watched
        return lambda: watcher.finish(bytes(results.answers) if has_returned() else None)

    recorder, board = Recorder(cap, rules), None
    if calls.converter.layout != "string" and not calls.converter.lists_candidates:
        board = recorder.wrap(calls.make(clues))
        calls.make = lambda _: board
    observer = Observer(cap, rules, clues, recorder.guess)
    if request.seen is TraceSource.SOLVER:
        calls.solve = partial(solve, observer=observer)  # type: ignore[call-arg]

    def finish() -> Trace:
        reported = observer.finish()
        if reported.visible or reported.report.insight or board is None:
            return reported
        final = grid_of(board, rules.geometry) if has_returned() else None
        trace = recorder.finish(text_of(clues), text_of(final) if final else None)
        # It may fill in what is forced, and then search on copies.
        went_on_elsewhere = trace.placements < clues.count(0) - bytes(results.answers).count(0)
        is_partial = trace.visible and has_returned() and went_on_elsewhere
        hidden = Hidden.MISSED if is_partial else trace.hidden
        return replace(trace, hidden=hidden, report=reported.report)

    return finish
