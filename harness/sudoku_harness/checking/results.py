"""What a check found of one solver."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from sudoku_harness.checking.cases import group_of_case
from sudoku_harness.checking.generated.coverage import Coverage
from sudoku_harness.checking.solver_session import Method
from sudoku_harness.runner import SolverInfo, SolverSpec
from sudoku_harness.trace import Trace
from sudoku_harness.verdict import Verdict
from sudoku_harness.wording import plural
from sudoku_solvers import BLANK, Geometry, Rules

GENERATED_CASES: dict[Method, str] = {
    "solve": "generated/boards",
    "count": "count/exact",
    "solve_many": "solve_many/rows",
}
"""All that a method does with generated boards is one case, in a group of its own."""


@dataclass(frozen=True)
class Mistake:
    """A likely cause."""

    name: str
    """A short, stable name, such as "stale-mask"."""
    advice: str


@dataclass(frozen=True)
class Failure:
    """All the cases that a solver failed in one way, explained by the first of them.

    With the verdict `unsupported`, it is a source of puzzles of which none could be run.
    """

    verdict: Verdict
    cases: tuple[str, ...] = field(repr=False)
    seen: str
    command: str
    """One command that shows the failure again."""
    mistake: Mistake | None = None
    puzzle: str = ""
    """The first case, shrunk; empty if no puzzle is to blame, as for a malformed board."""
    answer: str = ""
    """What the solver made of it, if that could be read."""
    rules: Rules = field(default=Rules.of(9), repr=False)
    marked: frozenset[int] = frozenset()
    """The cells that `seen` is about."""
    output: str = ""
    trace: Trace = field(default_factory=Trace, repr=False)
    is_shrunk: bool = False
    notes: tuple[str, ...] = ()
    """What was assumed or dropped in loading the solver, which may be the real cause."""
    answer_caption: str = "What it left"
    method: Method = "solve"
    rule: str = ""
    """The one named rule or kind of marking to blame, if there is one."""
    blame: str = ""
    """A sentence that names that rule, and gives the evidence."""

    @property
    def geometry(self) -> Geometry:
        return self.rules.geometry

    @property
    def caption(self) -> str:
        blanks = plural(self.puzzle.count(BLANK), "blank")
        return f"Shrunk to {blanks}" if self.is_shrunk else "The puzzle"

    @property
    def extent(self) -> str:
        """For example "on 12 cases, such as units/3"."""
        if len(self.cases) < 2:
            return "".join(f"on {case}" for case in self.cases)
        return f"on {len(self.cases):,} cases, such as {self.cases[0]}"

    @property
    def diagnosis(self) -> str:
        cause = [f"Likely cause: {self.mistake.advice}"] if self.mistake else []
        return "\n".join(filter(None, [*self.notes, self.seen, *cause, self.blame]))

    def to_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "method": self.method,
            "rule": self.rule or None,
            "puzzle": self.puzzle,
            "rules": self.rules.to_record(),
            "diagnosis": self.diagnosis,
            "mistake": self.mistake and self.mistake.name,
            "answer": self.answer,
            "command": self.command,
            "first_case": self.cases[0] if self.cases else None,
            "count": len(self.cases),
            "output": self.output,
        }


@dataclass(frozen=True)
class GeneratedResult:
    failures: dict[Method, Failure | None]
    """For each method that was tried on some generated boards."""
    coverage: Coverage


@dataclass(frozen=True)
class SolverCheck:
    name: str
    info: SolverInfo = field(repr=False)
    verdicts: dict[str, list[Verdict]] = field(repr=False)
    """For each group of cases, the verdict on each."""
    failures: list[Failure]
    left_out: int = 0
    """The user's puzzles that were not run, as only the strict contract covers them."""
    spec: SolverSpec | None = field(default=None, repr=False, compare=False)
    coverage: Coverage | None = field(default=None, repr=False)
    """Of the generated boards, if it got that far."""
    was_fuzzed: bool = False

    def with_generated(self, found: GeneratedResult) -> "SolverCheck":
        """For a check in which none of these methods has failed."""
        coverage = found.coverage + self.coverage if self.coverage else found.coverage
        verdicts, failures = dict(self.verdicts), list(self.failures)
        for method, failure in found.failures.items():
            verdict = Verdict.UNSUPPORTED if coverage.was_declined(method) else Verdict.OK
            if failure:
                verdict = failure.verdict
                failures.append(replace(failure, notes=tuple(self.notes)))
            verdicts[group_of_case(GENERATED_CASES[method])] = [verdict]
        return replace(self, verdicts=verdicts, failures=failures, coverage=coverage)

    @property
    def found(self) -> str:
        """The entry point and kind of board that it was run with."""
        return self.info.found

    @property
    def notes(self) -> list[str]:
        return self.info.notes

    @property
    def hint(self) -> str:
        """For a table: the likely causes, after any doubt about how it was loaded."""
        dropped = len(self.info.dropped)
        doubts = [f"{plural(dropped, 'statement')} dropped"] if dropped else []
        return ", ".join(doubts + self.mistakes) if self.has_failed else ""

    @property
    def passed(self) -> bool:
        return not self.failures

    @property
    def has_failed(self) -> bool:
        """One that has neither passed nor failed could not be given the puzzles."""
        return self.verdict.is_failure

    @property
    def verdict(self) -> Verdict:
        """That of its first failure, if any."""
        return self.failures[0].verdict if self.failures else Verdict.OK

    @property
    def tally(self) -> Counter[Verdict]:
        return sum(map(Counter, self.verdicts.values()), Counter())

    @property
    def score(self) -> str:
        """Such as "80 ok, 3 timeout, 12 skipped"."""
        tally = self.tally
        return ", ".join(f"{tally[verdict]:,} {verdict}" for verdict in Verdict if tally[verdict])

    @property
    def outcome(self) -> str:
        return "Passed" if self.passed else "Failed" if self.has_failed else "Not checked"

    @property
    def caveats(self) -> list[str]:
        """What a reader must know to make sense of the score."""
        notes = []
        if self.tally[Verdict.SKIPPED]:
            notes.append("The skipped cases came after others had gone over a limit.")
        if self.left_out:
            puzzles = plural(self.left_out, "puzzle")
            notes.append(f"Left out without --strict: {puzzles} with no or many solutions.")
        if self.coverage:
            if reasons := sorted(self.coverage.declined):
                notes.append(f"Unsupported: {reasons[0]}.")
            if reasons[1:]:
                notes.append(f"It also failed so on {plural(len(reasons) - 1, 'other shape')}.")
            notes += self.coverage.lines() if self.was_fuzzed else []
        return notes

    @property
    def mistakes(self) -> list[str]:
        return list(dict.fromkeys(each.mistake.name for each in self.failures if each.mistake))

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "passed": self.passed,
            "verdict": self.verdict,
            "found": self.found,
            "graded": self.info.graded or None,
            "notes": self.notes,
            "libraries": self.info.libraries,
            "timing": self.info.timing,
            "verdicts": dict(self.tally),
            "left_out": self.left_out,
            "generated": self.coverage and self.coverage.to_json(),
            "failures": [failure.to_json() for failure in self.failures],
        }
