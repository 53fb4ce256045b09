"""From a stretch of text that holds one puzzle, such as a line or a grid with its title, to a
pattern that others like it will fit.

A pattern is much like `*,PUZZLE,SOLUTION,*`. It has pieces of fixed width, in which each column is
a cell or frame, and a gap of any width for each id or remark.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.puzzles.reader.items import Puzzle
from sudoku_harness.puzzles.reader.notation import BLANKS, NO_VALUE, value_table
from sudoku_harness.puzzles.reader.records import Header
from sudoku_harness.puzzles.reader.rows import SEPARATORS, is_rule
from sudoku_harness.puzzles.reader.stated_rules import role_of

Characters = NDArray[np.uint8]
Indices = NDArray[np.intp]
Span = tuple[int, int]

_KEY = re.compile(r"""["']([^"'\n]*)["']\s*:\s*(?=(\[[^\]]*|[^,}]*))""")
_DOCUMENT = re.compile(r"^(?:,\s*|[ \t]*)[\[{]", re.MULTILINE)
_ANYTHING = np.ones(256, np.bool_)
_STARTS_RECORD = ~np.isin(np.arange(256), list(b"#%/[{< \t"))
_ENDS_WORD = np.isin(np.arange(256), list(SEPARATORS.encode()))


@dataclass(frozen=True)
class Gap:
    """Free text, up to the next of the characters `stops`. It is not read."""

    span: Span
    stops: str
    first: NDArray[np.bool_]
    """Which characters may stand at its start."""
    usual_length: int
    """It must be too short for a grid, or else just as long as this hash or remark of the model."""


@dataclass(frozen=True)
class Pattern:
    model: Puzzle
    text: str
    grids: list[Indices]
    """The columns of the puzzle's cells, and of any solution's."""
    translation: bytes | None
    """The value of each character, unless the cells are only digits and dots."""
    frame: Indices
    lowest: Characters
    leeway: Characters
    """A digit in the frame, as in a title or an id, may become any other digit."""
    gaps: list[Gap]


def patterns_of(model: Puzzle, text: str, header: Header | None) -> Iterator[Pattern]:
    """First the stretch at its own width, which is quickest to match, and then with gaps."""
    is_plain = not model.rules.has_own and 0 not in (model.solution or b"")
    if not is_plain or not (grids := _cell_columns(model, text)):
        return
    yield _pattern(model, text, grids, _is_fixed(text, header), [])
    first, last = min(grid[0] for grid in grids), max(grid[-1] for grid in grids)
    # Where a solution is expected, a damaged one must not pass for free text.
    if "\n" in text[first:last] or (header and header.has_solutions and not model.solution):
        return
    document = _DOCUMENT.search(text, 0, first)
    start = document.start() if document else text.rfind("\n", 0, first) + 1
    text, grids = text[start:], [grid - start for grid in grids]
    if document or text.endswith("\n"):
        is_fixed = _is_fixed(text, header)
        gaps = _gaps(model, text, grids, bool(document))
        if free := [gap for gap in gaps if not is_fixed[slice(*gap.span)].any()]:
            yield _pattern(model, text, grids, is_fixed, free)


def characters_of(text: str) -> Characters:
    """One byte for each character, so that a place is the same in both."""
    return np.frombuffer(text.encode("ascii", "replace"), np.uint8)


def _pattern(
    model: Puzzle, text: str, grids: list[Indices], is_fixed: NDArray[np.bool_], gaps: list[Gap]
) -> Pattern:
    is_frame = np.ones(len(text), np.bool_)
    is_frame[np.concatenate(grids)] = False
    for gap in gaps:
        is_frame[slice(*gap.span)] = False
    frame = np.flatnonzero(is_frame)
    characters = characters_of(text)[frame]
    is_digit = (characters - np.uint8(ord("0")) <= 9) & ~is_fixed[frame]
    lowest = np.where(is_digit, np.uint8(ord("0")), characters)

    blanks = {text[column] for column in grids[0].tolist()}.difference(model.symbols[1:])
    in_digits = ".123456789".startswith(model.symbols) and blanks <= {".", "0"}
    translation = None if in_digits else value_table(model.symbols[1:], "".join(blanks))
    return Pattern(model, text, grids, translation, frame, lowest, is_digit * np.uint8(9), gaps)


def _cell_columns(model: Puzzle, text: str) -> list[Indices]:
    """Where the model's grids stand, if in just one place, with no room for another beside them."""
    unruled = "\n".join(" " * len(line) if is_rule(line) else line for line in text.split("\n"))
    written = (
        characters_of(unruled).tobytes().translate(value_table(model.symbols[1:], "0" + BLANKS))
    )
    columns = np.flatnonzero(np.frombuffer(written, np.uint8) != NO_VALUE)
    values = written.replace(bytes([NO_VALUE]), b"")
    wanted, cells = [grid for grid in (model.values, model.solution) if grid], len(model.values)
    starts = [values.find(grid) for grid in wanted]
    if -1 in starts or starts != [values.rfind(grid) for grid in wanted]:
        return []
    grids = [columns[start : start + cells] for start in starts]
    is_spread = any(grid[-1] - grid[0] >= cells for grid in grids)
    has_room = is_spread and len(values) >= (len(wanted) + 1) * cells
    return [] if has_room or len(set(starts)) < len(wanted) else grids


def _is_fixed(text: str, header: Header | None) -> NDArray[np.bool_]:
    """What may not change at all: the keys of an object, and every field that states a rule."""
    is_fixed = np.zeros(len(text), np.bool_)
    for key in _KEY.finditer(text):
        is_fixed[key.start() : key.end(2) if role_of(key[1]) else key.end(1) + 1] = True
    if header:
        fields = re.finditer(rf'(?:"[^"]*"|[^{header.delimiter}])*.?', text)
        for name, field in zip(header.names, fields):
            is_fixed[slice(*field.span())] |= role_of(name) is not None
    return is_fixed


def _gaps(model: Puzzle, text: str, grids: list[Indices], is_document: bool) -> Iterator[Gap]:
    """The fields beside the grids. On a plain line, all that follows the last grid is one."""
    spans = sorted((int(grid[0]), int(grid[-1]) + 1) for grid in grids)
    beside = "".join(text[max(start - 1, 0) : start] + text[end : end + 1] for start, end in spans)
    stops = "".join(sorted({"\n", *beside, *("\"',]}" if is_document else "")}))
    last = len(text) if is_document else spans[-1][1]

    def gap(start: int, end: int, stops: str, first: NDArray[np.bool_]) -> Gap:
        letters = sum(mark.isalpha() and mark not in model.symbols for mark in text[start:end])
        return Gap((start, end), stops, first, end - start if 4 * letters >= end - start else 0)

    for field in re.finditer(f"[^{re.escape(stops)}]+", text[:last]):
        start, end = field.span()
        start = end - len(field[0].lstrip(": ")) if is_document else start
        is_cells = any(start < grid_end and grid_start < end for grid_start, grid_end in spans)
        if not is_cells and any(map(str.isalnum, field[0])):
            yield gap(start, end, stops, _ANYTHING if start else _STARTS_RECORD)
    if not is_document:
        yield gap(last, text.index("\n", last), "\n", _ENDS_WORD)
