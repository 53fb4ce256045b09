"""Any rules, as arrays that compiled code can read, with room for one puzzle's regions and cages.

A constraint is a row of each table. GROUP, PAIR and SUM are the three kinds to which every rule
reduces. A CAGE is a group with a total, which rules out more than the two would apart.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.generating.kernels.tables import Counts, Indices, Masks
from sudoku_harness.puzzles.puzzle_set import Grids
from sudoku_solvers import AllowedPairs, Constraint, Rules, Sum
from sudoku_solvers.rules.constraints import partners_of
from sudoku_solvers.simd.compiled import inline, lean_jit
from sudoku_solvers.simd.sum_entries import sets_of_digits

GROUP, PAIR, SUM, CAGE = range(4)

LARGEST_CAGE = 5


class CompiledRules(NamedTuple):
    """It holds the memory of a search too, so each thread needs its own."""

    size: int
    digits_are_alike: bool
    """Whether the named rules hold under any renaming of the digits."""
    shared: int
    """How many of the constraints are those of the named rules. A puzzle's own come after."""
    used: Counts
    """One number: how many constraints there are."""
    kind: Indices
    cells: Indices
    length: Indices
    signs: NDArray[np.int8]
    total: Counts
    partners: Masks
    """For a pair, and each digit of its first cell: the digits that the second may hold."""
    constraints_of: Indices
    degree: Indices
    """How many constraints each cell is in."""
    shared_degree: Indices
    combinations: Masks
    """Sets of digits, in order of their number and then of their total."""
    first_combination: Counts
    """Where those of each number of digits and each total begin."""
    queue: Indices
    is_queued: NDArray[np.bool_]
    failures: Counts
    """How often each cell's constraints have failed, which steers the search."""
    stack: Masks
    """The candidates of each cell, at each depth of the search."""
    guessed: Counts
    """The cell that was guessed at each depth."""
    scratch: Masks


def compile_rules(rules: Rules, has_cages: bool = False) -> CompiledRules:
    size, cells = rules.size, rules.geometry.cells
    constraints: list[Constraint] = [*rules.groups, *rules.allowed_pairs, *rules.sums]
    degree = np.bincount([cell for one in constraints for cell in one.cells]).astype(np.uint16)
    # A puzzle adds regions and cages, and a remainder for each region and each other full group.
    room, most_per_cell = 2 * (len(constraints) + size) + cells, 2 * (int(degree.max()) + 1) + 1
    longest = max(len(one.cells) for one in constraints)
    # A table of every set of digits is small enough only on a small board.
    most_digits = size if size <= 9 else LARGEST_CAGE
    sets, first_set = sets_of_digits(size, most_digits if has_cages else 0)
    compiled = CompiledRules(
        size=size,
        digits_are_alike=not (rules.allowed_pairs or rules.sums),
        shared=len(constraints),
        used=np.array([len(constraints)], np.int64),
        kind=np.full(room, GROUP, np.uint16),
        cells=np.zeros((room, longest), np.uint16),
        length=np.zeros(room, np.uint16),
        signs=np.zeros((room, longest), np.int8),
        total=np.zeros(room, np.int64),
        partners=np.zeros((room, size), np.int64),
        constraints_of=np.zeros((cells, most_per_cell), np.uint16),
        degree=np.zeros(cells, np.uint16),
        shared_degree=degree,
        combinations=sets,
        first_combination=first_set,
        queue=np.zeros(1 << room.bit_length(), np.uint16),
        is_queued=np.zeros(room, np.bool_),
        failures=np.ones(cells, np.int64),
        stack=np.empty((cells + 1, cells), np.int64),
        guessed=np.zeros(cells + 1, np.int64),
        scratch=np.empty(max(cells, longest), np.int64),
    )
    for number, one in enumerate(constraints):
        for cell in one.cells:
            _join.py_func(compiled, number, cell)  # type: ignore[attr-defined]
        if isinstance(one, AllowedPairs):
            compiled.kind[number], compiled.partners[number] = PAIR, partners_of(one.pairs, size)
            if one.cells[1] in rules.peers[one.cells[0]]:  # Then no digit is its own partner.
                compiled.partners[number] &= ~(1 << np.arange(size))
        elif isinstance(one, Sum):
            compiled.kind[number], compiled.total[number] = SUM, one.small_total(size)
            compiled.signs[number, : len(one.signs)] = one.signs
    return compiled


@lean_jit
def load(rules: CompiledRules, regions: Indices, cages: Indices, grid: Grids) -> None:
    """Make these the puzzle's own rules. Each has a label for every cell, or is empty."""
    rules.used[0] = rules.shared
    for cell in range(len(grid)):
        rules.degree[cell], rules.failures[cell] = rules.shared_degree[cell], 1
    _add_labelled(rules, GROUP, regions, grid)
    if len(cages):
        before_cages = rules.used[0]
        _add_labelled(rules, CAGE, cages, grid)
        for group in range(before_cages):
            if rules.kind[group] == GROUP and rules.length[group] == rules.size:
                _add_remainder(rules, group, cages, grid)


@inline
def _add_labelled(rules: CompiledRules, kind: int, labels: Indices, grid: Grids) -> None:
    """A constraint for each label. It leaves the number of each label's in `scratch`."""
    rules.scratch[:] = -1
    for cell, label in enumerate(labels):
        if rules.scratch[label] < 0:
            rules.scratch[label] = _new_constraint(rules, kind)
        _join(rules, rules.scratch[label], cell)
        rules.total[rules.scratch[label]] += grid[cell]


@inline
def _add_remainder(rules: CompiledRules, group: int, cages: Indices, grid: Grids) -> None:
    """A full group's total is known, and so that of its cells whose cages reach outside it."""
    remainder = count = 0
    for index in range(rules.size):
        cage, inside = cages[rules.cells[group, index]], 0
        for other in range(rules.size):
            inside += cages[rules.cells[group, other]] == cage
        if inside < rules.length[rules.scratch[cage]]:
            remainder |= 1 << index
            count += 1
    if 0 < count < min(rules.size - 1, len(rules.first_combination)):
        added = _new_constraint(rules, CAGE)
        for index in range(rules.size):
            if remainder >> index & 1:
                cell = rules.cells[group, index]
                _join(rules, added, cell)
                rules.total[added] += grid[cell]


@inline
def _new_constraint(rules: CompiledRules, kind: int) -> int:
    number: int = rules.used[0]
    rules.used[0] += 1
    rules.kind[number] = kind
    rules.length[number] = rules.total[number] = 0
    return number


@inline
def _join(rules: CompiledRules, constraint: int, cell: int) -> None:
    rules.cells[constraint, rules.length[constraint]] = cell
    rules.length[constraint] += 1
    rules.constraints_of[cell, rules.degree[cell]] = constraint
    rules.degree[cell] += 1
