"""Record solvers in this process, where a test needs a trace but no worker."""

from dataclasses import replace
from math import isqrt

from sudoku_harness.worker.recording.call_watcher import CallWatcher
from sudoku_harness.worker.recording.observer import Observer
from sudoku_harness.worker.recording.recorder import Recorder
from sudoku_solvers import Rules, Traits, get_solver
from sudoku_solvers.board import SYMBOLS, board_of, values_of


def record(solver, puzzle, cap=200_000, rules=None):
    """`solver` is a built-in's name, or a function of a board."""
    rules = Rules.of(isqrt(len(puzzle)), rules)
    recorder = Recorder(cap, rules)
    board = recorder.wrap(board_of(puzzle))
    built_in = get_solver(solver) if isinstance(solver, str) else None
    tells_guesses = hasattr(built_in, "watch")
    if tells_guesses:
        built_in.watch(board, recorder, rules=rules)
    elif built_in:
        built_in.solve(board, rules=rules)
    else:
        solver(board)
    trace = recorder.finish(puzzle, "".join(map("".join, board)))
    if tells_guesses:
        return replace(trace, guesses=trace.guesses or [])
    return replace(trace, infers_only_singles=Traits.of(built_in).infers_only_singles)


def follow(solver, puzzle, cap=200_000):
    """Through its calls, as is done for a solver that does not search on the board."""
    watcher, board = CallWatcher(cap, Rules.of(9), values_of(puzzle)), board_of(puzzle)
    with watcher.watching():
        solver(board)
    return watcher.finish(values_of("".join(map("".join, board))))


def observe(spec, puzzle, rules=None):
    """By a built-in solver's own reports."""
    rules, board = Rules.of(isqrt(len(puzzle)), rules), board_of(puzzle)
    observer = Observer(200_000, rules, values_of(puzzle))
    get_solver(spec).watch(board, observer, rules=rules)
    return observer.finish(), "".join(map("".join, board))


def board_after(puzzle, steps):
    cells = list(puzzle)
    for cell, value in steps:
        cells[cell] = SYMBOLS[value]
    return "".join(cells)
