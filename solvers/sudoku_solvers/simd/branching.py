"""Guessing and taking guesses back: in all lanes at once wherever that is possible."""

from sudoku_solvers.simd.compiled import inline
from sudoku_solvers.simd.inference import is_filled, three
from sudoku_solvers.simd.lanes import ALL, BESIDE, STACKED, TAG, Boxes, Lanes
from sudoku_solvers.simd.vector import (
    LANES,
    Vector,
    flags,
    load,
    minimum,
    popcount,
    splat,
    store,
    where,
)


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
            in_row = in_column = splat(0)
            for i in range(3):
                in_row += filled(lanes, 9 * box + 3 * line + i)
                in_column += filled(lanes, 9 * box + 3 * i + line)
            store(across, 3 * box + line, in_row)
            store(down, 3 * box + line, in_column)

    best = splat(0xFFFF)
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
    chosen, depth = flags(guessing), load(lanes.depth, 0) << TAG
    for cell in range(81):
        candidates, history = load(lanes.cells, cell), load(lanes.history, cell)
        tag = where(is_filled(candidates), minimum(history & ~ALL, depth), depth + (1 << TAG))
        store(lanes.history, cell, where(chosen, tag | candidates, history))


@inline
def rewind(lanes: Lanes, retreating: int) -> None:
    """Blank all that was filled since the newest guess on the trail. Sweeps redo the rest."""
    chosen, depth = flags(retreating), load(lanes.depth, 0) << TAG
    for cell in range(81):
        history = load(lanes.history, cell)
        before = where(depth > history, history & ALL, ALL)
        store(lanes.cells, cell, where(chosen, before, load(lanes.cells, cell)))


@inline
def forget_triads(lanes: Lanes, restarted: int) -> None:
    anything = where(flags(restarted), ALL, 0)
    for triad in range(27):
        store(lanes.across, triad, load(lanes.across, triad) | anything)
        store(lanes.down, triad, load(lanes.down, triad) | anything)


@inline
def guess(lanes: Lanes, lane: int) -> None:
    cell = lanes.choice[lane]
    lanes.depth[lane] += 1
    lanes.trail[lanes.depth[lane], lane] = cell << TAG | lanes.cells[cell, lane]
    try_next_digit(lanes, lane)


@inline
def try_next_digit(lanes: Lanes, lane: int) -> None:
    """Place the lowest untried digit of the newest guess. Its last digit ends the entry."""
    depth = lanes.depth[lane]
    entry = lanes.trail[depth, lane]
    rest = entry & (entry - 1)
    lanes.cells[entry >> TAG, lane] = entry ^ rest
    lanes.trail[depth, lane] = rest
    lanes.depth[lane] = depth - (rest & ALL == 0)


@inline
def share(lanes: Lanes, giver: int, taker: int) -> None:
    """Hand the giver's oldest guess, the last that it would return to, to an idle lane."""
    depth = lanes.floor[giver] + 1
    lanes.floor[giver] = depth
    lanes.floor[taker], lanes.depth[taker] = depth - 1, depth
    lanes.trail[depth, taker] = lanes.trail[depth, giver]
    lanes.puzzle[taker] = lanes.puzzle[giver]
    for cell in range(81):
        lanes.history[cell, taker] = lanes.history[cell, giver]

    lanes.busy |= 1 << taker
    lanes.leading = lanes.leading & ~(1 << taker) | (lanes.leading >> giver & 1) << taker
    # In the order of a lone search, the taker comes straight after the giver.
    for lane in range(LANES):
        later = lanes.later[lane]
        lanes.later[lane] = later & ~(1 << taker) | (later >> giver & 1) << taker
    lanes.later[taker] = lanes.later[giver]
    lanes.later[giver] |= 1 << taker
