"""The result of a whole check."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from sudoku_harness.checking.results import SolverCheck
from sudoku_harness.result import Result
from sudoku_harness.runner import LeftOut


@dataclass(frozen=True)
class CheckResult(Result):
    solvers: list[SolverCheck]
    faults: list[str]
    """What is wrong with the puzzle files. No solver is held to account for it."""
    rules: tuple[str, ...] = ()
    """The named rules that applied to every puzzle."""
    not_checked: list[LeftOut] = field(default_factory=list)
    """All in a folder of solvers that is not one."""
    were_named: bool = True
    """False for the built-in solvers taken as a whole, which need not all take every puzzle."""

    @property
    def passed(self) -> bool:
        if self.were_named:
            return all(solver.passed for solver in self.solvers)
        has_failed = any(solver.has_failed for solver in self.solvers)
        return not has_failed and any(solver.passed for solver in self.solvers)

    def to_json(self) -> dict[str, Any]:
        return {
            "passed": self.passed,
            "rules": list(self.rules),
            "solvers": [solver.to_json() for solver in self.solvers],
            "not_checked": [asdict(each) for each in self.not_checked],
            "faults": self.faults,
        }

    def write(self, parent: str | Path = "sudoku-feedback") -> Path:
        """Write a gradebook and a page for each solver in a new folder, and return that folder."""
        from sudoku_harness.checking.feedback import write_feedback

        return write_feedback(self.solvers, self.not_checked, self.rules, Path(parent))

    def to_html(self) -> str:
        from sudoku_harness.checking.feedback import check_page

        return check_page(self.solvers, self.rules, self.faults)
