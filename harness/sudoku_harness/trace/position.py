"""A board in mid-search, and what the rules alone say about it.

A digit is a candidate of a blank unless some one constraint rules it out. Constraints go by their
numbers in `rules.constraints`. Sets of cells are integers, with a bit for each cell, so that a
question about the whole board takes one operation for each digit. The board may break its rules,
as a buggy solver's does.
"""

from collections.abc import Iterable
from functools import lru_cache, reduce
from operator import and_, or_
from typing import NamedTuple

from sudoku_harness.trace.fitting import fitting_digits
from sudoku_solvers import AllDifferent, Rules


class Objection(NamedTuple):
    """Why a digit cannot stand in a cell."""

    constraint: int
    rival: int | None
    """The cell that holds the same digit, if the constraint is a group."""


class Position:
    def __init__(self, values: Iterable[int], rules: Rules) -> None:
        self.rules, self.geometry = rules, rules.geometry
        self._tables = _tables(rules)
        self._digits = range(1, rules.size + 1)
        cells = rules.geometry.cells
        self.values = [0] * cells
        self.unfit = [0] * cells
        """For each cell, a bit for each digit that its sums and pairs would rule out."""
        self._blanks = (1 << cells) - 1
        # For each digit: the cells that hold it, the cells that those bar it from, and the cells
        # in which it is unfit.
        self._holders = [0] * (rules.size + 1)
        self._barred = [0] * (rules.size + 1)
        self._unfit_in = [0] * (rules.size + 1)
        self._reaches: list[dict[int, int]] = [{} for _ in self._holders]
        for cell, value in enumerate(values):
            if value:
                self.place(cell, int(value))
        self._refit(range(cells))

    def place(self, cell: int, value: int) -> None:
        self.values[cell] = value
        self._blanks ^= 1 << cell
        self._holders[value] ^= 1 << cell
        self._barred[value] |= self._tables.reach[cell]
        self._reaches[value][cell] = self._tables.reach[cell]
        self._refit(self._tables.linked[cell])

    def erase(self, cell: int) -> None:
        value, self.values[cell] = self.values[cell], 0
        self._blanks ^= 1 << cell
        self._holders[value] ^= 1 << cell
        del self._reaches[value][cell]
        self._barred[value] = reduce(or_, self._reaches[value].values(), 0)
        self._refit(self._tables.linked[cell])

    @property
    def is_full(self) -> bool:
        return not self._blanks

    def candidates(self, cell: int) -> list[int]:
        """Of a blank."""
        bit, barred, unfit = 1 << cell, self._barred, self.unfit[cell]
        return [value for value in self._digits if not (barred[value] & bit or unfit >> value & 1)]

    def full_groups(self, cell: int) -> list[int]:
        """The cell's groups that have a cell for every digit, and so must hold each one."""
        return self._tables.full_groups_of[cell]

    def places(self, value: int, group: int) -> list[int]:
        """The blanks of a group that have this value as a candidate."""
        free = self._free(value)
        return [cell for cell in self.rules.constraints[group].cells if free >> cell & 1]

    def only_place(self, cell: int, value: int) -> int | None:
        """A full group in which this blank is the last place for the value: a hidden single."""
        places, sets = self._free(value), self._tables.cell_sets
        return next((g for g in self.full_groups(cell) if places & sets[g] == 1 << cell), None)

    def objection(self, cell: int, value: int) -> Objection | None:
        """The first constraint against this value in this cell, whatever the cell holds now."""
        others = self._holders[value] & ~(1 << cell)
        for group in self._tables.groups_of[cell]:
            if found := others & self._tables.cell_sets[group]:
                return Objection(group, _first(found))
        if self.unfit[cell] >> value & 1:
            links = self._tables.links_of[cell]
            return next(Objection(n, None) for n in links if not self._fit(n, cell) >> value & 1)
        return None

    def is_forced(self, cell: int, value: int) -> bool:
        return self.candidates(cell) == [value] or self.only_place(cell, value) is not None

    def is_stuck(self) -> bool:
        """Whether the board shows that nothing can be built on it: it is full, or contradictory."""
        return (
            self.is_full
            or self.blank_without_candidate() is not None
            or self.digit_without_place() is not None
            or bool(self.clashing())
        )

    def clashing(self) -> list[int]:
        """The filled cells to whose digits some constraint objects."""
        return [c for c, value in enumerate(self.values) if value and self.objection(c, value)]

    def blank_without_candidate(self) -> int | None:
        starved = reduce(and_, map(or_, self._barred[1:], self._unfit_in[1:]), self._blanks)
        return _first(starved) if starved else None

    def digit_without_place(self) -> tuple[int, int] | None:
        """A value, and a full group that lacks it and has nowhere to put it."""
        full = self._tables.full_sets
        for value in self._digits:
            homes = self._holders[value] | self._free(value)
            if not all(map(homes.__and__, full.values())):
                return value, next(group for group, cells in full.items() if not homes & cells)
        return None

    def _free(self, value: int) -> int:
        return self._blanks & ~(self._barred[value] | self._unfit_in[value])

    def _fit(self, number: int, cell: int) -> int:
        return fitting_digits(self.rules, number, cell, self.values)

    def _refit(self, cells: Iterable[int]) -> None:
        every_digit = (2 << self.rules.size) - 2
        for cell in cells:
            fits = (self._fit(number, cell) for number in self._tables.links_of[cell])
            unfit = every_digit & ~reduce(and_, fits, every_digit)
            changed, self.unfit[cell] = unfit ^ self.unfit[cell], unfit
            while changed:
                self._unfit_in[_first(changed)] ^= 1 << cell
                changed &= changed - 1


def _first(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


class _Tables:
    def __init__(self, rules: Rules) -> None:
        constraints, cells = rules.constraints, range(rules.geometry.cells)
        self.cell_sets = [sum(1 << cell for cell in one.cells) for one in constraints]
        """The cells of each constraint."""
        self.groups_of: list[list[int]] = [[] for _ in cells]
        self.links_of: list[list[int]] = [[] for _ in cells]
        """Each cell's sums and pairs."""
        self.full_sets: dict[int, int] = {}
        """The cells of each full group."""
        for number, constraint in enumerate(constraints):
            is_group = isinstance(constraint, AllDifferent)
            for cell in constraint.cells:
                (self.groups_of if is_group else self.links_of)[cell].append(number)
            if is_group and len(constraint.cells) == rules.size:
                self.full_sets[number] = self.cell_sets[number]
        self.full_groups_of = [[g for g in own if g in self.full_sets] for own in self.groups_of]
        self.linked = [
            {other for link in self.links_of[cell] for other in constraints[link].cells} - {cell}
            for cell in cells
        ]
        """For each cell, the others that share a sum or a pair with it."""
        self.reach = [sum(1 << other for other in (cell, *rules.peers[cell])) for cell in cells]
        """Each cell together with its peers."""


_tables = lru_cache(64)(_Tables)
