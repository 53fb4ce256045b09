"""Show how solvers search one puzzle: as a table of steps, as JSON, or as a page that replays."""

from sudoku_harness.explaining.explanation import Explanation
from sudoku_harness.explaining.job import explain

__all__ = ["Explanation", "explain"]
