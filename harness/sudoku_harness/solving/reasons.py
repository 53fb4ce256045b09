"""Say what is wrong with a puzzle, or with the solution that came with it."""

import numpy as np

from sudoku_harness.judging.rules import is_solution
from sudoku_harness.puzzles import Batch
from sudoku_harness.puzzles.reader.items import unreadable_solution
from sudoku_solvers import Geometry
from sudoku_solvers.board import find_clashes

_MOST_NAMED = 3


def clashing_clues(batch: Batch, rows: list[int]) -> dict[int, str]:
    """A reason for each of these rows whose clues clash."""
    puzzles, symbols = batch.puzzles, batch.symbols
    reasons = {
        row: _why_clues_clash(bytes(puzzles[row]), puzzles.geometry, symbols) for row in rows
    }
    return {row: reason for row, reason in reasons.items() if reason}


def wrong_solutions(batch: Batch) -> dict[int, str]:
    """A reason for each row whose given solution is none."""
    puzzles, given = batch.puzzles, batch.puzzles.solutions
    if given is None:
        return {}
    doubtful = np.flatnonzero(~is_solution(puzzles.puzzles, given, puzzles.geometry))
    return {
        row: _why_no_solution(
            bytes(puzzles[row]), bytes(given[row]), puzzles.geometry, batch.symbols
        )
        for row in doubtful[given[doubtful].any(axis=1)].tolist()
    }


def _why_clues_clash(values: bytes, geometry: Geometry, symbols: str) -> str | None:
    """The clashing cells, and any other box shape under which nothing clashes."""
    if not (clashes := _clashes(values, geometry, symbols)):
        return None
    size = geometry.size
    shapes = [
        Geometry.of(size, (rows, size // rows)) for rows in range(2, size) if size % rows == 0
    ]
    options = [
        f"--box {shape.box_rows}x{shape.box_cols}"
        for shape in shapes
        if not find_clashes(values, shape)
    ]
    if not options:
        return f"clues clash: {clashes}"
    return (
        f"clues clash under boxes of {geometry.box_rows}x{geometry.box_cols}, "
        f"but not with {' or '.join(options)}: {clashes}"
    )


def _why_no_solution(puzzle: bytes, grid: bytes, geometry: Geometry, symbols: str) -> str:
    if grid == unreadable_solution(geometry):
        return "the given solution cannot be read"
    for cell, (clue, value) in enumerate(zip(puzzle, grid)):
        if clue not in (0, value) or not value:
            harm = f"changes the clue {symbols[clue]}" if value else "has a blank"
            return f"the given solution {harm} at {geometry.cell_name(cell)}"
    return f"the given solution is wrong: {_clashes(grid, geometry, symbols)}"


def _clashes(values: bytes, geometry: Geometry, symbols: str) -> str:
    clashes = find_clashes(values, geometry)
    named = [clash.describe(geometry, symbols) for clash in clashes[:_MOST_NAMED]]
    rest = [f"and {len(clashes) - len(named)} more"] if len(clashes) > len(named) else []
    return "; ".join(named + rest)
