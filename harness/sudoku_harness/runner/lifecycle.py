"""Keep one solver loaded and warm, through as many processes as that takes."""

import time
from dataclasses import replace
from typing import Any

import numpy as np

from sudoku_harness.ending import Ending
from sudoku_harness.errors import InputError
from sudoku_harness.judging.faults import are_solutions
from sudoku_harness.options import Running
from sudoku_harness.runner.builds import builds_folder
from sudoku_harness.runner.process import Death, Process
from sudoku_harness.runner.solver_info import SolverInfo
from sudoku_harness.runner.warm_up import trial_boards_under, warm_up_boards
from sudoku_harness.worker import messages
from sudoku_harness.worker.facts import (
    Discovered,
    LeetCodeChoice,
    LoadFacts,
    LoadHistory,
    ProgramChoice,
    PythonChoice,
    Unloadable,
)
from sudoku_harness.worker.loading.load_limits import GENEROUS
from sudoku_harness.worker.spec import SolverSpec, UnloadableError
from sudoku_solvers import Geometry, UnsupportedError
from sudoku_solvers.listing import describe

_MOST_FATAL_STEPS, _MOST_FATAL_TRIALS = 12, 3
_SHORTEST_WARM_UP = 3.0


class AbortedError(Exception):
    """The run was stopped from another thread."""


class Lifecycle:
    def __init__(self, spec: SolverSpec, running: Running, cores: tuple[int, ...]) -> None:
        self.spec, self._running, self._cores = spec, running, cores
        self.info = SolverInfo()
        self.cold = False
        """Whether the next process must not be called before its first puzzle."""
        self._process: Process | None = None
        self._aborted, self._past_peak = False, 0
        self._history, self._fatal_trials = LoadHistory(), 0
        self._discovered: Discovered | None = None
        self._warm: set[messages.CallRequest[Any]] = set()
        """The kinds of call that this process has made."""
        self._solves_easy: dict[messages.CallRequest[Any], bool] = {}
        self._compile_seconds = 0.0
        if spec.discovered:
            self._adopt(spec.discovered)

    @property
    def peak_memory(self) -> int:
        return max(self._past_peak, self._process.tree.peak_memory if self._process else 0)

    def reset_peak_memory(self) -> None:
        self._past_peak = 0
        if self._process:
            self._process.tree.peak_memory = 0

    def ready(self, request: messages.CallRequest[Any]) -> tuple[Process, float]:
        """A process for this request, and the extra seconds that its first call may need.

        The warm-up doubles as the test of whether a user's solver takes this shape of board.
        """
        process, rules = self.loaded(), request.rules
        if rules.has_own and not self.info.abilities.takes_rules:
            raise UnsupportedError(
                f"the puzzle has rules of its own ({rules.description}), "
                "and it has no parameter `rules`, required or with the default None, to be told by"
            )
        calls, trusted = request.for_warm_up(), self.info.is_strict
        if self._needs_warm_up(calls):
            self._solves_easy.setdefault(calls, solved := self._warm_up(process, calls))
            if not trusted and (self.cold or not solved):  # The calls may have left state behind.
                self.stop()
            process = self.loaded()
        if not (trusted or _is_usual(rules.geometry) or self._solves_easy[calls]):
            raise UnsupportedError(f"it does not solve easy {_shape(rules.geometry)}")
        extra_seconds = 0.0 if calls in self._warm else self._compile_seconds
        self._warm.add(calls)
        return process, extra_seconds

    def loaded(self) -> Process:
        if self._process and not self._process.alive:
            self.stop()
        while not self._process:
            self._start()
        return self._process

    def discovered(self) -> Discovered | None:
        """What trials show of how to call the solver. None if it needs none."""
        while not (self._discovered or self._process):
            self._start()
        return self._discovered

    def forget_calls(self) -> None:
        if self._warm:
            self.stop()

    def raise_if_aborted(self) -> None:
        if self._aborted:
            raise AbortedError

    def abort(self) -> None:
        self._aborted = True
        if (process := self._process) and process.alive:
            process.kill()

    def stop(self) -> None:
        self._past_peak = self.peak_memory
        process, self._process = self._process, None
        self._warm.clear()
        if process:
            process.close()

    def _needs_warm_up(self, calls: messages.CallRequest[Any]) -> bool:
        if calls in self._solves_easy:
            return self._solves_easy[calls] and not self.cold and calls not in self._warm
        solved_trial = bool(self._history.choice and self._history.choice.solved_trial)
        # A warm-up shows how long a first call spends on compiling, unless trials have done so.
        is_useful = solved_trial and not (self.cold and self._discovered)
        return is_useful or not _is_usual(calls.rules.geometry)

    def _start(self) -> None:
        """Leave a loaded process, or none and what the next one should know, or the cause."""
        self.raise_if_aborted()
        if self.info.unloadable:
            raise UnloadableError(self.info.unloadable)
        began, running = time.perf_counter(), self._running
        self._process = process = Process(running)
        self.raise_if_aborted()
        boards = trial_boards_under(self.spec.rules)
        builds = builds_folder() if self.spec.kind == "leetcode" else ""
        load = messages.Load(
            self.spec, self._history, boards, running.timeout, self._cores, running.threads, builds
        )
        reply = process.ask(load)
        self.raise_if_aborted()
        if isinstance(reply.result, LoadFacts) and not reply.death:
            if not self.info.found:
                self._learn(reply.result, time.perf_counter() - began)
            return
        self.stop()
        may_skip = len(self._history.skipped_steps) < _MOST_FATAL_STEPS
        if reply.death and reply.step and reply.step.name and may_skip:
            self._skip(reply.step, reply.death)
        elif reply.death:
            details = reply.death.details
            cause = [f"while it was loading, {details.message}"]
            cause += details.output.strip().splitlines()[-1:]
            self.info = replace(self.info, unloadable="; ".join(cause))
        elif isinstance(reply.result, Discovered):
            self._adopt(reply.result)
            self._past_peak = 0  # The trials hold several copies of the code.
        else:
            assert isinstance(reply.result, Unloadable)
            if reply.result.is_bad_option:
                raise InputError(reply.result.reason)
            reason, has_no_solver = reply.result.reason, reply.result.has_no_solver
            self.info = replace(self.info, unloadable=reason, has_no_solver=has_no_solver)

    def _adopt(self, discovered: Discovered) -> None:
        self._discovered = discovered
        self._history, self._compile_seconds = discovered.history, discovered.compile_seconds

    def _skip(self, step: messages.Step, death: Death) -> None:
        """A crash may come of the wrong kind of board, and is quick, so a few more are risked."""
        self._fatal_trials += step.is_trial
        is_costly = death.ending is not Ending.DIED or self._fatal_trials >= _MOST_FATAL_TRIALS
        self._history = replace(
            self._history,
            skipped_steps=self._history.skipped_steps | {step.name},
            may_try=self._history.may_try and not (step.is_trial and is_costly),
        )

    def _learn(self, facts: LoadFacts, seconds: float) -> None:
        self._history, choice = facts.history, facts.history.choice
        self._compile_seconds = max(self._compile_seconds, facts.compile_seconds)
        installed = self.spec.kind == "installed" and describe(self.spec.text.partition(":")[0])
        self.info = SolverInfo(
            version=installed.versions if installed else self.spec.digest,
            found=facts.found,
            abilities=facts.abilities,
            timing=facts.timing,
            startup_seconds=seconds,
            dropped=facts.dropped,
            supplied=facts.supplied,
        )
        if isinstance(choice, ProgramChoice) and choice.board_is_guess:
            self.info = replace(self.info, guessed_board="string")
        if isinstance(choice, LeetCodeChoice):
            version = f"{self.info.version}, {choice.tool_version}"
            self.info = replace(self.info, version=version, graded=choice.entry)
        if isinstance(choice, PythonChoice) and not installed:
            parts = [f"{name} {version}" for name, version in choice.libraries.items()]
            parts += [f"native code {choice.native_digest}"] if choice.native_digest else []
            self.info = replace(
                self.info,
                version=", ".join([self.info.version, *parts]),
                graded=choice.entry,
                entry_points=choice.entry_points,
                guessed_board=choice.convention if choice.board_is_guess else "",
                ignores_board=choice.ignores_board,
                libraries=choice.libraries,
            )

    def _warm_up(self, process: Process, calls: messages.CallRequest[Any]) -> bool:
        """Make the first calls, and say whether they went right."""
        boards = warm_up_boards(calls.rules)
        if not len(boards):
            return True
        began, is_first = time.perf_counter(), calls not in self._solves_easy
        allowed = GENEROUS if self.info.is_strict else max(self._running.timeout, _SHORTEST_WARM_UP)
        results = process.share(boards.puzzles)
        reply = process.ask(messages.WarmUp(calls, allowed))
        if is_first and isinstance(calls, messages.SolveEach):
            seconds = max(self.info.warmup_seconds, time.perf_counter() - began)
            self.info = replace(self.info, warmup_seconds=seconds)
        if reply.result is None or reply.death:
            return False
        self._compile_seconds = max(self._compile_seconds, reply.result)
        self._warm.add(calls)
        if results.done[0] < len(boards) or any(results.endings):
            return False
        if (
            self.spec.may_miss
            or getattr(self._running, "may_miss", False)
            or isinstance(calls, messages.CountEach)
        ):
            return True
        answers = np.frombuffer(results.answers, np.uint8).reshape(boards.puzzles.shape)
        return bool(are_solutions(boards, answers).all())


def _is_usual(geometry: Geometry) -> bool:
    """Every solver is taken to be for 9x9 boards."""
    return geometry.size == 9


def _shape(geometry: Geometry) -> str:
    boxes = f" with {geometry.box_rows}x{geometry.box_cols} boxes" if geometry.has_boxes else ""
    return f"{geometry.size}x{geometry.size} boards{boxes}"
