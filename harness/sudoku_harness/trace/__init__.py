"""Watch a solver search, by giving it a board that records what is written on it."""

from sudoku_harness.trace.log import Hidden, Step, Trace
from sudoku_harness.trace.position import Position

__all__ = ["Hidden", "Position", "Step", "Trace"]
