"""The puzzle being explained, and the truth about it that a search is held against."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from sudoku_harness.judging.references import References, Solutions, references
from sudoku_harness.puzzles import PuzzleSet
from sudoku_harness.trace import Placement
from sudoku_harness.wording import plural
from sudoku_solvers import Geometry, Rules
from sudoku_solvers.board import SYMBOLS, values_of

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
    symbols: str = SYMBOLS
    """The character of each value as the user wrote it, with "." for 0. It is for showing only:
    boards as text are in the standard symbols."""

    @staticmethod
    def of(puzzle: str, rules: Rules, symbols: str = SYMBOLS) -> "Problem":
        puzzles = PuzzleSet.of_one(puzzle, rules)
        return Problem(puzzles, references(puzzles), symbols)

    @cached_property
    def puzzle(self) -> str:
        return self.puzzles.text(0)

    @cached_property
    def clues(self) -> bytes:
        return values_of(self.puzzle)

    @property
    def rules(self) -> Rules:
        return self.puzzles.rules_of(0)

    @property
    def geometry(self) -> Geometry:
        return self.rules.geometry

    @property
    def count(self) -> Solutions:
        return Solutions(self.known.counts[0])

    @cached_property
    def solution(self) -> bytes:
        """Its values. It is empty unless there is exactly one."""
        return bytes(self.known.solutions[0]) if self.count is Solutions.ONE else b""

    def is_right(self, placed: Placement) -> bool:
        """Without a single solution to go by, none is known to be."""
        return bool(self.solution) and self.solution[placed.cell] == placed.value

    def describe(self) -> str:
        size, clues = self.rules.size, sum(map(bool, self.clues))
        rules = "" if self.rules.is_classic else f" {self.rules.description}"
        return f"{size}x{size}{rules}, {plural(clues, 'clue')}, {_SOLUTIONS[self.count]}"

    def shown(self, board: str) -> str:
        """A board in the user's own symbols."""
        return "".join(self.symbols[value] for value in values_of(board))

    def spell(self, values: Iterable[int]) -> str:
        return " ".join(self.symbols[value] for value in values)

    def assignment(self, cell: int, value: int) -> str:
        return f"{self.geometry.cell_name(cell)}={self.symbols[value]}"
