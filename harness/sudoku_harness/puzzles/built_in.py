"""The puzzle sets that ship with the harness.

A classic set is `sets/NAME.txt`, with a puzzle on each line. A set under other rules is
`sets/NAME.jsonl`, with a record on each line.
"""

import json
from dataclasses import dataclass
from math import isqrt
from pathlib import Path
from typing import Any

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
    infos = []
    for name, about in _ABOUT.items():
        lines = _lines(name)
        infos.append(SetInfo(name, about, len(lines), isqrt(len(_record(lines[0])["puzzle"]))))
    return infos


def built_in_set(name: str) -> PuzzleSet:
    if name not in SET_NAMES:
        raise InputError(f"no built-in set is named {name!r}; there are {', '.join(SET_NAMES)}")
    records = [_record(line) for line in _lines(name)]
    puzzles = np.array([list(values_of(record["puzzle"])) for record in records], np.uint8)
    rules = tuple(Rules.from_record(record, isqrt(puzzles.shape[1])) for record in records)
    return PuzzleSet(name, puzzles, rules[0].geometry, keep_order=name in _KEEP_ORDER, rules=rules)


def _lines(name: str) -> list[str]:
    folder = Path(__file__).with_name("sets")
    classic = folder / f"{name}.txt"
    file = classic if classic.is_file() else folder / f"{name}.jsonl"
    return file.read_text("ascii").splitlines()


def _record(line: str) -> Any:
    return json.loads(line) if line.startswith("{") else {"puzzle": line}
