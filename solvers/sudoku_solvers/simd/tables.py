"""Write a puzzle's rules as the table that `entries` describes.

An easy killer is solved sooner than Python can list its constraints. So the entries of a shape of
board, and of a kind of marking, are worked out once; a puzzle only fills in its cells.
"""

import struct
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from sudoku_solvers.geometry import Geometry
from sudoku_solvers.rules import AllDifferent, AllowedPairs, Constraint, Marking, Rules, Sum
from sudoku_solvers.rules.definitions import KINDS, NAMED_RULES
from sudoku_solvers.simd.entries import CERTAIN, END, GROUP, PAIR, SEGMENTS
from sudoku_solvers.simd.sum_entries import SumTables, write_sums

Table = NDArray[np.int32]


def write_table(rules: Rules, table: Table, survival: Table) -> int:
    """Return the table's length. If that is more than there is room for, it is of no use.

    `survival` gets a first estimate, for each cell, of how likely a guess there is to survive.
    """
    size, geometry = rules.size, rules.geometry
    entries: list[int] = []
    sums: list[int] = []
    for marking in rules.markings:
        cells = marking.cells
        pattern = _pattern(marking.kind, len(cells), marking.total, marking.gap, size)
        (sums if pattern.is_sum else entries).extend(pattern.fill(cells + pattern.numbers))

    units = _unit_entries(geometry, rules.regions) if rules.regions else _usual_units(geometry)
    start = np.frombuffer(units + _named_entries(geometry, rules.names) + _pack(entries), np.int32)
    if (length := len(start)) < len(table):
        table[:length], survival[:] = start, CERTAIN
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
def _usual_units(geometry: Geometry) -> bytes:
    boxes = [box for _, _, box in geometry.positions]
    return _unit_entries(geometry, boxes if geometry.has_boxes else None)


def _unit_entries(geometry: Geometry, boxes: Sequence[int] | None) -> bytes:
    """The list of units and the entries for them, given the box or the region of each cell."""
    size, lines = geometry.size, geometry.units[: 2 * geometry.size]
    units: list[Sequence[int]] = [*lines]
    if boxes:
        in_order = sorted(range(geometry.cells), key=boxes.__getitem__)
        units += (in_order[start : start + size] for start in range(0, geometry.cells, size))
        entries = _segments(lines[:size], boxes) + _segments(lines[size:], boxes)
    else:
        entries = _entries((AllDifferent("", cells) for cells in lines), size)
    listed: list[int] = []
    for number, cells in enumerate(units):
        listed += number, *cells, END
    return _pack([len(listed) + 1, *listed, END, *entries])


def _segments(lines: Sequence[Sequence[int]], boxes: Sequence[int]) -> list[int]:
    entry = [SEGMENTS]
    for number, line in enumerate(lines):
        segments: dict[int, list[int]] = {}
        for cell in line:
            segments.setdefault(boxes[cell], []).append(cell)
        for box, cells in segments.items():
            entry += number, len(lines) + box, len(cells), *cells, END
    return [*entry, END]


@lru_cache(256)
def _named_entries(geometry: Geometry, names: tuple[str, ...]) -> bytes:
    constraints = (one for name in names for one in NAMED_RULES[name](geometry))
    return _pack(_entries(constraints, geometry.size))


@dataclass(frozen=True, slots=True)
class _Pattern:
    """`fill(cells + numbers)` gives a marking's entries, or a sum as `write_sums` takes it."""

    fill: Callable[[tuple[int, ...]], Sequence[int]]
    numbers: tuple[int, ...]
    is_sum: bool


class _Cell(int):
    """Stands for the cell at this position in a marking."""


@lru_cache(4096)
def _pattern(kind: str, length: int, total: int | None, gap: int | None, size: int) -> _Pattern:
    marking = Marking(kind, tuple(map(_Cell, range(length))), total, gap)
    constraints = list(KINDS[kind].constraints("", marking, size))
    match constraints:
        case [Sum() as one] | [AllDifferent(), Sum() as one]:
            # A total that is out of reach stays so, but fits in a word.
            reach = length * size + 1
            terms = [item for term in zip(one.cells, one.signs) for item in term]
            items = [len(constraints) - 1, max(-reach, min(one.total, reach)), *terms, END]
            is_sum = True
        case _:
            items, is_sum = _entries(constraints, size), False
    places = [item if isinstance(item, _Cell) else length + i for i, item in enumerate(items)]
    return _Pattern(itemgetter(*places), tuple(items), is_sum)


def _entries(constraints: Iterable[Constraint], size: int) -> list[int]:
    entries: list[int] = []
    for one in constraints:
        match one:
            case AllDifferent(cells=cells):
                entries += GROUP, (1 << size) - 1 if len(cells) == size else 0, *cells, END
            case AllowedPairs(cells=cells):
                entries += PAIR, *cells, *_partners(one.pairs, size), END
            case _:
                raise NotImplementedError("a sum is a marking's only constraint, or a cage")
    return entries


@lru_cache(256)
def _partners(pairs: frozenset[tuple[int, int]], size: int) -> list[int]:
    return [sum(1 << b - 1 for a, b in pairs if a == digit) for digit in range(1, size + 1)]
