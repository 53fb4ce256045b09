"""What is known of a failure. Each further experiment runs only if a rule asks for it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from sudoku_harness.checking import suite
from sudoku_harness.checking.cases import Group
from sudoku_harness.checking.diagnosis.search_history import SearchHistory
from sudoku_harness.checking.solver_session import CaseRun, SolverSession
from sudoku_harness.verdict import Verdict


@dataclass(frozen=True)
class Mistake:
    """A likely cause."""

    name: str
    """A short, stable name, such as "stale-mask"."""
    advice: str


def listed(words: Iterable[str], last: str) -> str:
    """Such as "row, column or box"."""
    items = list(words)
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


@dataclass(frozen=True)
class Evidence:
    failure: CaseRun
    session: SolverSession

    @cached_property
    def history(self) -> SearchHistory:
        return SearchHistory.of(self.failure)

    @cached_property
    def one_blank(self) -> list[CaseRun]:
        """The failure's solution with one blank, for each cell in turn."""
        case = self.failure.case
        return self._run_all(Group.of([case.leaving([c]) for c in range(case.geometry.cells)]))

    @cached_property
    def fills_any_blank(self) -> bool:
        """One board is tried first: a solver that dies on each costs a new process for each."""
        first = self._run_all(Group.of([self.failure.case.leaving([0])]))
        return first[0].passed and all(run.passed for run in self.one_blank)

    @cached_property
    def probes(self) -> list[CaseRun]:
        """The boards that test each position of each unit, and small ones that need guesses."""
        groups = suite.groups()
        return self._run_all(groups["units"]) + self._run_all(groups["guessing"])

    @cached_property
    def guessing(self) -> list[SearchHistory]:
        """The whole searches among these: the failure, its mirror, and puzzles that need guesses.
        There are none if one of them ends in a failure of another kind."""
        if not self.history.is_whole:
            return []
        groups, courses = suite.groups(), [self.history]
        _, *mirror = self.failure.case.with_its_mirror()
        for case in [*mirror, *groups["guessing"], *groups["backtracking"]]:
            run = self.session.watch(case)
            if run.verdict is Verdict.TIMEOUT:  # The puzzles only get harder.
                break
            if not run.passed and run.verdict is not self.failure.verdict:
                return []
            courses.append(SearchHistory.of(run))
        return [history for history in courses if history.is_whole]

    @property
    def searches(self) -> list[SearchHistory]:
        """The same, if backtracking can be to blame: not if it fails where none is needed."""
        return self.guessing if self.fills_any_blank else []

    def _run_all(self, group: Group) -> list[CaseRun]:
        """What matters here is whether it finds the answer, not where it puts it."""
        return replace(
            self.session, contract=replace(self.session.contract, any_output=True)
        ).run_all(group)
