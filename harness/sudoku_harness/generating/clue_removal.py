"""Make classic puzzles of full grids: try each clue once, in random order, and remove it if one
solution is still proved. A whole batch moves in step, so that the prover gets many boards at once.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.generating.kernels import clues
from sudoku_harness.generating.kernels.grids import fill_grids
from sudoku_harness.generating.kernels.randomness import Streams, permutations
from sudoku_harness.generating.kernels.tables import tables_of
from sudoku_harness.generating.symmetry import orbits_of
from sudoku_harness.puzzles import Grids
from sudoku_solvers import Geometry

Prover = Callable[[Grids], NDArray[np.bool_]]
"""For each puzzle, whether it is proved to have one solution. More clues never spoil a proof."""

_UNPROVED_SHARE = 0.55
"""The share of the clues that go before the first proof. At 9x9, this takes the fewest proofs."""


def full_grids(streams: Streams, geometry: Geometry) -> Grids:
    grids = np.empty((len(streams), geometry.cells), np.uint8)
    fill_grids(streams, tables_of(geometry), grids)
    return grids


def remove_clues(
    grids: Grids, streams: Streams, geometry: Geometry, symmetry: str, prove: Prover
) -> Grids:
    """A puzzle from each grid, from which `prove` lets no further orbit go."""
    tables, orbits = tables_of(geometry), orbits_of(symmetry, geometry.size)
    count, units = len(grids), len(geometry.units)
    work = clues.Removal(
        grid=grids,
        puzzle=grids.copy(),
        order=permutations(streams, len(orbits)),
        step=np.zeros(count, np.uint16),
        given=np.full((count, units), tables.every_digit, np.int32),
        where=np.empty((count, units, geometry.size), np.uint8),
    )
    clues.locate_digits(work, tables)
    rows = np.arange(count)

    # The first removals are nearly always safe, so one proof covers them all. Where it fails,
    # the puzzle starts again; either way, the result is that of trying them one by one.
    clues.advance(work, rows, int(_UNPROVED_SHARE * len(orbits)), orbits, tables)
    failed = ~prove(work.puzzle)
    work.puzzle[failed] = grids[failed]
    work.given[failed] = tables.every_digit
    work.step[failed] = 0

    while True:
        clues.advance(work, rows, 0, orbits, tables)
        rows = rows[work.step[rows] <= len(orbits)]
        if not len(rows):
            return work.puzzle
        clues.take_back(work, rows[~prove(work.puzzle.take(rows, axis=0))], orbits, tables)
