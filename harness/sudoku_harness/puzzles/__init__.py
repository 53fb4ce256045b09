"""Puzzles: reading, writing, isomorphs and the built-in sets."""

from sudoku_harness.puzzles.puzzle_set import Grids, PuzzleSet

__all__ = ["Grids", "PuzzleSet"]
