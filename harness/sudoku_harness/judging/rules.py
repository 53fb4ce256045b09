"""The rules of Sudoku, applied to whole arrays. It shares no logic with any solver."""

import numpy as np
from numpy.typing import NDArray

from sudoku_solvers import Geometry

Grids = NDArray[np.uint8]

_CHUNK = 2048


def is_valid_grid(grids: Grids, geometry: Geometry) -> NDArray[np.bool_]:
    """For each grid, whether every row, column and box holds every digit."""
    (height, width), size = geometry.box, geometry.size
    every_digit = (2 << size) - 2
    valid = np.empty(len(grids), np.bool_)
    for start in range(0, len(grids), _CHUNK):
        # With the puzzles on the last axis, each reduction runs over long, contiguous rows.
        values = np.ascontiguousarray(grids[start : start + _CHUNK].T)
        bits = np.uint32(1) << np.minimum(values, 31, dtype=np.uint32)
        bits = bits.reshape(width, height, height, width, -1)
        units = [np.bitwise_or.reduce(bits, axes) for axes in ((2, 3), (0, 1), (1, 3))]
        seen = np.concatenate([unit.reshape(size, -1) for unit in units])
        valid[start : start + _CHUNK] = (seen == every_digit).all(axis=0)
    return valid


def is_full(grids: Grids) -> NDArray[np.bool_]:
    """For each grid, whether it has no blank."""
    # NumPy is slow to reduce short rows, so the two usual cases avoid it: no grid has a blank,
    # or a few cells show one in nearly all.
    if grids.min(initial=1):
        return np.ones(len(grids), np.bool_)
    full: NDArray[np.bool_] = np.logical_and.reduce([cells != 0 for cells in grids.T[::13]])
    full[full] = grids[full].all(axis=1)
    return full


def keeps_clues(puzzles: Grids, grids: Grids) -> NDArray[np.bool_]:
    return np.asarray(((puzzles == 0) | (puzzles == grids)).all(axis=1))


def is_solution(puzzles: Grids, grids: Grids, geometry: Geometry) -> NDArray[np.bool_]:
    return keeps_clues(puzzles, grids) & is_valid_grid(grids, geometry)
