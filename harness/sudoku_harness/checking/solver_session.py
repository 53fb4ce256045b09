"""Experiments on one solver."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.checking.cases import Case, Group
from sudoku_harness.ending import Details, Ending
from sudoku_harness.judging.attempts import Attempt, Attempts, CountAttempts
from sudoku_harness.judging.contract import Contract
from sudoku_harness.judging.faults import Breach, are_solutions, breaches
from sudoku_harness.judging.judge import judge, judge_counts
from sudoku_harness.judging.observations import Observations
from sudoku_harness.judging.references import Counts, ReferenceSolver, Solutions
from sudoku_harness.runner import Worker, record_search
from sudoku_harness.runner.warm_up import warm_up_boards
from sudoku_harness.trace import Trace
from sudoku_harness.verdict import Verdict
from sudoku_solvers import Geometry, Rules
from sudoku_solvers.board import values_of

Method = Literal["solve", "count", "solve_many"]

MOST_STEPS = 20_000
MOST_COUNTED = 200
OVERRUNS = (Verdict.TIMEOUT, Verdict.MEMORY)
"""The failures that are costly to see."""

_CRASHES = (Ending.RAISED, Ending.DIED)


@dataclass(frozen=True)
class CaseRun:
    """What a solver made of one case."""

    case: Case
    attempt: Attempt
    trace: Trace = field(default_factory=Trace)
    call: str = ""
    """Such as "count(board, limit=3)". Empty for `solve`."""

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
    """Its copies share what it learns of the solver: `digits_written` and `declined`."""

    worker: Worker
    contract: Contract
    seconds: float
    """The time limit of each attempt."""
    command: Callable[[Sequence[Case]], str] = lambda _: ""
    """What to type to run just these cases, or the whole check if there are none."""
    stated_rules: tuple[str, ...] = ()
    method: Method = "solve"
    names_causes: bool = True
    """The causes are a beginner's, and none fits a solver that has passed the stored boards."""
    reference: ReferenceSolver = field(default_factory=lambda: ReferenceSolver(2.0, engine="sat"))
    digits_written: set[int] = field(default_factory=set)
    """All that it has left in any blank so far."""
    declined: dict[Geometry, str] = field(default_factory=dict)
    """For each shape on which it has crashed: why it does not take that shape, or else ""."""

    def covers(self, counts: NDArray[Any] | int) -> Any:
        """Whether the method may be given a board with so many solutions."""
        counts_solutions = self.method != "solve" and self.worker.info.abilities.counts
        return np.equal(counts, Solutions.ONE) | (self.contract.strict or counts_solutions)

    def attempt(self, group: Group, max_overruns: int = 1) -> Attempts:
        """Have it solve each case."""
        seen = self._excused(self.worker.solve(group.puzzles, self.seconds, max_overruns))
        written = seen.answers[(seen.answers > 0) & (group.puzzles.puzzles == 0)]
        self.digits_written.update(written.tobytes())
        return self.contract.apply(judge(seen, group.references))

    def calls(self, group: Group) -> Iterator[tuple[str, Attempts | CountAttempts]]:
        """Each way in which the method is called on the cases, and the verdicts on it."""
        if self.method == "solve":
            yield "", self.attempt(group)
            return
        for truth in self._counts_at_limits(group):
            if self.method == "count":
                seen = self._excused(self.worker.count(group.puzzles, truth.limit, self.seconds, 1))
                yield f"count(board, limit={truth.limit})", judge_counts(seen, truth)
                continue
            seen = self.worker.solve_batch(group.puzzles, seconds=self.seconds, limit=truth.limit)
            call = f"solve_many(puzzles, limit={truth.limit})"
            yield call, self.contract.apply(judge(self._excused(seen), group.references))
            if not self.contract.may_give_up:
                yield call, judge_counts(seen, truth)

    def run(self, case: Case) -> CaseRun:
        """The first call that fails, or else the first."""
        runs = []
        for call, attempts in self.calls(Group.of([case])):
            runs.append(CaseRun(case, attempts[0], call=call))
            if runs[-1].verdict.is_failure:
                return runs[-1]
        return runs[0]

    def solved(self, case: Case) -> Case:
        """The case, with the reference's answers in place of its own."""
        puzzles = Group.of([case]).puzzles
        return Group.numbered(puzzles, self.reference.solve(puzzles))[0]

    def afresh(self, after: Sequence[Group] = ()) -> "SolverSession":
        """Go on in a new process, which has seen only the cases `after`."""
        self.worker.restart()
        for group in after:
            if self.method == "solve":
                self.attempt(group, len(group))
            else:
                list(self.calls(group))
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

    def _counts_at_limits(self, group: Group) -> Iterator[Counts]:
        """The limits are 1, and those just below, at and just above the largest count."""
        exact = group.references.counts.copy()
        if (several := exact > Solutions.ONE).any():
            puzzles = group.puzzles.select(several)
            exact[several] = self.reference.exact_counts(puzzles, MOST_COUNTED).counts
        largest = min(int(exact.max()), MOST_COUNTED - 1)
        for limit in sorted({1, largest - 1, largest, largest + 1}):
            if limit >= 1:
                yield Counts(np.minimum(exact, limit), limit)

    def _excused(self, seen: Observations) -> Observations:
        """A solver that is written for 9x9 alone declines other shapes by raising any error."""
        for row in np.flatnonzero(np.isin(seen.endings, _CRASHES)).tolist():
            geometry = seen.puzzles.rules_of(row).geometry
            if geometry not in self.declined:
                self.declined[geometry] = self._why_declined(geometry)
            if reason := self.declined[geometry]:
                seen.mark(slice(row, row + 1), Ending.UNSUPPORTED, Details(message=reason))
        return seen

    def _why_declined(self, geometry: Geometry) -> str:
        if geometry.size == 9 or self.worker.info.is_strict:
            return ""
        seen = self._on_easy_boards(geometry)
        if not np.isin(seen.endings, _CRASHES).all():
            return ""
        others = map(self._on_easy_boards, {Geometry.of(4), Geometry.of(6)} - {geometry})
        if any(are_solutions(other.puzzles, other.answers).all() for other in others):
            return ""
        rows, columns = geometry.box
        boxes = f"with {rows}x{columns} boxes" if geometry.has_boxes else "without boxes"
        shape = f"{geometry.size}x{geometry.size} boards {boxes}"
        return f"it fails with an error even on easy {shape} ({seen.details[0].message})"

    def _on_easy_boards(self, geometry: Geometry) -> Observations:
        return self.worker.solve(warm_up_boards(Rules.classic(geometry)), self.seconds, 1)
