"""The entries for a puzzle's sums and for the sums that they imply, written by compiled code.

`sums` explains innies and outies. It gives `sat` the shortest few, in more time than the lanes
need to solve a killer.
"""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sudoku_solvers.geometry import Geometry
from sudoku_solvers.rules import Rules
from sudoku_solvers.simd.compiled import inline, lean_jit
from sudoku_solvers.simd.cursor import Cursor, copy, read, start_of
from sudoku_solvers.simd.entries import CAGE, END, GROUP, SUM
from sudoku_solvers.sums import areas

Array = NDArray[Any]

_MOST_SETS = 64  # With more, a cage is cheaper as a group and a sum.
_MOST_IMPLIED = 64
_LONGEST_FAVOURED = 4
_LONGEST_IMPLIED, _LONGEST_IMPLIED_CAGE = 5, 8


class SumTables(NamedTuple):
    """What all the puzzles on one board have in common."""

    size: int
    units: Array
    """Whether each full group has each cell."""
    peers: Array
    """Whether each two cells share a group."""
    areas: Array
    """[number of cells, [cells]; ...], as in `entries`."""
    sets: Array
    """The sets of digits, as masks."""
    first_sets: Array
    """Where in `sets` those with each number of digits and each total start."""

    @staticmethod
    @lru_cache(16)
    def of(
        geometry: Geometry, names: tuple[str, ...], regions: tuple[int, ...] | None
    ) -> "SumTables":
        rules = Rules(geometry, names, regions)
        groups = np.zeros((len(rules.groups), geometry.cells), np.bool_)
        peers = np.zeros((geometry.cells,) * 2, np.bool_)
        for row, group in zip(groups, rules.groups):
            row[list(group.cells)] = peers[np.ix_(group.cells, group.cells)] = True
        listed = [item for area in areas(rules) for item in (len(area), *area, END)]
        units, size = groups[groups.sum(1) == rules.size], rules.size
        sets = sets_of_digits(size, size if size <= 16 else 0)  # Or there are too many to list.
        return SumTables(size, units, peers, np.array([*listed, END], np.int32), *sets)


class Cages(NamedTuple):
    """Sums of plus signs that do not overlap, numbered from 1. Other cells are in cage 0."""

    of: Array
    totals: Array
    lengths: Array
    inside: Array
    """How many cells of each lie in the area at hand."""
    taken: Array
    """1 for each that is taken from that area."""


@cache
def sets_of_digits(size: int, most_digits: int) -> tuple[Array, Array]:
    """The sets as masks, and where those with each number of digits and each total start."""
    masks = keys = np.zeros(1, np.int64)
    totals = size * most_digits + 2  # A key is a set's number of digits times this, plus its total.
    for digit in range(1, size + 1):
        has_room = keys < most_digits * totals
        masks = np.append(masks, masks[has_room] | 1 << digit - 1)
        keys = np.append(keys, keys[has_room] + totals + digit)
    order = keys.argsort(kind="stable")
    firsts = keys[order].searchsorted(np.arange((most_digits + 1) * totals))
    return masks[order], firsts.reshape(-1, totals)


def write_sums(stated: Array, board: SumTables, table: Array, at: int, survival: Array) -> int:
    """Write from `at`, and return the next position.

    The sums are stated as [1 for a cage or else 0, total, [cell, sign; ...]; ...].
    """
    work = np.zeros((8, len(board.peers) + _MOST_IMPLIED), np.int64)
    return _write_sums(stated, table, at, survival, work, *board)


@lean_jit
def _write_sums(
    stated: Array, table: Array, at: int, survival: Array, work: Array, *parts: Any
) -> int:
    board = SumTables(*parts)
    signs, room = work[0, : len(board.peers)], work[1]
    cages, count = Cages(work[2], work[3], work[4], work[5], work[7]), 0
    sums = start_of(stated)
    for is_cage in sums:
        total, is_separate = read(sums), True
        for cell in sums:
            signs[cell] = read(sums)
            is_separate &= signs[cell] > 0 and not cages.of[cell]
        cells = room[: list_cells(signs, room)]
        differ = is_cage == 1 or all_differ(cells, signs, board)
        at = put_sum(table, at, cells, signs, total, differ, board.units, board)
        favour(cells, survival, 100)
        if is_separate:
            count += 1
            cages.totals[count], cages.lengths[count] = total, len(cells)
        for cell in cells:
            signs[cell] = 0
            cages.of[cell] = count if is_separate else cages.of[cell]

    seen, found = work[6], 0
    listed = start_of(board.areas)
    for area_size in listed:
        area, whole = copy(listed), area_size * (board.size + 1) // 2
        count_inside(cages, count, listed)
        for halves in range(3):
            length, total = left_over(cages, count, halves, whole)
            is_idle = total == whole or not (length or total)
            if found == _MOST_IMPLIED:
                return at
            if is_idle or length > _LONGEST_IMPLIED_CAGE:
                continue
            mark_left_over(cages, copy(area), signs)
            cells = room[: list_cells(signs, room)]
            total = turn_positive(cells, signs, total)
            differ = all_differ(cells, signs, board)
            if (differ or length <= _LONGEST_IMPLIED) and is_new(cells, seen, found):
                found += 1
                at = put_sum(table, at, cells, signs, total, differ, board.units[:0], board)
                if length <= _LONGEST_FAVOURED:
                    favour(cells, survival, 10)
            for cell in cells:
                signs[cell] = 0
    return at


@inline
def favour(cells: Array, survival: Array, offset: int) -> None:
    """Start the search in favour of a short sum: the more so, the smaller the offset."""
    for cell in cells:
        survival[cell] = survival[cell] * min(len(cells) + offset, 10 + offset) // (10 + offset)


@inline
def count_inside(cages: Cages, count: int, area: Cursor) -> None:
    for cage in range(count + 1):
        cages.inside[cage] = 0
    for cell in area:
        cages.inside[cages.of[cell]] += 1


@inline
def left_over(cages: Cages, count: int, halves: int, total: int) -> tuple[int, int]:
    """Take from an area the cages that touch it, those half inside, or those all inside. Return
    the number of cells in the sum that is left, and its total."""
    length = cages.inside[0]
    for cage in range(count):
        own, inside = cages.lengths[cage + 1], cages.inside[cage + 1]
        cages.taken[cage + 1] = taken = np.int64(2 * inside >= max(1, halves * own))
        length += inside + taken * (own - 2 * inside)
        total -= taken * cages.totals[cage + 1]
    return length, total


@inline
def mark_left_over(cages: Cages, area: Cursor, signs: Array) -> None:
    for cell in range(len(signs)):
        signs[cell] = -cages.taken[cages.of[cell]]
    for cell in area:
        signs[cell] += 1


@inline
def list_cells(signs: Array, room: Array) -> int:
    """List the cells that have a sign, and count them."""
    length = 0
    for cell in range(len(signs)):
        room[length] = cell
        length += signs[cell] != 0
    return length


@inline
def turn_positive(cells: Array, signs: Array, total: int) -> int:
    """Negate a sum that has only minus signs, and return its total."""
    for cell in cells:
        if signs[cell] > 0:
            return total
    for cell in cells:
        signs[cell] = 1
    return -total


@inline
def all_differ(cells: Array, signs: Array, board: SumTables) -> bool:
    """Whether a sum is as good as a cage."""
    for first in cells:
        for second in cells:
            if signs[first] < 0 or not board.peers[first, second]:
                return False
    return len(cells) > 0


@inline
def is_new(cells: Array, seen: Array, found: int) -> bool:
    """Go by a hash, and note it. At worst an implied sum is left out."""
    key = 0
    for cell in cells:
        key = key * 1021 + cell + 1
    for other in range(found):
        if seen[other] == key:
            return False
    seen[found] = key
    return True


@inline
def put(table: Array, at: int, item: int) -> int:
    """Past the end of the table, only count."""
    table[min(at, len(table) - 1)] = item
    return at + 1


@inline
def put_list(table: Array, at: int, items: Array) -> int:
    for item in items:
        at = put(table, at, item)
    return put(table, at, END)


@inline
def put_sum(
    table: Array,
    at: int,
    cells: Array,
    signs: Array,
    total: int,
    differ: bool,
    units: Array,
    board: SumTables,
) -> int:
    """Write a cage, with its overlaps with these units, or else a sum."""
    reach, first_sets = len(cells) * board.size + 1, board.first_sets
    if differ and len(cells) < len(first_sets) and 0 <= total < reach:
        first, last = first_sets[len(cells), total], first_sets[len(cells), total + 1]
        if last - first <= _MOST_SETS:
            at = put_list(table, put(table, at, CAGE), cells)
            for unit in units:
                at = put_overlap(table, at, cells, signs, unit, board.size)
            return put_list(table, put(table, at, END), board.sets[first:last])
    if differ:
        at = put_list(table, put(table, put(table, at, GROUP), 0), cells)
    at = put(table, put(table, at, SUM), max(-reach, min(total, reach)))
    for cell in cells:
        if signs[cell] < 0:
            at = put(table, at, cell)
    return put_list(table, put(table, at, END), cells)


@inline
def put_overlap(table: Array, at: int, cells: Array, signs: Array, unit: Array, size: int) -> int:
    shared = 0
    for cell in cells:
        shared += unit[cell]
    if not 1 < shared < size:
        return at
    at = put(table, at, len(cells) - shared)
    for cell in cells:
        if not unit[cell]:
            at = put(table, at, cell)
    at = put(table, at, END)
    for cell in range(len(unit)):
        if unit[cell] and not signs[cell]:
            at = put(table, at, cell)
    return put(table, at, END)
