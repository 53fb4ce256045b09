"""What is known of a failure. A further experiment runs only if a hypothesis asks for it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from sudoku_harness.checking import suite
from sudoku_harness.checking.cases import Case, Group
from sudoku_harness.checking.diagnosis.search_history import SearchHistory
from sudoku_harness.checking.solver_session import OVERRUNS, CaseRun, SolverSession
from sudoku_harness.verdict import Verdict
from sudoku_solvers import Rules

ENOUGH = 3
"""How many runs must show a habit before it counts as one."""


@dataclass(frozen=True)
class Evidence:
    failure: CaseRun
    session: SolverSession

    @cached_property
    def history(self) -> SearchHistory:
        return SearchHistory.of(self.failure)

    @property
    def suite_has_its_rules(self) -> bool:
        """The suite's boards are 9x9, and have only the named rules of the failure."""
        rules = self.failure.case.rules
        return rules == Rules.of(9, rules.names)

    def suite_cases(self, *names: str) -> list[Case]:
        return suite.cases(self.failure.case.rules.names, *names)

    @cached_property
    def one_blank(self) -> list[CaseRun]:
        """The failure's solution with one blank, for each cell in turn."""
        case = self.failure.case
        return self.run_all([case.leaving([cell]) for cell in range(case.geometry.cells)])

    @cached_property
    def fills_any_blank(self) -> bool:
        """One board is tried first: a solver that dies on each costs a new process for each."""
        first = self.failure.case.leaving([0])
        return self.passes([first]) and all(run.passed for run in self.one_blank)

    def passes(self, cases: list[Case]) -> bool:
        """It stops at the first case that fails."""
        return all(self.run_all([case])[0].passed for case in cases)

    @cached_property
    def probes(self) -> list[CaseRun]:
        """The boards that test each position of each check, and small ones that need guesses."""
        return self.run_all(self.suite_cases("units", "rules", "guessing"))

    def watch_probes(self) -> Iterator[SearchHistory]:
        return self._watch(self.suite_cases("units", "rules"))

    @cached_property
    def guessing(self) -> list[SearchHistory]:
        """The whole searches among these: the failure, its mirror, and puzzles that need guesses.
        There are none if one of them ends in a failure of another kind."""
        return self._whole_if_ending_in(self.failure.verdict)

    @property
    def searches(self) -> list[SearchHistory]:
        """The same, if backtracking can be to blame: not if it fails where none is needed."""
        return self.searches_ending_in(self.failure.verdict)

    @property
    def failed(self) -> list[SearchHistory]:
        return [history for history in self.searches if not history.run.passed]

    def searches_ending_in(self, *failures: Verdict) -> list[SearchHistory]:
        return self._whole_if_ending_in(*failures) if self.fills_any_blank else []

    def _whole_if_ending_in(self, *failures: Verdict) -> list[SearchHistory]:
        if all(each.run.passed or each.run.verdict in failures for each in self.recorded):
            return [history for history in self.recorded if history.is_whole]
        return []

    @cached_property
    def recorded(self) -> list[SearchHistory]:
        """The runs from which `guessing` takes the whole searches."""
        if not self.history.is_whole:
            return []
        _, *mirror = self.failure.case.with_its_mirror()
        return [self.history, *self._watch(mirror + self.suite_cases("guessing", "backtracking"))]

    def _watch(self, cases: list[Case]) -> Iterator[SearchHistory]:
        """Up to the first that runs out of time or memory, as the rest would be as costly."""
        for run in map(self.session.watch, cases):
            if run.verdict in OVERRUNS:
                return
            yield SearchHistory.of(run)

    def run_all(self, cases: list[Case]) -> list[CaseRun]:
        """What matters here is whether it finds the answer, not where it puts it."""
        contract = replace(self.session.contract, any_output=True)
        session = replace(self.session, contract=contract)
        return list(map(CaseRun, cases, session.attempt(Group.of(cases)))) if cases else []
