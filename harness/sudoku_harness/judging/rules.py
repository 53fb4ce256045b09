"""Whether grids keep the rules, for whole arrays at once. It shares no logic with any solver."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sudoku_solvers import Constraint, Geometry, Rules

Grids = NDArray[np.uint8]
Mask = NDArray[np.bool_]

_CHUNK = 2048


def is_full(grids: Grids) -> Mask:
    """For each grid, whether it has no blank."""
    if grids.min(initial=1):  # Far quicker than a row at a time, and usual for answers.
        return np.ones(len(grids), np.bool_)
    # The search for a row's first blank stops there, and `all` would read on to the row's end.
    is_blank = grids == 0
    return np.asarray((is_blank.argmax(axis=1) == 0) & ~is_blank[:, 0])


def keeps_clues(puzzles: Grids, grids: Grids) -> Mask:
    return np.asarray(((puzzles == 0) | (puzzles == grids)).all(axis=1))


def is_solution(puzzles: Grids, grids: Grids, rules: Rules) -> Mask:
    return keeps_clues(puzzles, grids) & keeps_rules(grids, rules)


def keeps_rules(grids: Grids, rules: Rules) -> Mask:
    """For each grid, whether it is full of digits that break no constraint."""
    valid = np.empty(len(grids), np.bool_)
    for start in range(0, len(grids), _CHUNK):
        some = grids[start : start + _CHUNK]
        if rules.is_classic:
            valid[start : start + _CHUNK] = _keeps_classic_rules(some, rules.geometry)
        else:
            is_digit = (some >= 1) & (some <= rules.size)
            broken = constraint_tables(rules).broken(some * is_digit)
            valid[start : start + _CHUNK] = is_digit.all(axis=1) & ~broken.any(axis=1)
    return valid


class ConstraintTables:
    """A puzzle's constraints as arrays, with the cells of all of one kind end to end."""

    def __init__(self, rules: Rules) -> None:
        self.constraints: tuple[Constraint, ...]
        self.constraints = (*rules.groups, *rules.sums, *rules.allowed_pairs)
        self._group_cells, self._group_starts = _end_to_end(rules.groups)
        self._sum_cells, self._sum_starts = _end_to_end(rules.sums)
        self._signs = np.array([sign for one in rules.sums for sign in one.signs], np.int64)
        # A total may be any number, and every one beyond these is as far out of reach.
        self._totals = np.array([max(-(2**31), min(one.total, 2**31)) for one in rules.sums])
        self._pair_cells, _ = _end_to_end(rules.allowed_pairs)
        forbidden = [_forbidden(one.pairs, rules.size) for one in rules.allowed_pairs]
        self._forbidden = np.array(forbidden, np.bool_).reshape(-1, rules.size + 1, rules.size + 1)

    def broken(self, grids: Grids) -> Mask:
        """For each grid and each constraint, whether the filled cells already break it."""
        # Adding the bits of some digits gives the same as joining them, unless one is repeated.
        bits = (1 << grids[:, self._group_cells].astype(np.int64)) >> 1
        added = np.add.reduceat(bits, self._group_starts, axis=1)
        repeats = added != np.bitwise_or.reduceat(bits, self._group_starts, axis=1)

        terms = grids[:, self._sum_cells] * self._signs
        is_filled = np.logical_and.reduceat(terms != 0, self._sum_starts, axis=1)
        misses = is_filled & (np.add.reduceat(terms, self._sum_starts, axis=1) != self._totals)

        firsts, seconds = grids[:, self._pair_cells[::2]], grids[:, self._pair_cells[1::2]]
        mismatches = self._forbidden[np.arange(len(self._forbidden)), firsts, seconds]
        return np.hstack([repeats, misses, mismatches])


constraint_tables = lru_cache(64)(ConstraintTables)


def _end_to_end(constraints: tuple[Constraint, ...]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """All their cells, and where each constraint's cells start."""
    cells = np.array([cell for one in constraints for cell in one.cells], np.intp)
    return cells, np.cumsum([0, *(len(one.cells) for one in constraints)], dtype=np.intp)[:-1]


@lru_cache(64)
def _forbidden(pairs: frozenset[tuple[int, int]], size: int) -> Mask:
    table = np.zeros((size + 1, size + 1), np.bool_)
    table[1:, 1:] = True
    for pair in pairs:
        table[pair] = False
    return table


def _keeps_classic_rules(grids: Grids, geometry: Geometry) -> Mask:
    """Every row, column and box holds every digit."""
    (height, width), size = geometry.box, geometry.size
    # With the puzzles on the last axis, each reduction runs over long, contiguous rows.
    values = np.ascontiguousarray(grids.T)
    bits = np.uint32(1) << np.minimum(values, 31, dtype=np.uint32)
    bits = bits.reshape(width, height, height, width, -1)
    units = [np.bitwise_or.reduce(bits, axes) for axes in ((2, 3), (0, 1), (1, 3))]
    seen = np.concatenate([unit.reshape(size, -1) for unit in units])
    return np.asarray((seen == (2 << size) - 2).all(axis=0))
