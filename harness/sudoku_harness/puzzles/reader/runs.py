"""Read a run of lines at once, where each is laid out like one that the rules have read.

Nothing is decided here. A line joins a run only if it agrees with that model line in all that
the rules look at: the lengths of its long words, that it is no comment, that each cell is in
the alphabet, and which words are full grids. Any other line goes back to the rules.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sudoku_harness.judging.rules import is_full
from sudoku_harness.puzzles.puzzle_set import Grids, PuzzleSet
from sudoku_harness.puzzles.reader.items import Batch, Puzzle
from sudoku_harness.puzzles.reader.notation import NO_VALUE, value_table
from sudoku_harness.puzzles.reader.rows import SEPARATORS, WORD
from sudoku_solvers import Geometry

_SEPARATOR = NO_VALUE - 1
_NO_START = np.isin(np.arange(256), list(b"#%/ \t"))
"""What begins a comment, or a deeper indent."""
_SHORTEST_BLOCK = 2048
_MOST_LAYOUTS = 8

Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Layout:
    geometry: Geometry
    symbols: str
    indent: int
    lengths: tuple[int, ...]
    """Of the words that are at least half as long as the puzzle."""
    words: tuple[tuple[int, bool], ...]
    """For the puzzle and any solution: which of those words it is, and whether it is full."""

    @staticmethod
    def of(line: str, puzzle: Puzzle) -> "Layout | None":
        geometry, table = puzzle.geometry, value_table(puzzle.symbols[1:])
        if not puzzle.is_in_digits:
            return None
        words = [
            word.encode("ascii", "replace").translate(table)
            for word in WORD.findall(line)
            if 2 * len(word) >= geometry.cells
        ]
        grids = [puzzle.values] + ([puzzle.solution] if puzzle.solution else [])
        if any(words.count(grid) != 1 for grid in grids) or 0 in (puzzle.solution or b""):
            return None
        return Layout(
            geometry,
            puzzle.symbols,
            len(line) - len(line.lstrip()),
            tuple(map(len, words)),
            tuple((words.index(grid), 0 not in grid) for grid in grids),
        )


@dataclass(frozen=True)
class _Matches:
    lines: Indices
    grids: list[Grids]
    breaks: Indices
    """The places in `lines` where a run ends."""


class Block:
    """Whole lines of text, each ending in a line break."""

    def __init__(self, text: str, first_line: int) -> None:
        self.text, self.first_line = text, first_line
        self._matches: dict[Layout, _Matches] = {}

    @cached_property
    def _ascii(self) -> bytes:
        """One byte for each character, so that offsets hold for both."""
        return self.text.encode("ascii", "replace")

    @property
    def characters(self) -> NDArray[np.uint8]:
        return np.frombuffer(self._ascii, np.uint8)

    @cached_property
    def starts(self) -> Indices:
        """Where each line starts, and where the last ends."""
        return np.append(0, np.flatnonzero(self.characters == ord("\n")) + 1)

    @cached_property
    def _ranks(self) -> Indices:
        """For each line, how many so far are neither empty nor plainly a comment."""
        first, second = (self.characters.take(self.starts[:-1] + n, mode="clip") for n in (0, 1))
        is_comment = (first == ord("%")) | ((first == ord("#")) & (second == ord(" ")))
        return np.cumsum(~is_comment & (first != ord("\n")))

    def end_of(self, line: int) -> int:
        return int(self.starts[line - self.first_line + 1])

    def run_after(self, puzzle: Puzzle) -> Batch | None:
        """The lines that follow the one that holds `puzzle`, and are laid out like it."""
        if len(self.text) < _SHORTEST_BLOCK:
            return None
        index = puzzle.line - self.first_line
        layout = Layout.of(self.text[self.starts[index] : self.starts[index + 1]], puzzle)
        if layout and layout not in self._matches and len(self._matches) < _MOST_LAYOUTS:
            self._matches[layout] = self._match(layout)
        if layout is None or (matches := self._matches.get(layout)) is None:
            return None
        start = int(matches.lines.searchsorted(index + 1))
        if (
            start == len(matches.lines)
            or self._ranks[matches.lines[start]] > self._ranks[index] + 1
        ):
            return None
        rows = slice(start, matches.breaks[matches.breaks.searchsorted(start, "right")])
        puzzles, *solutions = (grids[rows] for grids in matches.grids)
        found = PuzzleSet("", puzzles, layout.geometry, solutions[0] if solutions else None)
        return Batch(found, layout.symbols, matches.lines[rows] + self.first_line)

    def _match(self, layout: Layout) -> _Matches:
        table = bytearray(value_table(layout.symbols[1:]))
        for separator in SEPARATORS.encode():
            table[separator] = _SEPARATOR
        values = np.frombuffer(self._ascii.translate(table), np.uint8)

        ends = np.flatnonzero(values == _SEPARATOR)
        lengths = np.diff(ends, prepend=-1) - 1
        long = 2 * lengths >= layout.geometry.cells
        lengths, starts = lengths[long], (ends - lengths)[long]
        first_word = starts.searchsorted(self.starts)

        lines = np.flatnonzero(np.diff(first_word) == len(layout.lengths))
        for word, length in enumerate(layout.lengths):
            lines = lines[lengths[first_word[lines] + word] == length]
        for column in range(layout.indent + 1):
            found = self.characters.take(self.starts[lines] + column, mode="clip")
            lines = lines[found <= ord(" ") if column < layout.indent else ~_NO_START[found]]

        windows = sliding_window_view(values, layout.geometry.cells)
        grids = [windows[starts[first_word[lines] + word]] for word, _ in layout.words]
        alike = np.ones(len(lines), np.bool_)
        for grid, (_, full) in zip(grids, layout.words):
            alike &= is_full(grid) == full
            if grid.max(initial=0) > layout.geometry.size:
                alike &= grid.max(axis=1) <= layout.geometry.size
        if not alike.all():
            lines, grids = lines[alike], [grid[alike] for grid in grids]
        return _Matches(
            lines, grids, np.append(np.flatnonzero(np.diff(self._ranks[lines]) > 1) + 1, len(lines))
        )
