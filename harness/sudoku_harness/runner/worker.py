"""A solver in a process of its own, where a hang or a crash costs one call.

It reports what it saw. Whether that was right is for `judging` to say.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, Self

import numpy as np

from sudoku_harness.ending import Details, Ending, MalformedCall, Returned
from sudoku_harness.judging.observations import Observations
from sudoku_harness.options import Running
from sudoku_harness.puzzles import PuzzleSet
from sudoku_harness.runner.lifecycle import Lifecycle
from sudoku_harness.runner.limits import Limits
from sudoku_harness.runner.process import Process, Reply
from sudoku_harness.runner.solver_info import SolverInfo
from sudoku_harness.trace import Seen, Trace
from sudoku_harness.worker import messages
from sudoku_harness.worker.facts import Discovered
from sudoku_harness.worker.messages import Result
from sudoku_harness.worker.shared_results import SharedResults
from sudoku_harness.worker.spec import SolverSpec, UnloadableError
from sudoku_solvers import Insight, Rules, UnsupportedError

_CHUNK = 4096
_GROUP = 256
"""Puzzles to a run, for a program that answers only at the end of its input."""
_PUZZLES_A_LIMIT = 100
"""A batch gets the time limit once for every so many puzzles."""
_OVERRUNS = (Ending.OUT_OF_TIME, Ending.OUT_OF_MEMORY)


class Worker:
    """It starts when first needed, and again after each kill. Use it in a `with` block."""

    def __init__(self, spec: SolverSpec, running: Running, cores: tuple[int, ...] = ()) -> None:
        self.spec, self.running = spec, running
        self.limits = Limits(running.timeout)
        self.seconds_used = 0.0
        """By all its calls so far, on the clock that the time limit is kept on."""
        self._lifecycle = Lifecycle(spec, running, cores)
        self._generation: int | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._lifecycle.stop()

    def abort(self) -> None:
        """From any thread: kill the process, and make the worker's calls raise."""
        self._lifecycle.abort()

    def restart(self) -> None:
        """From here on, a solver meets its first puzzle with no earlier call, not even a warm-up,
        unless it keeps the strict contract."""
        self._lifecycle.cold = not self.info.is_strict
        self._lifecycle.forget_calls()

    def renew(self, generation: int) -> None:
        """Go on in a new, warmed-up process if the number has risen since the last call."""
        if self._generation is not None and generation > self._generation:
            self.close()
        self._generation = max(generation, self._generation or 0)

    @property
    def info(self) -> SolverInfo:
        """What loading the solver has shown. Asking for it starts the worker."""
        if not self._lifecycle.info.found:
            with suppress(UnloadableError):
                self._lifecycle.loaded()
        return self._lifecycle.info

    def discover(self) -> Discovered | None:
        """Find out how to call a user's solver, without loading it for use."""
        with suppress(UnloadableError):
            return self._lifecycle.discovered()
        return None

    def warm_up(self) -> None:
        """Load the solver and make its first calls now, and not before its first puzzle."""
        with suppress(UnloadableError):
            self._lifecycle.ready(messages.SolveEach(Rules.of(9)))

    @property
    def peak_memory(self) -> int:
        """Resident bytes, with the interpreter and all that the solver started."""
        return self._lifecycle.peak_memory

    def reset_peak_memory(self) -> None:
        self._lifecycle.reset_peak_memory()

    def solve(
        self, puzzles: PuzzleSet, seconds: float | None = None, max_overruns: int | None = None
    ) -> Observations:
        """Time a call on each puzzle, until `max_overruns` have run out of time or memory."""
        return self._call_on_each(puzzles, messages.SolveEach, seconds, max_overruns)

    def count(self, puzzles: PuzzleSet, limit: int) -> Observations:
        """For a solver whose abilities say that it counts."""
        return self._call_on_each(puzzles, lambda rules: messages.CountEach(rules, limit))

    def solve_batch(self, puzzles: PuzzleSet) -> Observations:
        """One call of `solve_many`. Its time is shared equally."""
        seen, everything = Observations.not_run(puzzles), slice(0, len(puzzles))
        with _noting_refusal(seen, everything):
            self._lifecycle.loaded()
            if not self.info.abilities.batches:
                raise UnsupportedError("it has no solve_many")
            seconds = self.running.timeout * max(1, len(puzzles) / _PUZZLES_A_LIMIT)
            if len(puzzles) and (failed := self._call_on_all(seen, everything, seconds)):
                spent = seconds / len(puzzles) if failed.ending is Ending.OUT_OF_TIME else 0.0
                seen.mark(everything, failed.ending, failed.details, spent)
        return seen

    def record(
        self, puzzle: PuzzleSet, cap: int, seconds: float | None = None, way: Seen = Seen.ON_BOARD
    ) -> tuple[Observations, Trace]:
        """One call, with the first `cap` steps of its search. Its time means nothing."""
        seen, trace, row = Observations.not_run(puzzle), None, slice(0, 1)
        with _noting_refusal(seen, row):
            _, reply = self._run(messages.Record(puzzle.rules_of(0), cap, way), seen, row, seconds)
            trace = reply.death.trace if reply.death else reply.result
        return seen, trace or Trace()

    def inspect(self, puzzle: PuzzleSet) -> Insight | None:
        """The solver's own account of its model and effort, if it gives one in time."""
        with suppress(UnloadableError, UnsupportedError):
            if self.info.abilities.inspects:
                request = messages.Inspect(puzzle.rules_of(0))
                process, extra = self._lifecycle.ready(request)
                process.share(puzzle.puzzles)
                return self._ask(process, request, None, self.running.timeout, extra).result
        return None

    def offer_malformed(self, board: object) -> MalformedCall:
        try:
            process, extra = self._lifecycle.ready(messages.SolveEach(Rules.of(9)))
        except UnloadableError as error:
            return MalformedCall(Ending.NOT_LOADED, Details(message=str(error)))
        if not self.info.abilities.takes_characters:
            return MalformedCall(
                Ending.UNSUPPORTED, Details(message="it takes no lists of characters")
            )
        request = messages.OfferMalformed(board)
        reply = self._ask(process, request, None, self.running.timeout, extra)
        if reply.death:
            return MalformedCall(reply.death.ending, reply.death.details)
        assert reply.result is not None
        return reply.result

    def _call_on_each(
        self,
        puzzles: PuzzleSet,
        request_for: Callable[[Rules], messages.CallRequest[None]],
        seconds: float | None = None,
        max_overruns: int | None = None,
    ) -> Observations:
        seen, row, alone_until = Observations.not_run(puzzles), 0, 0
        overruns_left = len(puzzles) if max_overruns is None else max_overruns
        share_rules = puzzles.shared_rules is not None
        while row < len(puzzles) and overruns_left > 0:
            rows = slice(row, min(row + _CHUNK, len(puzzles)) if share_rules else row + 1)
            row = rows.stop
            with _noting_refusal(seen, rows):
                self._lifecycle.loaded()
                if self.info.abilities.answers_at_end:
                    group = slice(rows.start, min(rows.start + _GROUP, rows.stop))
                    if alone_until <= group.start < group.stop - 1:
                        failed = self._call_on_all(seen, group, seconds or self.running.timeout)
                        row, alone_until = group.start if failed else group.stop, group.stop
                        continue
                    # Its complaints reach us as stray output, which names no row.
                    rows = slice(rows.start, rows.start + 1)
                request = request_for(puzzles.rules_of(rows.start))
                done, reply = self._run(request, seen, rows, seconds)
                row = rows.start + done
                overruns_left -= bool(reply.death and reply.death.ending in _OVERRUNS)
        return seen

    def _run(
        self,
        request: messages.CallRequest[Result],
        seen: Observations,
        rows: slice,
        seconds: float | None,
    ) -> tuple[int, Reply[Result]]:
        """Go through the rows until they end or the process does; return how many that took."""
        process, extra = self._lifecycle.ready(request)
        results, seconds = process.share(seen.puzzles[rows]), seconds or self.running.timeout
        reply = self._ask(process, request, results, seconds, extra)
        start, done = rows.start, results.done[0]
        _copy(results, done, seen, start)
        stray = process.stray_output() if reply.row_details else ""
        for row, details in reply.row_details.items():
            if row < done:
                is_its_own = done == 1 or results.endings[row] == Ending.RAISED
                if stray and is_its_own and not details.output:
                    details = replace(details, output=stray)
                seen.add_details(start + row, details)

        def mark(row: int, ending: Ending, details: Details) -> None:
            is_late = ending is Ending.OUT_OF_TIME
            if is_late:
                details = replace(details, message=f"it took more than {seconds:g} s")
            seen.mark(slice(start + row, start + row + 1), ending, details, seconds * is_late)

        # A call may end after its limit, but before the next look at the clock.
        taken = seen.nanoseconds[start : start + done] / 1e9 - reply.seconds_waited
        taken[:1] -= extra
        for row in np.flatnonzero(taken > seconds).tolist():
            mark(row, Ending.OUT_OF_TIME, Details())
        # If it finished the puzzle while it was being stopped, the next one is not to blame.
        if reply.death and reply.done == done < results.rows:
            mark(done, reply.death.ending, reply.death.details)
            done += 1
        return done, reply

    def _call_on_all(
        self, seen: Observations, rows: slice, seconds: float
    ) -> messages.FailedBatch | None:
        part = seen.puzzles.select(rows)
        own_rules = part.rules if isinstance(part.rules, tuple) else ()
        request = messages.SolveBatch(part.rules_of(0), own_rules)
        is_program = self.info.abilities.is_program
        like = messages.SolveEach(request.rules) if is_program else request
        process, extra = self._lifecycle.ready(like)
        results = process.share(part.puzzles)
        reply = self._ask(process, request, None, seconds, extra)
        if reply.death:
            return messages.FailedBatch(reply.death.ending, reply.death.details)
        if reply.result:
            return reply.result
        _copy(results, len(part), seen, rows.start)
        seen.nanoseconds[rows] = max(1, round(results.nanoseconds[0] / len(part)))
        # A count of 0 is a batch's way to return False and leave the board as it was.
        declined = rows.start + np.flatnonzero(seen.counts[rows] == 0)
        seen.answers[declined], seen.returned[declined] = seen.puzzles[declined], Returned.FALSE
        return None

    def _ask(
        self,
        process: Process,
        request: messages.Request[Result],
        results: SharedResults | None,
        seconds: float,
        extra_seconds: float,
    ) -> Reply[Result]:
        reply = process.ask(request, results, first=seconds + extra_seconds, each=seconds)
        self._lifecycle.raise_if_aborted()
        self.seconds_used += reply.seconds_used
        return reply


def _copy(results: SharedResults, count: int, seen: Observations, start: int) -> None:
    """Take the first `count` shared rows as the observations from `start`."""
    for name in ("endings", "returned", "nanoseconds", "answers", "elsewhere", "counts"):
        column: Any = getattr(seen, name)
        shared = np.frombuffer(getattr(results, name), column.dtype).reshape(-1, *column.shape[1:])
        column[start : start + count] = shared[:count]


@contextmanager
def _noting_refusal(seen: Observations, rows: slice) -> Iterator[None]:
    """If the solver cannot be loaded, or does not take such boards, that is how these rows end."""
    try:
        yield
    except UnloadableError as error:
        seen.mark(rows, Ending.NOT_LOADED, Details(message=str(error)))
    except UnsupportedError as error:
        seen.mark(rows, Ending.UNSUPPORTED, Details(message=str(error)))
