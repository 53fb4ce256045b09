"""Tell what kind of source the user has given, and open it."""

import io
import os
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.errors import InputError
from sudoku_harness.puzzles.built_in import SET_NAMES, built_in_set
from sudoku_harness.puzzles.puzzle_set import PuzzleSet
from sudoku_harness.puzzles.reader.arrays import read_arrays
from sudoku_harness.puzzles.reader.containers import Unpacker
from sudoku_harness.puzzles.reader.documents import cells_of, read_value
from sudoku_harness.puzzles.reader.items import Batch, Fault, FaultKind, gather
from sudoku_harness.puzzles.reader.notation import Notation
from sudoku_harness.puzzles.reader.records import names_puzzle
from sudoku_harness.puzzles.reader.rule_forms import find_killer
from sudoku_harness.puzzles.reader.streams import Arrival, read_text
from sudoku_solvers import BLANK, BoardError, Rules
from sudoku_solvers.geometry import MIN_SIZE
from sudoku_solvers.spelling import nearest_name

Source = str | os.PathLike[str] | PuzzleSet | NDArray[Any] | Sequence[Any]
"""A path, "-" for standard input, a built-in set's name, puzzle text, a board or an array."""

_LIKE_CELLS = re.compile(r"[\d.*_\s,;|-]{9}|[\[{]|^[\w.*-]{64}|\dE\+\d|\..*\..*\.")
_LIKE_PATH = re.compile(r".*\w\.[a-z]{2,10}|.*[/\\].*[A-Za-z].*|.*[A-Za-z].*[/\\].*")


def each_source(sources: Source, notation: Notation) -> list[Source]:
    """Tell several sources from one that is a list: of cells, of rows, or of puzzles."""
    if not isinstance(sources, list | tuple):
        return [sources]

    def is_cells(part: object) -> bool:
        if isinstance(part, str):
            is_row = len(part) == len(sources) and len(part) >= MIN_SIZE
            if not (is_row or notation.is_board(len(part))):
                return False
            return not (names_file(part) or part in SET_NAMES or _is_path(part))
        return isinstance(part, list | tuple | dict) or getattr(part, "ndim", 0) == 1

    is_one = cells_of(sources) or (len(sources) > 1 and all(map(is_cells, sources)))
    return [sources] if is_one else list(sources)


def open_source(source: Source, notation: Notation, is_alone: bool) -> Iterator[Batch | Fault]:
    """The source's items, which are not read until they are asked for.

    A file in which no puzzle can be read is one fault, or an `InputError` if it `is_alone`.
    """
    notation = replace(notation)  # What is seen in one source says nothing about the next.
    if isinstance(source, PuzzleSet):
        return _not_empty(source.name, _whole_set(source, notation))
    if not isinstance(source, str | os.PathLike):
        return _not_empty("puzzles", _read_object(source, notation))
    name = os.fspath(source)
    if source == "-":
        return _not_empty("standard input", _readable(_read_standard_input(notation), is_alone))
    if names_file(name):
        return _not_empty(name, _readable(_read_file(name, notation), is_alone))
    if source in SET_NAMES:
        return _whole_set(built_in_set(name), notation)
    # To Windows, the dots of an empty board are a name for the working folder.
    if name and not name.startswith("...") and _ask(Path.is_dir, name):
        raise InputError(f"{name} is a folder; name the files in it")
    if isinstance(source, str) and _is_typed(name):
        return _not_empty("puzzle", read_text("puzzle", name, notation))
    nearest = nearest_name(name, SET_NAMES)
    hint = f"; did you mean {nearest}?" if nearest else ""
    raise InputError(f"{name:.200}: no such file or built-in set, and not a puzzle{hint}")


def names_file(name: str) -> bool:
    """A pipe or a device counts."""
    return _ask(Path.exists, name) and not _ask(Path.is_dir, name)


def are_regular_files(sources: Source) -> bool:
    """Whether reading them can never mean waiting for a person, or for another program."""
    return all(
        isinstance(one, str | os.PathLike) and one != "-" and _ask(Path.is_file, os.fspath(one))
        for one in (sources if isinstance(sources, list | tuple) else [sources])
    )


def _ask(question: Callable[[Path], bool], name: str) -> bool:
    try:
        return question(Path(name))
    except PermissionError as error:
        raise InputError(f"{name}: {error.strerror}") from None
    except OSError:  # A large puzzle is too long for a name.
        return False


def _is_typed(text: str) -> bool:
    """Whether text that names no file was meant to be a puzzle."""
    if "\n" in text or text.lstrip().startswith("{") or find_killer(text):
        return True
    return bool(_LIKE_CELLS.search(text)) and not _is_path(text)


def _is_path(text: str) -> bool:
    """Whether text that names no file was meant to, rather than to be a puzzle."""
    if re.search(r"[\d.]{36}|\.{3}", text) or len(text) > 255:
        return False
    return bool(_LIKE_PATH.fullmatch(text))


def _read_file(name: str, notation: Notation) -> Iterator[Arrival]:
    try:
        with Path(name).open("rb") as file:
            yield from Unpacker(notation).read(name, file)
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}") from None


def _read_standard_input(notation: Notation) -> Iterator[Arrival]:
    stream: Any = getattr(sys.stdin, "buffer", None) or io.BytesIO()
    buffered = stream if hasattr(stream, "peek") else io.BufferedReader(stream)
    return Unpacker(notation).read("standard input", buffered)


def _readable(arrivals: Iterator[Arrival], is_alone: bool) -> Iterator[Arrival]:
    """Hold faults back until a puzzle has been read, or someone waits for their answers.

    If neither happens, the first fault with the commonest cause speaks for the file.
    """
    held: list[Fault] = []
    for arrival in arrivals:
        if isinstance(arrival, Fault):
            held.append(arrival)
        elif arrival or any(fault.is_puzzle for fault in held):
            yield from chain(held, [arrival], arrivals)
            return
    if faults := [fault for fault in held if not fault.is_note]:
        kinds = [re.sub(r"\d+", "", fault.cause) for fault in faults]
        fault = faults[kinds.index(Counter(kinds).most_common(1)[0][0])]
        rest = " (nor could anything else in the file be read)" if len(faults) > 1 else ""
        if is_alone:
            raise InputError(f"{fault}{rest}")
        held = [replace(fault, cause=fault.cause + rest, kind=FaultKind.PUZZLE)]
    yield from held


def _not_empty(name: str, arrivals: Iterator[Arrival]) -> Iterator[Batch | Fault]:
    is_empty = True
    for item in filter(None, arrivals):
        if isinstance(item, Batch) or not item.is_note:
            is_empty = False
        yield item
    if is_empty:
        raise InputError(f"{name}: no puzzle found")


def _read_object(source: object, notation: Notation) -> Iterator[Batch | Fault]:
    if isinstance(source, list | tuple):
        source = [part.tolist() if isinstance(part, np.ndarray) else part for part in source]
    elif any(names_puzzle(str(name)) for name in getattr(source, "columns", ())):
        source = cast(Any, source).to_dict("records")  # A pandas table, whose names matter.
    elif not isinstance(source, dict):
        array = np.asarray(source)
        if array.ndim == 0:
            raise InputError(f"cannot read puzzles from an object of type {type(source).__name__}")
        return read_arrays("puzzles", {"": array}, notation)
    return gather("puzzles", read_value(0, source, notation))


def _whole_set(puzzles: PuzzleSet, notation: Notation) -> Iterator[Batch]:
    """A set that has been read before, with the box and the rules of this run."""

    def in_this_run(own: Rules) -> Rules:
        record = own.to_record() | ({"box": notation.box} if notation.box else {})
        return notation.under(record).rules(own.geometry.cells)

    if not len(puzzles):
        return
    if notation != Notation():
        try:
            shared = puzzles.shared_rules
            each = map(puzzles.rules_of, range(len(puzzles)))
            rules = in_this_run(shared) if shared else tuple(map(in_this_run, each))
        except BoardError as error:
            raise InputError(f"{puzzles.name}: {error}") from None
        puzzles = replace(puzzles, rules=rules)
    yield Batch(puzzles, BLANK + puzzles.geometry.digits, np.arange(1, len(puzzles) + 1), "puzzle")
