"""The puzzle being explained, and the truth about it that a search is held against."""

from dataclasses import dataclass

from sudoku_harness.render.text import plural
from sudoku_solvers import BLANK, STOPPED, Geometry
from sudoku_solvers.board import find_clashes, text_of, values_of
from sudoku_solvers.sat import solve_and_count

_SECONDS_TO_SETTLE = 10.0
_SOLUTIONS = {
    STOPPED: "solutions not counted in time",
    0: "no solution",
    1: "one solution",
    2: "several solutions",
}


@dataclass(frozen=True)
class Problem:
    puzzle: str
    geometry: Geometry
    count: int
    """0, 1, 2 for several, or STOPPED."""
    solution: str | None
    """The solution, if there is exactly one."""

    @staticmethod
    def of(puzzle: str, geometry: Geometry) -> "Problem":
        solution, count = solve_and_count(values_of(puzzle), geometry, 2, _SECONDS_TO_SETTLE)
        unique = text_of(solution) if solution and count == 1 else None
        return Problem(puzzle, geometry, count, unique)

    def describe(self) -> str:
        size, clues = self.geometry.size, self.geometry.cells - self.puzzle.count(BLANK)
        return f"{size}x{size}, {plural(clues, 'clue')}, {_SOLUTIONS[self.count]}"

    def fault_of(self, answer: str) -> str:
        """Why a board is not a solution, or "" if it is one."""
        for cell, (clue, held) in enumerate(zip(self.puzzle, answer)):
            if clue not in (BLANK, held):
                return f"it changed the clue at {self.geometry.cell_name(cell)}"
        if BLANK in answer:
            return f"it left {plural(answer.count(BLANK), 'blank')}"
        if clashes := find_clashes(values_of(answer), self.geometry):
            return f"its answer has {clashes[0].describe(self.geometry)}"
        return ""
