"""What `explain` returns."""

from dataclasses import dataclass
from typing import Any

from sudoku_harness.render.page import framed
from sudoku_harness.replay import Problem, RecordedRun, replay_page

_NOTEBOOK_HEIGHT = 720


@dataclass(frozen=True)
class Explanation:
    problem: Problem
    traces: tuple[RecordedRun, ...]
    """One for each solver, in the order given."""
    puzzles_given: int = 1
    """The number of puzzles in the source, of which this is the first."""

    def to_json(self) -> dict[str, Any]:
        """Plain data, for `json.dumps`. It is also a record of the puzzle and its rules."""
        geometry = self.problem.geometry
        return {
            **self.problem.rules.to_record(),
            "puzzle": self.problem.puzzle,
            "box": list(geometry.box) if geometry.has_boxes else None,
            "solution": self.problem.solution,
            "traces": [run.to_json() for run in self.traces],
        }

    def to_html(self) -> str:
        """The replay, as one page that needs no network."""
        return replay_page(self.traces)

    def _repr_html_(self) -> str:
        return framed(self.to_html(), _NOTEBOOK_HEIGHT)
