"""Write a puzzle's rules as the table that `entries` describes.

An easy killer is solved sooner than Python can list its constraints. So the entries of a named
rule, and of a kind of marking, are worked out once, and compiled code writes the units and sums.
"""

import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from sudoku_solvers.geometry import Geometry
from sudoku_solvers.rules import AllDifferent, AllowedPairs, Constraint, Marking, Rules, Sum
from sudoku_solvers.rules.constraints import partners_of
from sudoku_solvers.rules.definitions import KINDS, NAMED_RULES
from sudoku_solvers.simd.compiled import inline, lean_jit
from sudoku_solvers.simd.entries import CAGE, CERTAIN, END, GROUP, PAIR, SEGMENTS
from sudoku_solvers.simd.pair_entries import neighbour_entries, peer_entries
from sudoku_solvers.simd.sum_entries import SumTables, write_sums

Table = NDArray[np.int32]


def write_table(rules: Rules, table: Table, survival: Table) -> int:
    """Return the table's length. If that is more than there is room for, it is of no use.

    `survival` gets a first estimate, for each cell, of how likely a guess there is to survive.
    """
    size, geometry = rules.size, rules.geometry
    boxes = bytes(rules.regions) if rules.regions else _boxes(geometry)
    named, named_sums = _named_entries(geometry, rules.names, not boxes)
    entries: list[int] = []
    sums = [*named_sums]
    for marking in rules.markings:
        cells = marking.cells
        for pattern in _patterns(marking.kind, len(cells), marking.total, marking.gap, size):
            (sums if pattern.is_sum else entries).extend(pattern.fill(cells + pattern.numbers))

    start = _write_units(size, boxes, table)
    others = np.frombuffer(named + _pack(entries), np.int32)
    if (length := start + len(others)) < len(table):
        table[start:length], survival[:] = others, CERTAIN
        if sums:
            stated = np.frombuffer(_pack([*sums, END]), np.int32)
            board = SumTables.of(geometry, rules.names, rules.regions)
            length = write_sums(stated, board, table, length, survival)
        table[length : length + 1] = END
    return length + 1


def _pack(items: Sequence[int]) -> bytes:
    """Several times as fast as making an array of them."""
    return struct.pack(f"={len(items)}i", *items)


@cache
def _boxes(geometry: Geometry) -> bytes:
    return bytes(box for _, _, box in geometry.positions) if geometry.has_boxes else b""


@lean_jit
def _write_units(size: int, boxes: bytes, table: Table) -> int:
    """Write the list of units and, given each cell's box or region, the entries for segments."""
    at = 1
    for unit in range((3 if len(boxes) else 2) * size):
        kind, number = divmod(unit, size)
        table[at] = unit
        at += 1
        for place in range(size if kind < 2 else size * size):
            table[at] = cell_in_line(size, kind, number, place) if kind < 2 else place
            at += kind < 2 or boxes[place] == number
        table[at] = END
        at += 1
    table[0], table[at] = at, END
    at += 1

    for kind in range(2 if len(boxes) else 0):
        table[at] = SEGMENTS
        at += 1
        for line in range(size):
            for box in range(size):
                length = 0
                for place in range(size):
                    table[at + 3 + length] = cell = cell_in_line(size, kind, line, place)
                    length += boxes[cell] == box
                table[at], table[at + 1], table[at + 2] = line, size + box, length
                table[at + 3 + length] = END
                at += length + 4 if length else 0
        table[at] = END
        at += 1
    return at


@inline
def cell_in_line(size: int, is_column: int, line: int, place: int) -> int:
    return place * size + line if is_column else line * size + place


@lru_cache(256)
def _named_entries(
    geometry: Geometry, names: tuple[str, ...], is_latin: bool
) -> tuple[bytes, list[int]]:
    """The entries, and the sums. A full group, such as a diagonal, is written as a cage of all the
    digits, for the sake of its overlaps with the units."""
    size, entries, sums = geometry.size, list[int](), list[int]()
    if is_latin:
        for cells in geometry.units:
            entries += _entry(AllDifferent("", cells), size)
    small_groups, pairs = list[AllDifferent](), list[AllowedPairs]()
    for one in (one for name in names for one in NAMED_RULES[name](geometry)):
        if isinstance(one, Sum):
            sums += _entry(one, size)
        elif isinstance(one, AllowedPairs):
            pairs.append(one)
        elif len(one.cells) == size:
            entries += _full_group(one.cells, geometry)
        elif geometry.has_boxes:
            small_groups.append(one)
        else:
            entries += _entry(one, size)
    entries += peer_entries(small_groups, geometry) + neighbour_entries(pairs, geometry)
    return _pack(entries), sums


def _full_group(cells: tuple[int, ...], geometry: Geometry) -> list[int]:
    entry = [CAGE, *cells, END]
    for unit in geometry.units:
        outside = [cell for cell in cells if cell not in unit]
        if len(outside) < geometry.size - 1:
            rest = [cell for cell in unit if cell not in cells]
            entry += len(outside), *outside, END, *rest, END
    return [*entry, END, (1 << geometry.size) - 1, END]


@dataclass(frozen=True, slots=True)
class _Pattern:
    """`fill(cells + numbers)` gives a marking's entries."""

    fill: Callable[[tuple[int, ...]], Sequence[int]]
    numbers: tuple[int, ...]
    is_sum: bool


class _Cell(int):
    """Stands for the cell at this position in a marking."""


@lru_cache(4096)
def _patterns(
    kind: str, length: int, total: int | None, gap: int | None, size: int
) -> list[_Pattern]:
    """One for all of a marking's sums, and one for its other constraints, if it has such."""
    marking = Marking(kind, tuple(map(_Cell, range(length))), total, gap)
    constraints = list(KINDS[kind].constraints("", marking, size))
    sums, others = list[int](), list[int]()
    match constraints:
        case [AllDifferent() as group, Sum() as one] if _is_cage(group, one):
            sums += _entry(one, size, is_cage=True)
        case _:
            for each in constraints:
                (sums if isinstance(each, Sum) else others).extend(_entry(each, size))

    def pattern(items: list[int], is_sum: bool) -> _Pattern:
        places = [item if isinstance(item, _Cell) else length + i for i, item in enumerate(items)]
        return _Pattern(itemgetter(*places), tuple(items), is_sum)

    return [pattern(items, is_sum=items is sums) for items in (sums, others) if items]


def _is_cage(group: AllDifferent, total: Sum) -> bool:
    return group.cells == total.cells and -1 not in total.signs


def _entry(one: Constraint, size: int, is_cage: bool = False) -> list[int]:
    """A sum is given as `write_sums` takes it."""
    match one:
        case AllDifferent(cells=cells):
            return [GROUP, (1 << size) - 1 if len(cells) == size else 0, *cells, END]
        case AllowedPairs():
            return [PAIR, *one.cells, *partners_of(one.pairs, size), END]
        case Sum():
            terms = chain.from_iterable(zip(one.cells, one.signs))
            return [int(is_cage), one.small_total(size), *terms, END]
