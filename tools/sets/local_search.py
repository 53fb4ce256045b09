"""Search from ordinary 9x9 puzzles to extreme ones, by exchanging one clue at a time."""

import heapq
from collections.abc import Callable
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.puzzles import Grids
from sudoku_solvers import solve_many
from tools.sets.measures import NINE

Score = Callable[[Grids, float], NDArray[np.float64]]
"""Rates puzzles, higher for better. It need not be exact about those below the given score."""

_DIGITS = np.arange(1, NINE.size + 1, dtype=np.uint8)
_EXPANDED_AT_ONCE = 16
_POOL = 20 * _EXPANDED_AT_ONCE


def best_first_search(starts: Grids, score: Score, steps: int) -> Grids:
    """Best-first search through the neighbourhoods of puzzles. Return those whose neighbourhoods
    it explored, best first. No two are isomorphs."""
    seen: set[bytes] = set()
    pool: list[tuple[float, int, bytes]] = []
    explored = []
    candidates = starts
    for _ in range(steps):
        kinds = dict(zip(fingerprints(candidates), candidates))
        fresh = sorted(puzzle.tobytes() for kind, puzzle in kinds.items() if kind not in seen)
        seen.update(kinds)
        threshold = -pool[-1][0] if pool else 0.0
        # The checksum breaks ties without favouring any part of the board.
        pool += zip(-score(_stack(fresh), threshold), map(crc32, fresh), fresh)
        pool = heapq.nsmallest(_POOL, pool)
        expanded, pool = pool[:_EXPANDED_AT_ONCE], pool[_EXPANDED_AT_ONCE:]
        explored += expanded
        candidates = neighbours(_stack([puzzle for *_, puzzle in expanded]))
    return _stack([puzzle for *_, puzzle in sorted(explored)])


def neighbours(puzzles: Grids) -> Grids:
    """The minimal puzzles that come from exchanging one clue, then dropping any that are spare."""
    exchanged = with_one_more(with_one_fewer(puzzles))
    pending, minimal = exchanged[_is_unique(exchanged)], []
    while len(pending):
        pending = _stack(sorted({puzzle.tobytes() for puzzle in pending}))
        fewer, source = with_one_fewer(pending), np.nonzero(pending)[0]
        spare = _is_unique(fewer)
        minimal.append(np.delete(pending, source[spare], axis=0))
        pending = fewer[spare]
    return np.concatenate(minimal)


def with_one_fewer(puzzles: Grids) -> Grids:
    """Each puzzle without each of its clues in turn."""
    rows, cells = np.nonzero(puzzles)
    return _changed(puzzles, rows, cells, 0)


def with_one_more(puzzles: Grids) -> Grids:
    """Each puzzle with each further clue that clashes with none of its own."""
    rows, cells, choices = np.nonzero(_candidates(puzzles))
    return _changed(puzzles, rows, cells, _DIGITS[choices])


def fingerprints(puzzles: Grids) -> list[bytes]:
    """Isomorphs share one, and other puzzles seldom do: the numbers of candidates of the cells,
    and those of the digits, in ascending order."""
    candidates = _candidates(puzzles)
    counts = np.hstack([np.sort(candidates.sum(axis, np.uint8)) for axis in (1, 2)])
    return [row.tobytes() for row in counts]


def dissimilar(puzzles: Grids, count: int, distance: int = 4) -> Grids:
    """The first `count` puzzles that differ from each earlier one in `distance` cells or more."""
    taken = puzzles[:0]
    for puzzle in puzzles:
        if len(taken) < count and ((taken != puzzle).sum(axis=1) >= distance).all():
            taken = np.vstack([taken, puzzle])
    return taken


def _candidates(puzzles: Grids) -> NDArray[np.bool_]:
    """Whether each digit fits each cell of each puzzle."""
    ruled_out = np.bitwise_or.reduce((np.uint16(1) << puzzles)[:, NINE.peers], axis=2)
    fits = ruled_out[:, :, None] >> _DIGITS & 1 == 0
    return np.asarray(fits & (puzzles == 0)[:, :, None])


def _changed(
    puzzles: Grids, rows: NDArray[np.intp], cells: NDArray[np.intp], values: Grids | int
) -> Grids:
    changed = puzzles.take(rows, axis=0)
    changed[np.arange(len(rows)), cells] = values
    return changed


def _is_unique(puzzles: Grids) -> NDArray[np.bool_]:
    return np.equal(solve_many(puzzles, 2)[1], 1)


def _stack(puzzles: list[bytes]) -> Grids:
    return np.frombuffer(b"".join(puzzles), np.uint8).reshape(-1, NINE.cells).copy()
