"""Read any of a solver's own objects as a state of the search, if it is one.

It is one if it has something for each cell, in rows, in one sequence or in a dict, and agrees with
the clues. A cell may hold a digit, a blank, or a collection of candidates. Either way it is read as
a domain: an integer with a bit for each digit that the cell may still take.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, reduce
from itertools import chain, product
from operator import and_, or_
from string import ascii_uppercase
from types import FunctionType, ModuleType, NoneType
from typing import Any

from sudoku_solvers import Geometry

State = tuple[int, ...]

_BLANKS = (None, 0, -1, "0", ".", "", " ", "_")
_NEVER_STATES = {int, bool, NoneType, FunctionType, ModuleType}
_OBJECTS_DEEP = 2


class StateReader:
    def __init__(self, clues: bytes, geometry: Geometry) -> None:
        self._size, self._cells = geometry.size, geometry.cells
        self.any_digit = (2 << geometry.size) - 2
        self._clue_bits = tuple(1 << clue if clue else self.any_digit for clue in clues)
        self._clue_cells = [cell for cell, clue in enumerate(clues) if clue]
        self._blank_cells = {cell for cell, clue in enumerate(clues) if not clue}
        self._bits: dict[object, int] = {
            spelling: 1 << value
            for value, digit in enumerate(geometry.digits, 1)
            for spelling in (value, str(value), digit)
        }
        self._cell_of: dict[object, int] = {
            key: row * self._size + col
            for row, col in product(range(self._size), repeat=2)
            for key in ((row, col), f"{ascii_uppercase[row % 26]}{col + 1}")
        }
        self._domain = cache(self._read_cell)
        self._cells_keyed = lru_cache(64)(self._read_keys)
        self._with_clues = lru_cache(16)(self._check_clues)

    def read(self, things: Iterable[object]) -> State | None:
        """What all the states among these things, and among their attributes, allow together."""
        states = list(self._states(things, _OBJECTS_DEEP))
        if len(states) < 2:
            return states[0] if states else None
        return reduce(lambda first, second: tuple(map(and_, first, second)), set(states))

    def _states(self, things: Iterable[Any], depth: int) -> Iterator[State]:
        for thing in things:
            if type(thing) in _NEVER_STATES:
                continue
            if type(thing).__name__ == "ndarray" and thing.size == self._cells:
                thing = thing.ravel().tolist()
            if isinstance(thing, dict | list | tuple | str):
                try:
                    state = self._state(thing)
                except (KeyError, TypeError):  # It holds something other than digits.
                    continue
                if state:
                    yield state
            elif depth and not callable(thing):
                yield from self._states(list(getattr(thing, "__dict__", {}).values()), depth - 1)

    def _state(self, thing: Any) -> State | None:
        if isinstance(thing, dict):
            return self._state_of_dict(thing)
        if len(thing) == self._size and not isinstance(thing, str):
            thing = list(chain.from_iterable(thing))
        return self._with_clues(self._domains(thing)) if len(thing) == self._cells else None

    def _state_of_dict(self, thing: dict[Any, Any]) -> State | None:
        """A dict may leave out the clues. If it holds plain digits, it may leave out blanks too."""
        if not 0 < len(thing) <= self._cells or not (cells := self._cells_keyed(tuple(thing))):
            return None
        domains = self._domains(list(thing.values()))
        if isinstance(cells, range):
            return self._with_clues(domains)
        is_assignment = all(isinstance(held, int | str) for held in thing.values())
        if not (is_assignment or self._blank_cells.issubset(cells)):
            return None
        given = dict(zip(cells, domains))
        return self._with_clues(tuple(given.get(c, self.any_digit) for c in range(self._cells)))

    def _read_keys(self, keys: tuple[Any, ...]) -> range | list[int] | None:
        """The cell that each key stands for. Keys of an unknown kind count only if there is one
        for every cell. They are then taken in sorted order, and names are known from then on."""
        every_cell, cell_of = range(self._cells), self._cell_of
        if not all(key in cell_of for key in keys):
            if len(keys) != self._cells:
                return None
            cell_of = dict(zip(sorted(keys), every_cell))
            if not isinstance(keys[0], int):  # A few small numbers could be keys of anything.
                self._cell_of = cell_of
        cells = [cell_of[key] for key in keys]
        return every_cell if cells == list(every_cell) else cells

    def _domains(self, contents: Any) -> State:
        try:
            return tuple(map(self._domain, contents))
        except TypeError:  # Sets and lists cannot be looked up as they are.
            frozen = (tuple(held) if isinstance(held, set | list) else held for held in contents)
            return tuple(map(self._domain, frozen))

    def _read_cell(self, content: Any) -> int:
        if content in _BLANKS:
            return self.any_digit
        return self._bits.get(content) or reduce(or_, map(self._bits.__getitem__, content), 0)

    def _check_clues(self, domains: State) -> State | None:
        """The cell of each clue must allow that clue."""
        state = tuple(map(and_, domains, self._clue_bits))
        return state if all(map(state.__getitem__, self._clue_cells)) else None
