"""Hold a solver to a limit on placements, counted as `explain` counts them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from sudoku_harness.checking import suite
from sudoku_harness.checking.cases import Group
from sudoku_harness.checking.results import Failure
from sudoku_harness.checking.solver_session import CaseRun, SolverSession
from sudoku_harness.trace import Hidden, Trace
from sudoku_harness.verdict import Verdict

_RECORDING_SLOWS = 5
"""A recorded run gets the time limit so many times over."""

_NOT_COUNTED = (
    "It solved this puzzle, but its placements could not be counted, so it cannot be held to the "
    "limit of {limit:,}. A search is counted where the solver writes each digit on the board that "
    "it is given, or calls itself with each new board."
)


class PlacementLimit:
    def __init__(self, session: SolverSession, limit: int) -> None:
        self._session = replace(session, seconds=_RECORDING_SLOWS * session.seconds)
        self._limit = limit
        self._failed: dict[Verdict, dict[str, CaseRun]] = {}

    def apply(
        self, groups: Sequence[Group], verdicts: dict[str, list[Verdict]], most_failures: int
    ) -> None:
        """Run each case that has passed again, recorded, and correct its verdict."""
        for group in groups:
            column = verdicts[group.puzzles.name]
            for row in [row for row, verdict in enumerate(column) if verdict is Verdict.OK]:
                if sum(map(len, self._failed.values())) >= most_failures:
                    column[row] = Verdict.SKIPPED
                    continue
                run = self._session.record_search(group[row])
                column[row] = self._verdict(run)
                if column[row] is not Verdict.OK:
                    self._failed.setdefault(column[row], {})[group.name(row)] = run

    def failures(self) -> list[Failure]:
        found = []
        for verdict, runs in self._failed.items():
            run = next(iter(runs.values()))
            command = self._session.command([run.case])
            failure = Failure(verdict, tuple(runs), self._seen(verdict, run), command)
            found.append(
                replace(failure, puzzle=run.case.puzzle, rules=run.case.rules, trace=run.trace)
            )
        return found

    def _verdict(self, run: CaseRun) -> Verdict:
        is_over = self._trace(run).exceeds(self._limit)
        if is_over:
            return Verdict.TOO_MANY_PLACEMENTS
        return Verdict.OK if is_over is False and run.passed else Verdict.UNCONFIRMED

    def _trace(self, run: CaseRun) -> Trace:
        was_lucky = run.trace.hidden is Hidden.ONLY_ANSWER and self._backtracks_on_board
        return run.trace.trusted() if was_lucky else run.trace

    @cached_property
    def _backtracks_on_board(self) -> bool:
        """If so, a run with no wrong guess was luck, and no search out of sight."""
        cases = suite.cases(self._session.worker.spec.rules, "backtracking")
        runs = map(self._session.watch, cases)
        return any(run.passed and run.trace.visible and run.trace.undos for run in runs)

    def _seen(self, verdict: Verdict, run: CaseRun) -> str:
        if verdict is Verdict.UNCONFIRMED:
            return _NOT_COUNTED.format(limit=self._limit)
        trace = self._trace(run)
        count = f"{trace.fewest_placements:,}"
        if not (run.passed and trace.is_counted):
            count = f"at least {count}"
        return (
            f"It solved this puzzle, but made {count} placements. The limit is {self._limit:,}.\n"
            "Every digit written on the board counts, also one written only to test it."
        )
