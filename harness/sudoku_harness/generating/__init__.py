"""Make puzzles with one solution, and rate puzzles."""

from sudoku_harness.generating.generator import generate, generate_batches
from sudoku_harness.generating.measures import LEVELS, effort, rate
from sudoku_harness.generating.request import new_seed
from sudoku_harness.generating.symmetry import SYMMETRIES

__all__ = ["LEVELS", "SYMMETRIES", "effort", "generate", "generate_batches", "new_seed", "rate"]
