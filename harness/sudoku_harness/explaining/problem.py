"""The puzzle being explained, and the truth about it that a search is held against."""

from dataclasses import dataclass

from sudoku_harness.judging.faults import are_solutions
from sudoku_harness.judging.references import References, Solutions, references
from sudoku_harness.puzzles import PuzzleSet
from sudoku_harness.render.text import plural
from sudoku_solvers import BLANK, Geometry, Rules
from sudoku_solvers.board import text_of

_SOLUTIONS = {
    Solutions.UNKNOWN: "solutions not counted in time",
    Solutions.NONE: "no solution",
    Solutions.ONE: "one solution",
    Solutions.SEVERAL: "several solutions",
    Solutions.AT_LEAST_ONE: "at least one solution",
}


@dataclass(frozen=True)
class Problem:
    puzzles: PuzzleSet
    """A set of just this one."""
    known: References

    @staticmethod
    def of(puzzle: str, geometry: Geometry) -> "Problem":
        puzzles = PuzzleSet.of_one(puzzle, Rules.classic(geometry))
        return Problem(puzzles, references(puzzles))

    @property
    def puzzle(self) -> str:
        return self.puzzles.text(0)

    @property
    def geometry(self) -> Geometry:
        return self.puzzles.geometry

    @property
    def count(self) -> Solutions:
        return Solutions(self.known.counts[0])

    @property
    def solution(self) -> str | None:
        """The solution, if there is exactly one."""
        return text_of(self.known.solutions[0]) if self.count is Solutions.ONE else None

    def describe(self) -> str:
        size, clues = self.geometry.size, self.geometry.cells - self.puzzle.count(BLANK)
        return f"{size}x{size}, {plural(clues, 'clue')}, {_SOLUTIONS[self.count]}"

    def is_solved_by(self, answer: str) -> bool:
        grid = PuzzleSet.of_one(answer, self.puzzles.rules_of(0)).puzzles
        return bool(are_solutions(self.puzzles, grid)[0])
