"""Cut a grid into a killer's cages, such that their totals leave it the only solution.

A cage is a label that its cells share: the number of one of them. Random cages often allow a second
solution, which differs in a few cells. Then only the cages around those are drawn again.
"""

import numpy as np

from sudoku_harness.generating.kernels.compiled_rules import LARGEST_CAGE, CompiledRules, load
from sudoku_harness.generating.kernels.logic import bit_of
from sudoku_harness.generating.kernels.randomness import Streams, below, count_bits, shuffle
from sudoku_harness.generating.kernels.rule_search import FOUND, NONE, search, set_clues
from sudoku_harness.generating.kernels.tables import Indices, Masks
from sudoku_harness.puzzles.puzzle_set import Grids
from sudoku_solvers.simd.compiled import inline, jit

_NO_CAGE = 0xFFFF
_WALK = 8


@inline
def _grow(
    neighbours: Indices, stream: Streams, grid: Grids, members: Masks, cages: Indices, digits: Masks
) -> None:
    """Grow a cage from the first of `members`, until it fills them. A cell that stays alone joins a
    cage beside it. `digits` has the mask of each cage's digits."""
    first, count = members[0], 1
    cages[first], digits[first] = first, bit_of(grid[first])
    for _ in range(len(members) - 1):
        offset = below(stream, 4 * count)
        for step in range(4 * count):
            edge = (offset + step) % (4 * count)
            cell = neighbours[members[edge // 4], edge % 4]
            if cages[cell] == _NO_CAGE and not digits[first] & bit_of(grid[cell]):
                members[count], cages[cell] = cell, first
                digits[first] |= bit_of(grid[cell])
                count += 1
                break
    if count == 1:
        best, smallest = first, LARGEST_CAGE
        for cell in neighbours[first]:
            cage = cages[cell]
            fits = cage != _NO_CAGE and not digits[cage] & digits[first]
            if fits and count_bits(digits[cage]) < smallest:
                best, smallest = cage, count_bits(digits[cage])
        cages[first] = best
        digits[best] |= digits[first]


@inline
def _clear_around(neighbours: Indices, stream: Streams, at: int, cages: Indices) -> None:
    """Erase the cages along a short random walk. A fixed area might have only one way to be cut."""
    for _ in range(_WALK):
        cage = cages[at]
        for cell in range(len(cages)):
            cages[cell] = _NO_CAGE if cages[cell] == cage else cages[cell]
        at = neighbours[at, below(stream, 4)]


@jit
def draw_cages(
    rules: CompiledRules,
    neighbours: Indices,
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
            for first in order:
                if cages[row, first] == _NO_CAGE:
                    members = rules.scratch[: sizes[below(stream, len(sizes))]]
                    members[0] = first
                    _grow(neighbours, stream, grid, members, cages[row], digits)
            if proof == proofs:
                break
            load(rules, regions[row], cages[row], grid)
            set_clues(rules, no_clues)
            outcome = search(rules, stream, grid, budget)
            if outcome == NONE:
                puzzles[row] = 0
                break
            if outcome == FOUND:
                for cell in range(cells):
                    if rules.stack[0, cell] != bit_of(grid[cell]) and cages[row, cell] != _NO_CAGE:
                        _clear_around(neighbours, stream, cell, cages[row])
            else:
                cages[row] = _NO_CAGE
