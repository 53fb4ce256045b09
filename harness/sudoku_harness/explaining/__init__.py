"""Show how solvers search one puzzle: as a table of steps, as JSON, or as a page that replays."""

from sudoku_harness.explaining.explanation import Explanation
from sudoku_harness.explaining.job import explain, replay_page
from sudoku_harness.explaining.problem import Problem
from sudoku_harness.explaining.run import Run

__all__ = ["Explanation", "Problem", "Run", "explain", "replay_page"]
