"""Experiments on one solver."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from sudoku_harness.checking.cases import Case, Group
from sudoku_harness.judging.attempts import Attempt, Attempts
from sudoku_harness.judging.contract import Contract
from sudoku_harness.judging.faults import Breach, breaches
from sudoku_harness.judging.judge import judge
from sudoku_harness.runner import Worker, record_search
from sudoku_harness.trace import Trace
from sudoku_harness.verdict import Verdict
from sudoku_solvers.board import values_of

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
    def breaches(self) -> list[Breach]:
        """What the judge finds broken on the board that it left."""
        return breaches(np.frombuffer(values_of(self.answer), np.uint8), self.case.rules)

    @property
    def answer(self) -> str:
        """The board that it left, or the puzzle if none could be read."""
        return self.attempt.answer or self.case.puzzle


@dataclass(frozen=True)
class SolverSession:
    worker: Worker
    contract: Contract
    seconds: float
    """The time limit of each attempt."""
    command: Callable[[Sequence[Case]], str] = lambda _: ""
    """What to type to run just these cases, or the whole check if there are none."""
    digits_written: set[int] = field(default_factory=set)
    """All that it has left in any blank so far. Copies of the session share this set."""

    def attempt(self, group: Group, max_overruns: int = 1) -> Attempts:
        seen = self.worker.solve(group.puzzles, self.seconds, max_overruns)
        written = seen.answers[(seen.answers > 0) & (group.puzzles.puzzles == 0)]
        self.digits_written.update(written.tobytes())
        return self.contract.apply(judge(seen, group.references))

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
        group = Group.of([case])
        seen, trace = self.worker.record(group.puzzles, MOST_STEPS, self.seconds)
        return CaseRun(case, self.contract.apply(judge(seen, group.references))[0], trace)

    def record_search(self, case: Case) -> CaseRun:
        """As `watch`, but a search on copies of the board is followed too."""
        group = Group.of([case])
        seen, trace = record_search(self.worker, group.puzzles, MOST_STEPS, self.seconds)
        return CaseRun(case, self.contract.apply(judge(seen, group.references))[0], trace)
