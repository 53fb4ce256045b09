"""Follow a search that keeps its own states, through the calls of a function that calls itself.

A state counts only where the search goes on from it: where that function is called with it. What a
helper builds or tests is never looked at. Watching slows a solver, so no timed run is watched.
"""

import dis
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

import sudoku_solvers
from sudoku_harness.trace.log import Trace
from sudoku_harness.worker.error_location import is_library
from sudoku_harness.worker.recording.search_variable import SearchVariable, Visit
from sudoku_harness.worker.recording.state_log import Domains
from sudoku_harness.worker.recording.states import StateReader
from sudoku_solvers import Rules

_NOT_THE_SOLVERS = (str(Path(__file__).parents[2]), *sudoku_solvers.__path__, "<frozen")


@dataclass
class _Function:
    """One that calls itself. It can be the search only if a single call of it holds all others."""

    variables: dict[str, SearchVariable] = field(default_factory=dict)
    refuted: set[str] = field(default_factory=set)
    """The variables that have proved to be no state of a search."""
    running: list[tuple[FrameType, dict[str, Visit]]] = field(default_factory=list)
    outermost_calls: int = 0
    has_recursed: bool = False


class CallWatcher:
    def __init__(self, cap: int, rules: Rules, clues: bytes) -> None:
        self._clues, self._reader = clues, StateReader(clues, rules.geometry)
        self._new_variable = partial(SearchVariable, cap, rules, clues)
        self._functions: dict[CodeType, _Function] = {}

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
        keeps_clues = answer and all(clue in (0, held) for clue, held in zip(self._clues, answer))
        if not keeps_clues or answer == self._clues:
            answer = None
        functions = [one for one in self._functions.values() if one.outermost_calls == 1]
        searches = [one for one in functions if any(v.tries for v in one.variables.values())]
        if len(searches) > 1:
            return Trace()
        traces = [
            variable.finish(answer, has_returned=not function.running)
            for function in searches or functions
            for variable in function.variables.values()
            # With no try, the search must have had nothing left to do but propagate.
            if variable.tries or not function.has_recursed
        ]
        confirmed = [trace for trace in traces if trace]
        return max(confirmed, key=lambda trace: (trace.is_counted, trace.visible), default=Trace())

    def _on_call(self, frame: FrameType, event: str, _: object) -> Any:
        code = frame.f_code
        # A generator expression is "called" for each item, so this test comes first.
        if code.co_name[0] == "<" or not _calls_itself(code):
            return None
        function = self._functions.setdefault(code, _Function())
        if isinstance(frame.f_trace, partial):  # A generator that is resumed.
            (_, visits) = frame.f_trace.args
        else:
            function.outermost_calls += not function.running
            if function.outermost_calls > 1:
                return None
            visits = self._enter(function, frame)
        function.running.append((frame, visits))
        frame.f_trace_lines = False
        return partial(self._on_event, function, visits)

    def _enter(self, function: _Function, frame: FrameType) -> dict[str, Visit]:
        states = self._states(function, frame)
        if not function.running:
            function.variables = {name: self._new_variable() for name in states}
            return {name: function.variables[name].start(states[name]) for name in states}
        function.has_recursed = True
        caller, callers_visits = function.running[-1]
        callers_states, visits = self._states(function, caller), {}
        for name in function.variables.keys() - states.keys():
            function.variables[name].skip()
        for name, state in states.items():
            if name not in function.variables and len(function.running) == 1:
                function.variables[name] = self._new_variable()
                callers_visits[name] = function.variables[name].start(None)
            visit = None
            if name in callers_visits:
                variable = function.variables[name]
                visit = variable.enter(callers_visits[name], callers_states.get(name), state)
            if visit:
                visits[name] = visit
            else:
                function.refuted.add(name)
                function.variables.pop(name, None)
        return visits

    def _on_event(
        self, function: _Function, _: object, frame: FrameType, event: str, result: object
    ) -> None:
        if event != "return":
            return
        function.running.pop()
        has_failed = result is None or result is False
        if has_failed and function.running:
            return
        states, returned = self._states(function, frame), self._reader.read({"": result})
        for name, variable in function.variables.items():
            for state in filter(None, (states.get(name), *returned.values())):
                variable.arrive(state)

    def _states(self, function: _Function, frame: FrameType) -> dict[str, Domains]:
        """Those in its arguments, and in the outer variables that it names."""
        code, local, outer = frame.f_code, frame.f_locals, frame.f_globals
        given = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount] + code.co_freevars
        things = {name: outer[name] for name in code.co_names if name in outer}
        things.update({name: local[name] for name in given if name in local})
        return self._reader.read(things, function.refuted)


@cache
def _calls_itself(code: CodeType) -> bool:
    """Whether this is one of the solver's own functions, and its body names it."""
    if code.co_filename.startswith(_NOT_THE_SOLVERS) or is_library(code.co_filename):
        return False
    is_method = "." in code.co_qualname.rpartition("<locals>.")[2]
    loads = ("LOAD_ATTR", "LOAD_METHOD") if is_method else ("LOAD_GLOBAL", "LOAD_DEREF")
    return any(one.opname in loads and one.argval == code.co_name for one in _instructions(code))


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """With those of the comprehensions and functions inside it."""
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)
