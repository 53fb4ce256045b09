"""A board's geometry, as arrays that compiled code can read."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sudoku_solvers import Geometry

Masks = NDArray[np.int64]
Counts = NDArray[np.int64]
Indices = NDArray[np.uint16]
"""Unsigned, which spares Numba the test for a negative index."""


class Tables(NamedTuple):
    height: int
    width: int
    size: int
    every_digit: int
    units: Indices
    units_of: Indices
    peers: Indices
    crossings: Indices
    """Each row or column with each box that it crosses."""


@cache
def tables_of(geometry: Geometry) -> Tables:
    crossings = sorted({(line, box) for *lines, box in geometry.units_of for line in lines})
    lists = (geometry.units, geometry.units_of, geometry.peers, crossings)
    units, units_of, peers, pairs = (np.array(one, np.uint16) for one in lists)
    every_digit = (1 << geometry.size) - 1
    return Tables(*geometry.box, geometry.size, every_digit, units, units_of, peers, pairs)


@cache
def neighbours_of(size: int) -> Indices:
    """The four cells that share an edge with each; at the board's edge, the cell itself."""
    board = np.pad(np.arange(size * size, dtype=np.uint16).reshape(size, size), 1, "edge")
    sides = board[:-2, 1:-1], board[2:, 1:-1], board[1:-1, :-2], board[1:-1, 2:]
    return np.stack(sides, axis=-1).reshape(-1, 4)
