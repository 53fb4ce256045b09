"""Read puzzles from NumPy arrays, in memory or in .npy and .npz files."""

from collections.abc import Iterator, Mapping
from math import isqrt
from types import SimpleNamespace
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.errors import InputError
from sudoku_harness.puzzles.puzzle_set import Grids, PuzzleSet
from sudoku_harness.puzzles.reader.documents import is_aside, read_value
from sudoku_harness.puzzles.reader.items import Batch, Fault, gather
from sudoku_harness.puzzles.reader.notation import Notation
from sudoku_harness.puzzles.reader.records import names_puzzle, names_solution
from sudoku_harness.puzzles.reader.stated_rules import role_of
from sudoku_solvers import BLANK, BoardError
from sudoku_solvers.geometry import MAX_SIZE_WITHOUT_BOXES

_STEP = 3600
"""Rows of an array. Where they are the rows of grids of a usual size, no grid is cut in two."""


def load_array(name: str, file: IO[bytes]) -> NDArray[Any]:
    """An array of Python objects is refused, since to unpickle it would run its code."""
    try:
        # Given a real file, NumPy would seek in it, which a pipe does not allow.
        array = np.lib.format.read_array(SimpleNamespace(read=file.read), allow_pickle=False)
    except InputError:
        raise
    except Exception as error:  # A damaged header fails in Python's parser, in many ways.
        is_pickled = "allow_pickle" in str(error)
        cause = "it holds pickled objects; save numbers or text" if is_pickled else error
        raise InputError(f"{name}: no readable NumPy array: {cause}") from None
    return array if array.nbytes else np.zeros(0)


def read_arrays(
    name: str, arrays: Mapping[str, NDArray[Any]], notation: Notation
) -> Iterator[Batch | Fault]:
    """Arrays are told apart by their names, as the fields of a record are."""
    notation = notation.under({key: one.tolist() for key, one in arrays.items() if role_of(key)})
    keys = [key for key in arrays if arrays[key].size and not is_aside(key)]
    answers = [key for key in keys if names_solution(key)]
    asked = [key for key in keys if names_puzzle(key)] or [k for k in keys if k not in answers]
    if len(asked) == len(answers) == 1:
        puzzles, solutions = arrays[asked[0]], arrays[answers[0]]
        if solutions.shape[:1] != puzzles.shape[:1]:
            raise InputError(f"{name}: the puzzles and the solutions differ in number")
        yield from _read_array(name, [puzzles, solutions], notation)
        return
    for key in asked or answers:
        yield from _read_array(f"{name} ({key})" if key else name, [arrays[key]], notation)


def _read_array(
    name: str, parts: list[NDArray[Any]], notation: Notation, start: int = 0
) -> Iterator[Batch | Fault]:
    """`parts` are puzzles and any solutions. Plain numbers are taken at once. All else is read as
    lists, so that each fault is named, and a step at a time, since lists are large."""
    puzzles = parts[0]
    is_many = puzzles.ndim >= (2 if puzzles.dtype.kind in "iuf" else 1)
    if numeric := _numeric_set(name, parts, notation):
        numbers = np.arange(start + 1, start + 1 + len(numeric))
        yield Batch(numeric, BLANK + numeric.geometry.digits, numbers, "puzzle")
    elif is_many and len(puzzles) > _STEP:
        for row in range(0, len(puzzles), _STEP):
            yield from _read_array(name, [part[row : row + _STEP] for part in parts], notation, row)
    elif max(part.size for part in parts) > _STEP * MAX_SIZE_WITHOUT_BOXES**2:
        raise InputError(f"{name}: an array of the shape {puzzles.shape} holds no puzzles")
    else:
        lists = [(part.astype(str) if part.dtype.kind == "S" else part).tolist() for part in parts]
        value = dict(zip(("puzzles", "solutions"), lists)) if lists[1:] else lists[0]
        place = f"{name}, after item {start:,}" if start else name
        yield from gather(place, read_value(0, value, notation))


def _numeric_set(name: str, parts: list[NDArray[Any]], notation: Notation) -> PuzzleSet | None:
    """The puzzles and any solutions as a set, if they plainly are one."""
    puzzles, *solutions = (_grids(part, notation) for part in parts)
    if puzzles is None or any(one is None or one.shape != puzzles.shape for one in solutions):
        return None
    try:
        rules = notation.rules(puzzles.shape[1])
    except BoardError as error:
        raise InputError(f"{name}: {error}") from None
    return PuzzleSet(
        name, puzzles, rules.geometry, solutions[0] if solutions else None, rules=rules
    )


def _grids(array: NDArray[Any], notation: Notation) -> Grids | None:
    if array.dtype.kind not in "iuf" or array.ndim not in (2, 3) or notation.alphabet:
        return None
    cells = array[0].size
    if not notation.is_board(cells) or (array.ndim == 3 and array.shape[1] != array.shape[2]):
        return None
    if array.dtype.kind == "f":
        array = np.nan_to_num(array)
        if (array % 1).any():
            return None
    if array.min() == -1 and array.all():  # Beside -1, a 0 would be a value.
        array = np.maximum(array, 0)
    if array.min() < 0 or array.max() > isqrt(cells):
        return None
    return np.ascontiguousarray(array, np.uint8).reshape(-1, cells)
