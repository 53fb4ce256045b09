"""The one way in for puzzles, whatever holds them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np

from sudoku_harness.errors import InputError
from sudoku_harness.puzzles.puzzle_set import PuzzleSet
from sudoku_harness.puzzles.reader.items import Batch, Fault, Harm, join
from sudoku_harness.puzzles.reader.notation import Notation, parse_alphabet
from sudoku_harness.puzzles.reader.sources import Source, each_source, names_file, open_source
from sudoku_solvers import BoardError, Box, Geometry


def read_puzzles(source: Source, box: Box | None = None, alphabet: str | None = None) -> PuzzleSet:
    """Every puzzle in the source, with its solution column if it has one.

    Raises `InputError`, with file, line and cause, if any of it cannot be read, or if the
    puzzles differ in size.
    """
    sets, faults = read_sets(source, box, alphabet)
    if faults:
        raise InputError(_summary(faults))
    if len({found.geometry for found in sets}) > 1:
        names = ", ".join(found.name for found in sets)
        raise InputError(f"the puzzles differ in shape, so they make no one array: {names}")
    return join(sets[0].name, sets)


def read_sets(
    sources: Source, box: Box | None = None, alphabet: str | None = None
) -> tuple[list[PuzzleSet], list[str]]:
    """A set for each source and size, with distinct names, and a message for each record that
    could not be read. Raises `InputError` if a source holds nothing readable."""
    sets: list[PuzzleSet] = []
    faults: list[str] = []
    names: Counter[str] = Counter()
    for source in each_source(sources):
        shapes: dict[Geometry, list[PuzzleSet]] = {}
        known = len(faults)
        for item in stream_puzzles([source], box, alphabet):
            if isinstance(item, Batch):
                shapes.setdefault(item.puzzles.geometry, []).append(item.puzzles)
            elif item.harm is not Harm.NONE:
                faults.append(str(item))
        if not shapes:
            raise InputError(_summary(faults[known:]))
        for geometry, parts in shapes.items():
            is_file = isinstance(source, str | PathLike) and names_file(str(source))
            name = Path(str(source)).name if is_file else parts[0].name
            name += f" ({geometry.size}x{geometry.size})" if len(shapes) > 1 else ""
            names[name] += 1
            sets.append(join(f"{name}#{names[name]}" if names[name] > 1 else name, parts))
    if not sets:
        raise InputError("no puzzles were given")
    return sets, faults


def stream_puzzles(
    sources: Source, box: Box | None = None, alphabet: str | None = None
) -> Iterator[Batch | Fault]:
    """Puzzles in batches, and faults, in the input's order and in constant memory.

    A source that does not exist is refused before any is read.
    """
    notation = Notation(box, parse_alphabet(alphabet))
    if box:
        if np.shape(box) != (2,):
            raise InputError(f"a box is its rows and columns, such as (2, 3), not {box!r}")
        try:
            Geometry.of(box[0] * box[1], box)
        except BoardError as error:
            raise InputError(f"boxes of {box[0]}x{box[1]}: {error}") from None
    opened = [open_source(source, replace(notation)) for source in each_source(sources)]
    return (item for name, items in opened for item in _not_empty(name, items))


def _not_empty(name: str, items: Iterator[Batch | Fault]) -> Iterator[Batch | Fault]:
    is_empty = True
    for item in items:
        is_empty &= isinstance(item, Fault) and item.harm is Harm.NONE
        yield item
    if is_empty:
        raise InputError(f"{name}: no puzzle found")


def _summary(faults: list[str]) -> str:
    return faults[0] + (f" (and {len(faults) - 1:,} more)" if len(faults) > 1 else "")
