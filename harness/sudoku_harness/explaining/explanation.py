"""What `explain` returns."""

from dataclasses import dataclass
from typing import Any

from sudoku_harness.replay import Problem, RecordedRun, replay_page
from sudoku_harness.result import Result
from sudoku_harness.verdict import Verdict
from sudoku_solvers.board import text_of


@dataclass(frozen=True)
class Explanation(Result):
    problem: Problem
    traces: tuple[RecordedRun, ...]
    """One for each solver, in the order given."""
    puzzles_given: int = 1
    """The number of puzzles in the source, of which this is the first."""

    @property
    def passed(self) -> bool:
        return not any(run.failed or run.verdict is Verdict.UNCONFIRMED for run in self.traces)

    def to_json(self) -> dict[str, Any]:
        """It is also a record of the puzzle and its rules."""
        geometry = self.problem.geometry
        return {
            **self.problem.rules.to_record(),
            "puzzle": self.problem.puzzle,
            "box": list(geometry.box) if geometry.has_boxes else None,
            "solution": text_of(self.problem.solution) or None,
            "traces": [run.to_json() for run in self.traces],
        }

    def to_html(self) -> str:
        return replay_page(self.traces)
