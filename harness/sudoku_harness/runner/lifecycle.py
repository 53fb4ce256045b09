"""Keep one solver loaded and warm, through as many processes as that takes."""

import time
from dataclasses import dataclass, replace
from typing import Any

from sudoku_harness.runner.listing import describe
from sudoku_harness.runner.process import Limits, Process
from sudoku_harness.verdict import Verdict
from sudoku_harness.worker.loading.discovery import NO_MORE_TRIALS
from sudoku_harness.worker.loading.load_limits import GENEROUS
from sudoku_harness.worker.spec import SolverSpec, UnloadableError
from sudoku_harness.worker.trial_boards import STANDARD
from sudoku_solvers import Geometry, UnsupportedError

_MOST_FATAL_STEPS, _FATAL_TRIALS = 12, 3
_SHORTEST_WARM_UP = 3.0


class AbortedError(Exception):
    """The run was stopped from another thread."""


@dataclass(frozen=True)
class SolverInfo:
    version: str = ""
    found: str = ""
    """The entry point and the board that it takes."""
    unloadable: str | None = None
    """The cause, and what to do."""
    startup_seconds: float = 0.0
    """From starting a process to having the solver loaded."""
    warmup_seconds: float = 0.0
    """Its first calls, with the imports and compilation that they set off."""
    counts: bool = False
    batches: bool = False
    grouped: bool = False
    """Whether it is a program that answers only at the end of its input."""
    timing: str | None = None
    """How it is timed, if not around a call in the worker."""


class Lifecycle:
    def __init__(self, spec: SolverSpec, limits: Limits, core: int | None) -> None:
        self.spec, self._limits, self._core = spec, limits, core
        self.info = SolverInfo()
        self.abilities: list[str] = []
        self.cold = False
        """Whether the next process must not be called before its first puzzle."""
        self._process: Process | None = None
        self._aborted, self._past_peak = False, 0
        self._choice: list[Any] | None = None
        self._skip: list[str] = []
        self._warm: set[tuple[Geometry, str]] = set()
        self._passes: dict[tuple[Geometry, str], bool] = {}
        self._compile_seconds = 0.0

    @property
    def peak_memory(self) -> int:
        return max(self._past_peak, self._process.peak_memory if self._process else 0)

    def ready(self, geometry: Geometry, mode: str) -> tuple[Process, float]:
        """A process for calls of this kind, and the extra seconds that its first call may need.

        The warm-up doubles as the test of whether a user's solver takes this shape of board.
        """
        kind, trusted = (geometry, mode), self.spec.built_in
        process = self.loaded()
        if self._needs_warm_up(geometry, mode):
            self._passes.setdefault(kind, right := self._warm_up(process, geometry, mode))
            if not trusted and (self.cold or not right):  # The calls may have left state behind.
                self.stop()
            process = self.loaded()
        if not trusted and geometry != STANDARD and not self._passes[kind]:
            size, (height, width) = geometry.size, geometry.box
            shape = f"{size}x{size} boards with {height}x{width} boxes"
            raise UnsupportedError(f"it does not solve easy {shape}")
        slack = 0.0 if kind in self._warm else self._compile_seconds
        self._warm.add(kind)
        return process, slack

    def loaded(self) -> Process:
        if self._process and not self._process.alive:
            self.stop()
        while not self._process:
            self.check()
            if self.info.unloadable:
                raise UnloadableError(self.info.unloadable)
            self._start()
        return self._process

    def check(self) -> None:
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

    def _needs_warm_up(self, geometry: Geometry, mode: str) -> bool:
        kind = geometry, mode
        if kind in self._passes:
            return self._passes[kind] and not self.cold and kind not in self._warm
        passed_its_trial = bool(self._choice and self._choice[-1])
        return geometry != STANDARD or (passed_its_trial and not self.cold)

    def _start(self) -> None:
        """Leave a loaded process, or none and a step to skip next time, or none and the cause."""
        began = time.perf_counter()
        self._process = process = Process(self._limits)
        self.check()
        request = {"skip": self._skip, "choice": self._choice, "seconds": self._limits.seconds}
        reply = process.ask("load", {"spec": self.spec, "core": self._core, **request})
        self.check()
        facts = reply.result
        if reply.accident and reply.step and len(self._skip) < _MOST_FATAL_STEPS:
            self._avoid(reply.step, reply.accident)
            self.stop()
        elif reply.accident or "unloadable" in facts:
            said = reply.last.get("output", "").strip().splitlines()[-1:]
            died = "; ".join([f"while it was loading, {reply.last.get('message')}", *said])
            self.info = replace(
                self.info, unloadable=died if reply.accident else facts["unloadable"]
            )
            self.stop()
        elif self._choice is None:
            self._learn(facts, time.perf_counter() - began)

    def _avoid(self, step: str, accident: Verdict) -> None:
        """A crash may come of the wrong kind of board, and is quick, so a few more are risked."""
        self._skip.append(step)
        trials = sum(step.startswith("trial") for step in self._skip)
        if step.startswith("trial") and (accident is not Verdict.CRASH or trials >= _FATAL_TRIALS):
            self._skip.append(NO_MORE_TRIALS)

    def _learn(self, facts: dict[str, Any], seconds: float) -> None:
        self._choice, self._skip = facts["choice"], facts["skip"]
        self.abilities, self._compile_seconds = facts["abilities"], facts["free"]
        installed = self.spec.kind == "installed" and describe(self.spec.text.partition(":")[0])
        self.info = SolverInfo(
            version=f"{installed.library} {installed.version}" if installed else self.spec.digest,
            found=facts["found"],
            startup_seconds=seconds - facts["trying"],
            counts="count" in self.abilities,
            batches="solve_many" in self.abilities,
            grouped="groups" in self.abilities,
            timing=facts.get("timing"),
        )

    def _warm_up(self, process: Process, geometry: Geometry, mode: str) -> bool:
        began, first = time.perf_counter(), (geometry, mode) not in self._passes
        allow = GENEROUS if self.spec.built_in else max(self._limits.seconds, _SHORTEST_WARM_UP)
        reply = process.ask("warm_up", {"box": geometry.box, "mode": mode, "seconds": allow})
        if first and mode == "solve":
            seconds = max(self.info.warmup_seconds, time.perf_counter() - began)
            self.info = replace(self.info, warmup_seconds=seconds)
        if reply.accident:
            return False
        self._compile_seconds = max(self._compile_seconds, reply.result["free"])
        self._warm.add((geometry, mode))
        return bool(reply.result["right"])
