"""Write puzzles and solutions, one character a cell."""

import numpy as np

from sudoku_harness.puzzles.puzzle_set import Grids
from sudoku_solvers.board import SYMBOLS


def as_lines(grids: Grids, symbols: str = SYMBOLS) -> bytes:
    """A line for each grid. `symbols` has the character of each value, from 0."""
    lines = np.full((len(grids), grids.shape[1] + 1), 255, np.uint8)
    lines[:, :-1] = grids
    return lines.tobytes().translate(symbols.ljust(255, "?").encode() + b"\n")
