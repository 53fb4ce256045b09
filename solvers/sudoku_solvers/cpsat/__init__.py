"""Sudoku stated to CP-SAT, the clause-learning constraint solver of OR-Tools, on one thread.

Cost: milliseconds to load any model, however easy the puzzle, and little more for the hardest.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from sudoku_solvers.board import SYMBOLS, Board
from sudoku_solvers.front_door import StrictSolver
from sudoku_solvers.geometry import Box, Geometry
from sudoku_solvers.protocol import Insight

if TYPE_CHECKING:
    from sudoku_solvers.cpsat.engine import Model

COUNTERS = ("num_booleans", "num_branches", "num_conflicts", "num_binary_propagations")


@dataclass(frozen=True)
class CpSat(StrictSolver):
    """OR-Tools CP-SAT, on one thread."""

    model: Literal["textbook", "tuned"] = "textbook"

    library = "ortools"
    variants = ("model=tuned",)

    def search(self, board: Board, geometry: Geometry) -> Iterator[None]:
        """The engine cannot be paused, so this gives one solution, and `tally` counts."""
        model = self._build(board, geometry)
        if (placements := model.solution()) is not None:
            for cell, value in placements:
                r, c, _ = geometry.positions[cell]
                board[r][c] = SYMBOLS[value]
            yield

    def tally(self, board: Board, geometry: Geometry, limit: int) -> int:
        return self._build(board, geometry).count(limit)

    def inspect(self, board: Board, box: Box | None = None) -> Insight:
        model = self._build(board, self.admit(board, box)[0])
        response = model.run()
        return Insight(*model.describe(), {name: getattr(response, name) for name in COUNTERS})

    def _build(self, board: Board, geometry: Geometry) -> "Model":
        from sudoku_solvers.cpsat.models import Textbook, Tuned

        return (Tuned if self.model == "tuned" else Textbook)(board, geometry)
