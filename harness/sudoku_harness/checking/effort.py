"""Hold a solver to a limit on placements, counted as `explain` counts them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from sudoku_harness.checking import suite
from sudoku_harness.checking.cases import Group
from sudoku_harness.checking.results import Failure
from sudoku_harness.checking.solver_session import CaseRun, SolverSession
from sudoku_harness.trace import Hidden
from sudoku_harness.verdict import Verdict

_RECORDING_SLOWS = 5
"""A recorded run gets the time limit so many times over."""

_NOT_COUNTED = (
    "It solved this puzzle, but its placements could not be counted, so it cannot be held to the "
    "limit of {limit:,}. A search is seen where it writes its digits on its board, "
    "or passes boards or candidates from call to call."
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
        trace = run.trace
        was_lucky = trace.hidden is Hidden.ONLY_ANSWER and self._backtracks_on_board
        if (trace.visible or was_lucky) and trace.placements > self._limit:
            return Verdict.TOO_MANY_PLACEMENTS
        return Verdict.OK if (trace.visible or was_lucky) and run.passed else Verdict.UNSUPPORTED

    @cached_property
    def _backtracks_on_board(self) -> bool:
        """If so, a run with no wrong guess was luck, and no search out of sight."""
        rules = self._session.worker.spec.rules
        cases = suite.groups(rules)["backtracking"] if suite.exists(rules) else ()
        runs = map(self._session.watch, cases)
        return any(run.passed and run.trace.visible and run.trace.undos for run in runs)

    def _seen(self, verdict: Verdict, run: CaseRun) -> str:
        if verdict is Verdict.UNSUPPORTED:
            return _NOT_COUNTED.format(limit=self._limit)
        count = f"{'' if run.passed else 'at least '}{run.trace.placements:,}"
        return (
            f"It solved this puzzle, but made {count} placements. The limit is {self._limit:,}.\n"
            "Every digit written on the board counts, also one written only to test it."
        )
