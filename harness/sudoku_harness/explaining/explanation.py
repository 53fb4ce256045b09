"""What `explain` returns."""

from dataclasses import dataclass
from typing import Any

from sudoku_harness.explaining.problem import Problem
from sudoku_harness.explaining.replay import replay_html
from sudoku_harness.explaining.run import Run
from sudoku_harness.render.page import framed

_NOTEBOOK_HEIGHT = 720


@dataclass(frozen=True)
class Explanation:
    problem: Problem
    traces: tuple[Run, ...]
    """One for each solver, in the order given."""
    puzzles_given: int = 1
    """The number of puzzles in the source, of which this is the first."""

    def to_json(self) -> dict[str, Any]:
        """Plain data, for `json.dumps`."""
        return {
            "puzzle": self.problem.puzzle,
            "box": list(self.problem.geometry.box),
            "solution": self.problem.solution,
            "traces": [run.to_json() for run in self.traces],
        }

    def to_html(self) -> str:
        """The replay, as one page that needs no network."""
        return replay_html(self.problem, self.traces)

    def _repr_html_(self) -> str:
        return framed(self.to_html(), _NOTEBOOK_HEIGHT)
