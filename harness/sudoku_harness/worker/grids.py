"""Read a grid from a user's own object, in whatever form their code holds it.

An answer, a state of a search and a write on the board are all read with these.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain
from typing import Any

from sudoku_solvers import Geometry

BLANKS = None, 0, -1, "0", ".", "", " ", "_"
"""What people's code holds in an empty cell."""
NO_GRID = TypeError, KeyError, ValueError
"""What reading raises for an object that is no grid."""


@cache
def spellings(geometry: Geometry) -> dict[object, int]:
    """The value of each way to write a blank or a digit, such as 10, "10", "A" and "a"."""
    values: dict[object, int] = dict.fromkeys(BLANKS, 0)
    for value, digit in enumerate(geometry.digits, 1):
        values |= dict.fromkeys([value, str(value), digit, digit.lower()], value)
    return values


def cells_of(thing: Any, geometry: Geometry) -> Sequence[Any]:
    """What each cell holds, of rows, an array, a string, or a dict keyed by cell."""
    if hasattr(thing, "tolist"):
        thing = thing.tolist()
    if isinstance(thing, Mapping):
        thing = [thing[key] for key in in_reading_order(thing)]
    elif isinstance(thing, str) and len(thing) != geometry.cells:
        thing = re.findall(r"[\w.]" if geometry.size <= 9 else r"\d+|[A-P.]", thing)
    if not isinstance(thing, list | tuple | str):
        raise TypeError
    cells = [*chain(*thing)] if len(thing) == geometry.size else thing
    if len(cells) != geometry.cells:
        raise ValueError
    return cells


def grid_of(thing: Any, geometry: Geometry) -> bytes | None:
    """The values of a board in any form."""
    values = spellings(geometry)
    with suppress(*NO_GRID):
        return bytes(values[_only(cell)] for cell in cells_of(thing, geometry))
    return None


def is_all_minus_one(thing: Any, geometry: Geometry) -> bool:
    """Whether it is a board with -1 in every cell, which says that there is no solution."""
    with suppress(*NO_GRID):
        return set(cells_of(thing, geometry)) == {-1}
    return False


def in_reading_order(keys: Iterable[Any]) -> list[Any]:
    """A10 comes after A9."""
    return sorted(keys, key=lambda key: (key[:1], len(key), key) if isinstance(key, str) else key)


def _only(cell: Any) -> Any:
    """Solvers that keep candidates leave a digit as a collection of one."""
    if isinstance(cell, list | set | frozenset | tuple):
        return next(iter(cell)) if len(cell) == 1 else 0
    return cell
