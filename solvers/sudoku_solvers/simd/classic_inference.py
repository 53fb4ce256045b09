"""What follows on a classic 9x9 board without guessing, in every lane at once, with no branches.

A triad is one row or column of a box: three cells. Boxes tell each other only which digits each
of their triads can hold, and that is enough to enforce the rows and columns of the board.
"""

import numpy as np
from numpy.typing import NDArray

from sudoku_solvers.simd.compiled import inline
from sudoku_solvers.simd.lanes import Lanes, is_filled
from sudoku_solvers.simd.vector import Vector, flagged, load, minimum, splat, store, where

Boxes = NDArray[np.intp]

ALL = 0b111_111_111
ON_BOARD = np.arange(81, dtype=np.uint8).reshape(3, 3, 3, 3).swapaxes(1, 2).flatten()
"""The lanes number cells box by box. This is where each is on the board, row by row."""
BESIDE = np.array([[b for b in range(9) if b != box and b // 3 == box // 3] for box in range(9)])
STACKED = np.array([[b for b in range(9) if b != box and b % 3 == box % 3] for box in range(9)])
"""The other two boxes of each box's band, and of its stack."""

# Going by diagonals, a box need not wait for the one before it.
_ORDER = np.array([0, 4, 8, 1, 5, 6, 2, 3, 7])


@inline
def three(table: Lanes, first: int) -> tuple[Vector, Vector, Vector]:
    return load(table, first), load(table, first + 1), load(table, first + 2)


@inline
def room(triads: Lanes, neighbours: Boxes) -> tuple[Vector, Vector, Vector]:
    """The digits that each of a box's three lines may take.

    A digit may go in one line only if the two neighbouring boxes can put it in the other two
    lines, one each. This covers both a digit already placed and locked candidates.
    """
    a0, a1, a2 = three(triads, 3 * neighbours[0])
    b0, b1, b2 = three(triads, 3 * neighbours[1])
    return a1 & b2 | a2 & b1, a0 & b2 | a2 & b0, a0 & b1 | a1 & b0


@inline
def narrow_box(lanes: Lanes, box: int) -> Vector:
    """Narrow one box's candidates. The result is non-zero in lanes where the box is impossible."""
    rows, columns = room(lanes.across, BESIDE[box]), room(lanes.down, STACKED[box])
    placed = total = once = twice = splat(lanes.cells, 0)
    for place in range(9):
        candidates = load(lanes.cells, 9 * box + place) & rows[place // 3] & columns[place % 3]
        store(lanes.cells, 9 * box + place, candidates)
        digit = where(is_filled(candidates), candidates, 0)
        placed, total = placed | digit, total + digit
        once, twice = once | candidates, twice | once & candidates

    hidden = once & ~twice
    for place in range(9):
        candidates = load(lanes.cells, 9 * box + place)
        # A digit with one place left goes there. If two want the same cell, one is left homeless.
        alone = candidates & hidden
        candidates = where(is_filled(candidates), candidates, candidates & ~placed)
        store(lanes.cells, 9 * box + place, where(alone == 0, candidates, alone & (0 - alone)))

    # Adding the placed digits gives the same as ORing them unless one was placed twice.
    return total ^ placed


@inline
def publish(triads: Lanes, triad: int, a: Vector, b: Vector, c: Vector) -> Vector:
    """Record a triad's candidates, and return those that it lost."""
    before = load(triads, triad)
    store(triads, triad, a | b | c)
    return before ^ (a | b | c)


@inline
def sweep(lanes: Lanes) -> tuple[int, int, int]:
    """Narrow every box once. Return the lanes that are dead, that are full, and that are stuck.

    A lane that is full and not dead is solved: each box holds every digit, and the last box to be
    narrowed in each band and stack found room for them all.
    """
    faults = changes = undecided = splat(lanes.cells, 0)
    least = splat(lanes.cells, ALL)
    for step in range(9):
        box = _ORDER[step]
        faults |= narrow_box(lanes, box)
        c0, c1, c2 = three(lanes.cells, 9 * box)
        c3, c4, c5 = three(lanes.cells, 9 * box + 3)
        c6, c7, c8 = three(lanes.cells, 9 * box + 6)
        changes |= publish(lanes.across, 3 * box, c0, c1, c2)
        changes |= publish(lanes.across, 3 * box + 1, c3, c4, c5)
        changes |= publish(lanes.across, 3 * box + 2, c6, c7, c8)
        changes |= publish(lanes.down, 3 * box, c0, c3, c6)
        changes |= publish(lanes.down, 3 * box + 1, c1, c4, c7)
        changes |= publish(lanes.down, 3 * box + 2, c2, c5, c8)
        faults |= (c0 | c1 | c2 | (c3 | c4 | c5) | (c6 | c7 | c8)) ^ ALL
        # The cells add up to more than that while any digit is in two of them.
        undecided |= (c0 + c1 + c2 + c3 + c4 + c5 + c6 + c7 + c8) ^ ALL
        for candidates in (c0, c1, c2, c3, c4, c5, c6, c7, c8):
            least = minimum(least, candidates)
    return (
        flagged(faults != 0) | flagged(least == 0),
        flagged(undecided == 0),
        flagged(changes == 0),
    )
