"""Cut a grid into a killer's cages, such that their totals leave it the only solution.

A cage is a label that its cells share: the number of one of them. Random cages often allow a second
solution, which differs in a few cells. Then only the cages around those are drawn again.
"""

import numpy as np

from sudoku_harness.generating.kernels.model import LARGEST_CAGE, Model, load
from sudoku_harness.generating.kernels.randomness import Streams, below, count_bits, shuffle
from sudoku_harness.generating.kernels.rule_search import (
    FOUND,
    NONE,
    bit_of,
    search,
    set_clues,
)
from sudoku_harness.generating.kernels.tables import Indices, Masks
from sudoku_harness.puzzles.puzzle_set import Grids
from sudoku_solvers.simd.compiled import inline, jit

_NO_CAGE = 0xFFFF
_WALK = 8


@inline
def _grow(
    model: Model, stream: Streams, grid: Grids, first: int, aim: int, cages: Indices, digits: Masks
) -> None:
    """Start a cage of up to `aim` cells. A cell that stays alone joins a cage beside it.

    `digits` has the mask of each cage's digits.
    """
    members, count = model.scratch, 1
    members[0], cages[first], digits[first] = first, first, 1 << np.int64(grid[first])
    for _ in range(aim - 1):
        offset = below(stream, 4 * count)
        for step in range(4 * count):
            edge = (offset + step) % (4 * count)
            cell = model.neighbours[members[edge // 4], edge % 4]
            if cages[cell] == _NO_CAGE and not digits[first] >> grid[cell] & 1:
                members[count], cages[cell] = cell, first
                digits[first] |= 1 << np.int64(grid[cell])
                count += 1
                break
    if count == 1:
        best, smallest = first, LARGEST_CAGE
        for cell in model.neighbours[first]:
            cage = cages[cell]
            fits = cage != _NO_CAGE and not digits[cage] & digits[first]
            if fits and count_bits(digits[cage]) < smallest:
                best, smallest = cage, count_bits(digits[cage])
        cages[first] = best
        digits[best] |= digits[first]


@inline
def _clear_around(model: Model, stream: Streams, at: int, cages: Indices) -> None:
    """Erase the cages along a short random walk. A fixed area might have only one way to be cut."""
    for _ in range(_WALK):
        cage = cages[at]
        for cell in range(len(cages)):
            cages[cell] = _NO_CAGE if cages[cell] == cage else cages[cell]
        at = model.neighbours[at, below(stream, 4)]


@jit
def draw_cages(
    model: Model,
    streams: Streams,
    regions: Indices,
    grids: Grids,
    sizes: Indices,
    proofs: int,
    budget: int,
    cages: Indices,
    puzzles: Grids,
) -> None:
    """Draw each grid's cages, aiming at `sizes`, and erase its puzzle if they need no clues.

    After so many `proofs` have failed, the puzzle is left whole.
    """
    cells = grids.shape[1]
    order, digits = np.empty(cells, np.uint16), np.empty(cells, np.int64)
    no_clues = np.zeros(cells, np.uint8)
    for row in range(len(grids)):
        stream, grid = streams[row : row + 1], grids[row]
        cages[row] = _NO_CAGE
        for proof in range(proofs + 1):
            shuffle(stream, order)
            for index in range(cells):
                if cages[row, order[index]] == _NO_CAGE:
                    aim = sizes[below(stream, len(sizes))]
                    _grow(model, stream, grid, order[index], aim, cages[row], digits)
            if proof == proofs:
                break
            load(model, regions[row], cages[row], grid)
            set_clues(model, no_clues)
            outcome = search(model, stream, grid, budget)
            if outcome == NONE:
                puzzles[row] = 0
                break
            if outcome == FOUND:
                for cell in range(cells):
                    if model.stack[0, cell] != bit_of(grid[cell]) and cages[row, cell] != _NO_CAGE:
                        _clear_around(model, stream, cell, cages[row])
            else:
                cages[row] = _NO_CAGE
