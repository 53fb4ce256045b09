"""Random regions for a jigsaw: two neighbours exchange a cell each, again and again."""

import numpy as np

from sudoku_harness.generating.kernels.randomness import Streams, below
from sudoku_harness.generating.kernels.tables import Counts, Indices
from sudoku_harness.puzzles.puzzle_set import Grids
from sudoku_solvers.simd.compiled import inline, jit

_TRIES_PER_CELL = 100


@inline
def _joined(neighbours: Indices, regions: Indices, first: int, queue: Counts, seen: Grids) -> int:
    """How many cells of its region are joined to this one by edges, itself included."""
    seen[:] = False
    queue[0], seen[first] = first, True
    count, done = 1, 0
    while done < count:
        for cell in neighbours[queue[done]]:
            if regions[cell] == regions[first] and not seen[cell]:
                queue[count], seen[cell] = cell, True
                count += 1
        done += 1
    return count


@jit
def exchange_cells(neighbours: Indices, streams: Streams, grids: Grids, regions: Indices) -> None:
    """An exchange that leaves either region in pieces is undone.

    Only cells with the same digit are exchanged, so a grid that fits the regions goes on fitting
    them. On a grid of zeros, any cells are.
    """
    cells, size = regions.shape[1], round(regions.shape[1] ** 0.5)
    scratch, seen = np.empty(cells, np.int64), np.empty(cells, np.uint8)
    for row in range(len(regions)):
        stream, grid, labels = streams[row : row + 1], grids[row], regions[row]
        for _ in range(_TRIES_PER_CELL * cells):
            cell = below(stream, cells)
            own, other = labels[cell], labels[neighbours[cell, below(stream, 4)]]
            if own == other:
                continue
            count = 0
            for partner in range(cells):
                scratch[count] = partner
                count += (labels[partner] == other) & (grid[partner] == grid[cell])
            partner = scratch[below(stream, count)]
            labels[cell], labels[partner] = other, own
            for moved in partner, cell:
                if _joined(neighbours, labels, moved, scratch, seen) < size:
                    labels[cell], labels[partner] = own, other
                    break
