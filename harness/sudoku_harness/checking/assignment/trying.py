"""Run the tests on each function or program that may be a student's solver."""

from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from sudoku_harness.checking import suite
from sudoku_harness.checking.assignment.candidates import is_test
from sudoku_harness.checking.assignment.reading import TEST_TIMEOUT, Assignment, AssignmentTest
from sudoku_harness.checking.one_solver import Explain, check_solver
from sudoku_harness.checking.results import SolverCheck
from sudoku_harness.checking.solver_session import OVERRUNS, SolverSession
from sudoku_harness.runner import CoreWorkers, SolverInfo, SolverSpec, Worker, each_entry
from sudoku_harness.runner.source_files import is_readable

MOST_CANDIDATES = 10
"""The files and functions that are tried, where the assignment does not say which is meant."""


@dataclass(frozen=True)
class Candidate:
    """One function or program, and how it did in each test."""

    spec: SolverSpec
    info: SolverInfo
    checks: dict[str, SolverCheck]
    imports: frozenset[str]

    @property
    def file(self) -> str:
        return self.spec.text.removesuffix(f":{self.spec.entry}")

    @property
    def code(self) -> list[bytes]:
        """The student's own files that it is made of."""
        if self.spec.folder:
            paths = sorted(Path(self.spec.folder).rglob("*"))
            return [path.read_bytes() for path in paths if is_readable(path)]
        return [content for path, content in self.spec.files if path != self.spec.adapter]

    @property
    def name(self) -> str:
        return f"{self.file}:{self.info.graded}" if self.info.graded else self.file


def try_candidates(
    workers: CoreWorkers, specs: list[SolverSpec], assignment: Assignment
) -> list[Candidate]:
    """Files of tests are tried only if no other has a solver."""
    tried = _try_each(workers, [each for each in specs if not is_test(each.name)], assignment)
    if all(each.info.has_no_solver for each in tried):
        tried += _try_each(workers, [each for each in specs if is_test(each.name)], assignment)
    return tried


def _try_each(
    workers: CoreWorkers, specs: list[SolverSpec], assignment: Assignment
) -> list[Candidate]:
    entries = (worker for spec in specs for worker in each_entry(workers, spec))
    # Hidden tests come last, so a puzzle that it remembers spoils no visible one.
    tests, tried = sorted(assignment.tests, key=lambda test: test.is_hidden), []
    for worker in islice(entries, MOST_CANDIDATES + 1):
        checks = {test.name: _run(worker, test) for test in tests}
        tried.append(Candidate(worker.spec, worker.info, checks, frozenset(worker.imports)))
    return tried


def _run(worker: Worker, test: AssignmentTest) -> SolverCheck:
    """A test stops at its first timeout, unless each puzzle earns points, and may yet be solved."""
    adapter = Path(worker.spec.adapter).name or None  # As it is called in the student's folder.
    plan = replace(test.plan, running=replace(test.plan.running, adapter=adapter))
    most_overruns = 1
    if test.is_partial and not plan.suite and not worker.info.why_not_run:
        seconds = max(plan.running.timeout, TEST_TIMEOUT)
        session = SolverSession(worker, plan.contract(worker.info), seconds)
        if session.run(suite.groups(worker.spec.rules)["examples"][0]).verdict not in OVERRUNS:
            most_overruns = sum(map(len, plan.sets))
    explain: Explain = "none" if test.is_hidden and not plan.max_placements else "brief"
    return check_solver(worker, plan, explain, most_overruns)
