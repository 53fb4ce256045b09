"""Find an answer that came back some other way than in place: returned, kept or printed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain, islice
from operator import itemgetter
from typing import Any

from sudoku_solvers import Geometry
from sudoku_solvers.board import SYMBOLS, text_of, values_of

STANDARD = Geometry.of(9)
BLANKS = None, 0, -1, "0", ".", "", " ", "_"
"""What people's code holds in an empty cell."""
_VALUES: dict[object, int] = {
    **dict.fromkeys(BLANKS, 0),
    **{
        written: value
        for value, symbol in enumerate(SYMBOLS)
        for written in (value, str(value), symbol, symbol.lower())
    },
}
_NOT_A_DIGIT = re.compile(r"\x1b\[[\d;]*m|(?:int|float)\d+|(?<![\w-])-1(?![\w-])")
"""A colour, the name of a NumPy type, or -1 for a blank."""
_MOST_PARTS = 32


def solves(puzzle: bytes, grid: bytes, geometry: Geometry) -> bool:
    """A quick look, to pick one answer from several. Verdicts are for the judge."""
    return (
        0 not in grid
        and all(clue in (0, value) for clue, value in zip(puzzle, grid))
        and all(len(set(unit(grid))) == geometry.size for unit in _units(geometry))
    )


def grids_in(thing: Any, geometry: Geometry, depth: int = 2) -> Iterator[bytes]:
    """The thing as a grid, or else the grids among its items or attributes."""
    if grid := grid_of(thing, geometry):
        yield grid
    elif depth:
        parts = getattr(thing, "__dict__", thing)
        if isinstance(parts, dict | list | tuple):
            for part in islice(parts.values() if isinstance(parts, dict) else parts, _MOST_PARTS):
                yield from grids_in(part, geometry, depth - 1)


def grid_of(thing: Any, geometry: Geometry) -> bytes | None:
    """The values of a board in any form."""
    with suppress(TypeError, KeyError, ValueError):
        grid = bytes(_VALUES[_only(cell)] for cell in _cells_of(thing, geometry))
        return grid if max(grid) <= geometry.size else None
    return None


def is_all_minus_one(thing: Any, geometry: Geometry) -> bool:
    """Whether it is a board with -1 in every cell, which says that there is no solution."""
    with suppress(TypeError, KeyError, ValueError):
        return set(_cells_of(thing, geometry)) == {-1}
    return False


def _cells_of(thing: Any, geometry: Geometry) -> Sequence[Any]:
    """Of rows, an array, a string, or a dict keyed by cell. Raise if it is none of these."""
    if hasattr(thing, "tolist"):
        thing = thing.tolist()
    if isinstance(thing, Mapping):
        thing = [thing[key] for key in sorted(thing, key=_reading_order)]
    elif isinstance(thing, str) and len(thing) != geometry.cells:
        thing = re.findall(r"[\w.]" if geometry.size <= 9 else r"\d+|[A-P.]", thing)
    if not isinstance(thing, list | tuple | str):
        raise TypeError
    cells = [*chain(*thing)] if len(thing) == geometry.size else thing
    if len(cells) != geometry.cells:
        raise ValueError
    return cells


def printed_solution(puzzle: bytes, output: str, geometry: Geometry) -> bytes | None:
    """A solution anywhere in the output, however it is spaced, framed or captioned."""
    size, output = geometry.size, _NOT_A_DIGIT.sub("", output)
    fits_clues = re.compile(f"(?=({text_of(puzzle)}))")
    for token in [f"[{geometry.digits}]", *([r"\d+"] if size > 9 else [])]:
        lines = [re.findall(token, line) for line in output.splitlines()]
        labelled_rows = [line[-size:] for line in lines if len(line) >= size]
        for rows in (lines, labelled_rows):
            text = text_of(_VALUES.get(word, 0) for word in chain(*rows))
            for match in fits_clues.finditer(text):
                if solves(puzzle, grid := values_of(match[1]), geometry):
                    return grid
    return None


def _reading_order(key: Any) -> Any:
    """A10 comes after A9."""
    return (key[:1], len(key), key) if isinstance(key, str) else key


def _only(cell: Any) -> Any:
    """Solvers that keep candidates leave a digit as a collection of one."""
    if isinstance(cell, list | set | frozenset | tuple):
        return next(iter(cell)) if len(cell) == 1 else 0
    return cell


@cache
def _units(geometry: Geometry) -> list[Any]:
    return [itemgetter(*unit) for unit in geometry.units]
