"""A board in mid-search, and what the rules alone say about it.

Sets of cells are integers, with a bit for each cell, so that a question about the whole board
takes one operation for each digit. The board may hold clashes, as a buggy solver's does.
"""

from collections.abc import Iterable
from functools import cache, reduce
from operator import and_, or_

from sudoku_solvers import Geometry


class Position:
    def __init__(self, values: Iterable[int], geometry: Geometry) -> None:
        self.geometry = geometry
        self.values = [0] * geometry.cells
        self._units, self._reach = _cell_sets(geometry)
        self._blanks = (1 << geometry.cells) - 1
        # For each digit: the cells that hold it, and the cells that those rule it out of.
        self._holders = [0] * (geometry.size + 1)
        self._barred = [0] * (geometry.size + 1)
        self._reaches: list[dict[int, int]] = [{} for _ in self._holders]
        for cell, value in enumerate(values):
            if value:
                self.place(cell, int(value))

    def place(self, cell: int, value: int) -> None:
        self.values[cell] = value
        self._blanks ^= 1 << cell
        self._holders[value] ^= 1 << cell
        self._barred[value] |= self._reach[cell]
        self._reaches[value][cell] = self._reach[cell]

    def erase(self, cell: int) -> None:
        value, self.values[cell] = self.values[cell], 0
        self._blanks ^= 1 << cell
        self._holders[value] ^= 1 << cell
        del self._reaches[value][cell]
        self._barred[value] = reduce(or_, self._reaches[value].values(), 0)

    @property
    def is_full(self) -> bool:
        return not self._blanks

    def candidates(self, cell: int) -> list[int]:
        """The digits that no peer of a blank holds."""
        bit = 1 << cell
        return [value for value, barred in enumerate(self._barred) if value and not barred & bit]

    def places(self, value: int, unit: int) -> list[int]:
        """The blanks of a unit that have this value as a candidate."""
        free = self._blanks & ~self._barred[value]
        return [cell for cell in self.geometry.units[unit] if free >> cell & 1]

    def digits_around(self, cell: int) -> tuple[frozenset[int], ...]:
        """The values in the cell's row, in its column and in its box."""
        units, value_at = self.geometry.units, self.values.__getitem__
        return tuple(frozenset(map(value_at, units[unit])) for unit in self.geometry.units_of[cell])

    def rival(self, cell: int, value: int) -> tuple[int, int] | None:
        """A peer that holds this value, and the unit that the two share."""
        others = self._holders[value] & ~(1 << cell)
        for unit in self.geometry.units_of[cell]:
            if found := others & self._units[unit]:
                return _first(found), unit
        return None

    def only_place(self, cell: int, value: int) -> int | None:
        """A unit in which this blank is the last place for the value: a hidden single."""
        places = self._blanks & ~self._barred[value]
        for unit in self.geometry.units_of[cell]:
            if places & self._units[unit] == 1 << cell:
                return unit
        return None

    def is_forced(self, cell: int, value: int) -> bool:
        return self.candidates(cell) == [value] or self.only_place(cell, value) is not None

    def is_stuck(self) -> bool:
        """Whether the board shows that nothing can be built on it: it is full, or contradictory."""
        return (
            self.is_full
            or self.blank_without_candidate() is not None
            or self.digit_without_place() is not None
            or any(value and self.rival(cell, value) for cell, value in enumerate(self.values))
        )

    def blank_without_candidate(self) -> int | None:
        starved = reduce(and_, self._barred[1:], self._blanks)
        return _first(starved) if starved else None

    def digit_without_place(self) -> tuple[int, int] | None:
        """A value, and a unit that lacks it and has nowhere to put it."""
        for value in range(1, self.geometry.size + 1):
            homes = self._holders[value] | self._blanks & ~self._barred[value]
            if not all(overlaps := list(map(homes.__and__, self._units))):
                return value, overlaps.index(0)
        return None


def _first(cells: int) -> int:
    return (cells & -cells).bit_length() - 1


@cache
def _cell_sets(geometry: Geometry) -> tuple[list[int], list[int]]:
    """The cells of each unit, and each cell together with its peers."""
    units = [sum(1 << cell for cell in unit) for unit in geometry.units]
    return units, [units[row] | units[col] | units[box] for row, col, box in geometry.units_of]
