"""Make classic puzzles of full grids: try each clue once, in random order, and remove it if one
solution is still proved. A whole batch moves in step, so that the prover gets many boards at once.
"""

from concurrent.futures import CancelledError
from threading import Event

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.generating.filling import Filler
from sudoku_harness.generating.kernels import clues
from sudoku_harness.generating.kernels.logic import HARD, MEDIUM
from sudoku_harness.generating.kernels.randomness import Streams, permutations
from sudoku_harness.generating.kernels.tables import tables_of
from sudoku_harness.generating.measures import levels, search
from sudoku_harness.generating.request import GenerationRequest
from sudoku_harness.generating.symmetry import orbits_of
from sudoku_harness.puzzles import Grids, PuzzleSet
from sudoku_solvers import solve_many

_UNPROVED_SHARE = 0.55
"""The share of the clues that go before the first proof. At 9x9, this takes the fewest proofs."""


def make_classic_puzzles(
    request: GenerationRequest, filler: Filler, streams: Streams, abandoned: Event
) -> PuzzleSet:
    """Make a puzzle for each stream, and keep those of the level that was asked for."""
    geometry, grids = request.rules.geometry, filler(streams).grids
    puzzles = _remove_clues(request, grids, streams, abandoned)
    batch = PuzzleSet(request.set_name, puzzles, geometry, grids)
    if request.level is None:
        return batch
    return batch.select(levels(puzzles, geometry, min(request.level, HARD)) == request.level)


def _are_proved(request: GenerationRequest, puzzles: Grids) -> NDArray[np.bool_]:
    """Whether each is proved to have one solution. More clues never spoil a proof."""
    geometry = request.rules.geometry
    if geometry.size > 9:
        # A solution reached by deduction is the only one, and deduction has no heavy tail.
        ceiling = MEDIUM if request.level is None else request.level
        return levels(puzzles, geometry, ceiling) <= ceiling
    if geometry.size < 9:  # So small a board is searched sooner than the lanes are set up.
        counts, _ = search(puzzles, geometry)
    else:
        _, counts = solve_many(puzzles, 2, geometry.box, threads=1)
    return np.equal(counts, 1)


def _remove_clues(
    request: GenerationRequest, grids: Grids, streams: Streams, abandoned: Event
) -> Grids:
    """A puzzle from each grid, from which no further orbit is proved able to go."""
    geometry = request.rules.geometry
    tables, orbits = tables_of(geometry), orbits_of(request.symmetry, geometry.size)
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
    failed = ~_are_proved(request, work.puzzle)
    work.puzzle[failed] = grids[failed]
    work.given[failed] = tables.every_digit
    work.step[failed] = 0

    while not abandoned.is_set():
        clues.advance(work, rows, 0, orbits, tables)
        rows = rows[work.step[rows] <= len(orbits)]
        if not len(rows):
            return work.puzzle
        failed = ~_are_proved(request, work.puzzle.take(rows, axis=0))
        clues.take_back(work, rows[failed], orbits, tables)
    raise CancelledError
