"""Puzzles together with what is known of their answers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.judging.references import References
from sudoku_harness.puzzles import Grids, PuzzleSet
from sudoku_solvers import BLANK, Geometry, Rules
from sudoku_solvers.board import text_of, values_of


@dataclass(frozen=True)
class Case:
    puzzle: str
    solution: str
    rules: Rules
    count: int = 1
    """Its solutions: 0, 1, or 2 for several."""

    @property
    def geometry(self) -> Geometry:
        return self.rules.geometry

    @property
    def blanks(self) -> list[int]:
        return [cell for cell, symbol in enumerate(self.puzzle) if symbol == BLANK]

    def leaving(self, blanks: Iterable[int]) -> "Case":
        """The solution with only these cells blank."""
        cells = list(self.solution)
        for cell in blanks:
            cells[cell] = BLANK
        return replace(self, puzzle="".join(cells))

    def with_its_mirror(self) -> list["Case"]:
        """It is alone where reversing the digits changes a rule, as it does a sum."""
        top = self.geometry.size + 1
        tables = {constraint.pairs for constraint in self.rules.allowed_pairs}
        if self.rules.sums or any((top - a, top - b) not in one for one in tables for a, b in one):
            return [self]
        puzzle, solution = (mirror(text, self.geometry) for text in (self.puzzle, self.solution))
        return [self, replace(self, puzzle=puzzle, solution=solution)]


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
        grids, first = _grids([case.puzzle for case in cases]), cases[0]
        puzzles = PuzzleSet(name, grids, first.geometry, rules=tuple(one.rules for one in cases))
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
        return Case(self.puzzles.text(row), solution, self.puzzles.rules_of(row), int(count))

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
