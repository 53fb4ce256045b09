"""A board's geometry, as arrays that compiled code can read."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sudoku_solvers import Geometry

Masks = NDArray[np.int64]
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
