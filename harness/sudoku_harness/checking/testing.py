"""What the pytest plug-in does, apart from talking to pytest."""

from collections.abc import Callable
from functools import cached_property
from io import StringIO
from itertools import chain
from time import perf_counter
from typing import Any

from rich.console import Console

from sudoku_harness.checking import deep_search
from sudoku_harness.checking.cases import group_of_case
from sudoku_harness.checking.job import check_each
from sudoku_harness.checking.plan import CheckPlan
from sudoku_harness.checking.results import GENERATED_CASES, Failure, SolverCheck
from sudoku_harness.checking.solver_session import SolverSession
from sudoku_harness.checking.terminal import print_failure, print_notes
from sudoku_harness.errors import InputError
from sudoku_harness.puzzles import Source
from sudoku_harness.render.text import printable
from sudoku_harness.runner import Worker, resolve
from sudoku_harness.verdict import Verdict


class ContractCases:
    """One solver's check, case by case. It runs once, when the first outcome is asked for."""

    def __init__(self, solver: object, **options: Any) -> None:
        self.plan = CheckPlan.of(**options)
        specs = resolve(solver, self.plan.running, self.plan.rules)
        if len(specs) != 1:
            raise InputError(f"a test takes one solver, not {len(specs)}")
        [self.spec] = specs
        if self.plan.faults:
            raise InputError(self.plan.faults[0])
        with Worker(self.spec, self.plan.running) as worker:  # Its cases depend on what it offers.
            info = worker.info
        if names := ", ".join(info.entry_points):
            raise InputError(f"{self.spec.name} has several solvers; name one of {names}")
        self.contract = self.plan.contract(info)
        self._groups = {
            group.puzzles.name: [group.name(row) for row in range(len(group))]
            for group in self.plan.groups(self.contract)
        }
        later = [deep_search.CASE] if self.plan.has_deep_search else []
        later += [GENERATED_CASES[method] for method in self.plan.methods(info)]
        for case in *later, *self.plan.malformed(self.contract):
            self._groups.setdefault(group_of_case(case), []).append(case)
        by_source = self.plan.cases_by_source(self.contract)
        self._empty_sources = [source for source, cases in by_source.items() if not cases]
        self.cases = [*chain(*self._groups.values()), *self._empty_sources]

    def outcome(self, case: str) -> tuple[bool, str]:
        """Whether the case fails its test, and why. A reason without a failure is one to skip."""
        if self.result.info.why_not_run:
            return True, _explained(self.result.failures[0])
        if case in self._empty_sources:
            return True, f"No puzzle of {case} has exactly one solution; pass strict=True."
        if case in self._explanations:
            return True, self._explanations[case]
        if case not in self._verdicts:
            return False, "it is run only once the earlier cases pass"
        return False, "" if self._verdicts[case] is Verdict.OK else self._verdicts[case]

    @cached_property
    def result(self) -> SolverCheck:
        return check_each(self.plan, [self.spec])[0]

    @cached_property
    def _verdicts(self) -> dict[str, Verdict]:
        return {
            case: verdict
            for group, verdicts in self.result.verdicts.items()
            for case, verdict in zip(self._groups[group], verdicts, strict=True)
        }

    @cached_property
    def _explanations(self) -> dict[str, str]:
        """The first case of each failure has it in full; the others, what was seen there."""
        texts: dict[str, str] = {}
        for failure in (each for each in self.result.failures if each.cases):
            brief = f"{failure.verdict}, like {failure.cases[0]}, where: {failure.diagnosis}"
            texts |= dict.fromkeys(
                failure.cases, f"{printable(brief)}\nReproduce: {printable(failure.command)}"
            )
            texts[failure.cases[0]] = _explained(failure)
        return texts


class Stopwatch:
    """A clock that, once `time` is called, runs only during a solver's calls in its worker.

    Until then it is the wall clock, for a test that times something else.
    """

    def __init__(self) -> None:
        self._nanoseconds = 0
        self._has_solver = False

    def read(self) -> float:
        return self._nanoseconds / 1e9 if self._has_solver else perf_counter()

    def time(
        self,
        repeat: Callable[[Callable[[], None]], object],
        solver: object,
        puzzles: Source,
        **options: Any,
    ) -> str | None:
        """Have `repeat` run rounds of the puzzles. If the solver fails, return the explanation."""
        cases = ContractCases(solver, puzzles=puzzles, suite=False, **options)
        self._has_solver = True
        spec, plan = cases.spec, cases.plan
        with Worker(spec, plan.running) as worker:
            session = SolverSession(worker, cases.contract, plan.running.timeout)

            def one_round() -> None:
                for group in plan.sets:
                    attempts = session.attempt(group)
                    self._nanoseconds += int(attempts.seen.nanoseconds.sum())
                    row = int((attempts.verdicts != Verdict.OK.code).argmax())
                    if attempts[row].verdict is not Verdict.OK:
                        raise _UnsolvedError(f"{attempts[row].verdict} on {group.name(row)}")

            try:
                repeat(one_round)
            except _UnsolvedError as error:
                return "\n\n".join(map(_explained, cases.result.failures)) or str(error)
        return None


class _UnsolvedError(Exception):
    """A round in which a puzzle went unsolved has no time worth keeping."""


def _explained(failure: Failure) -> str:
    text = StringIO()
    console = Console(file=text, width=100, markup=False, color_system=None)
    print_notes(console, failure.notes)
    print_failure(console, failure)
    return text.getvalue().rstrip()
