"""A solver in a process of its own, where a hang or a crash costs one call.

It reports what it saw. Whether that was right is for `judging` to say.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, Literal

import msgspec
import numpy as np

from sudoku_harness.ending import Details, Ending, MalformedCall, Returned
from sudoku_harness.judging.observations import Observations
from sudoku_harness.puzzles import PuzzleSet
from sudoku_harness.runner.lifecycle import NO_PUZZLES, Lifecycle, NotRunError
from sudoku_harness.runner.process import Reply
from sudoku_harness.trace import Trace, TraceSource
from sudoku_harness.worker import messages
from sudoku_harness.worker.messages import Call, Outcome
from sudoku_harness.worker.shared_results import SharedResults
from sudoku_solvers import Insight, Rules, UnsupportedError

_CHUNK = 4096
_GROUP = 256
"""Puzzles to a run, for a program that answers only at the end of its input."""
_PUZZLES_A_LIMIT = 100
"""A batch gets the time limit once for every so many puzzles."""
_OVERRUNS = (Ending.OUT_OF_TIME, Ending.OUT_OF_MEMORY)


class Worker(Lifecycle):
    """It starts when first needed, and again after each kill. Use it in a `with` block."""

    def solve(
        self, puzzles: PuzzleSet, seconds: float | None = None, max_overruns: int | None = None
    ) -> Observations:
        """Time a call on each puzzle, until `max_overruns` have run out of time or memory."""
        return self._call_on_each(puzzles, "solve", 1, seconds, max_overruns)

    def count(
        self,
        puzzles: PuzzleSet,
        limit: int,
        seconds: float | None = None,
        max_overruns: int | None = None,
    ) -> Observations:
        """Like `solve`, with a call of its `count`."""
        return self._call_on_each(puzzles, "count", limit, seconds, max_overruns)

    def solve_batch(
        self, puzzles: PuzzleSet, seconds: float | None = None, limit: int = 1
    ) -> Observations:
        """One call of `solve_many`, which has `seconds` in all. Its time is shared equally."""
        seen, everything = Observations.not_run(puzzles), slice(0, len(puzzles))
        with self._noting_refusal(seen, everything):
            if not self._load().abilities.batches:
                raise UnsupportedError("it has no solve_many")
            seconds = seconds or self.running.timeout * max(1, len(puzzles) / _PUZZLES_A_LIMIT)
            if not len(puzzles):
                return seen
            outcome = self._call_on_all(seen, everything, seconds, limit)
            if outcome.has_failed:
                spent = seconds / len(puzzles) if outcome.ending is Ending.OUT_OF_TIME else 0.0
                seen.mark(everything, outcome.ending, outcome.details, spent)
        return seen

    def record(
        self,
        puzzle: PuzzleSet,
        cap: int,
        seconds: float | None = None,
        way: TraceSource = TraceSource.BOARD,
    ) -> tuple[Observations, Trace]:
        """One call, with the first `cap` steps of its search. Its time means nothing."""
        seen, row, rules = Observations.not_run(puzzle), slice(0, 1), puzzle.rules_of(0)
        with self._noting_refusal(seen, row):
            request, seconds = messages.Record(rules, cap, way), seconds or self.running.timeout
            reply = self._ask(request, Call("solve", rules), puzzle.puzzles[row], seconds)
            _observe(reply, seen, 0, seconds)
            if reply.outcome.result:
                return seen, reply.result(Trace)
        return seen, Trace()

    def inspect(self, puzzle: PuzzleSet) -> Insight | None:
        """The solver's own account of its model and effort, if it gives a sound one in time."""
        with suppress(NotRunError, UnsupportedError, msgspec.ValidationError):
            if self._load().abilities.inspects:
                rules, seconds = puzzle.rules_of(0), self.running.timeout
                request, like = Call("inspect", rules), Call("solve", rules)
                return self._ask(request, like, puzzle.puzzles, seconds).result(Insight)
        return None

    def offer_malformed(self, board: object) -> MalformedCall:
        try:
            info = self._load()
            if info.abilities.is_program or (info.plan and info.plan.board != "chars"):
                refusal = Details(message="it takes no lists of characters")
                return MalformedCall(Ending.UNSUPPORTED, refusal)
            request, like = messages.OfferMalformed(board), Call("solve", Rules.of(9))
            reply = self._ask(request, like, NO_PUZZLES, self.running.timeout)
        except NotRunError:
            return MalformedCall(*self._why_not_run())
        if reply.outcome.has_failed:
            return MalformedCall(reply.outcome.ending, reply.outcome.details)
        return reply.result(MalformedCall)

    def _call_on_each(
        self,
        puzzles: PuzzleSet,
        method: Literal["solve", "count"],
        limit: int,
        seconds: float | None,
        max_overruns: int | None,
    ) -> Observations:
        seen, row = Observations.not_run(puzzles), 0
        overruns_left = len(puzzles) if max_overruns is None else max_overruns
        most_rows = 1 if puzzles.shared_rules is None else _CHUNK
        seconds, failed_group = seconds or self.running.timeout, range(0)
        while row < len(puzzles) and overruns_left > 0:
            rows = slice(row, min(row + most_rows, len(puzzles)))
            next_row = rows.stop
            with self._noting_refusal(seen, rows):
                abilities = self._load().abilities
                if method == "count" and not abilities.counts:
                    raise UnsupportedError("it cannot count solutions")
                if abilities.answers_at_end:
                    group = slice(row, min(row + _GROUP, rows.stop))
                    if row not in failed_group and group.stop > row + 1:
                        if self._call_on_all(seen, group, seconds).has_failed:
                            failed_group = range(group.start, group.stop)
                        else:
                            row = group.stop
                        continue
                    # Its complaints reach us as stray output, which names no row.
                    rows = slice(row, row + 1)
                call = Call(method, puzzles.rules_of(row), limit)
                reply = self._ask(call, call, puzzles.puzzles[rows], seconds)
                next_row = row + _observe(reply, seen, row, seconds)
                if reply.outcome.ending in _OVERRUNS:
                    overruns_left -= 1
            row = next_row
        return seen

    def _call_on_all(
        self, seen: Observations, rows: slice, seconds: float, limit: int = 1
    ) -> Outcome:
        part = seen.puzzles.select(rows)
        own_rules = part.rules if isinstance(part.rules, tuple) else ()
        call = Call("solve_many", part.rules_of(0), limit, own_rules)
        like = Call("solve", call.rules) if self.info.abilities.is_program else call
        reply = self._ask(call, like, part.puzzles, seconds)
        if reply.outcome.has_failed:
            return reply.outcome
        _copy(reply.shared, len(part), seen, rows.start)
        seen.nanoseconds[rows] = max(1, round(reply.shared.nanoseconds[0] / len(part)))
        # A count of 0 is a batch's way to return False and leave the board as it was.
        declined = rows.start + np.flatnonzero(seen.counts[rows] == 0)
        seen.answers[declined], seen.returned[declined] = seen.puzzles[declined], Returned.FALSE
        return reply.outcome

    def _why_not_run(self) -> tuple[Ending, Details]:
        ending = Ending.NOT_LOADED if self.info.unloadable else Ending.UNCONFIRMED
        return ending, Details(message=self.info.why_not_run)

    @contextmanager
    def _noting_refusal(self, seen: Observations, rows: slice) -> Iterator[None]:
        """If the solver is not run, or does not take such boards, that is how these rows end."""
        try:
            yield
        except NotRunError:
            seen.mark(rows, *self._why_not_run())
        except UnsupportedError as error:
            seen.mark(rows, Ending.UNSUPPORTED, Details(message=str(error)))


def _observe(reply: Reply, seen: Observations, start: int, seconds: float) -> int:
    """Take in the calls that were made before the rows or the process ended, and count them."""
    done = reply.shared.done[0]
    _copy(reply.shared, done, seen, start)
    for row, details in reply.row_details.items():
        if row < done:
            may_own_stray = done == 1 or reply.shared.endings[row] == Ending.RAISED
            if may_own_stray and not details.output:
                details = replace(details, output=reply.stray_output)
            seen.add_details(start + row, details)

    def mark(row: int, ending: Ending, details: Details) -> None:
        if is_late := ending is Ending.OUT_OF_TIME:
            details = replace(details, message=f"it took more than {seconds:g} s")
        seen.mark(slice(start + row, start + row + 1), ending, details, seconds if is_late else 0)

    # A call may end after its limit, but before the next look at the clock.
    taken = seen.nanoseconds[start : start + done] / 1e9 - reply.seconds_waited
    taken[:1] -= reply.compile_seconds
    for row in np.flatnonzero(taken > seconds).tolist():
        mark(row, Ending.OUT_OF_TIME, Details())
    # If it finished the puzzle while it was being stopped, the next one is not to blame.
    if reply.outcome.has_failed and reply.done == done < reply.shared.rows:
        mark(done, reply.outcome.ending, reply.outcome.details)
        done += 1
    return done


def _copy(results: SharedResults, count: int, seen: Observations, start: int) -> None:
    """Take the first `count` shared rows as the observations from `start`."""
    for name in ("endings", "returned", "nanoseconds", "answers", "elsewhere", "counts"):
        column: Any = getattr(seen, name)
        shared = np.frombuffer(getattr(results, name), column.dtype).reshape(-1, *column.shape[1:])
        column[start : start + count] = shared[:count]
