"""Keep one solver loaded and warm, through as many processes as that takes."""

import atexit
import os
import shutil
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Self

import numpy as np

from sudoku_harness.errors import InputError
from sudoku_harness.judging.faults import are_solutions
from sudoku_harness.options import Running
from sudoku_harness.puzzles import Grids
from sudoku_harness.runner.idle_spawners import give_back, take_spawner
from sudoku_harness.runner.process import Process, Reply
from sudoku_harness.runner.spawning import Spawner
from sudoku_harness.runner.warm_up import trial_boards_under, warm_up_boards, warm_up_call
from sudoku_harness.worker import messages
from sudoku_harness.worker.messages import GENEROUS, Call, Request
from sudoku_harness.worker.solver_info import SolverInfo
from sudoku_harness.worker.spec import SolverSpec
from sudoku_solvers import Geometry, Rules, UnsupportedError

_MOST_FATAL_STEPS = 12
_SHORTEST_WARM_UP = 3.0
_USUAL_SIZE = 9
"""Every solver is taken to be for boards of this size."""
NO_PUZZLES = np.zeros((0, 0), np.uint8)
_BUILDS = Path(tempfile.gettempdir(), f"sudoku-harness-builds-{os.urandom(8).hex()}")
"""Where workers keep what they compile, so that no solver is built twice."""
atexit.register(shutil.rmtree, _BUILDS, ignore_errors=True)


class AbortedError(Exception):
    """The run was stopped from another thread."""


class NotRunError(Exception):
    """The solver cannot be loaded, or how to call it is unconfirmed. Its info says why."""


class Lifecycle:
    def __init__(self, spec: SolverSpec, running: Running, cores: tuple[int, ...] = ()) -> None:
        self.spec, self.running, self._cores = spec, running, cores
        self.seconds_used = 0.0
        """By all its calls so far, on the clock that the time limit is kept on."""
        self.peak_memory = 0
        """Resident bytes, with the interpreter and all that the solver started."""
        self.imports: set[str] = set()
        """The dotted names that the user's own files have imported, if its spec asks for them."""
        self._info = spec.discovered or SolverInfo(version=spec.version)
        self._spawner: Spawner | None = None
        self._process: Process | None = None
        self._generation: int | None = None
        self._is_aborted, self._is_timed = False, True
        self._called: set[object] = set()
        """The kinds of call that this process has made."""
        self._passed_warm_up: dict[object, bool] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def info(self) -> SolverInfo:
        """What loading the solver has shown. Asking for it starts the worker."""
        if not self._info.found:
            with suppress(NotRunError):
                self._load()
        return self._info

    def discover(self) -> SolverInfo:
        """Find out how to call a user's solver, without loading it for use."""
        while not (self._info.plan or self._info.unloadable):
            self._start()
        return self._info

    def warm_up(self) -> None:
        """Load the solver and make its first calls now, and not before its first puzzle."""
        with suppress(NotRunError):
            self._prepare(Call("solve", Rules.of(9)))

    def restart(self) -> None:
        """Go on in a process that has made no call, for calls whose times do not matter.

        From here on, a solver gets boards of every shape, and its first call is on a puzzle that
        is asked for. Only one that keeps the strict contract is still warmed up.
        """
        self._is_timed = False
        if self._called:
            self.end_process()

    def renew(self, generation: int, new_layout: bool = True) -> None:
        """Go on in a new, warmed-up process if the number has risen since the last call.

        A fork of the same watchdog is quicker, but keeps its layout of memory, which may be lucky.
        """
        if self._generation is not None and generation > self._generation:
            self.end_process()
            if new_layout and self._spawner:
                self._spawner.close()
        self._generation = max(generation, self._generation or 0)

    def abort(self) -> None:
        """From any thread: kill the process, and make the worker's calls raise."""
        self._is_aborted = True
        if process := self._process:
            process.kill()

    def close(self) -> None:
        self.end_process()
        spawner, self._spawner = self._spawner, None
        if spawner:
            give_back(spawner)

    def end_process(self) -> None:
        process, self._process = self._process, None
        self._called.clear()
        if process:
            process.close()

    def _load(self) -> SolverInfo:
        if self._process and not self._process.alive:
            self.end_process()
        while not self._process:
            self._start()
        return self._info

    def _ask(self, request: Request, like: Call, puzzles: Grids, seconds: float) -> Reply:
        """Have a process that is ready for calls `like` that serve the request."""
        reply = self._send(request, puzzles, seconds, compile_seconds=self._prepare(like))
        self.seconds_used += reply.seconds_used
        return reply

    def _prepare(self, request: Call) -> float:
        """Warm up for such calls. Return the seconds that the first may need for compiling.

        The warm-up doubles as the test of whether a user's solver takes this shape of board.
        """
        self._load()
        rules, is_strict = request.rules, self._info.is_strict
        if rules.has_own and not self._info.abilities.takes_rules:
            raise UnsupportedError(
                f"the puzzle has rules of its own ({rules.description}), "
                "and it has no parameter `rules`, required or with the default None, to be told by"
            )
        calls = warm_up_call(request, is_strict)
        # Untimed calls need a warm-up only to compile, and other named rules compile nothing more.
        kind = calls if self._is_timed else (calls.method, rules.geometry, rules.is_classic)
        is_tested = self._is_timed and not is_strict and rules.size != _USUAL_SIZE
        is_useful = is_strict or (self._is_timed and not self._info.fails_easy_board)
        if kind not in self._called and self._passed_warm_up.get(kind, is_tested or is_useful):
            passed = self._warm_up(calls, kind)
            self._passed_warm_up.setdefault(kind, passed)
            if not (passed or is_strict):  # The calls may have left state behind.
                self.end_process()
            self._load()
        if is_tested and not self._passed_warm_up[kind]:
            raise UnsupportedError(f"it does not solve easy {_shape(rules.geometry)}")
        compile_seconds = 0.0 if kind in self._called else self._info.compile_seconds
        self._called.add(kind)
        return compile_seconds

    def _send(
        self, request: Request, puzzles: Grids, seconds: float, compile_seconds: float = 0.0
    ) -> Reply:
        assert self._process is not None
        if not self._is_aborted:
            reply = self._process.ask(request, puzzles, seconds, compile_seconds)
            self.imports |= reply.imports
            self.peak_memory = max(self.peak_memory, reply.peak_memory)
        if self._is_aborted:
            raise AbortedError
        return reply

    def _start(self) -> None:
        """Leave a loaded process, or else none, and more in the info for the next to go by."""
        if self._info.why_not_run:
            raise NotRunError
        spec, running, began = self.spec, self.running, time.perf_counter()
        self._spawner = self._spawner or take_spawner(running)
        self._process = Process(running, self._spawner)
        request = messages.Load(
            spec=spec,
            known=self._info,
            trial_boards=trial_boards_under(spec.rules),
            seconds=running.timeout,
            cores=self._cores,
            threads=running.threads,
            builds=str(_BUILDS),
        )
        reply = self._send(request, NO_PUZZLES, GENEROUS)
        if reply.outcome.has_failed:
            self.end_process()
            skipped, details = self._info.skipped_steps, reply.outcome.details
            if reply.step and reply.step not in skipped and len(skipped) < _MOST_FATAL_STEPS:
                self._info = replace(self._info, skipped_steps=skipped | {reply.step})
            else:
                last_words = details.output.strip().splitlines()[-1:]
                cause = "; ".join([f"while it was loading, {details.message}", *last_words])
                self._info = replace(self._info, unloadable=cause)
            return
        learnt = reply.result(SolverInfo)
        if learnt.unloadable or not learnt.found:
            self.end_process()
            self.peak_memory = 0  # The trials hold several copies of the code.
            if learnt.has_bad_option:
                raise InputError(learnt.unloadable)
            self._info = learnt
        elif not self._info.found:
            self._info = replace(learnt, startup_seconds=time.perf_counter() - began)

    def _warm_up(self, calls: Call, kind: object) -> bool:
        """Make the first calls, and say whether they went right."""
        boards, began = warm_up_boards(replace(calls.rules, markings=())), time.perf_counter()
        if not len(boards):
            return True
        may_compile = self._info.is_strict and not self._info.abilities.traits.runs_program
        allowed = GENEROUS if may_compile else max(self.running.timeout, _SHORTEST_WARM_UP)
        reply = self._send(replace(calls, warm_up_seconds=allowed), boards.puzzles, GENEROUS)
        if kind not in self._passed_warm_up and calls.method == "solve":
            seconds = max(self._info.warmup_seconds, time.perf_counter() - began)
            self._info = replace(self._info, warmup_seconds=seconds)
        if reply.outcome.has_failed:
            return False
        compile_seconds = max(self._info.compile_seconds, reply.result(float))
        self._info = replace(self._info, compile_seconds=compile_seconds)
        self._called.add(kind)
        if reply.shared.done[0] < len(boards) or any(reply.shared.endings):
            return False
        if self.spec.may_miss or calls.method == "count":
            return True
        answers = np.frombuffer(reply.shared.answers, np.uint8).reshape(boards.puzzles.shape)
        return bool(are_solutions(boards, answers).all())


def _shape(geometry: Geometry) -> str:
    boxes = f" with {geometry.box_rows}x{geometry.box_cols} boxes" if geometry.has_boxes else ""
    return f"{geometry.size}x{geometry.size} boards{boxes}"
