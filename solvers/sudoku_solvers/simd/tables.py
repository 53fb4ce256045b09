"""Write a puzzle's rules as the table that `entries` describes.

An easy killer is solved sooner than Python can list its constraints. So the entries of a shape of
board, and of a kind of marking, are worked out once; a puzzle only fills in its cells.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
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
    size, board = rules.size, _board(rules.geometry, rules.names, rules.regions)
    entries: list[int] = []
    sums: list[int] = []
    for marking in rules.markings:
        cells = marking.cells
        pattern = _pattern(marking.kind, len(cells), marking.total, marking.gap, size)
        (sums if pattern.is_sum else entries).extend(pattern.fill(cells + pattern.numbers))

    length = len(board.entries) + len(entries)
    if length >= len(table):
        return length + 1
    table[: len(board.entries)] = board.entries
    table[len(board.entries) : length] = entries
    survival[:] = CERTAIN
    if sums:
        stated = np.array([*sums, END], np.int32)
        length = write_sums(stated, board.for_sums, table, length, survival)
    table[length : length + 1] = END
    return length + 1


@dataclass(frozen=True)
class _Board:
    """Rules without markings."""

    rules: Rules

    @cached_property
    def entries(self) -> Table:
        geometry, regions, size = self.rules.geometry, self.rules.regions, self.rules.size
        rows, columns, boxes = _positions(geometry)
        if not (regions or geometry.has_boxes):
            entries = np.array(_entries(self.rules.constraints, size), np.int32)
            return np.concatenate([_units([rows, columns], size), entries])
        boxes = np.array(regions) if regions else boxes
        named = [one for name in self.rules.names for one in NAMED_RULES[name](geometry)]
        return np.concatenate(
            [
                _units([rows, columns, boxes], size),
                _segments(rows, boxes, size),
                _segments(columns, boxes, size),
                np.array(_entries(named, size), np.int32),
            ]
        )

    @cached_property
    def for_sums(self) -> SumTables:
        return SumTables.of(self.rules)


@lru_cache(64)
def _board(geometry: Geometry, names: tuple[str, ...], regions: tuple[int, ...] | None) -> _Board:
    return _Board(Rules(geometry, names, regions))


@lru_cache(64)
def _positions(geometry: Geometry) -> NDArray[np.intp]:
    return np.array(geometry.positions).T


def _units(kinds: list[NDArray[np.intp]], size: int) -> Table:
    """The list of units after its length, given the unit of each kind that each cell is in."""
    listed = np.full(len(kinds) * size * (size + 2) + 2, END, np.int32)
    listed[0], units = len(listed) - 1, listed[1:-1].reshape(-1, size + 2)
    units[:, 0] = np.arange(len(units))
    units[:, 1:-1] = np.array(kinds).argsort(kind="stable").reshape(-1, size)
    return listed


def _segments(lines: NDArray[np.intp], boxes: NDArray[np.intp], size: int) -> Table:
    """The entry for the segments in which some lines meet the boxes."""
    keys = lines * size + boxes
    lengths = np.bincount(keys)
    used = lengths.nonzero()[0]
    lengths = lengths[used]
    # Besides its cells, a segment takes three places before them and an END after.
    starts = (lengths + 4).cumsum() - lengths - 3
    entry = np.full(len(keys) + 4 * len(used) + 2, END, np.int32)
    entry[0] = SEGMENTS
    entry[starts], entry[starts + 1], entry[starts + 2] = used // size, size + used % size, lengths
    places = np.arange(len(keys)) + 4 * np.arange(1, len(used) + 1).repeat(lengths)
    entry[places] = keys.argsort(kind="stable")
    return entry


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
