"""Any rules, as arrays that compiled code can read, with room for one puzzle's regions and cages.

A constraint is a row of each table. It is a group of cells that differ, perhaps with a total, or it
is a pair of cells with a table of the digits that each allows the other.
"""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.generating.kernels.tables import Indices, Masks
from sudoku_harness.puzzles.puzzle_set import Grids
from sudoku_solvers import Rules
from sudoku_solvers.rules import Constraint
from sudoku_solvers.simd.compiled import inline, lean_jit

LARGEST_CAGE = 5

_OWN_PER_CELL = 16
"""A cell's region and cage, and a further sum for each full group that it is in, with room over."""


class Model(NamedTuple):
    """A search changes it, so each thread needs its own."""

    size: int
    shared: int
    """How many of the constraints are those of the named rules. A puzzle's own come after."""
    used: Masks
    """One number: how many constraints there are."""
    cells: Indices
    length: Indices
    total: Indices
    """0 for a constraint without one."""
    pair: Indices
    """0 for a group; else the pair's place in `allows`."""
    allows: Masks
    """For a pair, one of its cells and a digit there: the digits that the other may hold."""
    constraints_of: Indices
    degree: Indices
    """How many constraints each cell is in."""
    shared_degree: Indices
    neighbours: Indices
    """The four cells that share an edge with each; at the board's edge, the cell itself."""
    combinations: Masks
    """Sets of digits, in order of their number and then of their total."""
    first_combination: NDArray[np.int32]
    """Where those of each number of digits and each total begin."""
    queue: Indices
    is_queued: NDArray[np.bool_]
    failures: Masks
    """How often each cell's constraints have failed, which steers the search."""
    stack: Masks
    """The candidates of each cell, at each depth of the search."""
    guessed: Masks
    """The cell that was guessed at each depth."""
    scratch: Masks


def new_model(rules: Rules, has_cages: bool = False) -> Model:
    size, cells = rules.size, rules.geometry.cells
    constraints: list[Constraint] = [*rules.groups, *rules.allowed_pairs]
    room = 2 * len(constraints) + 2 * size + cells
    tables = list(dict.fromkeys(pair.pairs for pair in rules.allowed_pairs))
    members, length, pair = _indices(room, size), _indices(room), _indices(room)
    watching: list[list[int]] = [[] for _ in range(cells)]
    for number, constraint in enumerate(constraints):
        length[number] = len(constraint.cells)
        members[number, : length[number]] = constraint.cells
        for cell in constraint.cells:
            watching[cell].append(number)
    for number, allowed in enumerate(rules.allowed_pairs, len(rules.groups)):
        pair[number] = tables.index(allowed.pairs) + 1
    allows = np.zeros((len(tables) + 1, 2, size), np.int64)
    for number, table in enumerate(tables, 1):
        for first, second in table:
            allows[number, 0, first - 1] |= 1 << second - 1
            allows[number, 1, second - 1] |= 1 << first - 1
    degree = np.array([len(each) for each in watching], np.uint16)
    width = int(degree.max()) + _OWN_PER_CELL
    # A table of every set of digits is small enough only on a small board.
    most_digits = (size if size <= 9 else LARGEST_CAGE) if has_cages else 0
    sets, first_set = _combinations(size, most_digits)
    return Model(
        size=size,
        shared=len(constraints),
        used=np.array([len(constraints)], np.int64),
        cells=members,
        length=length,
        total=_indices(room),
        pair=pair,
        allows=allows,
        constraints_of=np.array([(each + [0] * width)[:width] for each in watching], np.uint16),
        degree=degree,
        shared_degree=degree.copy(),
        neighbours=_neighbours(size),
        combinations=sets,
        first_combination=first_set,
        queue=_indices(1 << room.bit_length()),
        is_queued=np.zeros(room, np.bool_),
        failures=np.ones(cells, np.int64),
        stack=np.empty((cells + 1, cells), np.int64),
        guessed=np.zeros(cells + 1, np.int64),
        scratch=np.empty(cells, np.int64),
    )


@lean_jit
def load(model: Model, regions: Indices, cages: Indices, grid: Grids) -> None:
    """Make these the puzzle's own rules. Each has a label for every cell, or is empty."""
    model.used[0] = model.shared
    for cell in range(len(grid)):
        model.degree[cell], model.failures[cell] = model.shared_degree[cell], 1
    _add_labelled(model, regions, grid, False)
    groups = model.used[0]
    _add_labelled(model, cages, grid, True)
    for group in range(groups if len(cages) else 0):
        if model.length[group] == model.size:
            _add_remainder(model, group, cages, grid)


@inline
def _add_labelled(model: Model, labels: Indices, grid: Grids, has_total: bool) -> None:
    """A group for each label. It leaves the group of each label in `scratch`."""
    model.scratch[:] = -1
    for cell in range(len(labels)):
        if model.scratch[labels[cell]] < 0:
            model.scratch[labels[cell]] = _new_group(model)
        _join(model, model.scratch[labels[cell]], cell, grid[cell] * has_total)


@inline
def _add_remainder(model: Model, group: int, cages: Indices, grid: Grids) -> None:
    """A full group's total is known, and so that of its cells whose cages reach outside it."""
    remainder = count = 0
    for index in range(model.size):
        cage, inside = cages[model.cells[group, index]], 0
        for other in range(model.size):
            inside += cages[model.cells[group, other]] == cage
        if inside < model.length[model.scratch[cage]]:
            remainder |= 1 << index
            count += 1
    if 0 < count < min(model.size - 1, len(model.first_combination)):
        added = _new_group(model)
        for index in range(model.size):
            if remainder >> index & 1:
                cell = model.cells[group, index]
                _join(model, added, cell, grid[cell])


@inline
def _new_group(model: Model) -> int:
    group: int = model.used[0]
    model.used[0] += 1
    model.length[group] = model.total[group] = 0
    return group


@inline
def _join(model: Model, group: int, cell: int, digit: int) -> None:
    model.cells[group, model.length[group]] = cell
    model.length[group] += 1
    model.total[group] += digit
    model.constraints_of[cell, model.degree[cell]] = group
    model.degree[cell] += 1


def _indices(*shape: int) -> Indices:
    return np.zeros(shape, np.uint16)


def _neighbours(size: int) -> Indices:
    board = np.pad(np.arange(size * size, dtype=np.uint16).reshape(size, size), 1, "edge")
    sides = board[:-2, 1:-1], board[2:, 1:-1], board[1:-1, :-2], board[1:-1, 2:]
    return np.stack(sides, axis=-1).reshape(-1, 4)


@cache
def _combinations(size: int, most_digits: int) -> tuple[Masks, NDArray[np.int32]]:
    totals = size * most_digits + 2
    keyed = sorted(
        (count * totals + sum(digits), sum(1 << digit - 1 for digit in digits))
        for count in range(most_digits + 1)
        for digits in combinations(range(1, size + 1), count)
    )
    keys, masks = np.array(keyed, np.int64).T
    first = np.searchsorted(keys, np.arange((most_digits + 1) * totals))
    return masks.copy(), first.astype(np.int32).reshape(-1, totals)
