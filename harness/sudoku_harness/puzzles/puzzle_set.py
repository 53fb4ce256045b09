"""Puzzles of one size, held as one array."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from sudoku_solvers import Board, Geometry, Rules
from sudoku_solvers.board import board_of, text_of, values_of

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
    rules: Rules | tuple[Rules, ...] | None = None
    """Those that the puzzles share, or those of each; None if all are classic on `geometry`.

    Where each has its own, only the size of `geometry` is sure to be that of every puzzle.
    """

    def __post_init__(self) -> None:
        """Hold the rules in the simplest of their three forms."""
        rules = self.rules
        if rules is not None and not isinstance(rules, Rules):
            if len(rules) != len(self):
                raise ValueError(f"there are {len(self)} puzzles, but rules for {len(rules)}")
            first = next(iter(rules), None)
            rules = first if all(one is first or one == first for one in rules) else tuple(rules)
        if isinstance(rules, Rules):
            object.__setattr__(self, "geometry", rules.geometry)
            rules = None if rules.is_classic else rules
        object.__setattr__(self, "rules", rules)

    @staticmethod
    def of_one(puzzle: str, rules: Rules) -> "PuzzleSet":
        grids = np.frombuffer(values_of(puzzle), np.uint8)[None]
        return PuzzleSet("", grids, rules.geometry, rules=rules)

    @property
    def is_classic(self) -> bool:
        return self.rules is None

    @property
    def shared_rules(self) -> Rules | None:
        """The rules of every puzzle, unless they differ."""
        if self.rules is None:
            return Rules.classic(self.geometry)
        return self.rules if isinstance(self.rules, Rules) else None

    def rules_of(self, row: int) -> Rules:
        if isinstance(self.rules, tuple):
            return self.rules[row]
        return self.rules or Rules.classic(self.geometry)

    def by_rules(self) -> Iterator[tuple[Rules, slice | NDArray[np.intp]]]:
        """Each distinct set of rules, and the rows that have it: `slice(None)` if all do."""
        if not isinstance(self.rules, tuple):
            yield self.rules_of(0), slice(None)
            return
        rows: dict[Rules, list[int]] = {}
        for row, rules in enumerate(self.rules):
            rows.setdefault(rules, []).append(row)
        for rules, its_rows in rows.items():
            yield rules, np.array(its_rows)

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
        rules = self.rules
        if isinstance(rules, tuple) and isinstance(rows, slice):
            rules = rules[rows]
        elif isinstance(rules, tuple):
            rules = tuple(map(rules.__getitem__, np.arange(len(self))[rows]))
        return replace(self, puzzles=self.puzzles[rows], solutions=solutions, rules=rules)
