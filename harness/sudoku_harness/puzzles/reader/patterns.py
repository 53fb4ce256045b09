"""From a stretch of text that holds one puzzle, the model, to a pattern that others like it fit.

A pattern cuts the text that follows into like stretches, and gives the characters of their grids:
the puzzle, then any solution, then any regions.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sudoku_harness.puzzles.reader.items import Puzzle
from sudoku_harness.puzzles.reader.notation import BLANKS, NO_VALUE, value_table
from sudoku_harness.puzzles.reader.records import Header
from sudoku_harness.puzzles.reader.rows import WORD, delimiter_of, is_frame
from sudoku_harness.puzzles.reader.stated_rules import role_of

Characters = NDArray[np.uint8]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

_KEY_AND_VALUE = re.compile(r"""["']([^"'\n]+)["']+\s*:\s*(?=(\[[^\]]*|[^,}]*))""")
_STARTS_NO_RECORD = np.isin(np.arange(256), list(b"#%/[{< \t"))


@dataclass(frozen=True)
class Stretches:
    grids: list[Characters]
    ends: Indices
    misfits: list[Mask]
    """Each has a row for each stretch, in which anything true shows that it does not fit."""
    may_be_solutions: bool
    """Whether a full grid in the puzzle's place may be the solution of one beside it."""


class FixedWidth:
    """Stretches as wide as the model. A digit of an id may change, and all else stays."""

    def __init__(self, text: str, grids: list[Indices], header: Header | None) -> None:
        self.width, self.lines, self.grids = len(text), text.count("\n"), grids
        self.frame = np.delete(np.arange(len(text)), np.concatenate(grids))
        characters = characters_of(text)[self.frame]
        is_digit = (characters >= ord("0")) & (characters <= ord("9"))
        may_change = is_digit & ~_keys_and_rules(text, header)[self.frame]
        self.lowest = np.where(may_change, np.uint8(ord("0")), characters)
        self.leeway = np.where(may_change, np.uint8(9), np.uint8(0))

    def cut(self, text: Characters) -> Stretches:
        count = len(text) // self.width
        table = text[: count * self.width].reshape(count, self.width)
        changed = table.take(self.frame, axis=1) - self.lowest > self.leeway
        grids = [_columns(table, columns) for columns in self.grids]
        is_last = self.grids[0][0] > self.grids[-1][0]
        return Stretches(grids, self.width * np.arange(1, count + 1), [changed], is_last)


@dataclass(frozen=True)
class Fields:
    """Lines of any width. Each grid is one field, or else has a field for each cell."""

    width: int
    separators: str
    grids: list[Indices]
    """The numbers of each grid's fields."""
    room: int
    """For all else on the line. It is too little for another grid."""
    cells: int
    symbol_of: Characters | None = None
    """For each way to write a cell in a field, by its `_code`."""
    lines = 1

    def cut(self, text: Characters) -> Stretches:
        is_separator = np.logical_or.reduce([text == ord(mark) for mark in self.separators])
        starts = np.append(0, np.flatnonzero(is_separator) + 1)
        first_fields = np.append(0, np.flatnonzero(text[starts[1:] - 1] == ord("\n")) + 1)
        first_fields, next_lines = first_fields[:-1, None], first_fields[1:, None]
        rest = (starts[next_lines] - starts[first_fields])[:, 0]
        grids, misfits = [], [_STARTS_NO_RECORD[text[starts[first_fields]]]]
        for numbers in self.grids:
            fields = np.minimum(first_fields + numbers, next_lines - 1)
            ends = starts[fields + 1] - 1
            lengths = ends - starts[fields]
            rest -= lengths.sum(axis=1) + len(numbers)
            misfits.append(first_fields + numbers.max() >= next_lines)
            if self.symbol_of is None:
                misfits.append(lengths != self.cells)
                windows = sliding_window_view(text, self.cells)
                grids.append(windows[np.maximum(ends[:, 0] - self.cells, 0)])
            else:
                misfits += [lengths > 2, ~lengths.any(axis=1)]
                grids.append(self.symbol_of[_code(text[ends - 2], text[ends - 1], lengths)])
        return Stretches(grids, starts[next_lines[:, 0]], [*misfits, rest > self.room], True)


def patterns_of(
    model: Puzzle, text: str, header: Header | None
) -> Iterator[tuple[FixedWidth | Fields, str]]:
    """The patterns that the model has, quickest first, each with the marks of its blanks."""
    if model.rules.markings or 0 in (model.solution or b""):
        return
    grids = _grid_columns(model, text)
    marks = {text[column] for column in grids[0].tolist()} if grids else set()
    blanks = "".join(sorted(marks.difference(model.symbols[1:])))
    if grids:
        yield FixedWidth(text, grids, header), blanks
    # A damaged solution, or a rule, must not pass for text that need not be read.
    if header and any(map(role_of, header.names)):
        return
    if header and header.has_solutions and not model.solution:
        return
    start = text.rfind("\n", 0, -1) + 1
    if text.endswith("\n") and set(text).isdisjoint("[{<"):
        if fields := _cell_fields(model, text[start:], header):
            yield fields, "."
        elif grids and (fields := _grid_fields(text[start:], [grid - start for grid in grids])):
            yield fields, blanks


def characters_of(text: str) -> Characters:
    """One byte for each character, so that a place is the same in both."""
    return np.frombuffer(text.encode("ascii", "replace"), np.uint8)


def _grid_fields(line: str, grids: list[Indices]) -> Fields | None:
    cells = len(grids[0])
    if any(grid[0] < 0 or grid[-1] - grid[0] >= cells for grid in grids):
        return None
    separators = {"\n", *(line[place] for grid in grids for place in (grid[0] - 1, grid[-1] + 1))}
    if WORD.search("".join(separators)):
        return None
    numbers = [np.array([sum(map(line[: grid[0]].count, separators))]) for grid in grids]
    return Fields(len(line), "".join(separators), numbers, cells * 7 // 8 - 1, cells)


def _cell_fields(model: Puzzle, line: str, header: Header | None) -> Fields | None:
    delimiter, values = delimiter_of(line), model.values + (model.solution or b"")
    fields = line[:-1].split(delimiter)
    numbers = header.cell_columns if header else list(range(len(values)))
    if not delimiter or len(numbers) != len(values) or max(numbers) >= len(fields):
        return None
    spellings = {str(value): value for value in range(1, model.rules.size + 1)}
    spellings.setdefault(fields[numbers[values.find(0)]], 0)
    if [spellings.get(fields[number]) for number in numbers] != list(values):
        return None
    symbol_of = np.zeros(1 << 16, np.uint8)
    for spelling, value in spellings.items():
        before, last = characters_of(spelling.rjust(2))[-2:]
        symbol_of[_code(before, last, len(spelling))] = ord(model.symbols[value])
    cells = len(model.values)
    room = cells * 7 // 8 - 1 if header else len(fields) - len(numbers)
    grids = list(np.reshape(numbers, (-1, cells)))
    return Fields(len(line), delimiter + "\n", grids, room, cells, symbol_of)


def _code(before: Characters, last: Characters, length: Indices | int) -> NDArray[np.uint16]:
    """A number for the text of a field of up to two characters."""
    return np.where(length > 1, before.astype(np.uint16) << 8, 0) + np.where(length > 0, last, 0)


def _columns(table: Characters, columns: Indices) -> Characters:
    first, last = columns[0], columns[-1]
    are_adjacent = last - first + 1 == len(columns)
    return table[:, first : last + 1].copy() if are_adjacent else table.take(columns, axis=1)


def _grid_columns(model: Puzzle, text: str) -> list[Indices]:
    """Where the model's grids stand, if in just one place, with no room for another beside them."""
    bare = "\n".join(" " * len(line) if is_frame(line) else line for line in text.split("\n"))
    written = bare.encode("ascii", "replace").translate(
        value_table(model.symbols[1:], "0" + BLANKS)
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
    if has_room or len(set(starts)) < len(wanted):
        return []
    if model.rules.regions is None:
        return grids
    for word in WORD.finditer(text):
        labels = list(dict.fromkeys(word[0]))
        if tuple(map(labels.index, word[0])) == model.rules.regions:
            return [*grids, np.arange(*word.span())]
    return []


def _keys_and_rules(text: str, header: Header | None) -> Mask:
    """Where the keys of an object stand, and the fields that state a rule."""
    is_fixed = np.zeros(len(text), np.bool_)
    for pair in _KEY_AND_VALUE.finditer(text):
        end = pair.end(2) if role_of(pair[1]) else pair.end(1)
        is_fixed[pair.start() : end] = True
    if header:
        fields = re.finditer(rf'(?:"[^"]*"|[^{header.delimiter}])*.?', text)
        for name, field in zip(header.names, fields):
            is_fixed[field.start() : field.end()] |= role_of(name) is not None
    return is_fixed
