"""Puzzles that have one solution only thanks to a single constraint.

On a random board, the parts of a rule mostly follow from one another, so that a solver which lacks
one of the knight's moves still gets it right.
"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from sudoku_harness.judging.rules import constraint_tables
from sudoku_solvers import Geometry, Rules


def near_misses(grid: bytes, rules: Rules) -> list[bytes]:
    """In each, the rows, columns and boxes allow two digits to change places in the blanks. The
    grid that this gives breaks just one constraint."""
    puzzles, rivals = [], []
    for low, high in combinations(range(1, rules.size + 1), 2):
        cells = {cell for cell, digit in enumerate(grid) if digit in (low, high)}
        for linked in _linked_by_units(cells, rules.geometry):
            puzzle, rival = bytearray(grid), bytearray(grid)
            for cell in linked:
                puzzle[cell], rival[cell] = 0, low + high - grid[cell]
            puzzles.append(bytes(puzzle))
            rivals.append(rival)
    broken = constraint_tables(rules).broken(np.array(rivals, np.uint8)).sum(axis=1)
    return [puzzle for puzzle, count in zip(puzzles, broken) if count == 1]


def _linked_by_units(cells: set[int], geometry: Geometry) -> Iterator[list[int]]:
    """The connected components of the cells, where peers are neighbours."""
    while cells:
        linked = [min(cells)]
        cells = cells.difference(linked)
        for cell in linked:
            peers = cells.intersection(geometry.peers[cell])
            linked += peers
            cells -= peers
        yield linked
