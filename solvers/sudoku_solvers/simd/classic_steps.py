"""The steps of the search on a classic 9x9 board. `steps` says what each must do."""

import numpy as np
from numpy.typing import NDArray

from sudoku_solvers.simd.classic_inference import (
    ALL,
    BESIDE,
    ON_BOARD,
    STACKED,
    Boxes,
    sweep,
    three,
)
from sudoku_solvers.simd.compiled import inline
from sudoku_solvers.simd.lanes import Lanes, is_filled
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
def infer(lanes: Lanes) -> tuple[int, int, int]:
    sweep(lanes)
    return sweep(lanes)


@inline
def filled(lanes: Lanes, cell: int) -> Vector:
    return where(is_filled(load(lanes.cells, cell)), 1, 0)


@inline
def totals(counts: Lanes, neighbours: Boxes) -> tuple[Vector, Vector, Vector]:
    """How many cells are filled in two boxes, on each of the three lines that they share."""
    a0, a1, a2 = three(counts, 3 * neighbours[0])
    b0, b1, b2 = three(counts, 3 * neighbours[1])
    return a0 + b0, a1 + b1, a2 + b2


@inline
def choose_cells(lanes: Lanes) -> None:
    """In each lane, choose the blank with fewest candidates and, of those, most blank peers."""
    across, down = lanes.filled_across, lanes.filled_down
    for box in range(9):
        for line in range(3):
            in_row = in_column = splat(lanes.cells, 0)
            for i in range(3):
                in_row += filled(lanes, 9 * box + 3 * line + i)
                in_column += filled(lanes, 9 * box + 3 * i + line)
            store(across, 3 * box + line, in_row)
            store(down, 3 * box + line, in_column)

    best = splat(lanes.cells, 0xFFFF)
    for box in range(9):
        in_rows, in_columns = totals(across, BESIDE[box]), totals(down, STACKED[box])
        top, middle, bottom = three(across, 3 * box)
        for row in range(3):
            for column in range(3):
                cell = 9 * box + 3 * row + column
                peers = top + middle + bottom + in_rows[row] + in_columns[column]
                # One word sorts by all three. For a filled cell it wraps around, and so sorts last.
                surplus = popcount(load(lanes.cells, cell)) - 2
                best = minimum(best, surplus << 12 | peers << 7 | cell)
    store(lanes.choice, 0, best & 127)


@inline
def checkpoint(lanes: Lanes, guessing: int) -> None:
    """Note what `rewind` needs, in the lanes that are about to guess.

    Nothing is copied to a stack. A cell's history holds its digit, tagged with the depth of the
    last guess at which it was still blank.
    """
    chosen, depth = flags(lanes.cells, guessing), load(lanes.depth, 0) << TAG
    for cell in range(81):
        candidates, history = load(lanes.cells, cell), load(lanes.history, cell)
        tag = where(is_filled(candidates), minimum(history & ~ALL, depth), depth + (1 << TAG))
        store(lanes.history, cell, where(chosen, tag | candidates, history))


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
