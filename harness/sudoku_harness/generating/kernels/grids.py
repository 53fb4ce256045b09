"""Random full grids of any size, without backtracking.

A grid is two series of choices: which column each digit takes in each box, then which of the
band's columns it takes in each row. Each choice is a perfect matching in a regular bipartite graph,
which by Hall's theorem always has one. So no choice is a dead end, and every grid can come out.
"""

import numpy as np

from sudoku_harness.generating.kernels.randomness import Streams, any_bit
from sudoku_harness.generating.kernels.tables import Masks, Tables
from sudoku_harness.puzzles.puzzle_set import Grids
from sudoku_solvers.simd.compiled import inline, jit
from sudoku_solvers.simd.vector import lowest


@inline
def _match(stream: Streams, allowed: Masks, holder: Masks) -> None:
    """Give each slot one of its allowed digits; `holder` gets the slot of each digit."""
    free = (1 << len(allowed)) - 1
    for slot in range(len(allowed)):
        while not allowed[slot] & free:  # Take a digit from another slot, which looks again.
            digit = lowest(any_bit(stream, allowed[slot]))
            slot, holder[digit] = holder[digit], slot
        bit = any_bit(stream, allowed[slot] & free)
        holder[lowest(bit)] = slot
        free ^= bit


@jit
def fill_grids(streams: Streams, tables: Tables, grids: Grids) -> None:
    height, width, size = tables.height, tables.width, tables.size
    allowed, holder = np.empty(size, np.int64), np.empty(size, np.int64)
    unused, in_band = np.empty(size, np.int64), np.empty(size, np.int64)
    column_of = np.arange(size) % width
    for index in range(len(grids)):
        stream = streams[index : index + 1]
        unused[:] = tables.every_digit
        for top in range(0, size, height):
            in_band[:] = 0
            for left in range(0, size, width):
                for slot in range(size):
                    allowed[slot] = unused[left + column_of[slot]]
                _match(stream, allowed, holder)
                for digit in range(size):
                    col = left + column_of[holder[digit]]
                    in_band[col] |= 1 << digit
                    unused[col] ^= 1 << digit
            for row in range(top, top + height):
                _match(stream, in_band, holder)
                for digit in range(size):
                    in_band[holder[digit]] ^= 1 << digit
                    grids[index, row * size + holder[digit]] = digit + 1
