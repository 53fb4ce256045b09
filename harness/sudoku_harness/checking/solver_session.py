"""Experiments on one solver."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sudoku_harness.checking.cases import Case, Group
from sudoku_harness.runner import Attempt, Attempts, Worker
from sudoku_harness.trace import Trace
from sudoku_harness.verdict import Verdict
from sudoku_solvers import BLANK

MOST_STEPS = 20_000
OVERRUNS = (Verdict.TIMEOUT, Verdict.MEMORY)
"""The failures that are costly to see."""


@dataclass(frozen=True)
class CaseRun:
    """What a solver made of one case."""

    case: Case
    attempt: Attempt
    trace: Trace = field(default_factory=Trace)

    @property
    def verdict(self) -> Verdict:
        return self.attempt.verdict

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.OK

    @property
    def answer(self) -> str:
        """The board that it left, or the puzzle if none could be read."""
        return self.attempt.answer or self.case.puzzle


@dataclass(frozen=True)
class SolverSession:
    worker: Worker
    strict: bool
    any_output: bool
    seconds: float
    """The time limit of each attempt."""

    def attempt(self, group: Group, max_timeouts: int = 1) -> Attempts:
        return self.worker.attempt(
            group.puzzles,
            group.references,
            strict=self.strict,
            any_output=self.any_output,
            max_timeouts=max_timeouts,
            seconds=self.seconds,
        )

    def run(self, case: Case) -> CaseRun:
        return self.run_all(Group.of([case]))[0]

    def run_all(self, group: Group) -> list[CaseRun]:
        return list(map(CaseRun, group, self.attempt(group)))

    def afresh(self, after: Sequence[Group] = ()) -> "SolverSession":
        """Go on in a new process, which has seen only the cases `after`."""
        self.worker.restart()
        for group in after:
            self.attempt(group, len(group))
        return self

    def watch(self, case: Case) -> CaseRun:
        """Run a case on a board that records its writes."""
        attempt, trace = self.worker.trace(case.puzzle, case.geometry, MOST_STEPS, self.seconds)
        # The worker goes by the rules alone, so it believes a solver that says "no solution".
        if attempt.verdict is Verdict.OK and case.count and BLANK in (attempt.answer or ""):
            attempt = replace(attempt, verdict=Verdict.INCOMPLETE)
        return CaseRun(case, attempt, trace)
