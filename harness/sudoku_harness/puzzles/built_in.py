"""The puzzle sets that ship with the harness.

A classic set is `sets/NAME.txt`, with a puzzle on each line. A set under other rules is
`sets/NAME.jsonl`, with a record on each line.
"""

import json
from dataclasses import dataclass
from math import isqrt
from pathlib import Path

import numpy as np

from sudoku_harness.errors import InputError
from sudoku_harness.puzzles.puzzle_set import PuzzleSet
from sudoku_solvers import Rules
from sudoku_solvers.board import values_of

_ABOUT = {
    "easy": "Singles alone solve them",
    "medium": "They need locked candidates or pairs, but no guess",
    "hard": "Chosen to need a long search",
    "sparse": "17 clues, the fewest that a puzzle can have",
    "adversarial": "Easy by logic, arranged against row-major search",
    "unsolvable": "No solution, though no clues clash",
    "multiple": "Several solutions",
    "traps": "Nearly empty boards that trap a search that does not learn",
    "4x4": "Minimal puzzles with 2x2 boxes",
    "6x6": "Minimal puzzles with 2x3 boxes",
    "16x16": "4x4 boxes, from many clues to expert",
    "diagonal": "Both diagonals hold every digit too",
    "jigsaw": "Irregular regions in place of the boxes",
    "killer": "Cages with totals, and no clues",
    "latin": "Latin squares: rows and columns, but no boxes",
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
    [file] = Path(__file__).with_name("sets").glob(f"{name}.*")
    lines = file.read_text("ascii").splitlines()
    records = [json.loads(line) if line.startswith("{") else {"puzzle": line} for line in lines]
    puzzles = np.array([list(values_of(record["puzzle"])) for record in records], np.uint8)
    rules = tuple(Rules.from_record(record, isqrt(puzzles.shape[1])) for record in records)
    return PuzzleSet(name, puzzles, rules[0].geometry, keep_order=name in _KEEP_ORDER, rules=rules)
