"""Read many puzzles at once with NumPy, where each is laid out like the one before it.

The general reader has taken a stretch of text, such as a line or a grid with its title, for one
puzzle. That stretch becomes a pattern, much like `*,PUZZLE,SOLUTION,*`: pieces of fixed width, in
which each column is a cell or frame, with a gap of any width for each id or comment. Nothing is
decided here. The first stretch that does not fit the pattern goes back to the general reader.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sudoku_harness.puzzles.puzzle_set import Grids, PuzzleSet
from sudoku_harness.puzzles.reader.items import Puzzle
from sudoku_harness.puzzles.reader.notation import BLANKS, NO_VALUE, value_table
from sudoku_harness.puzzles.reader.records import Header
from sudoku_harness.puzzles.reader.rows import SEPARATORS, is_rule
from sudoku_harness.puzzles.reader.stated_rules import role_of

Characters = NDArray[np.uint8]
Indices = NDArray[np.intp]
Span = tuple[int, int]

_FIRST_STEP, _LAST_STEP = 16, 4096
"""Stretches to a step. Steps grow, so that a pattern that soon fails has cost little."""
_KEY = re.compile(r"""["']([^"'\n]*)["']\s*:\s*(?=(\[[^\]]*|[^,}]*))""")
_COMMENT_TEXT = re.compile(r"(?:(?<=^# )|(?<=^%)).*", re.MULTILINE)
_DOCUMENT = re.compile(r"^[ \t,]*[\[{]", re.MULTILINE)
_ANYTHING = np.ones(256, np.bool_)
_STARTS_RECORD = ~np.isin(np.arange(256), list(b"#%/[{< \t"))
_ENDS_WORD = np.isin(np.arange(256), list(SEPARATORS.encode()))


class BulkReader:
    """For one block of text. It tries less and less often where the text does not repeat."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._places: dict[str, Indices] = {}
        self._misses = self._wait = 0

    def more_like(
        self, model: Puzzle, start: int, end: int, header: Header | None = None
    ) -> tuple[list[PuzzleSet], int]:
        """The puzzles that follow `text[start:end]`, which holds `model`, and where they end."""
        self._wait -= 1
        is_near_end = len(self.text) - end < _FIRST_STEP * (end - start)
        if self._wait > 0 or is_near_end or model.rules.has_own:
            return [], end
        found: list[PuzzleSet] = []
        for pattern in _patterns(model, self.text[start:end], header):
            step = _FIRST_STEP
            while step:
                puzzles, end = pattern.read(self, end, step)
                found += [puzzles] if puzzles else []
                step = min(16 * step, _LAST_STEP) if puzzles and len(puzzles) == step else 0
            if end == len(self.text):
                break
        self._misses = 0 if sum(map(len, found)) >= _FIRST_STEP // 2 else self._misses + 1
        self._wait = self._misses // 2
        return found, end

    @cached_property
    def characters(self) -> Characters:
        return _characters(self.text)

    def places(self, marks: str) -> Indices:
        """Where any of these characters stand."""
        if marks not in self._places:
            is_mark = np.logical_or.reduce([self.characters == ord(mark) for mark in marks])
            self._places[marks] = np.flatnonzero(is_mark)
        return self._places[marks]


@dataclass(frozen=True)
class _Gap:
    """Free text, up to the next of the characters `stops`. Only its length is looked at."""

    span: Span
    stops: str
    first: NDArray[np.bool_]
    """Which characters may stand at its start."""


@dataclass(frozen=True)
class _Pattern:
    model: Puzzle
    text: str
    grids: list[Indices]
    """The columns of the puzzle's cells, and of any solution's."""
    frame: Indices
    lowest: Characters
    leeway: Characters
    """A digit in the frame, as in a title or an id, may become any other digit."""
    gaps: list[_Gap]

    def read(self, block: BulkReader, start: int, most: int) -> tuple[PuzzleSet | None, int]:
        """The puzzles in up to `most` stretches from `start`, as far as they fit, and their end."""
        table, bounds = (self._aligned if self.gaps else self._cut)(block, start, most)
        frame = table.take(self.frame, axis=1) - self.lowest > self.leeway
        grids = [self._values(table, columns) for columns in self.grids]
        size = self.model.rules.size
        count = min(_rows_within(frame, 0), *(_rows_within(grid, size) for grid in grids))
        if self.gaps or len(grids) == 2:  # Only its blanks tell a puzzle from a solution.
            for grid, like in zip(grids, (self.model.values, self.model.solution or b"")):
                count = min(count, _rows_within((grid != 0).all(axis=1) == (0 in like), 0))
        if len(grids) == 2:  # The regions of a jigsaw are no solution.
            corner, right, below = (grids[1][:, cell] for cell in (0, 1, size))
            count = min(count, _rows_within((corner == right) | (corner == below), 0))
        if not count:
            return None, start
        solutions = grids[1][:count] if len(grids) == 2 else None
        rules = self.model.rules
        found = PuzzleSet("", grids[0][:count], rules.geometry, solutions, rules=rules)
        return found, int(bounds[count])

    def _cut(self, block: BulkReader, start: int, most: int) -> tuple[Characters, Indices]:
        """A row for each stretch, and where each starts and the last ends."""
        width = len(self.text)
        count = min(most, (len(block.text) - start) // width)
        table = block.characters[start : start + count * width].reshape(count, width)
        return table, np.arange(start, start + count * width + 1, width)

    def _aligned(self, block: BulkReader, start: int, most: int) -> tuple[Characters, Indices]:
        """The same for stretches of any width: each piece goes where it stands in the model."""
        ends, each = block.places(self.text[-1]), self.text.count(self.text[-1])
        bounds = np.append(start, ends[ends.searchsorted(start) + each - 1 :: each][:most] + 1)
        table = np.empty((len(bounds) - 1, len(self.text)), np.uint8)
        places, column, fits = bounds[:-1], 0, np.ones(len(table), np.bool_)
        for gap in [*self.gaps, None]:
            if width := (gap.span[0] if gap else len(self.text)) - column:
                windows = sliding_window_view(block.characters, width)
                table[:, column : column + width] = windows[np.minimum(places, len(windows) - 1)]
                places = places + width
            if gap:
                stops = block.places(gap.stops)
                lengths = stops.take(stops.searchsorted(places), mode="clip") - places
                fits &= gap.first[block.characters.take(places, mode="clip")]
                fits &= self._cannot_be_grids(gap, lengths)
                places, column = places + lengths, gap.span[1]
        return table[: _rows_within(~fits | (places != bounds[1:]), 0)], bounds

    def _cannot_be_grids(self, gap: _Gap, lengths: Indices) -> NDArray[np.bool_]:
        """Free text is too short for a grid, or just as long as a hash or remark in the model."""
        text = self.text[slice(*gap.span)]
        letters = sum(mark.isalpha() and mark not in self.model.symbols for mark in text)
        usual = len(text) if 4 * letters >= len(text) else 0
        return np.asarray((lengths < len(self.model.values) * 7 // 8) | (lengths == usual))

    def _values(self, table: Characters, columns: Indices) -> Grids:
        """Any character that is no symbol and no blank gets a value above the size."""
        first, last = columns[0], columns[-1]
        together = last - first + 1 == len(columns)
        cells = table[:, first : last + 1].copy() if together else table.take(columns, axis=1)
        if self._translation:
            values = bytearray(cells.data).translate(self._translation)
            return np.frombuffer(values, np.uint8).reshape(cells.shape)
        # Digits and dots need no table, and arithmetic is several times faster than one.
        is_digit = (cells != ord(".")).view(np.uint8)
        cells -= ord("0")
        cells *= is_digit
        return cells

    @cached_property
    def _translation(self) -> bytes | None:
        """The value of each character, unless the cells are only digits and dots."""
        blanks = {self.text[column] for column in self.grids[0]}.difference(self.model.symbols[1:])
        if ".123456789".startswith(self.model.symbols) and blanks <= {".", "0"}:
            return None
        return value_table(self.model.symbols[1:], "".join(blanks))


def _patterns(model: Puzzle, text: str, header: Header | None) -> Iterator[_Pattern]:
    """First the stretch at its own width, which is quickest to match, and then with gaps."""
    if not (grids := _cell_columns(model, text)):
        return
    characters = _characters(text)
    is_cell, is_fixed = np.zeros((2, len(text)), np.bool_)
    is_cell[np.concatenate(grids)] = True
    for start, end in _fixed_spans(text, header):
        is_fixed[start:end] = True
    is_digit = (characters - np.uint8(ord("0")) <= 9) & ~is_fixed
    lowest = np.where(is_digit, np.uint8(ord("0")), characters)

    def pattern(gaps: list[_Gap]) -> _Pattern:
        is_frame = ~is_cell
        for gap in gaps:
            is_frame[slice(*gap.span)] = False
        frame = np.flatnonzero(is_frame)
        return _Pattern(
            model, text, grids, frame, lowest[frame], is_digit[frame] * np.uint8(9), gaps
        )

    yield pattern([])
    if header and header.has_solutions and not model.solution:
        return  # A damaged solution must not pass for free text.
    if gaps := [gap for gap in _gaps(text, grids) if not is_fixed[slice(*gap.span)].any()]:
        yield pattern(sorted(gaps, key=lambda gap: gap.span))


def _cell_columns(model: Puzzle, text: str) -> list[Indices]:
    """Where the model's grids stand, if in just one place, with no room for another beside them."""
    unruled = "\n".join(" " * len(line) if is_rule(line) else line for line in text.split("\n"))
    written = _characters(unruled).tobytes().translate(value_table(model.symbols[1:], "0" + BLANKS))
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


def _fixed_spans(text: str, header: Header | None) -> Iterator[Span]:
    """What may not change at all: the keys of an object, and every field that states a rule."""
    for key in _KEY.finditer(text):
        yield key.start(), key.end(2) if role_of(key[1]) else key.end(1) + 1
    if header:
        fields = re.finditer(rf'(?:"[^"]*"|[^{header.delimiter}])*.?', text)
        yield from (field.span() for name, field in zip(header.names, fields) if role_of(name))


def _gaps(text: str, grids: list[Indices]) -> Iterator[_Gap]:
    """Comments, and the other fields of a puzzle that stands on one line."""
    spans = sorted((int(grid[0]), int(grid[-1]) + 1) for grid in grids)
    first, last = spans[0][0], spans[-1][1]
    if "\n" in text[first:last]:
        return
    document = _DOCUMENT.search(text, 0, first)
    begins = document.start() if document else text.rfind("\n", 0, first) + 1
    ends = len(text) if document else text.find("\n", last)
    if ends < 0:
        return
    for comment in _COMMENT_TEXT.finditer(text, 0, begins):
        yield _Gap(comment.span(), "\n", _ANYTHING)
    beside = "".join(text[max(start - 1, 0) : start] + text[end : end + 1] for start, end in spans)
    stops = "".join(sorted({"\n", *beside, *("\"',]}" if document else "")}))
    for field in re.compile(f"[^{re.escape(stops)}]+").finditer(text, begins, ends):
        start, end = field.span()
        start = end - len(field[0].lstrip(": ")) if document else start
        is_cells = any(start < grid_end and grid_start < end for grid_start, grid_end in spans)
        if not is_cells and (document or end < last) and any(map(str.isalnum, field[0])):
            yield _Gap((start, end), stops, _STARTS_RECORD if start == begins else _ANYTHING)
    if not document:
        yield _Gap((last, ends), "\n", _ENDS_WORD)


def _characters(text: str) -> Characters:
    """One byte for each character, so that a place is the same in both."""
    return np.frombuffer(text.encode("ascii", "replace"), np.uint8)


def _rows_within(array: Grids | NDArray[np.bool_], most: int) -> int:
    """How many rows come before the first that holds more than `most`."""
    if array.max(initial=0) <= most:
        return len(array)
    return int(np.unravel_index(np.argmax(array > most), array.shape)[0])
