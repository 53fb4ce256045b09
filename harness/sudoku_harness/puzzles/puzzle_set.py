"""Puzzles of one shape, held as one array."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from sudoku_solvers import Board, Geometry
from sudoku_solvers.board import board_of, text_of

Grids = NDArray[np.uint8]
"""Puzzles or solutions: (n, cells), with 0 for a blank."""


@dataclass(frozen=True, eq=False)
class PuzzleSet:
    """It stands in for its `puzzles` array: index it, loop over it, or pass it to NumPy."""

    name: str
    puzzles: Grids
    geometry: Geometry
    solutions: Grids | None = None
    """The source's own answers, not yet checked; a row of zeros where it gives none."""
    keep_order: bool = False
    """Whether the point of the set is its cell order, which an isomorph would destroy."""

    def __len__(self) -> int:
        return len(self.puzzles)

    def __iter__(self) -> Iterator[Grids]:
        return iter(self.puzzles)

    def __getitem__(self, index: Any) -> Grids:
        return np.asarray(self.puzzles[index])

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.puzzles, dtype, copy=copy)

    def text(self, index: int) -> str:
        return text_of(self.puzzles[index])

    def board(self, index: int) -> Board:
        return board_of(self.text(index))

    def select(self, rows: slice | NDArray[Any]) -> "PuzzleSet":
        solutions = None if self.solutions is None else self.solutions[rows]
        return replace(self, puzzles=self.puzzles[rows], solutions=solutions)
