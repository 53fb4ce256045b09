"""The last case of the default suite, for solvers that give up on a search that is long or deep.

A right solver may need minutes for such boards. So they share a small budget of time, within which
a wrong or abandoned answer fails, and running out of it does not. They count as one case, so that a
slow solver has the same score as a fast one, on any machine.
"""

from collections.abc import Sequence
from dataclasses import replace

from sudoku_harness.checking import suite
from sudoku_harness.checking.cases import Group
from sudoku_harness.checking.results import Failure
from sudoku_harness.checking.solver_session import OVERRUNS, SolverSession
from sudoku_harness.verdict import Verdict

GROUP, CASE = "deep", "deep/search"
BUDGET_SECONDS = 4.0
"""Enough for a plainly written search with MRV to make 10,000 steps."""

_HINT = (
    "It solved all the easier boards. This one is from those that need a long or deep search: does "
    "it limit its steps, its depth, or the candidates that it tries?"
)


def check_deep_search(
    session: SolverSession, history: Sequence[Group]
) -> tuple[Verdict, list[Failure]]:
    """For a solver that has just passed the cases of `history`."""
    boards, worker = suite.deep_boards(), session.worker
    end = worker.seconds_used + min(BUDGET_SECONDS, session.seconds)
    for row, case in enumerate(boards):
        if worker.seconds_used >= end:
            break
        run = replace(session, seconds=end - worker.seconds_used).run(case)
        if run.verdict in OVERRUNS:
            break
        if run.verdict.is_failure:
            from sudoku_harness.checking.examining import examine

            earlier = [group for group in (*history, boards.select(slice(row))) if group]
            failure = examine(session, run, earlier, (CASE,))
            if run.verdict is Verdict.INCOMPLETE and not failure.mistake:
                failure = replace(failure, seen=f"{failure.seen}\n{_HINT}")
            return run.verdict, [failure]
        if run.verdict is Verdict.UNSUPPORTED:
            return run.verdict, []
    return Verdict.OK, []
