"""What the parent can ask of a worker: each public method is one request."""

import copy
import gc
import mmap
import os
import reprlib
import sys
from collections.abc import Callable
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from time import perf_counter_ns
from types import FrameType
from typing import Any

from sudoku_harness.verdict import Verdict
from sudoku_harness.worker.answers import grid_of, solves
from sudoku_harness.worker.calls import Calls, verdict_for
from sudoku_harness.worker.conventions import Converter
from sudoku_harness.worker.error_location import origin, standing, summary
from sudoku_harness.worker.loading.load_limits import LoadLimits
from sudoku_harness.worker.loading.loaded_solver import LoadedSolver
from sudoku_harness.worker.loading.loader import load
from sudoku_harness.worker.loading.siblings import unpacked
from sudoku_harness.worker.output import OUTPUT, shortened
from sudoku_harness.worker.shared_results import SharedResults, shared_memory
from sudoku_harness.worker.spec import SolverSpec, UnloadableError
from sudoku_harness.worker.trial_boards import trial_boards
from sudoku_solvers import Geometry
from sudoku_solvers.board import board_of, text_of

Message = dict[str, Any]


class Session:
    _loaded: LoadedSolver
    _load_limits: LoadLimits
    ledger_path: str

    def __init__(self, send: Callable[[Message], None]) -> None:
        self._send = send
        self._trace_so_far: Callable[[], Message] | None = None
        self._mapped = lru_cache(maxsize=1)(shared_memory)
        self._converters: dict[Geometry, Converter] = {}

    def load(
        self,
        spec: SolverSpec,
        core: int | None,
        skip: list[str],
        choice: list[Any] | None,
        seconds: float,
    ) -> Message:
        if core is not None:
            _settle_on(core)
        self._load_limits = load_limits = LoadLimits(self._send, skip)
        try:
            here = unpacked(spec, Path.cwd().parent / "files")
            self._loaded = loaded = load(here, load_limits, choice, seconds)
        except UnloadableError as error:
            return {"unloadable": str(error)}
        except BaseException as error:
            return {"unloadable": f"loading it raised {summary(error)} {origin(error)}".strip()}
        OUTPUT.take()
        gc.freeze()  # Or a collection inside a timed call would walk every library's objects.
        costs = {"free": load_limits.free_seconds, "trying": loaded.trial_seconds}
        return {**loaded.facts(), **costs, "skip": sorted(load_limits.skip)}

    def warm_up(self, box: tuple[int, int], mode: str, seconds: float) -> Message:
        """Make the first calls, which import and compile, and say whether they went right."""
        geometry = Geometry(*box)
        trials = trial_boards(geometry)
        shape = len(trials), geometry.cells
        ledger = SharedResults(mmap.mmap(-1, SharedResults.size(*shape)), *shape)
        ledger.puzzles[:] = b"".join(trials)
        try:
            with self._load_limits.step("warm-up", seconds):
                if mode == "batch":
                    self._batch(ledger, geometry)
                else:
                    self._calls(ledger, geometry, 2 if mode == "count" else None).run()
        except BaseException:
            ledger.accidents[0] = Verdict.CRASH.code
        gc.freeze()
        answers = bytes(ledger.answers)
        right = not any(ledger.accidents) and all(
            mode == "count" or solves(trial, answers[i * len(trial) :][: len(trial)], geometry)
            for i, trial in enumerate(trials)
        )
        return {"right": right, "free": self._load_limits.free_seconds}

    def each(self, rows: int, box: tuple[int, int], limit: int | None, keep_rows: bool) -> None:
        geometry = Geometry(*box)
        calls = self._calls(self._ledger(rows, geometry), geometry, limit)
        calls.keep_rows = keep_rows
        calls.run()

    def batch(self, rows: int, box: tuple[int, int]) -> None:
        geometry = Geometry(*box)
        ledger = self._ledger(rows, geometry)
        try:
            self._batch(ledger, geometry)
        except BaseException as error:
            self._send({"row": 0, **_failure(error)})

    def trace(self, rows: int, box: tuple[int, int], cap: int) -> Message | None:
        from sudoku_harness.worker.recording.recorder import Recorder

        geometry = Geometry(*box)
        ledger = self._ledger(rows, geometry)
        calls, puzzle = self._calls(ledger, geometry, None), text_of(ledger.puzzles)
        if calls.converter.layout == "string":
            calls.run()
            return None
        recorder = Recorder(cap, geometry.size, geometry.box)
        board = recorder.wrap(calls.make(bytes(ledger.puzzles)))
        calls.make = lambda _: board
        self._trace_so_far = lambda: recorder.finish(puzzle, None).to_json()
        calls.run()
        self._trace_so_far = None
        final = None if ledger.raised[0] else grid_of(board, geometry)
        return recorder.finish(puzzle, text_of(final) if final else None).to_json()

    def malformed(self, board: Any) -> Message:
        before, result, note = copy.deepcopy(board), None, {}
        try:
            result = self._loaded.solver(Geometry.of(9))(board)
        except BaseException as error:
            note = _failure(error)
        refused = result is False or bool(note)
        return {
            **note,
            "returned": reprlib.repr(result),
            "refused": refused,
            "kept": board == before,
        }

    def inspect(self, puzzle: str, box: tuple[int, int]) -> Message | None:
        try:
            return asdict(self._loaded.abilities["inspect"](board_of(puzzle), box))
        except Exception:
            return None

    def report_timeout(self, _: int, frame: FrameType | None) -> None:
        """The parent's signal that time is up: say where the solver was, and go."""
        try:
            note: Message = {"where": standing(frame), "output": shortened(OUTPUT.take())}
            self._send({"last": {**note, "trace": self._trace_so_far and self._trace_so_far()}})
        finally:
            os._exit(1)

    def _ledger(self, rows: int, geometry: Geometry) -> SharedResults:
        return SharedResults(self._mapped(self.ledger_path), rows, geometry.cells)

    def _calls(self, ledger: SharedResults, geometry: Geometry, limit: int | None) -> Calls:
        loaded = self._loaded
        if geometry not in self._converters:
            self._converters[geometry] = Converter(loaded.convention, geometry)
        converter = self._converters[geometry]
        solve = loaded.solver(geometry) if limit is None else loaded.counter(geometry, limit)
        make = loaded.maker(converter)
        manner = {"counting": limit is not None, "in_place": loaded.in_place}
        return Calls(solve, make, converter, ledger, self._send, **manner)

    def _batch(self, ledger: SharedResults, geometry: Geometry) -> None:
        """One call for all rows. Its time is the first row's, and `done` stays 0 if it fails."""
        call, finish = self._loaded.batch(bytes(ledger.puzzles), geometry)
        start = perf_counter_ns()
        result = call()
        ledger.nanoseconds[0] = perf_counter_ns() - start
        OUTPUT.take()
        ledger.answers[:], ledger.counts[:] = finish(result)
        ledger.done[0] = ledger.rows


def _settle_on(core: int) -> None:
    """macOS has no way to pin a process."""
    if sys.platform == "linux":
        os.sched_setaffinity(0, [core])
    elif sys.platform == "win32":
        import psutil

        psutil.Process().cpu_affinity([core])


def _failure(error: BaseException) -> Message:
    return {
        "verdict": verdict_for(error),
        "message": summary(error),
        "where": origin(error),
        "output": shortened(OUTPUT.take()),
    }
