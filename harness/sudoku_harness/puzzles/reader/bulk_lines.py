"""Read many puzzles at once with NumPy, where each is laid out like the one before it.

The general reader has taken a stretch of text for one puzzle, and patterns.py makes a pattern of
it. Nothing is decided here: the first stretch that does not fit goes back to the general reader.
"""

from contextlib import suppress
from functools import cached_property

import numpy as np

from sudoku_harness.puzzles.puzzle_set import Grids, PuzzleSet
from sudoku_harness.puzzles.reader.items import Batch, Puzzle
from sudoku_harness.puzzles.reader.notation import value_table
from sudoku_harness.puzzles.reader.patterns import (
    Characters,
    Mask,
    Stretches,
    characters_of,
    patterns_of,
)
from sudoku_harness.puzzles.reader.records import Header
from sudoku_solvers import Rules, RulesError
from sudoku_solvers.rules.records import read_regions

_FIRST_STEP, _GROWTH = 16, 16
"""Stretches to a step. Steps grow, so that a pattern that soon fails has cost little."""
_LONGEST_STEP = 1 << 19
"""In characters."""


class BulkReader:
    """For one block of text. It tries less and less often where the text does not repeat."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._misses = self._wait = 0

    def more_like(
        self, model: Puzzle, start: int, end: int, header: Header | None = None
    ) -> tuple[list[Batch], int]:
        """The puzzles that follow `text[start:end]`, which holds `model`, and where they end."""
        self._wait -= 1
        if self._wait > 0 or len(self.text) - end < _FIRST_STEP * (end - start):
            return [], end
        batches, line = [], model.line
        for pattern, blanks in patterns_of(model, self.text[start:end], header):
            step = _FIRST_STEP * pattern.width
            while len(self.text) - end >= pattern.width:
                stretches = pattern.cut(self._characters[end : end + step])
                puzzles = _puzzles(model, blanks, stretches)
                if count := len(puzzles):
                    lines = line + pattern.lines * np.arange(1, count + 1)
                    batches.append(Batch(puzzles, model.symbols, lines))
                    end, line = end + int(stretches.ends[count - 1]), int(lines[-1])
                if not count or count < len(stretches.ends):
                    break
                step = min(_GROWTH * step, _LONGEST_STEP)
            if len(self.text) - end < pattern.width:
                break
        was_worth_it = sum(len(batch.puzzles) for batch in batches) >= _FIRST_STEP // 2
        self._misses = 0 if was_worth_it else self._misses + 1
        self._wait = self._misses // 2
        return batches, end

    @cached_property
    def _characters(self) -> Characters:
        return characters_of(self.text)


def _puzzles(model: Puzzle, blanks: str, stretches: Stretches) -> PuzzleSet:
    """The puzzles of the stretches, as far as they fit."""
    size, misfits = model.rules.size, list(stretches.misfits)
    grids = [_values(stretches.grids[0], model.symbols, blanks)]
    if model.solution:  # Neither a grid with blanks nor the regions of a jigsaw are a solution.
        grids.append(_values(stretches.grids[1], model.symbols, blanks))
        corner, right, below = (grids[1][:, cell] for cell in (0, 1, size))
        misfits += [grids[1] == 0, (corner == right) | (corner == below)]
    if stretches.may_be_solutions:
        misfits.append(grids[0].all(axis=1) != model.is_full)
    count = min(
        *(_rows_within(misfit, 0) for misfit in misfits),
        *(_rows_within(grid, size) for grid in grids),
    )
    rules: Rules | tuple[Rules, ...] = model.rules
    if model.rules.regions:
        rules = _jigsaws(model.rules, stretches.grids[-1][:count])
        count = len(rules)
    solutions = grids[1][:count] if model.solution else None
    return PuzzleSet("", grids[0][:count], model.geometry, solutions, rules=rules)


def _jigsaws(model: Rules, regions: Characters) -> tuple[Rules, ...]:
    """The rules that each row of labels draws, as far as they are plainly regions."""
    squares = regions.reshape(-1, model.size, model.size)
    alike = (squares[:, 1:] == squares[:, :-1]).sum(axis=(1, 2))
    alike += (squares[:, :, 1:] == squares[:, :, :-1]).sum(axis=(1, 2))
    rules = []
    with suppress(RulesError):
        for labels in map(bytes, regions[: _rows_within(2 * alike < model.geometry.cells, 0)]):
            if not labels.isalnum():
                break
            rules.append(Rules(model.geometry, model.names, read_regions(labels, model.geometry)))
    return tuple(rules)


def _values(cells: Characters, symbols: str, blanks: str) -> Grids:
    """Any character that is no symbol, and no blank, gets a value above the size."""
    if not ".123456789".startswith(symbols) or blanks.strip(".0"):
        values = bytearray(cells.data).translate(value_table(symbols[1:], blanks))
        return np.frombuffer(values, np.uint8).reshape(cells.shape)
    # Digits and dots need no table, and arithmetic is several times faster than one.
    is_digit = (cells != ord(".")).view(np.uint8)
    cells -= ord("0")
    cells *= is_digit
    return cells


def _rows_within(array: Grids | Mask, most: int) -> int:
    """How many rows come before the first that holds more than `most`."""
    if array.max(initial=0) <= most:
        return len(array)
    return int(np.unravel_index(np.argmax(array > most), array.shape)[0])
