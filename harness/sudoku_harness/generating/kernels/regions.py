"""Random regions for a jigsaw: two neighbours exchange a cell each, again and again."""

from sudoku_harness.generating.kernels.model import Model
from sudoku_harness.generating.kernels.randomness import Streams, below
from sudoku_harness.generating.kernels.tables import Indices
from sudoku_harness.puzzles.puzzle_set import Grids
from sudoku_solvers.simd.compiled import inline, jit

_TRIES_PER_CELL = 100


@inline
def _is_whole(model: Model, regions: Indices, first: int) -> bool:
    """Whether the cells that are joined to this one by edges make up all of its region."""
    reached, count, done = model.scratch, 1, 0
    reached[0] = first
    while done < count:
        for cell in model.neighbours[reached[done]]:
            is_new = regions[cell] == regions[first]
            for index in range(count if is_new else 0):
                is_new &= reached[index] != cell
            reached[count] = cell
            count += is_new
        done += 1
    return count == model.size


@jit
def exchange_cells(model: Model, streams: Streams, grids: Grids, regions: Indices) -> None:
    """An exchange that leaves either region in pieces is undone.

    Only cells with the same digit are exchanged, so a grid that fits the regions goes on fitting
    them. On a grid of zeros, any cells are.
    """
    cells = regions.shape[1]
    for row in range(len(regions)):
        stream, grid, labels = streams[row : row + 1], grids[row], regions[row]
        for _ in range(_TRIES_PER_CELL * cells):
            cell = below(stream, cells)
            own, other = labels[cell], labels[model.neighbours[cell, below(stream, 4)]]
            if own == other:
                continue
            count = 0
            for partner in range(cells):
                model.scratch[count] = partner
                count += (labels[partner] == other) & (grid[partner] == grid[cell])
            partner = model.scratch[below(stream, count)]
            labels[cell], labels[partner] = other, own
            if not (_is_whole(model, labels, partner) and _is_whole(model, labels, cell)):
                labels[cell], labels[partner] = own, other
