"""Read many puzzles at once, where the text repeats with only its digits changed.

The rules have read one stretch of text, a line or a grid with its title, as one puzzle. What
follows is cut into stretches of the same length and taken as a table, in which each column is
either a cell or frame. The first stretch that does not fit goes back to the rules.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.judging.rules import is_full
from sudoku_harness.puzzles.puzzle_set import Grids, PuzzleSet
from sudoku_harness.puzzles.reader.items import Batch, Puzzle
from sudoku_harness.puzzles.reader.notation import value_table
from sudoku_harness.puzzles.reader.rows import is_rule
from sudoku_harness.puzzles.reader.runs import Block, Indices

_FEWEST, _MOST = 16, 4096
"""Stretches to a step. Steps grow, so that text that seldom repeats costs little."""
_CELL = re.compile(r"[0-9.]")

Characters = NDArray[np.uint8]


def repeats(model: Puzzle, text: str, block: Block, start: int) -> Iterator[Batch]:
    """The puzzles in the stretches from `start` that are like `text`, which holds `model`."""
    width = len(text)
    if not width or block.text[start - 1 : start + _FEWEST * width : width] != "\n" * (_FEWEST + 1):
        return
    if not (template := _Template.of(model, text)):
        return
    count = (len(block.text) - start) // width
    table = block.characters[start : start + count * width].reshape(count, width)
    done, step = 0, _FEWEST
    while len(found := template.read(table[done : done + step])) >= (1 if done else _FEWEST):
        numbers = np.arange(done + 1, done + 1 + len(found))
        yield Batch(found, model.symbols, model.line + numbers * text.count("\n"))
        if len(found) < step:
            break
        done, step = done + step, min(16 * step, _MOST)


@dataclass(frozen=True)
class _Template:
    model: Puzzle
    grids: list[Indices]
    """The columns of the puzzle's cells, and of any solution's."""
    frame: Indices
    lowest: Characters
    leeway: Characters
    """A digit in the frame, as in a title or an id, may become any other digit."""

    @staticmethod
    def of(model: Puzzle, text: str) -> "_Template | None":
        if not model.is_in_digits:
            return None
        unruled = "\n".join(" " * len(line) if is_rule(line) else line for line in text.split("\n"))
        columns = np.array([cell.start() for cell in _CELL.finditer(unruled)], np.intp)
        characters = np.frombuffer(text.encode("ascii", "replace"), np.uint8)
        values = characters[columns].tobytes().translate(value_table("123456789"))
        wanted = [grid for grid in (model.values, model.solution) if grid]
        starts, cells = [values.find(grid) for grid in wanted], model.geometry.cells
        # The cells must stand in just one place, with no room for another grid beside them.
        if -1 in starts or starts != [values.rfind(grid) for grid in wanted]:
            return None
        grids = [columns[start : start + cells] for start in starts]
        if len(values) >= (len(wanted) + 1) * cells or len(set(starts)) < len(wanted):
            return None
        frame = np.delete(np.arange(len(text)), np.concatenate(grids))
        is_digit = characters[frame] - np.uint8(ord("0")) <= 9
        lowest = np.where(is_digit, np.uint8(ord("0")), characters[frame])
        return _Template(model, grids, frame, lowest, is_digit * np.uint8(9))

    def read(self, table: Characters) -> PuzzleSet:
        """The puzzles in the table's rows, as far as they fit."""
        grids = [_values(table, columns) for columns in self.grids]
        fitting = min(
            _rows_within(table.take(self.frame, axis=1) - self.lowest > self.leeway, 0),
            *(_rows_within(grid, self.model.geometry.size) for grid in grids),
        )
        if len(grids) == 2:  # Without a header, their blanks tell a puzzle from its solution.
            fitting = min(fitting, _rows_within(is_full(grids[0]) | ~is_full(grids[1]), 0))
        puzzles, *solutions = (grid[:fitting] for grid in grids)
        return PuzzleSet("", puzzles, self.model.geometry, solutions[0] if solutions else None)


def _values(table: Characters, columns: Indices) -> Grids:
    """Any character but a digit or a dot gets a value above 9."""
    first, last = columns[0], columns[-1]
    together = last - first + 1 == len(columns)
    values = table[:, first : last + 1].copy() if together else table.take(columns, axis=1)
    kept = (values != ord(".")).view(np.uint8)
    values -= ord("0")
    values *= kept
    return values


def _rows_within(array: Grids | NDArray[np.bool_], most: int) -> int:
    """How many rows come before the first that holds more than `most`."""
    if array.max(initial=0) <= most:
        return len(array)
    return int(np.unravel_index(np.argmax(array > most), array.shape)[0])
