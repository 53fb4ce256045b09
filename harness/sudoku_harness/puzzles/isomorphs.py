"""The same puzzles in disguise.

Renaming the digits, reordering the bands, the stacks, or the lines within one, and transposing
all keep a puzzle's logic and its number of solutions, but change the order in which a solver
meets it.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.puzzles.puzzle_set import Grids, PuzzleSet
from sudoku_solvers import Geometry

_CHUNK = 2048


def isomorphs(puzzles: PuzzleSet, seed: int | Sequence[int]) -> PuzzleSet:
    """An independent, uniformly random isomorph of each puzzle, with its solution mapped alike.

    The transformation of a row depends on the seed and the row's index alone.
    """
    # NumPy promises the same raw stream in every version, but not the same shuffles.
    bits = np.random.PCG64(seed)
    sources = [grids for grids in (puzzles.puzzles, puzzles.solutions) if grids is not None]
    results = [np.empty(grids.shape, np.uint8) for grids in sources]
    for start in range(0, len(puzzles), _CHUNK):
        rows = slice(start, min(start + _CHUNK, len(puzzles)))
        keys = bits.random_raw((rows.stop - start, 5, puzzles.geometry.size))
        cells, digits = _transformations(keys, puzzles.geometry)
        for source, result in zip(sources, results):
            result[rows] = _gather(digits, _gather(source[rows], cells))
    solutions = None if puzzles.solutions is None else results[1]
    return replace(puzzles, puzzles=results[0], solutions=solutions)


def _transformations(
    keys: NDArray[np.uint64], geometry: Geometry
) -> tuple[NDArray[np.intp], Grids]:
    """For each puzzle, the cell that each cell is taken from, and the new name of each value."""
    (height, width), size = geometry.box, geometry.size
    rows = _line_order(keys[:, 0, :width], keys[:, 1], height)
    cols = _line_order(keys[:, 0, -height:], keys[:, 2], width)
    cells = rows[:, :, None] * size + cols[:, None, :]
    if height == width:
        transposed = keys[:, 3, 0] % 2 == 1
        cells[transposed] = cells[transposed].transpose(0, 2, 1)
    digits = np.zeros((len(keys), size + 1), np.uint8)
    digits[:, 1:] = keys[:, 4].argsort(kind="stable") + 1
    return cells.reshape(len(keys), -1), digits


def _line_order(
    group_keys: NDArray[np.uint64], line_keys: NDArray[np.uint64], group_size: int
) -> NDArray[np.intp]:
    """An order of the rows that keeps each band together, or of the columns and each stack."""
    groups = group_keys.argsort(kind="stable")
    within = line_keys.reshape(len(groups), -1, group_size).argsort(kind="stable")
    return (groups[:, :, None] * group_size + within).reshape(len(groups), -1)


def _gather(table: Grids, columns: NDArray[np.intp] | Grids) -> Grids:
    """`np.take_along_axis(table, columns, 1)`, by one flat look-up."""
    return table.ravel().take(columns + np.arange(0, table.size, table.shape[1])[:, None])
