"""What a worker does for each request of its parent."""

import copy
import gc
import operator
import os
import reprlib
import sys
from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from functools import cache, lru_cache, partial
from pathlib import Path
from time import perf_counter_ns
from types import FrameType
from typing import Any

import msgspec

from sudoku_harness.ending import Details, Ending, MalformedCall
from sudoku_harness.trace import Trace, TraceSource
from sudoku_harness.worker import messages
from sudoku_harness.worker.calls import Calls, details_of, ending_of
from sudoku_harness.worker.conventions import Converter
from sudoku_harness.worker.error_location import origin, standing, summary
from sudoku_harness.worker.import_log import report_imports
from sudoku_harness.worker.loading.data_files import copy_data_files
from sudoku_harness.worker.loading.load_limits import LoadLimits
from sudoku_harness.worker.loading.loaded_solver import LoadedSolver
from sudoku_harness.worker.loading.loader import LOADERS
from sudoku_harness.worker.loading.siblings import unpacked
from sudoku_harness.worker.output import OUTPUT, shortened
from sudoku_harness.worker.shared_results import SharedResults, shared_memory
from sudoku_harness.worker.solver_info import SolverInfo
from sudoku_harness.worker.spec import NoSolverError, UnloadableError
from sudoku_solvers import Insight, Rules, UnknownSolverError


class Session:
    _loaded: LoadedSolver
    _load_limits: LoadLimits
    _threads: int

    def __init__(self, send: Callable[[messages.Report], None]) -> None:
        self._send = send
        self._trace_so_far: Callable[[], Trace] | None = None
        self._memory_at = lru_cache(maxsize=1)(shared_memory)
        self._converter = cache(lambda geometry: Converter(self._loaded.convention, geometry))

    def serve(self, request: messages.Request[Any], place: messages.SharedPlace) -> object:
        match request:
            case messages.Load():
                return self._load(request)
            case messages.WarmUp():
                return self._warm_up(request, place)
            case messages.OfferMalformed():
                return self._offer(request.board)
        assert isinstance(request, messages.CallRequest)
        memory, cells = self._memory_at(place.path, place.size), request.rules.geometry.cells
        results = SharedResults(memory, place.rows, cells)
        match request:
            case messages.SolveBatch():
                return self._solve_batch(request, results)
            case messages.Record():
                return self._record(request, results)
            case messages.Inspect():
                return self._inspect(request.rules, results)
            case messages.CountEach():
                self._calls(request.rules, results, request.limit).run()
            case messages.SolveEach():
                self._calls(request.rules, results).run()
        return None

    def report_timeout(self, frame: FrameType | None) -> None:
        """The parent's signal that time is up: say where the solver was, and exit."""
        try:
            details = Details(where=standing(frame), output=shortened(OUTPUT.take()))
            trace = self._trace_so_far() if self._trace_so_far else None
            self._send(messages.Interrupted(details, trace))
        finally:
            os._exit(1)

    def _load(self, request: messages.Load) -> SolverInfo:
        if request.cores:
            _pin_to(request.cores)
        self._threads, known = request.threads, request.known
        self._load_limits = limits = LoadLimits(self._send, known.skipped_steps)
        try:
            request = replace(request, spec=unpacked(request.spec, Path.cwd().parent / "files"))
            copy_data_files(request.spec, Path.cwd())
            if request.spec.notes_imports and request.spec.files:
                report_imports(request.spec, lambda name: self._send(messages.Import(name)))
            loaded = LOADERS[request.spec.kind](request, limits)
        except UnknownSolverError as error:
            return replace(known, unloadable=str(error), has_bad_option=True)
        except UnloadableError as error:
            has_no_solver = isinstance(error, NoSolverError)
            return replace(known, unloadable=str(error), has_no_solver=has_no_solver)
        except BaseException as error:
            cause = f"loading it raised {summary(error)} {origin(error)}"
            return replace(known, unloadable=cause.strip())
        if isinstance(loaded, LoadedSolver):
            self._loaded = loaded
            OUTPUT.take()
            gc.freeze()  # Or a collection inside a timed call would walk every library's objects.
        return replace(
            loaded.info if isinstance(loaded, LoadedSolver) else loaded,
            skipped_steps=frozenset(limits.skip),
            compile_seconds=max(known.compile_seconds, limits.free_seconds),
        )

    def _warm_up(self, request: messages.WarmUp, place: messages.SharedPlace) -> float:
        try:
            with self._load_limits.step("warm-up", request.seconds):
                self.serve(request.calls, place)
        except BaseException:
            pass  # The parent sees which boards were not solved.
        gc.freeze()
        return self._load_limits.free_seconds

    def _calls(self, rules: Rules, results: SharedResults, limit: int | None = None) -> Calls:
        loaded, converter = self._loaded, self._converter(rules.geometry)
        if limit is None:
            call = loaded.solver(rules)
        else:
            call = partial(loaded.method("count", rules), limit=limit)
        return Calls(
            call,
            loaded.maker(converter),
            converter,
            results,
            self._send,
            counting=limit is not None,
            in_place=loaded.in_place,
            clock=loaded.clock,
        )

    def _solve_batch(
        self, request: messages.SolveBatch, results: SharedResults
    ) -> messages.FailedBatch | None:
        try:
            puzzles, rules = bytes(results.puzzles), request.own_rules or (request.rules,)
            call, finish = self._loaded.batch(puzzles, rules, request.limit, self._threads)
            start = perf_counter_ns()
            result = call()
            results.nanoseconds[0] = perf_counter_ns() - start
            OUTPUT.take()
            results.answers[:], results.counts[:] = finish(result)
        except BaseException as error:
            return messages.FailedBatch(ending_of(error), details_of(error, OUTPUT.take()))
        results.done[0] = results.rows
        return None

    def _record(self, request: messages.Record, results: SharedResults) -> Trace:
        from sudoku_harness.worker.recording.attaching import attach

        calls = self._calls(request.rules, results)
        if self._loaded.info.abilities.is_program:  # Its search is in another process.
            calls.run()
            return Trace()
        if request.seen is TraceSource.SOLVER:
            calls.solve = self._loaded.method("watch", request.rules)
        self._trace_so_far = finish = attach(request, calls, results)
        calls.run()
        self._trace_so_far = None
        return finish()

    def _inspect(self, rules: Rules, results: SharedResults) -> Insight | None:
        try:
            board = self._converter(rules.geometry).make(bytes(results.puzzles))
            insight = self._loaded.method("inspect", rules)(board)
            if isinstance(insight, Mapping):  # A user's `inspect` may return just its counters.
                counters = {str(name): operator.index(count) for name, count in insight.items()}
                insight = Insight("", "", "", counters)
            return msgspec.convert(asdict(insight), Insight)  # A user's may hold anything.
        except Exception:
            return None

    def _offer(self, board: Any) -> MalformedCall:
        before = copy.deepcopy(board)
        try:
            result = self._loaded.solver(Rules.of(9))(board)
        except BaseException as error:
            details = details_of(error, OUTPUT.take())
            return MalformedCall(Ending.RAISED, details, changed_it=board != before)
        details = Details(returned=reprlib.repr(result))
        return MalformedCall(Ending.RETURNED, details, result is False, board != before)


def _pin_to(cores: tuple[int, ...]) -> None:
    """macOS has no way to pin a process."""
    if sys.platform == "linux":
        os.sched_setaffinity(0, cores)
    elif sys.platform == "win32":
        import psutil

        psutil.Process().cpu_affinity(list(cores))
