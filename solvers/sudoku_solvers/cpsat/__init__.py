"""Sudoku stated to CP-SAT, the clause-learning constraint solver of OR-Tools, on one thread.

Cost: milliseconds to load any model, however easy the puzzle, and little more for the hardest.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from sudoku_solvers.board import SYMBOLS, Board, board_of
from sudoku_solvers.front_door import FrontDoor
from sudoku_solvers.geometry import Box, Geometry
from sudoku_solvers.protocol import Insight
from sudoku_solvers.rules import RulesLike

if TYPE_CHECKING:
    from sudoku_solvers.cpsat.engine import Model

COUNTERS = ("num_booleans", "num_branches", "num_conflicts", "num_binary_propagations")


@dataclass(frozen=True)
class CpSat(FrontDoor):
    """OR-Tools CP-SAT, on one thread."""

    model: Literal["textbook", "tuned"] = "textbook"

    library = "ortools"
    variants = ("model=tuned",)

    def fill(self, board: Board, geometry: Geometry, clues: str) -> bool:
        placements = self._build(board, geometry).solution()
        for cell, value in placements or ():
            r, c, _ = geometry.positions[cell]
            board[r][c] = SYMBOLS[value]
        return placements is not None

    def tally(self, geometry: Geometry, clues: str, limit: int) -> int:
        return self._build(board_of(clues), geometry).count(limit)

    def inspect(self, board: Board, box: Box | None = None, rules: RulesLike = None) -> Insight:
        model = self._build(board, self.admit(board, box, rules)[0].geometry)
        response = model.run()
        return Insight(*model.describe(), {name: getattr(response, name) for name in COUNTERS})

    def _build(self, board: Board, geometry: Geometry) -> "Model":
        from sudoku_solvers.cpsat.models import Textbook, Tuned

        return (Tuned if self.model == "tuned" else Textbook)(board, geometry)
