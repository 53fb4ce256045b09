"""Write puzzles so that each line reads back the same, by itself and with no option.

A classic puzzle with the usual boxes is a line of its cells. Any other is a line of JSON.
"""

import json

import numpy as np

from sudoku_harness.puzzles.puzzle_set import Grids, PuzzleSet
from sudoku_solvers.board import BLANK, SYMBOLS, text_of

_compact_json = json.JSONEncoder(separators=(",", ":")).encode


def as_file(puzzles: PuzzleSet) -> bytes:
    """A line for each puzzle, as `as_argument` writes it. Solutions are left out."""
    rules = puzzles.shared_rules
    if rules and not rules.to_record() and rules.size <= 9:
        return as_lines(puzzles.puzzles)
    return "".join(as_argument(puzzles, row) + "\n" for row in range(len(puzzles))).encode()


def as_argument(puzzles: PuzzleSet, row: int) -> str:
    """The puzzle's cells, or its record if they do not say all."""
    record, text = _record(puzzles, row), puzzles.text(row)
    return text if record == {"puzzle": text} else _compact_json(record)


def as_records(puzzles: PuzzleSet) -> bytes:
    """A line of JSON for each puzzle, with all of its rules, and its solution if the set has it."""
    lines = []
    for row in range(len(puzzles)):
        record = _record(puzzles, row)
        if puzzles.solutions is not None and puzzles.solutions[row].any():
            record["solution"] = text_of(puzzles.solutions[row])
        lines.append(_compact_json(record) + "\n")
    return "".join(lines).encode()


def _record(puzzles: PuzzleSet, row: int) -> dict[str, object]:
    """Clues that are all letters would be read in the alphabet A-P, so they go as numbers."""
    text = puzzles.text(row)
    cells = puzzles[row].tolist() if text.replace(BLANK, "").isalpha() else text
    return {"puzzle": cells, **puzzles.rules_of(row).to_record()}


def as_lines(grids: Grids, symbols: str = SYMBOLS) -> bytes:
    """A line for each grid. `symbols` has the character of each value, from 0."""
    lines = np.empty((len(grids), grids.shape[1] + 1), np.uint8)
    lines[:, :-1], lines[:, -1] = grids, 255
    if not SYMBOLS.startswith(symbols) or grids.max(initial=0) > 9:
        return lines.tobytes().translate(symbols.ljust(255, "?").encode() + b"\n")
    # Digits need no table, and arithmetic is several times faster than one.
    lines += ord("0")
    if not grids.min(initial=1):
        is_blank = (lines == ord("0")).view(np.uint8)
        lines -= is_blank * (ord("0") - ord(BLANK))
    lines[:, -1] = ord("\n")
    return lines.tobytes()
