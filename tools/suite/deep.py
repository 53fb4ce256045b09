"""Boards on which a solver must nest its guesses, try a third candidate, and search for long.

Luck decides much of a search, so the boards are chosen against a family of textbook searches, with
different ties and both orders of digits. All are quick for row-major search from 1 upward: the
commonest slow solver should not use up the budget of time.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.generating.kernels import logic
from sudoku_harness.generating.kernels.randomness import count_bits
from sudoku_harness.generating.kernels.tables import Tables, tables_of
from sudoku_harness.generating.local_search import NINE, best_first_search
from sudoku_harness.generating.measures import levels, placements
from sudoku_harness.puzzles import Grids, PuzzleSet, isomorphs
from sudoku_harness.puzzles.built_in import built_in_set
from sudoku_solvers import solve_many
from sudoku_solvers.board import text_of
from sudoku_solvers.simd.compiled import jit
from tools.suite.boards import Line
from tools.suite.textbook import DEPTH, GUESSES, LATEST_TRY, PLACEMENTS, Integers, measure

_ROWS = np.arange(81)
_PREFERENCES = [
    _ROWS,
    _ROWS[::-1].copy(),
    _ROWS.reshape(9, 9).T.ravel(),
    *np.random.PCG64(1).random_raw((3, 81)).argsort(kind="stable"),
]
_SEARCHES = [(order, descending) for order in _PREFERENCES for descending in (False, True)]
"""The first is the commonest, and so counts for as much as all the others."""

_SHORT, _LONG = 2_000, 25_000
"""The most placements that row-major search may need on a short board, and on a long one."""
_NESTED_GUESSES = 8
"""More than the caps that people write, as stronger inference than ours saves a guess or two."""


def deep_boards() -> Iterator[Line]:
    """In the order in which to run them. A solver without hidden singles spends its budget on the
    first long board, which therefore is no work for a solver that has them."""
    sparse, hard = built_in_set("sparse").puzzles, built_in_set("hard").puzzles
    ordinary, by_singles = built_in_set("medium").puzzles, levels(sparse, NINE) == logic.EASY
    stages = {
        "short": _short(_without_pairs(ordinary, infer=False), False, most=3_000),
        "long": _long(sparse[by_singles], hidden_singles=False, column=PLACEMENTS, least=12_000),
        "short-after-singles": _short(_without_pairs(hard, infer=True), True, most=1_000),
        "long-after-singles": _long(hard, hidden_singles=True, column=GUESSES, least=1_050),
    }
    for stage, puzzles in stages.items():
        for number, puzzle in enumerate(puzzles, 1):
            solution = solve_many(puzzle[None])[0][0]
            yield Line("deep", f"{stage}-{number}", 1, text_of(puzzle), text_of(solution))


def _short(puzzles: Grids, hidden_singles: bool, most: int) -> Iterator[Grids]:
    """A few isomorphs among which every search meets deep nesting and a third candidate. Those on
    which some search needs over `most` placements are avoided."""
    pool = _quick_isomorphs(puzzles, 200, _SHORT)
    found = np.stack([_measure(pool, hidden_singles, search, most) for search in _SEARCHES], 1)
    shows = np.hstack([found[..., DEPTH] >= _NESTED_GUESSES, found[..., LATEST_TRY] > 2])
    work = np.where(found[..., PLACEMENTS] < most, found[..., PLACEMENTS], 10 * most)
    return _cover(pool, shows, work.sum(axis=1) + len(_SEARCHES) * work[:, 0])


def _long(puzzles: Grids, hidden_singles: bool, column: int, least: int) -> Iterator[Grids]:
    """A few isomorphs among which every search does at least so much. They are taken from those
    that are longest for the commonest search."""
    pool, most = _quick_isomorphs(puzzles, 400, _LONG), 60_000
    work = _measure(pool, hidden_singles, _SEARCHES[0], most)[:, column]
    pool = pool[np.argsort(-work, kind="stable")[:300]]
    found = np.stack([_measure(pool, hidden_singles, search, most) for search in _SEARCHES], 1)
    return _cover(pool, found[..., column] >= least, np.ones(len(pool), np.int64))


def _cover(pool: Grids, shows: NDArray[np.bool_], work: Integers) -> Iterator[Grids]:
    """Take the puzzle that shows most for its work, until each column has been shown."""
    assert shows.any(axis=0).all(), "some search is lucky on every puzzle"
    while shows.size:
        best = (shows.sum(axis=1) / work).argmax()
        yield pool[best]
        shows = shows[:, ~shows[best]]


def _measure(
    pool: Grids, hidden_singles: bool, search: tuple[Integers, bool], most: int
) -> Integers:
    preference, descending = search
    puzzles = np.where(pool > 0, 10 - pool, 0).astype(np.uint8) if descending else pool
    return measure(puzzles, hidden_singles, preference, most)


def _quick_isomorphs(puzzles: Grids, each: int, most: int) -> Grids:
    """Their digits are renamed so that the solution's first blanks hold 1, 2, 3 and so on."""
    solutions = solve_many(puzzles)[0].repeat(each, axis=0)
    pool = isomorphs(PuzzleSet("", puzzles.repeat(each, axis=0), NINE, solutions=solutions), 1)
    assert pool.solutions is not None
    answers = np.where(pool.puzzles == 0, pool.solutions, 0)
    first_blanks = (answers[:, :, None] == np.arange(1, 10)).argmax(axis=1)
    names = np.zeros((len(pool), 10), np.uint8)
    names[:, 1:] = first_blanks.argsort(kind="stable").argsort() + 1
    renamed = np.take_along_axis(names, pool.puzzles, axis=1)
    quick: Grids = renamed[placements(renamed, NINE, most) < most]
    return quick


def _without_pairs(founders: Grids, infer: bool) -> Grids:
    """Puzzles in which no cell has fewer than three candidates: at the start or, with `infer`,
    once singles, locked candidates and pairs stall. Weaker inference comes to such a point too."""
    narrow = partial(_count_narrow_cells, infer=infer, tables=tables_of(NINE))
    bred = best_first_search(founders, lambda puzzles, _: -narrow(puzzles), 10)
    chosen: Grids = bred[narrow(bred) == 0]
    return chosen


@jit
def _count_narrow_cells(puzzles: Grids, infer: bool, tables: Tables) -> NDArray[np.float64]:
    narrow, state = np.zeros(len(puzzles)), np.empty(81, np.int64)
    for number in range(len(puzzles)):
        logic.start(state, puzzles[number], tables)
        if infer:
            logic.propagate(state, logic.MEDIUM, tables)
        for cell in range(81):
            narrow[number] += 1 <= count_bits(state[cell] & logic.CANDIDATES) <= 2
        if logic.is_solved(state):
            narrow[number] = np.inf
    return narrow
