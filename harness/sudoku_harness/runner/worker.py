"""A solver in a process of its own, where a hang or a crash costs one attempt."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Self

import numpy as np

from sudoku_harness.judging.judge import References, judge, judge_by_rules, refusals
from sudoku_harness.puzzles import PuzzleSet
from sudoku_harness.runner.attempts import NOTE_KEYS, Attempt, Attempts
from sudoku_harness.runner.lifecycle import Lifecycle, SolverInfo
from sudoku_harness.runner.process import Limits, Reply
from sudoku_harness.trace import Trace
from sudoku_harness.verdict import Verdict
from sudoku_harness.worker.shared_results import SharedResults
from sudoku_harness.worker.spec import SolverSpec, UnloadableError
from sudoku_harness.worker.trial_boards import STANDARD
from sudoku_solvers import Geometry, Insight, UnsupportedError
from sudoku_solvers.board import values_of

__all__ = ["SolverInfo", "Worker"]

_CHUNK = 4096
_GROUP = 256
"""Puzzles to a run, for a program that answers only at the end of its input."""
_PUZZLES_A_LIMIT = 100
"""A batch gets the time limit once for every so many puzzles."""
_SECONDS_TO_SEND_A_TRACE = 5.0


class Worker:
    """It starts when first needed, and again after each kill. Use it in a `with` block."""

    def __init__(self, spec: SolverSpec, limits: Limits, core: int | None = None) -> None:
        self.spec, self.limits = spec, limits
        self._life = Lifecycle(spec, limits, core)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._life.stop()

    def abort(self) -> None:
        """From any thread: kill the process, and make the worker's calls raise."""
        self._life.abort()

    def restart(self) -> None:
        """From here on, a user's solver meets its first puzzle with no earlier call, not even a
        warm-up."""
        self._life.stop()
        self._life.cold = not self.spec.built_in

    @property
    def info(self) -> SolverInfo:
        """What loading the solver has shown. Asking for it starts the worker."""
        if not self._life.info.found:
            with suppress(UnloadableError):
                self._life.ready(STANDARD, "solve")
        return self._life.info

    @property
    def peak_memory(self) -> int:
        """Resident bytes, with the interpreter and all that the solver started."""
        return self._life.peak_memory

    def attempt(
        self,
        puzzles: PuzzleSet,
        references: References,
        *,
        strict: bool = False,
        any_output: bool = False,
        max_timeouts: int | None = None,
        seconds: float | None = None,
    ) -> Attempts:
        """Time and judge a call on each puzzle. Once `max_timeouts` calls have run out of time
        or memory, the rest are `skipped`."""
        keep_rows = strict and self.spec.built_in
        attempts = self._each(puzzles, seconds, max_timeouts, keep_rows=keep_rows)
        return self._judged(attempts, puzzles, references, strict, any_output)

    def attempt_batch(self, puzzles: PuzzleSet, references: References) -> Attempts:
        """One call of `solve_many`, on one thread. Its time is shared equally."""
        attempts, everything = Attempts.skipped(puzzles), slice(0, len(puzzles))
        with _marking_refusals(attempts):
            self._require("solve_many", "it has no solve_many")
            seconds = self.limits.seconds * max(1, len(puzzles) / _PUZZLES_A_LIMIT)
            if len(puzzles) and (failed := self._together(puzzles, attempts, everything, seconds)):
                attempts.mark(everything, *failed)
        return self._judged(attempts, puzzles, references, False, False)

    def answer(self, puzzles: PuzzleSet, limit: int | None = None) -> Attempts:
        """Solve, or count up to `limit`, with no references: `counts` has what the solver claims.
        A solution is still checked by the rules."""
        attempts = self._each(puzzles, limit=limit)
        return attempts if limit is not None else _taken_at_its_word(attempts, puzzles)

    def attempt_malformed(self, board: object) -> Attempt:
        """`ok` if the solver raises or returns False, and leaves the board as it was."""
        try:
            process, slack = self._life.ready(STANDARD, "solve")
        except UnloadableError as error:
            return Attempt(Verdict.UNLOADABLE, message=str(error))
        if "characters" not in self._life.abilities:
            return Attempt(Verdict.UNSUPPORTED, message="it takes no lists of characters")
        reply = process.ask("malformed", {"board": board}, first=self.limits.seconds + slack)
        self._life.check()
        if reply.accident:
            return Attempt(reply.accident, **_note(reply.last))
        seen, note = reply.result, _note(reply.result)
        if seen["refused"] and seen["kept"]:
            return Attempt(Verdict.OK, **note)
        note["message"] = f"it {'accepted' if seen['kept'] else 'changed'} a malformed board"
        return Attempt(Verdict.WRONG, **note)

    def trace(
        self, puzzle: str, geometry: Geometry, cap: int, seconds: float | None = None
    ) -> tuple[Attempt, Trace]:
        """One call on a recording board, judged as by `answer`. Its time means nothing."""
        puzzles = PuzzleSet("", np.frombuffer(values_of(puzzle), np.uint8)[None], geometry)
        attempts, log = Attempts.skipped(puzzles), None
        with _marking_refusals(attempts):
            _, reply = self._run("trace", puzzles, attempts, 0, seconds, {"cap": cap})
            log = reply.result or reply.last.get("trace")
        return _taken_at_its_word(attempts, puzzles)[0], Trace.from_json(log) if log else Trace()

    def inspect(self, puzzle: str, geometry: Geometry) -> Insight | None:
        """The solver's own account of its model and effort, if it gives one in time."""
        with suppress(UnloadableError, UnsupportedError):
            self._require("inspect", "")
            process, slack = self._life.ready(geometry, "solve")
            request = {"puzzle": puzzle, "box": geometry.box}
            reply = process.ask("inspect", request, first=self.limits.seconds + slack)
            self._life.check()
            return Insight(**reply.result) if reply.result else None
        return None

    def _judged(
        self,
        attempts: Attempts,
        puzzles: PuzzleSet,
        known: References,
        strict: bool,
        any_output: bool,
    ) -> Attempts:
        seen, strict = attempts.outcomes(), strict or self.spec.built_in
        attempts.verdicts = judge(puzzles, known, seen, strict=strict, any_output=any_output)
        return attempts

    def _require(self, ability: str, otherwise: str) -> None:
        self._life.loaded()
        if ability not in self._life.abilities:
            raise UnsupportedError(otherwise)

    def _each(
        self,
        puzzles: PuzzleSet,
        seconds: float | None = None,
        max_timeouts: int | None = None,
        *,
        limit: int | None = None,
        keep_rows: bool = False,
    ) -> Attempts:
        attempts, row, alone_until = Attempts.skipped(puzzles), 0, 0
        spare = len(puzzles) if max_timeouts is None else max_timeouts
        with _marking_refusals(attempts):
            if limit is not None:
                self._require("count", "it cannot count solutions")
            while row < len(puzzles) and spare > 0:
                self._life.loaded()
                grouped = self._life.info.grouped
                if grouped and alone_until <= row < len(puzzles) - 1:
                    group = slice(row, alone_until := min(row + _GROUP, len(puzzles)))
                    if not self._together(puzzles, attempts, group, seconds or self.limits.seconds):
                        row = group.stop
                    continue
                # A program's complaints reach us outside the ledger, so it takes one at a time.
                part = puzzles.select(slice(row, row + (1 if grouped else _CHUNK)))
                request = {"limit": limit, "keep_rows": keep_rows}
                done, reply = self._run("each", part, attempts, row, seconds, request)
                row += done
                spare -= reply.accident in (Verdict.TIMEOUT, Verdict.MEMORY)
        return attempts

    def _run(
        self,
        operation: str,
        part: PuzzleSet,
        attempts: Attempts,
        start: int,
        seconds: float | None,
        request: dict[str, Any],
    ) -> tuple[int, Reply]:
        """Go through `part` until it ends or the process does; return how many rows that took."""
        mode = "solve" if request.get("limit") is None else "count"
        process, slack = self._life.ready(part.geometry, mode)
        ledger, seconds = process.ledger(part.puzzles), seconds or self.limits.seconds
        reply = process.ask(
            operation,
            {"rows": len(part), "box": part.geometry.box, **request},
            first=seconds + slack,
            each=seconds,
            progress=lambda: ledger.done[0],
            grace=_SECONDS_TO_SEND_A_TRACE if operation == "trace" else 0.2,
        )
        self._life.check()
        done = ledger.done[0]
        attempts.copy_from(ledger, start, done)
        stray = process.stray_output() if reply.notes else ""
        for note in reply.notes:
            if note["row"] < done:
                extra = stray if done == 1 or ledger.raised[note["row"]] else ""
                attempts.annotate(start + note["row"], note | {"output": note["output"] or extra})
        late = {"message": f"it took more than {seconds:g} s"}
        for row in _overdue(ledger, done, seconds, slack):
            attempts.mark(slice(start + row, start + row + 1), Verdict.TIMEOUT, late, seconds)
        # If it finished the puzzle while it was being stopped, the next one is not to blame.
        if reply.accident and reply.done == done < len(part):
            timeout = reply.accident is Verdict.TIMEOUT
            note, rows = _note(reply.last), slice(start + done, start + done + 1)
            attempts.mark(rows, reply.accident, note | late if timeout else note, seconds * timeout)
            done += 1
        return done, reply

    def _together(
        self, puzzles: PuzzleSet, attempts: Attempts, rows: slice, seconds: float
    ) -> tuple[Verdict, dict[str, str], float] | None:
        """Answer the rows by one call; if that fails, return what to mark them with."""
        part = puzzles.select(rows)
        mode = "solve" if self.spec.kind == "command" else "batch"
        process, slack = self._life.ready(part.geometry, mode)
        ledger = process.ledger(part.puzzles)
        request = {"rows": len(part), "box": part.geometry.box}
        reply = process.ask("batch", request, first=seconds + slack)
        self._life.check()
        if reply.accident:
            spent = seconds / len(part) if reply.accident is Verdict.TIMEOUT else 0.0
            return reply.accident, _note(reply.last), spent
        if not ledger.done[0]:
            return Verdict(reply.notes[0]["verdict"]), _note(reply.notes[0]), 0.0
        attempts.copy_from(ledger, rows.start, len(part))
        attempts.nanoseconds[rows] = max(1, round(ledger.nanoseconds[0] / len(part)))
        attempts.decline(rows.start + np.flatnonzero(attempts.counts[rows] == 0), puzzles)
        attempts.counts[rows] = 0
        return None


def _taken_at_its_word(attempts: Attempts, puzzles: PuzzleSet) -> Attempts:
    """Judge solutions by the rules, and believe a solver that says there is none."""
    seen = attempts.outcomes()
    attempts.verdicts = judge_by_rules(puzzles, seen)
    attempts.counts[attempts.verdicts == Verdict.OK.code] = 1
    attempts.verdicts[refusals(puzzles, seen)] = Verdict.OK.code
    return attempts


@contextmanager
def _marking_refusals(attempts: Attempts) -> Iterator[None]:
    """If the solver cannot be loaded, or cannot do this, that is the verdict on the rest."""
    try:
        yield
    except (UnloadableError, UnsupportedError) as error:
        verdict = Verdict.UNLOADABLE if isinstance(error, UnloadableError) else Verdict.UNSUPPORTED
        done = np.count_nonzero(attempts.verdicts != Verdict.SKIPPED.code)
        attempts.mark(slice(done, None), verdict, {"message": str(error)})


def _overdue(ledger: SharedResults, done: int, seconds: float, slack: float) -> list[int]:
    """Rows that ended after the limit, but before the next poll."""
    taken = np.frombuffer(ledger.nanoseconds, np.int64)[:done]
    late: list[int] = np.flatnonzero(taken > seconds * 1e9).tolist()
    return [row for row in late if row or taken[0] > (seconds + slack) * 1e9]


def _note(message: dict[str, Any]) -> dict[str, Any]:
    return {key: str(message[key]) for key in NOTE_KEYS if message.get(key)}
