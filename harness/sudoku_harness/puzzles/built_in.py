"""The puzzle sets that ship with the harness. `generating.recipes` says how each was made."""

from dataclasses import dataclass
from importlib.resources import files

import numpy as np

from sudoku_harness.errors import InputError
from sudoku_harness.puzzles.puzzle_set import PuzzleSet
from sudoku_solvers import Geometry
from sudoku_solvers.board import values_of

_ABOUT = {
    "easy": "Singles alone solve them",
    "medium": "They need locked candidates or pairs, but no guess",
    "hard": "Bred to need a long search",
    "sparse": "17 clues, the fewest that a puzzle can have",
    "adversarial": "Easy by logic, arranged against row-major search",
    "unsolvable": "No solution, though no clues clash",
    "multiple": "Several solutions",
    "traps": "Nearly empty boards that trap a search that does not learn",
    "4x4": "Minimal puzzles with 2x2 boxes",
    "6x6": "Minimal puzzles with 2x3 boxes",
    "16x16": "4x4 boxes, from many clues to expert",
}
_KEEP_ORDER = {"adversarial", "traps"}

SET_NAMES = tuple(_ABOUT)


@dataclass(frozen=True)
class SetInfo:
    name: str
    about: str
    count: int
    size: int


def list_sets() -> list[SetInfo]:
    """The name, purpose, puzzle count and board size of each built-in set."""
    sets = map(built_in_set, SET_NAMES)
    return [SetInfo(one.name, _ABOUT[one.name], len(one), one.geometry.size) for one in sets]


def built_in_set(name: str) -> PuzzleSet:
    if name not in SET_NAMES:
        raise InputError(f"no built-in set is named {name!r}; there are {', '.join(SET_NAMES)}")
    text = files("sudoku_harness.puzzles").joinpath("sets", f"{name}.txt").read_text("ascii")
    puzzles = np.array([list(values_of(line)) for line in text.split()], np.uint8)
    geometry = Geometry.of_cells(puzzles.shape[1])
    return PuzzleSet(name, puzzles, geometry, keep_order=name in _KEEP_ORDER)
