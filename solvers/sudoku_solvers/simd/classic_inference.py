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

_DIAGONALS = np.array([[0, 4, 8], [1, 5, 6], [2, 3, 7]] * 3)
"""Three sweeps of the board. The boxes of a diagonal share no line, so none waits for another."""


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
def survey_box(lanes: Lanes, box: int) -> None:
    """Keep the candidates that there is room for. Note the placed digits and the hidden singles."""
    rows, columns = room(lanes.across, BESIDE[box]), room(lanes.down, STACKED[box])
    placed = once = twice = splat(lanes.cells, 0)
    for place in range(9):
        cell = 9 * box + place
        candidates = load(lanes.cells, cell) & rows[place // 3] & columns[place % 3]
        digit = where(is_filled(candidates), candidates, 0)
        store(lanes.cells, cell, candidates)
        store(lanes.digits, cell, digit)
        placed |= digit
        once, twice = once | candidates, twice | once & candidates
    store(lanes.unplaced, box, ~placed)
    store(lanes.hidden, box, once & ~twice)


@inline
def narrow_box(lanes: Lanes, box: int) -> None:
    """A blank keeps only its hidden singles or, if it has none, loses the placed digits."""
    hidden, unplaced = load(lanes.hidden, box), load(lanes.unplaced, box)
    for place in range(9):
        cell = 9 * box + place
        candidates = load(lanes.cells, cell)
        allowed = where(candidates & hidden == 0, unplaced, hidden)
        store(lanes.cells, cell, candidates & allowed | load(lanes.digits, cell))

    first = 9 * box
    top, middle = three(lanes.cells, first), three(lanes.cells, first + 3)
    bottom = three(lanes.cells, first + 6)
    for line, (left, centre, right) in enumerate((top, middle, bottom)):
        store(lanes.across, 3 * box + line, left | centre | right)
        store(lanes.down, 3 * box + line, top[line] | middle[line] | bottom[line])


@inline
def without_room(triads: Lanes, box: int, neighbours: Boxes) -> Vector:
    """The digits that a box would lose if it were surveyed now."""
    a, b, c = three(triads, 3 * box)
    room_a, room_b, room_c = room(triads, neighbours)
    return a & ~room_a | b & ~room_b | c & ~room_c


@inline
def in_several(triads: Lanes, box: int) -> Vector:
    """The digits that more than one of a box's three lines can hold."""
    a, b, c = three(triads, 3 * box)
    return a & b | c & (a | b)


@inline
def faults_of(lanes: Lanes, box: int) -> Vector:
    """Non-zero in the lanes where the box is impossible."""
    hidden, least = load(lanes.hidden, box), splat(lanes.cells, ALL)
    total = crowded = splat(lanes.cells, 0)
    for place in range(9):
        candidates = load(lanes.cells, 9 * box + place)
        least = minimum(least, candidates)
        total += load(lanes.digits, 9 * box + place)
        singles = candidates & hidden
        crowded |= singles & (singles - 1)  # Two digits have no other place than this cell.
    top, middle, bottom = three(lanes.across, 3 * box)
    missing = (top | middle | bottom) ^ ALL
    # Adding the placed digits gives the same as ORing them unless one was placed twice.
    repeated = total ^ ~load(lanes.unplaced, box)
    return where(least == 0, ALL, crowded | missing | repeated)


@inline
def infer(lanes: Lanes) -> tuple[int, int, int]:
    """Narrow every box. Return the lanes that are dead, that are full, and that are stuck.

    A lane that is full and not dead is solved: each box holds every digit, and the last box to be
    narrowed in each band and stack found room for them all. A stuck lane's boxes agree with each
    other. Singles may be left within one, but to guess at once is faster than to wait for those.
    """
    for diagonal in range(len(_DIAGONALS)):
        for i in range(3):
            survey_box(lanes, _DIAGONALS[diagonal, i])
        for i in range(3):
            narrow_box(lanes, _DIAGONALS[diagonal, i])

    faults = undecided = pending = splat(lanes.cells, 0)
    for box in range(9):
        faults |= faults_of(lanes, box)
        undecided |= in_several(lanes.across, box) | in_several(lanes.down, box)
        pending |= without_room(lanes.across, box, BESIDE[box])
        pending |= without_room(lanes.down, box, STACKED[box])
    return flagged(faults != 0), flagged(undecided == 0), flagged(pending == 0)
