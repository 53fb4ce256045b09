"""Read many puzzles at once with NumPy, where each is laid out like the one before it.

The general reader has taken a stretch of text for one puzzle, and patterns.py makes a pattern of
it. The text that follows is cut into like stretches, which become the rows of a table. Nothing is
decided here: the first stretch that does not fit goes back to the general reader.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sudoku_harness.puzzles.puzzle_set import Grids, PuzzleSet
from sudoku_harness.puzzles.reader.items import Batch, Puzzle
from sudoku_harness.puzzles.reader.patterns import (
    Characters,
    Indices,
    Pattern,
    characters_of,
    patterns_of,
)
from sudoku_harness.puzzles.reader.records import Header

_FIRST_STEP, _LAST_STEP = 16, 16384
"""Stretches to a step. Steps grow, so that a pattern that soon fails has cost little."""


@dataclass(frozen=True)
class _Stretches:
    table: Characters
    """A row for each, with every piece where it stands in the model."""
    ends: Indices
    lines: Indices
    """How many line breaks there are from the start of the step to the end of each."""


class BulkReader:
    """For one block of text. It tries less and less often where the text does not repeat."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._places: dict[str, Indices] = {}
        self._misses = self._wait = 0

    def more_like(
        self, model: Puzzle, start: int, end: int, header: Header | None = None
    ) -> tuple[list[Batch], int]:
        """The puzzles that follow `text[start:end]`, which holds `model`, and where they end."""
        self._wait -= 1
        if self._wait > 0 or len(self.text) - end < _FIRST_STEP * (end - start):
            return [], end
        batches, line = [], model.line
        for pattern in patterns_of(model, self.text[start:end], header):
            step = _FIRST_STEP
            while step and end < len(self.text):
                stretches = (self._aligned if pattern.gaps else self._cut)(pattern, end, step)
                puzzles = _puzzles(pattern, stretches.table)
                if count := len(puzzles):
                    batches.append(Batch(puzzles, model.symbols, line + stretches.lines[:count]))
                    end, line = int(stretches.ends[count - 1]), int(batches[-1].lines[-1])
                step = min(16 * step, _LAST_STEP) if count == step else 0
            if end == len(self.text):
                break
        was_worth_it = sum(len(batch.puzzles) for batch in batches) >= _FIRST_STEP // 2
        self._misses = 0 if was_worth_it else self._misses + 1
        self._wait = self._misses // 2
        return batches, end

    def _cut(self, pattern: Pattern, start: int, most: int) -> _Stretches:
        """Stretches as wide as the model."""
        width = len(pattern.text)
        count = min(most, (len(self.text) - start) // width)
        table = self._characters[start : start + count * width].reshape(count, width)
        numbers = np.arange(1, count + 1)
        return _Stretches(table, start + width * numbers, pattern.text.count("\n") * numbers)

    def _aligned(self, pattern: Pattern, start: int, most: int) -> _Stretches:
        """Stretches of any width, as far as their gaps fit."""
        places, ends, lines = self._bounds(pattern.text, start, most)
        table = np.empty((len(ends), len(pattern.text)), np.uint8)
        column, fits = 0, np.ones(len(ends), np.bool_)
        too_long = len(pattern.model.values) * 7 // 8
        for gap in [*pattern.gaps, None]:
            if width := (gap.span[0] if gap else len(pattern.text)) - column:
                windows = sliding_window_view(self._characters, width)
                table[:, column : column + width] = windows[np.minimum(places, len(windows) - 1)]
                places = places + width
            if gap:
                stops = self._places_of(gap.stops)
                lengths = stops.take(stops.searchsorted(places), mode="clip") - places
                fits &= gap.first[self._characters.take(places, mode="clip")]
                fits &= (lengths < too_long) | (lengths == gap.usual_length)
                places, column = places + lengths, gap.span[1]
        return _Stretches(table[: _rows_within(~fits | (places != ends), 0)], ends, lines)

    def _bounds(self, model: str, start: int, most: int) -> tuple[Indices, Indices, Indices]:
        """Where each stretch starts and ends, and the line breaks up to its end."""
        breaks = self._places_of("\n")
        before = breaks.searchsorted(start)
        if model.find("\n") == len(model) - 1:
            lines = self._record_lines[self._record_lines.searchsorted(before) :][:most]
            return breaks[lines - 1] + 1, breaks[lines] + 1, lines + 1 - before
        marks, each = self._places_of(model[-1]), model.count(model[-1])
        ends = marks[marks.searchsorted(start) + each - 1 :: each][:most] + 1
        return np.append(start, ends)[:-1], ends, breaks.searchsorted(ends) - before

    @cached_property
    def _record_lines(self) -> Indices:
        """The lines, after the first, that are neither empty nor plainly a comment."""
        starts = self._places_of("\n")[:-1] + 1
        first, second = (self._characters.take(starts + n, mode="clip") for n in (0, 1))
        is_comment = (first == ord("%")) | ((first == ord("#")) & (second == ord(" ")))
        return np.flatnonzero(~is_comment & (first != ord("\n"))) + 1

    @cached_property
    def _characters(self) -> Characters:
        return characters_of(self.text)

    def _places_of(self, marks: str) -> Indices:
        """Where any of these characters stand."""
        if marks not in self._places:
            is_mark = np.logical_or.reduce([self._characters == ord(mark) for mark in marks])
            self._places[marks] = np.flatnonzero(is_mark)
        return self._places[marks]


def _puzzles(pattern: Pattern, table: Characters) -> PuzzleSet:
    """The puzzles in the table's rows, as far as they fit."""
    model, size = pattern.model, pattern.model.rules.size
    grids = [_values(table, columns, pattern.translation) for columns in pattern.grids]
    misfits = [table.take(pattern.frame, axis=1) - pattern.lowest > pattern.leeway]
    if model.solution:  # Neither a grid with blanks nor the regions of a jigsaw are a solution.
        corner, right, below = (grids[1][:, cell] for cell in (0, 1, size))
        misfits += [grids[1] == 0, (corner == right) | (corner == below)]
    # A full grid that is not the first on its line may be a solution.
    is_first = pattern.grids[0][0] < pattern.grids[-1][0] if model.solution else not pattern.gaps
    if not is_first:
        misfits.append((grids[0] != 0).all(axis=1) != model.is_full)
    count = min(
        *(_rows_within(misfit, 0) for misfit in misfits),
        *(_rows_within(grid, size) for grid in grids),
    )
    solutions = grids[1][:count] if model.solution else None
    return PuzzleSet("", grids[0][:count], model.geometry, solutions, rules=model.rules)


def _values(table: Characters, columns: Indices, translation: bytes | None) -> Grids:
    """Any character that is no symbol and no blank gets a value above the size."""
    first, last = columns[0], columns[-1]
    together = last - first + 1 == len(columns)
    cells = table[:, first : last + 1].copy() if together else table.take(columns, axis=1)
    if translation:
        values = bytearray(cells.data).translate(translation)
        return np.frombuffer(values, np.uint8).reshape(cells.shape)
    # Digits and dots need no table, and arithmetic is several times faster than one.
    is_digit = (cells != ord(".")).view(np.uint8)
    cells -= ord("0")
    cells *= is_digit
    return cells


def _rows_within(array: Grids | NDArray[np.bool_], most: int) -> int:
    """How many rows come before the first that holds more than `most`."""
    if array.max(initial=0) <= most:
        return len(array)
    return int(np.unravel_index(np.argmax(array > most), array.shape)[0])
