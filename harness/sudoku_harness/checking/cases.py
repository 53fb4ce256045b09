"""Puzzles together with what is known of their answers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sudoku_harness.contract import References
from sudoku_harness.puzzles import Grids, PuzzleSet
from sudoku_solvers import BLANK, Geometry
from sudoku_solvers.board import text_of, values_of


@dataclass(frozen=True)
class Case:
    puzzle: str
    solution: str
    geometry: Geometry
    count: int = 1
    """Its solutions: 0, 1, or 2 for several."""

    @property
    def blanks(self) -> list[int]:
        return [cell for cell, symbol in enumerate(self.puzzle) if symbol == BLANK]

    def leaving(self, blanks: Iterable[int]) -> "Case":
        """The solution with only these cells blank."""
        cells = list(self.solution)
        for cell in blanks:
            cells[cell] = BLANK
        return replace(self, puzzle="".join(cells))

    def mirrored(self) -> "Case":
        """The same puzzle with its digits in reverse, where a wrong first guess is a right one."""
        reverse = str.maketrans(self.geometry.digits, self.geometry.digits[::-1])
        puzzle, solution = self.puzzle.translate(reverse), self.solution.translate(reverse)
        return replace(self, puzzle=puzzle, solution=solution)


@dataclass(frozen=True)
class Group:
    """Cases of one shape, in the arrays that a worker takes."""

    puzzles: PuzzleSet
    references: References
    labels: tuple[str, ...] = ()
    """What each case is called, if not by its number."""

    @staticmethod
    def of(cases: Sequence[Case], name: str = "", labels: Iterable[str] = ()) -> "Group":
        puzzles = PuzzleSet(name, _grids([case.puzzle for case in cases]), cases[0].geometry)
        counts = np.array([case.count for case in cases], np.int64)
        references = References(_grids([case.solution for case in cases]), counts, [])
        return Group(puzzles, references, tuple(labels))

    def __len__(self) -> int:
        return len(self.puzzles)

    def __getitem__(self, row: int) -> Case:
        solution, count = text_of(self.references.solutions[row]), self.references.counts[row]
        return Case(self.puzzles.text(row), solution, self.puzzles.geometry, int(count))

    def name(self, row: int) -> str:
        return f"{self.puzzles.name}/{self.labels[row] if self.labels else row + 1}"

    def select(self, rows: slice) -> "Group":
        return Group(self.puzzles.select(rows), self.references.select(rows), self.labels[rows])


def _grids(texts: Sequence[str]) -> Grids:
    return np.frombuffer(bytearray(values_of("".join(texts))), np.uint8).reshape(len(texts), -1)
