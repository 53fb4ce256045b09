"""The steps of the search on a classic 9x9 board. `steps` says what each must do."""

import numpy as np
from numpy.typing import NDArray

from sudoku_solvers.simd.classic_inference import (
    ALL,
    BESIDE,
    ON_BOARD,
    STACKED,
    Boxes,
    three,
)
from sudoku_solvers.simd.compiled import inline
from sudoku_solvers.simd.lanes import Lanes
from sudoku_solvers.simd.vector import (
    Vector,
    flags,
    load,
    lowest,
    minimum,
    popcount,
    splat,
    store,
    where,
)

TAG = 9
"""A mask of nine candidates leaves seven bits of a word free for a tag: `tag << TAG | mask`."""

_CANDIDATES = np.array([ALL, *(1 << bit for bit in range(9))], np.uint16)


@inline
def read_puzzle(lanes: Lanes, lane: int, values: NDArray[np.uint8]) -> None:
    for cell in range(81):
        lanes.cells[cell, lane] = _CANDIDATES[values[ON_BOARD[cell]]]


@inline
def write_solution(lanes: Lanes, lane: int, solution: NDArray[np.uint8]) -> int:
    """A lane that comes earlier may yet replace it, so the solution is that of a lone search."""
    for cell in range(81):
        solution[ON_BOARD[cell]] = lowest(lanes.cells[cell, lane]) + 1
    return int(1 << lane | np.int64(lanes.later[lane]))


@inline
def filled(lanes: Lanes, first: int) -> tuple[Vector, Vector, Vector]:
    """For each of three cells in a row, 1 if it is filled."""
    a, b, c = three(lanes.digits, first)
    return where(a == 0, 0, 1), where(b == 0, 0, 1), where(c == 0, 0, 1)


@inline
def totals(counts: Lanes, neighbours: Boxes) -> tuple[Vector, Vector, Vector]:
    """How many cells are filled in two boxes, on each of the three lines that they share."""
    a0, a1, a2 = three(counts, 3 * neighbours[0])
    b0, b1, b2 = three(counts, 3 * neighbours[1])
    return a0 + b0, a1 + b1, a2 + b2


@inline
def choose_cells(lanes: Lanes) -> None:
    """In each lane, choose the blank with fewest candidates and, of those, most blank peers."""
    # One word sorts by all three: `candidates - 2 << 12 | filled peers << 7 | cell`. For a filled
    # cell it wraps around, and so sorts last. What a line or a box has in common is added once.
    across, down = lanes.filled_across, lanes.filled_down
    for box in range(9):
        top, middle = filled(lanes, 9 * box), filled(lanes, 9 * box + 3)
        bottom = filled(lanes, 9 * box + 6)
        for line, (left, centre, right) in enumerate((top, middle, bottom)):
            store(across, 3 * box + line, (left + centre + right) << 7)
            store(down, 3 * box + line, (top[line] + middle[line] + bottom[line]) << 7)

    best = worst = splat(lanes.cells, 0xFFFF)
    for box in range(9):
        in_rows, in_columns = totals(across, BESIDE[box]), totals(down, STACKED[box])
        best_of_box = worst
        for row in range(3):
            best_of_row = worst
            for column in range(3):
                candidates = popcount(load(lanes.cells, 9 * box + 3 * row + column))
                for_column = in_columns[column] + column - (2 << 12)
                best_of_row = minimum(best_of_row, (candidates << 12) + for_column)
            best_of_box = minimum(best_of_box, best_of_row + in_rows[row] + 3 * row)
        a, b, c = three(across, 3 * box)
        best = minimum(best, best_of_box + a + b + c + 9 * box)
    store(lanes.choice, 0, best & 127)


@inline
def checkpoint(lanes: Lanes, guessing: int) -> None:
    """Note what `rewind` needs, in the lanes that are about to guess.

    Nothing is copied to a stack. A cell's history holds its digit, tagged with the depth of the
    last guess at which it was still blank.
    """
    chosen, depth = flags(lanes.cells, guessing), load(lanes.depth, 0) << TAG
    for cell in range(81):
        digit, history = load(lanes.digits, cell), load(lanes.history, cell)
        tag = where(digit == 0, depth + (1 << TAG), minimum(history & ~ALL, depth))
        store(lanes.history, cell, where(chosen, tag | digit, history))


@inline
def rewind(lanes: Lanes, retreating: int) -> None:
    """Blank all that was filled since the newest guess on the trail. Sweeps redo the rest."""
    chosen, depth = flags(lanes.cells, retreating), load(lanes.depth, 0) << TAG
    for cell in range(81):
        history = load(lanes.history, cell)
        before = where(depth > history, history & ALL, ALL)
        store(lanes.cells, cell, where(chosen, before, load(lanes.cells, cell)))


@inline
def forget_inferences(lanes: Lanes, restarted: int) -> None:
    anything = where(flags(lanes.cells, restarted), ALL, 0)
    for triad in range(27):
        store(lanes.across, triad, load(lanes.across, triad) | anything)
        store(lanes.down, triad, load(lanes.down, triad) | anything)


@inline
def copy_checkpoint(lanes: Lanes, giver: int, taker: int) -> None:
    for cell in range(81):
        lanes.history[cell, taker] = lanes.history[cell, giver]


@inline
def choose_branch(lanes: Lanes, lane: int, cell: int, untried: int, is_first: bool) -> int:
    return untried & -untried
