"""Write puzzles and solutions: as plain lines, or as JSON records that keep their rules."""

import json

import numpy as np

from sudoku_harness.puzzles.puzzle_set import Grids, PuzzleSet
from sudoku_solvers.board import BLANK, SYMBOLS, text_of


def as_records(puzzles: PuzzleSet) -> bytes:
    """A line of JSON for each puzzle, with all of its rules, and its solution if the set has it."""
    lines = []
    for row in range(len(puzzles)):
        record = _record(puzzles, row)
        if puzzles.solutions is not None and puzzles.solutions[row].any():
            record["solution"] = text_of(puzzles.solutions[row])
        lines.append(json.dumps(record, separators=(",", ":")) + "\n")
    return "".join(lines).encode()


def as_argument(puzzles: PuzzleSet, row: int) -> str:
    """Text that reads back as this puzzle with no option: its cells, or else its record."""
    record = _record(puzzles, row)
    return json.dumps(record, separators=(",", ":")) if len(record) > 1 else puzzles.text(row)


def _record(puzzles: PuzzleSet, row: int) -> dict[str, object]:
    return {"puzzle": puzzles.text(row), **puzzles.rules_of(row).to_record()}


def as_lines(grids: Grids, symbols: str = SYMBOLS) -> bytes:
    """A line for each grid. `symbols` has the character of each value, from 0."""
    lines = np.empty((len(grids), grids.shape[1] + 1), np.uint8)
    lines[:, :-1], lines[:, -1] = grids, 255
    if not SYMBOLS.startswith(symbols) or grids.max(initial=0) > 9:
        return lines.tobytes().translate(symbols.ljust(255, "?").encode() + b"\n")
    # Digits need no table, and arithmetic is several times faster than one.
    lines += ord("0")
    if not grids.min(initial=1):
        lines -= (lines == ord("0")).view(np.uint8) * (ord("0") - ord(BLANK))
    lines[:, -1] = ord("\n")
    return lines.tobytes()
