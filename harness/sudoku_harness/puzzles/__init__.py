"""Puzzles: reading, writing, isomorphs and the built-in sets."""

from sudoku_harness.puzzles.built_in import SET_NAMES, built_in_set, list_sets
from sudoku_harness.puzzles.isomorphs import isomorphs
from sudoku_harness.puzzles.puzzle_set import Grids, PuzzleSet
from sudoku_harness.puzzles.reader.items import Batch, Fault, FaultKind
from sudoku_harness.puzzles.reader.reading import (
    read_batches,
    read_puzzles,
    read_sets,
    read_sources,
    stream_puzzles,
)
from sudoku_harness.puzzles.reader.sources import Source, are_regular_files
from sudoku_harness.puzzles.writing import as_argument, as_file, as_lines, as_records

__all__ = [
    "SET_NAMES",
    "Batch",
    "Fault",
    "FaultKind",
    "Grids",
    "PuzzleSet",
    "Source",
    "are_regular_files",
    "as_argument",
    "as_file",
    "as_lines",
    "as_records",
    "built_in_set",
    "isomorphs",
    "list_sets",
    "read_batches",
    "read_puzzles",
    "read_sets",
    "read_sources",
    "stream_puzzles",
]
