"""The memory that the kernel works in. Each lane, a column of these tables, is one search."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sudoku_solvers.simd.vector import LANES

Lanes = Any
"""One record of the type LAYOUT."""
Boxes = NDArray[np.intp]

ALL = 0b111_111_111
"""A mask of candidates has bit 0 for the digit 1, as in `bitmask`. That leaves seven bits of a
word free for a tag: `tag << TAG | mask`."""
TAG = 9

ON_BOARD = np.arange(81, dtype=np.uint8).reshape(3, 3, 3, 3).swapaxes(1, 2).flatten()
"""The kernel numbers cells box by box. This is where each is on the board, row by row."""
BESIDE = np.array([[b for b in range(9) if b != box and b // 3 == box // 3] for box in range(9)])
STACKED = np.array([[b for b in range(9) if b != box and b % 3 == box % 3] for box in range(9)])
"""The other two boxes of each box's band, and of its stack."""

MAX_PUZZLES = 1 << 15
"""How many puzzles one search may be given: a lane holds its puzzle's number in a word."""

LAYOUT = np.dtype(
    [
        # A row of each table is one vector.
        ("cells", np.uint16, (81, LANES)),  # the candidates of each cell
        ("across", np.uint16, (27, LANES)),  # the candidates of each row of each box
        ("down", np.uint16, (27, LANES)),  # and of each column of each box
        ("filled_across", np.uint16, (27, LANES)),  # how many of those three cells are filled
        ("filled_down", np.uint16, (27, LANES)),
        ("history", np.uint16, (81, LANES)),  # see `checkpoint`
        ("trail", np.uint16, (82, LANES)),  # each guess's untried digits, tagged with its cell
        ("depth", np.uint16, LANES),  # the newest entry of the trail
        ("floor", np.uint16, LANES),  # entries up to here were given away
        ("choice", np.uint16, LANES),  # the cell to guess at
        ("puzzle", np.uint16, LANES),
        # Sets of lanes, as the bits of an integer.
        ("later", np.uint32, LANES),  # those whose branches a lone search would come to later
        ("busy", np.int64),
        ("leading", np.int64),  # those that may yet find their puzzle's first solution
        ("taken", np.int64),  # how many puzzles have been started
        ("guesses", np.uint16, MAX_PUZZLES),  # each puzzle's, since its last solution
    ]
)


def new_lanes() -> Any:
    """An array of one record, placed so that no vector straddles two cache lines."""
    memory = np.zeros(LAYOUT.itemsize + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + LAYOUT.itemsize].view(LAYOUT)
