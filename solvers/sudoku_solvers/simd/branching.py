"""A lane's trail of guesses: adding one, returning to one, and handing one to an idle lane."""

import numpy as np

from sudoku_solvers.simd.compiled import inline
from sudoku_solvers.simd.lanes import Lanes
from sudoku_solvers.simd.steps import choose_branch, copy_checkpoint


@inline
def guess(lanes: Lanes, lane: int) -> None:
    cell, depth = lanes.choice[lane], lanes.depth[lane] + 1
    lanes.depth[lane] = depth
    lanes.trail[depth, lane] = cell
    lanes.untried[depth, lane] = lanes.cells[cell, lane]
    take_branch(lanes, lane, True)


@inline
def take_branch(lanes: Lanes, lane: int, is_first: bool) -> None:
    """Take the next branch of the newest guess. Its last branch ends the entry of the trail."""
    depth = lanes.depth[lane]
    cell, untried = lanes.trail[depth, lane], np.int64(lanes.untried[depth, lane])
    digits = choose_branch(lanes, lane, cell, untried, is_first)
    lanes.cells[cell, lane] = digits
    lanes.untried[depth, lane] = untried ^ digits
    lanes.depth[lane] = depth - (untried == digits)


@inline
def share(lanes: Lanes, giver: int, taker: int) -> None:
    """Hand the giver's oldest guess, the last that it would return to, to an idle lane."""
    depth = lanes.floor[giver] + 1
    lanes.floor[giver] = depth
    lanes.floor[taker], lanes.depth[taker] = depth - 1, depth
    lanes.trail[depth, taker] = lanes.trail[depth, giver]
    lanes.untried[depth, taker] = lanes.untried[depth, giver]
    lanes.puzzle[taker] = lanes.puzzle[giver]
    copy_checkpoint(lanes, giver, taker)

    lanes.busy |= 1 << taker
    lanes.leading = lanes.leading & ~(1 << taker) | (lanes.leading >> giver & 1) << taker
    # In the order of a lone search, the taker comes straight after the giver.
    for lane in range(len(lanes.later)):
        later = lanes.later[lane]
        lanes.later[lane] = later & ~(1 << taker) | (later >> giver & 1) << taker
    lanes.later[taker] = lanes.later[giver]
    lanes.later[giver] |= 1 << taker
