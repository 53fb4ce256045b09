"""Sudoku stated to python-constraint, whose backtracking search does the rest.

Cost: the library sorts the variables and saves every domain at each step, so steps are dear.
The textbook model only checks forward, and takes far more of them than the tuned one.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from sudoku_solvers.board import SYMBOLS, Board
from sudoku_solvers.front_door import StrictSolver
from sudoku_solvers.geometry import Box, Geometry
from sudoku_solvers.protocol import Insight
from sudoku_solvers.rules import RulesLike

if TYPE_CHECKING:
    from sudoku_solvers.python_constraint.models import Model


@dataclass(frozen=True)
class PythonConstraint(StrictSolver):
    """Backtracking by the python-constraint library."""

    model: Literal["textbook", "tuned"] = "textbook"

    library = "python-constraint2"
    variants = ("model=tuned",)

    def search(self, board: Board, geometry: Geometry) -> Iterator[None]:
        for solution in self._build(board, geometry).solutions():
            for cell, value in solution.items():
                r, c, _ = geometry.positions[cell]
                board[r][c] = SYMBOLS[value]
            yield

    def inspect(self, board: Board, box: Box | None = None, rules: RulesLike = None) -> Insight:
        model = self._build(board, self.admit(board, box, rules)[0].geometry)
        next(model.solutions(), None)
        return Insight(*model.describe(), {"assignments": model.counter.calls})

    def _build(self, board: Board, geometry: Geometry) -> "Model":
        from sudoku_solvers.python_constraint.models import Textbook, Tuned

        return (Tuned if self.model == "tuned" else Textbook)(board, geometry)
