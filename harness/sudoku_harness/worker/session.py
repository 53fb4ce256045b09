"""What a worker does for each request of its parent."""

import copy
import faulthandler
import gc
import json
import operator
import os
import pickle
import reprlib
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cache, lru_cache, partial
from pathlib import Path
from time import perf_counter_ns
from types import FrameType
from typing import Any, NoReturn

from sudoku_harness.ending import Details, Ending, MalformedCall
from sudoku_harness.worker import messages
from sudoku_harness.worker.calls import Calls, LoadedSolver, details_of, ending_of
from sudoku_harness.worker.conventions import Converter
from sudoku_harness.worker.error_location import standing
from sudoku_harness.worker.loading.load_limits import LoadLimits
from sudoku_harness.worker.loading.loader import load
from sudoku_harness.worker.messages import Call, Outcome
from sudoku_harness.worker.output import OUTPUT, shortened
from sudoku_harness.worker.shared_results import SharedResults, shared_memory
from sudoku_harness.worker.solver_info import SolverInfo
from sudoku_harness.worker.watchdog import on_time_up
from sudoku_solvers import Insight, Rules


def serve(folder: str) -> NoReturn:
    """Take over standard input and output for the messages, and leave the solver harmless ones."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    streams = OUTPUT.as_text(), OUTPUT.as_text()  # They stay alive, even if they are replaced.
    sys.stdout, sys.stderr = streams

    def send(report: messages.Report) -> None:
        data = memoryview(messages.encode(report))
        while data:  # Unbuffered, since signal handlers send too.
            data = data[os.write(replies, data) :]

    def disconnect() -> None:
        """A copy of the worker that the solver forks must not speak for it."""
        for descriptor in (requests.fileno(), replies):
            os.dup2(0, descriptor, inheritable=False)

    if sys.platform != "win32":
        os.register_at_fork(after_in_child=disconnect)
    session, memory = Session(send), lru_cache(1)(partial(shared_memory, Path(folder)))
    faulthandler.enable(2, all_threads=False)
    on_time_up(session.report_timeout)
    while True:
        request, shape = pickle.load(requests)
        send(session.serve(request, SharedResults(memory, *shape)))


class Session:
    _loaded: LoadedSolver
    _load_limits: LoadLimits
    _threads: int

    def __init__(self, send: Callable[[messages.Report], None]) -> None:
        self._send = send
        self._trace_so_far: Callable[[], object] | None = None
        self._converter = cache(lambda geometry: Converter(self._loaded.convention, geometry))

    def serve(self, request: messages.Request, results: SharedResults) -> Outcome:
        match request:
            case messages.Load():
                return Outcome(self._load(request))
            case messages.OfferMalformed():
                return Outcome(self._offer(request.board))
            case messages.Record():
                return Outcome(self._record(request, results))
            case Call(warm_up_seconds=seconds) if seconds:
                # If this fails, the parent sees which boards were not solved.
                with suppress(BaseException), self._load_limits.step("warm-up", seconds):
                    self.serve(replace(request, warm_up_seconds=None), results)
                gc.freeze()
                return Outcome(self._load_limits.free_seconds)
            case Call("solve_many"):
                return self._solve_batch(request, results)
            case Call("inspect"):
                return Outcome(self._inspect(request.rules, results))
        self._calls(request, results).run()
        return Outcome()

    def report_timeout(self, frame: FrameType | None) -> None:
        """The parent's signal that time is up: say where the solver was, and exit."""
        try:
            details = Details(where=standing(frame), output=shortened(OUTPUT.take()))
            trace = self._trace_so_far() if self._trace_so_far else None
            self._send(Outcome(trace, Ending.OUT_OF_TIME, details))
        finally:
            os._exit(1)

    def _load(self, request: messages.Load) -> SolverInfo:
        if request.cores:
            _pin_to(request.cores)
        self._threads, known = request.threads, request.known
        self._load_limits = limits = LoadLimits(self._send, known.skipped_steps)
        loaded = load(request, limits, self._send)
        if isinstance(loaded, LoadedSolver):
            self._loaded = loaded
            OUTPUT.take()
            gc.freeze()  # Or a collection inside a timed call would walk every library's objects.
        return replace(
            loaded.info if isinstance(loaded, LoadedSolver) else loaded,
            skipped_steps=frozenset(limits.skip),
            compile_seconds=max(known.compile_seconds, limits.free_seconds),
        )

    def _calls(self, call: Call, results: SharedResults) -> Calls:
        loaded, converter = self._loaded, self._converter(call.rules.geometry)
        if counting := call.method == "count":
            solve: Any = partial(loaded.method("count", call.rules), limit=call.limit)
        else:
            solve = loaded.solver(call.rules)

        def start_and_make(values: bytes) -> Any:
            loaded.start()
            return converter.make(values)

        make = start_and_make if loaded.info.abilities.is_program else converter.make
        return Calls(solve, make, converter, loaded, results, self._send, counting)

    def _solve_batch(self, request: Call, results: SharedResults) -> Outcome:
        try:
            puzzles, rules = bytes(results.puzzles), request.own_rules or (request.rules,)
            call, finish = self._loaded.batch(puzzles, rules, request.limit, self._threads)
            start = perf_counter_ns()
            result = call()
            results.nanoseconds[0] = perf_counter_ns() - start
            OUTPUT.take()
            results.answers[:], results.counts[:] = finish(result)
        except BaseException as error:
            return Outcome(None, ending_of(error), details_of(error, OUTPUT.take()))
        results.done[0] = results.rows
        return Outcome()

    def _record(self, request: messages.Record, results: SharedResults) -> object:
        from sudoku_harness.trace import TraceSource
        from sudoku_harness.worker.recording.attaching import attach

        calls = self._calls(Call("solve", request.rules), results)
        if self._loaded.info.abilities.is_program:  # Its search is in another process.
            calls.run()
            return None
        if request.seen is TraceSource.SOLVER:
            calls.solve = self._loaded.method("watch", request.rules)
        self._trace_so_far = finish = attach(request, calls, results)
        calls.run()
        self._trace_so_far = None
        return finish()

    def _inspect(self, rules: Rules, results: SharedResults) -> object:
        with suppress(Exception):
            board = self._converter(rules.geometry).make(bytes(results.puzzles))
            insight = self._loaded.method("inspect", rules)(board)
            if isinstance(insight, Mapping):  # A user's `inspect` may return just its counters.
                counters = {str(name): operator.index(count) for name, count in insight.items()}
                insight = Insight("", "", "", counters)
            return json.loads(json.dumps(asdict(insight)))  # A user's may hold anything.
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
