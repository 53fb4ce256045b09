"""Random Latin squares, by the Markov chain of Jacobson and Matthews, whose limit is uniform.

A square is a cube of 0 and 1 over rows, columns and digits, in which every line adds up to 1. A
move adds 1 and -1 in turn to the eight corners of a box within it, which keeps those sums. It may
leave one entry at -1, and the next move must then start there.
"""

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.generating.kernels.randomness import Streams, below
from sudoku_harness.puzzles.puzzle_set import Grids
from sudoku_solvers.simd.compiled import inline, jit


@inline
def _place_of_one(stream: Streams, line: NDArray[np.int8], ones: int) -> int:
    """Where one of the line's 1s is, drawn at random."""
    skip, place = below(stream, ones), 0
    while line[place] != 1 or skip:
        skip -= line[place] == 1
        place += 1
    return place


@jit
def fill_squares(streams: Streams, size: int, grids: Grids) -> None:
    """Start from the cyclic square, and stop after 2 x size x size proper squares.

    Proper squares are counted, not moves: stopping at the first proper one after so many moves
    would favour those that are reached from many improper ones.
    """
    cube = np.empty((size, size, size), np.int8)
    for index in range(len(grids)):
        stream = streams[index : index + 1]
        cube[:] = 0
        for cell in range(size * size):
            cube[cell // size, cell % size, (cell // size + cell) % size] = 1
        for _ in range(2 * size * size):
            row, col, digit = below(stream, size), below(stream, size), below(stream, size)
            ones = 1
            # At a 1 the chain stays where it is, without which small squares would alternate.
            while cube[row, col, digit] == 1 - ones:
                row2 = _place_of_one(stream, cube[:, col, digit], ones)
                col2 = _place_of_one(stream, cube[row, :, digit], ones)
                digit2 = _place_of_one(stream, cube[row, col, :], ones)
                for r, c, sign in (row, col, 1), (row, col2, -1), (row2, col, -1), (row2, col2, 1):
                    cube[r, c, digit] += sign
                    cube[r, c, digit2] -= sign
                row, col, digit, ones = row2, col2, digit2, 2
        for cell in range(size * size):
            grids[index, cell] = _place_of_one(stream, cube[cell // size, cell % size, :], 1) + 1
