"""Follow a search that keeps its own states, by looking at what its functions are given.

Each time one of the solver's own functions is called or returns, its arguments, the outer variables
that it names and its result are read for a state. This slows a solver many times over, so it is
never done in a timed run.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any

import sudoku_solvers
from sudoku_harness.trace.log import Hidden, Trace, TraceSource
from sudoku_harness.worker.error_location import is_library
from sudoku_harness.worker.recording.state_log import StateLog
from sudoku_harness.worker.recording.states import State, StateReader
from sudoku_solvers import Rules

_NOT_THE_SOLVERS = (str(Path(__file__).parents[2]), *sudoku_solvers.__path__, "<frozen")

Tracer = Callable[[FrameType, str, Any], Any]


class CallWatcher:
    def __init__(self, cap: int, rules: Rules, clues: bytes) -> None:
        self._clues, self._log = clues, StateLog(cap, rules, clues)
        self._reader = StateReader(clues, rules.geometry)
        self._digit_of = {1 << value: value for value in range(1, rules.size + 1)}
        self._last: State | None = None
        self._has_domains = False

    @contextmanager
    def watching(self) -> Iterator[None]:
        before = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            yield
        finally:
            sys.settrace(before)

    def finish(self, answer: bytes | None) -> Trace:
        """`answer` is None if the solver was stopped, or left none that can be read."""
        log = self._log
        is_search = log.advances > 1
        # A solution that the solver reached, and then did not hand over, stays in view.
        keeps_clues = answer and all(clue in (0, held) for clue, held in zip(self._clues, answer))
        if answer and keeps_clues and (answer != self._clues or not log.is_solved):
            log.move_to(answer)
        trace = log.finish(TraceSource.CALLS)
        # Right guesses with no undo may be a copied answer, unless its domains show the work.
        is_reasoned = self._has_domains and log.last_guess < log.advances
        is_lucky = log.last_guess and not trace.undos and log.is_solved and not is_reasoned
        return trace if is_search and not is_lucky else replace(trace, hidden=Hidden.ONLY_ANSWER)

    def _on_call(self, frame: FrameType, event: str, _: object) -> Tracer | None:
        code = frame.f_code
        # A generator expression is "called" for each item, so this test comes first.
        if code.co_name[0] == "<" or not _is_the_solvers(code.co_filename):
            return None
        self._look(frame, None)
        frame.f_trace_lines = False
        return self._on_return

    def _on_return(self, frame: FrameType, event: str, result: object) -> Tracer:
        if event == "return":
            self._look(frame, result)
        return self._on_return

    def _look(self, frame: FrameType, result: object) -> None:
        code = frame.f_code
        given = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount] + code.co_freevars
        things = [*map(frame.f_locals.get, given), *map(frame.f_globals.get, code.co_names), result]
        if (state := self._reader.read(things)) and state != self._last:
            self._last = state
            self._follow(state)

    def _follow(self, state: State) -> None:
        """A state with no new digit may be an older one that a helper was given, so the search
        is taken to have gone back only when it next goes forward."""
        now = self._log.values
        # A domain that has just been wiped out still has its digit on the board.
        values = [
            self._digit_of.get(domain, 0 if domain else old) for domain, old in zip(state, now)
        ]
        if values == now or any(new and new != old for new, old in zip(values, now)):
            has_domains = not {self._reader.any_digit, *self._digit_of}.issuperset(state)
            self._has_domains |= has_domains
            is_their_end = self._has_domains and all(values)
            self._log.move_to(values, state if has_domains or is_their_end else None)


@cache
def _is_the_solvers(path: str) -> bool:
    return not (path.startswith(_NOT_THE_SOLVERS) or is_library(path))
