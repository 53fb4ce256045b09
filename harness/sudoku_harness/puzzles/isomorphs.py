"""The same puzzles, transformed so that a solver meets their cells and digits in another order.

A transformation keeps a puzzle's logic and its number of solutions. The rules stay as they are, so
only the transformations that keep them are used:

    classic and latin      reorder the bands, the stacks, and the lines within each; transpose
    other named rules      those turns and reflections of the board that keep every constraint
    regions or markings    no cell moves

The digits are renamed too, unless a marking, a sum or an allowed pair depends on their values.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.puzzles.puzzle_set import Grids, PuzzleSet
from sudoku_solvers import AllowedPairs, Constraint, Geometry, Rules, Sum
from sudoku_solvers.rules.constraints import reversed_pairs

_CHUNK = 2048


def isomorphs(puzzles: PuzzleSet, seed: int | Sequence[int]) -> PuzzleSet:
    """An independent, uniformly random isomorph of each puzzle, with its solution mapped alike.

    The transformation of a row depends on the seed and the row's index alone.
    """
    # NumPy promises the same raw stream in every version, but not the same shuffles.
    bits = np.random.PCG64(seed)
    sources = [grids for grids in (puzzles.puzzles, puzzles.solutions) if grids is not None]
    results = [np.empty(grids.shape, np.uint8) for grids in sources]
    for start in range(0, len(puzzles), _CHUNK):
        rows = slice(start, min(start + _CHUNK, len(puzzles)))
        keys = bits.random_raw((rows.stop - start, 5, puzzles.geometry.size))
        for rules, part in puzzles.select(rows).by_rules():
            cells, digits = _cell_orders(keys[part], rules), _digit_names(keys[part], rules)
            for source, result in zip(sources, results):
                result[rows][part] = _gather(digits, _gather(source[rows][part], cells))
    solutions = None if puzzles.solutions is None else results[1]
    return replace(puzzles, puzzles=results[0], solutions=solutions)


def _digit_names(keys: NDArray[np.uint64], rules: Rules) -> Grids:
    """For each puzzle, the new name of each value."""
    names = np.tile(np.arange(rules.size + 1, dtype=np.uint8), (len(keys), 1))
    if not (rules.markings or _uses_values(Rules(rules.geometry, rules.names))):
        names[:, 1:] = keys[:, 4].argsort(kind="stable") + 1
    return names


def _cell_orders(keys: NDArray[np.uint64], rules: Rules) -> NDArray[np.intp]:
    """For each puzzle, the cell that each cell is taken from."""
    if rules.has_own:
        return np.tile(np.arange(rules.geometry.cells), (len(keys), 1))
    if rules == Rules.classic(rules.geometry):
        return _shuffled_lines(keys, rules.geometry)
    symmetries = _symmetries(rules)
    return symmetries[keys[:, 3, 0] % len(symmetries)]


@cache
def _uses_values(rules: Rules) -> bool:
    return bool(rules.sums or rules.allowed_pairs)


@cache
def _symmetries(rules: Rules) -> NDArray[np.intp]:
    """Those of the square's eight symmetries that turn every constraint into another."""
    board = np.arange(rules.geometry.cells).reshape(rules.size, -1)
    orders = [np.rot90(side, n).ravel().tolist() for side in (board, board.T) for n in range(4)]
    moved = [{_meaning(one, order) for one in rules.constraints} for order in orders]
    return np.array([order for order, meanings in zip(orders, moved) if meanings == moved[0]])


def _meaning(constraint: Constraint, order: list[int]) -> Hashable:
    """What the constraint says once its cells have moved, in whatever order it lists them."""
    cells = [order[cell] for cell in constraint.cells]
    if isinstance(constraint, Sum):
        return frozenset(zip(cells, constraint.signs)), constraint.total
    if isinstance(constraint, AllowedPairs):
        return frozenset(zip(cells, (constraint.pairs, reversed_pairs(constraint.pairs))))
    return frozenset(cells)


def _shuffled_lines(keys: NDArray[np.uint64], geometry: Geometry) -> NDArray[np.intp]:
    (height, width), size = geometry.box, geometry.size
    if not geometry.has_boxes:  # Then all of the lines are as one band, or one stack.
        height = width = size
    rows = _line_order(keys[:, 0, : size // height], keys[:, 1], height)
    cols = _line_order(keys[:, 0, -(size // width) :], keys[:, 2], width)
    cells = rows[:, :, None] * size + cols[:, None, :]
    if height == width:
        transposed = keys[:, 3, 0] % 2 == 1
        cells[transposed] = cells[transposed].transpose(0, 2, 1)
    return cells.reshape(len(keys), -1)


def _line_order(
    group_keys: NDArray[np.uint64], line_keys: NDArray[np.uint64], group_size: int
) -> NDArray[np.intp]:
    """An order of the rows that keeps each band together, or of the columns and each stack."""
    groups = group_keys.argsort(kind="stable")
    within = line_keys.reshape(len(groups), -1, group_size).argsort(kind="stable")
    return (groups[:, :, None] * group_size + within).reshape(len(groups), -1)


def _gather(table: Grids, columns: NDArray[np.intp] | Grids) -> Grids:
    """`np.take_along_axis(table, columns, 1)`, by one flat look-up."""
    return table.ravel().take(columns + np.arange(0, table.size, table.shape[1])[:, None])
