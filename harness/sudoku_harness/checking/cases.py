"""Puzzles together with what is known of their answers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.judging.references import References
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
        puzzle, solution = (mirror(text, self.geometry) for text in (self.puzzle, self.solution))
        return replace(self, puzzle=puzzle, solution=solution)


def mirror(text: str, geometry: Geometry) -> str:
    """The board with its digits in reverse: a first guess that was right is now wrong."""
    return text.translate(str.maketrans(geometry.digits, geometry.digits[::-1]))


@dataclass(frozen=True)
class Group:
    """Cases of one shape, in the arrays that a worker takes."""

    puzzles: PuzzleSet
    references: References
    labels: NDArray[Any]
    """What each case is called within the group: a name or a number."""

    @staticmethod
    def of(cases: Sequence[Case], name: str = "", labels: Sequence[str] = ()) -> "Group":
        puzzles = PuzzleSet(name, _grids([case.puzzle for case in cases]), cases[0].geometry)
        counts = np.array([case.count for case in cases], np.int64)
        known = References(_grids([case.solution for case in cases]), counts)
        return Group(puzzles, known, np.array(labels)) if labels else Group.numbered(puzzles, known)

    @staticmethod
    def numbered(puzzles: PuzzleSet, known: References) -> "Group":
        return Group(puzzles, known, np.arange(len(puzzles)) + 1)

    def __len__(self) -> int:
        return len(self.puzzles)

    def __getitem__(self, row: int) -> Case:
        solution, count = text_of(self.references.solutions[row]), self.references.counts[row]
        return Case(self.puzzles.text(row), solution, self.puzzles.geometry, int(count))

    def __iter__(self) -> Iterator[Case]:
        return (self[row] for row in range(len(self)))

    def name(self, row: int) -> str:
        return f"{self.puzzles.name}/{self.labels[row]}"

    def select(self, rows: slice | NDArray[np.bool_]) -> "Group":
        return Group(self.puzzles.select(rows), self.references.select(rows), self.labels[rows])

    def with_one_solution(self) -> "Group":
        """The cases that the core contract covers."""
        return self.select(self.references.counts == 1)


def _grids(texts: Sequence[str]) -> Grids:
    return np.frombuffer(bytearray(values_of("".join(texts))), np.uint8).reshape(len(texts), -1)
