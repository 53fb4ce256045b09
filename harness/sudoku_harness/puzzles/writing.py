"""Write puzzles and solutions, one character a cell."""

import numpy as np

from sudoku_harness.puzzles.puzzle_set import Grids
from sudoku_solvers.board import BLANK, SYMBOLS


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
