"""Read any of a solver's own objects as a state of the search, if it is one.

It is one if it has something for each cell, in rows, in one sequence or in a dict, and agrees with
the clues. A cell may hold a digit, a blank, or a collection of candidates. Either way it is read as
a domain: an integer with a bit for each digit that the cell may still take.
"""

from collections.abc import Container, Mapping
from contextlib import suppress
from functools import lru_cache, reduce
from itertools import product
from operator import and_, or_
from string import ascii_uppercase
from types import FunctionType, ModuleType, NoneType
from typing import Any

from sudoku_harness.worker.grids import BLANKS, NO_GRID, cells_of, in_reading_order, spellings
from sudoku_harness.worker.recording.state_log import Domains
from sudoku_solvers import Geometry

_NEVER_STATES = {int, bool, NoneType, FunctionType, ModuleType}
_OBJECTS_DEEP = 2


class StateReader:
    def __init__(self, clues: bytes, geometry: Geometry) -> None:
        self._geometry, self._cells = geometry, geometry.cells
        self._any_digit = (2 << geometry.size) - 2
        self._clue_bits = tuple(1 << clue if clue else self._any_digit for clue in clues)
        self._clue_cells = [cell for cell, clue in enumerate(clues) if clue]
        self._blank_cells = {cell for cell, clue in enumerate(clues) if not clue}
        self._bits = {spelt: 1 << value for spelt, value in spellings(geometry).items() if value}
        self._cell_of: dict[object, int] = {
            key: row * geometry.size + col
            for row, col in product(range(geometry.size), repeat=2)
            for key in ((row, col), f"{ascii_uppercase[row % 26]}{col + 1}")
        }
        self._domain = lru_cache(None, typed=True)(self._read_cell)
        self._cells_keyed = lru_cache(64)(self._read_keys)
        self._with_clues = lru_cache(16)(self._check_clues)

    def read(self, things: Mapping[str, Any], ignored: Container[str] = ()) -> dict[str, Domains]:
        """The states among these things and their attributes, by such names as "self.grid"."""
        states = {}
        waiting = list(things.items())
        for name, thing in waiting:
            if type(thing) in _NEVER_STATES or name in ignored:
                continue
            if type(thing).__name__ == "ndarray" and thing.size == self._cells:
                thing = thing.ravel().tolist()
            if isinstance(thing, dict | list | tuple | str):
                with suppress(*NO_GRID):
                    if state := self._state(thing):
                        states[name] = state
            elif name.count(".") < _OBJECTS_DEEP and not callable(thing):
                attributes = getattr(thing, "__dict__", {})
                waiting += [(f"{name}.{key}", held) for key, held in attributes.items()]
        return states

    def _state(self, thing: Any) -> Domains | None:
        cells = self._of_dict(thing) if isinstance(thing, dict) else cells_of(thing, self._geometry)
        return self._with_clues(self._domains(cells))

    def _of_dict(self, thing: dict[Any, Any]) -> list[Any]:
        """A dict may leave out the clues. If it holds plain digits, it may leave out blanks too."""
        if len(thing) > self._cells:
            raise ValueError
        given = dict(zip(self._cells_keyed(tuple(thing)), thing.values()))
        has_every_blank = self._blank_cells.issubset(given)
        if not (has_every_blank or all(isinstance(held, int | str) for held in given.values())):
            raise ValueError
        return [*map(given.get, range(self._cells))]

    def _read_keys(self, keys: tuple[Any, ...]) -> list[int]:
        """The cell that each key stands for. Keys of an unknown kind count only if there is one
        for every cell. They are then taken in reading order, and names are known from then on."""
        cell_of = self._cell_of
        if len(keys) == self._cells and not all(key in cell_of for key in keys):
            cell_of = {key: cell for cell, key in enumerate(in_reading_order(keys))}
            if not isinstance(keys[0], int):  # A few small numbers could be keys of anything.
                self._cell_of = cell_of
        return [cell_of[key] for key in keys]

    def _domains(self, contents: Any) -> Domains:
        try:
            return tuple(map(self._domain, contents))
        except TypeError:  # Sets and lists cannot be looked up as they are.
            frozen = (tuple(held) if isinstance(held, set | list) else held for held in contents)
            return tuple(map(self._domain, frozen))

    def _read_cell(self, content: Any) -> int:
        if isinstance(content, bool) or (isinstance(content, tuple) and bool in map(type, content)):
            raise TypeError("flags are no digits, although True equals 1")
        if content in BLANKS:
            return self._any_digit
        return self._bits.get(content) or reduce(or_, map(self._bits.__getitem__, content), 0)

    def _check_clues(self, domains: Domains) -> Domains | None:
        """The cell of each clue must allow that clue."""
        state = tuple(map(and_, domains, self._clue_bits))
        return state if all(map(state.__getitem__, self._clue_cells)) else None
