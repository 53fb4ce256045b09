"""Find an answer that came back some other way than in place: returned, kept or printed."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from sudoku_harness.worker.grids import grid_of, spellings
from sudoku_solvers import Geometry
from sudoku_solvers.board import text_of, values_of

STANDARD = Geometry.of(9)
_NOT_A_DIGIT = re.compile(r"\x1b\[[\d;]*m|(?:int|float)\d+|(?<![\w-])-1(?![\w-])")
"""A colour, the name of a NumPy type, or -1 for a blank."""
_MOST_PARTS = 32


def solves(puzzle: bytes, grid: bytes, geometry: Geometry) -> bool:
    """A quick look, to pick one answer from several. Verdicts are for the judge."""
    return (
        0 not in grid
        and all(clue in (0, value) for clue, value in zip(puzzle, grid))
        and all(len({grid[cell] for cell in unit}) == len(unit) for unit in geometry.units)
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


def printed_solution(puzzle: bytes, output: str, geometry: Geometry) -> bytes | None:
    """A solution anywhere in the output, however it is spaced, framed or captioned."""
    size, output = geometry.size, _NOT_A_DIGIT.sub("", output)
    values = spellings(geometry)
    fits_clues = re.compile(f"(?=({text_of(puzzle)}))")
    for token in [f"[{geometry.digits}]", *([r"\d+"] if size > 9 else [])]:
        lines = [re.findall(token, line) for line in output.splitlines()]
        labelled_rows = [line[-size:] for line in lines if len(line) >= size]
        for rows in (lines, labelled_rows):
            text = text_of(values.get(word, 0) for word in chain(*rows))
            for match in fits_clues.finditer(text):
                if solves(puzzle, grid := values_of(match[1]), geometry):
                    return grid
    return None
