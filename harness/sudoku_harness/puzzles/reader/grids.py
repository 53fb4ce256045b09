"""Put rows together into grids.

Rows are held until something ends their run, and are then read only if they make whole grids.
So a grid with a row too few or too many is reported, and never borrows from its neighbour.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, groupby
from math import prod
from typing import TypeVar

from sudoku_harness.puzzles.reader.items import Fault, FaultKind, Item
from sudoku_harness.puzzles.reader.notation import BLANKS, STAND_INS, USUAL_SIZES, Notation
from sudoku_harness.puzzles.reader.rows import SHORTEST, Row, counts_up
from sudoku_solvers.geometry import MIN_SIZE

T = TypeVar("T")

_MOST_ROWS = 4096
_SMALL_SIZES = {16: 4, 25: 5}
"""A line of so many cells is either a row of a large grid, or a whole small puzzle."""
_TITLE = re.compile(r".*[A-Za-z]{2}.*|\d+(?:[-/:]\d+| \d\d:\d+)+|\d+\.\d+")


@dataclass
class GridReader:
    """The rows that are waiting for the end of their run."""

    notation: Notation
    rows: list[Row] = field(default_factory=list)
    paragraph: int = 0
    """Where the rows since the last empty line begin."""
    is_endless: bool = False
    """Whether the run has grown too long to hold, so that each grid is read as it ends."""

    def add(self, row: Row) -> list[Item]:
        if self._begins_next(row):
            return self.close() + self.add(row)
        if row.may_be_spacing and self._ends_in_wide_margin():
            return []
        self.rows.append(row)
        if len(self.rows) == len(row.cells) and self._are_small_puzzles(self.rows):
            return self.close()
        items = self._release() if len(self.rows) >= _MOST_ROWS else []
        if self.is_endless and self._are_one_grid():
            items += self.close()
            self.is_endless = True
        return items

    def gap(self) -> list[Item]:
        """An empty line ends a whole grid, but may also stand between its bands."""
        if items := self.close_if_whole():
            return items
        size = _width(self.rows)
        if sum(not row.may_be_spacing for row in self.rows) > size:
            earlier, self.rows = self.rows[: self.paragraph], self.rows[self.paragraph :]
            self.paragraph = 0
            return self._read(earlier) + self.gap() if earlier else self.close()
        self.paragraph = len(self.rows)
        return []

    def close_if_whole(self) -> list[Item]:
        """End the run if it is whole."""
        return self.close() if self._whole(self.rows) else []

    def pause(self) -> list[Item]:
        """No more input is coming for now, so answer for what stands complete."""
        are_small = self._are_small_puzzles(self.rows) and all(map(_fits_small_board, self.rows))
        return self.close() if are_small else self.close_if_whole()

    def close(self) -> list[Item]:
        rows, paragraph = self.rows, self.paragraph
        self.rows, self.paragraph, self.is_endless = [], 0, False
        if paragraph and not self._whole(rows) and self._whole(rows[paragraph:]):
            return self._read(rows[:paragraph]) + self._read(rows[paragraph:])
        return self._read(rows)

    def _ends_in_wide_margin(self) -> bool:
        """Whether more spacing could change nothing, as no grid has so many rows."""
        widest = self.notation.widest_row
        return len(self.rows) > widest and all(row.may_be_spacing for row in self.rows[-widest:])

    def _begins_next(self, row: Row) -> bool:
        """Whether the row repeats the column labels of the one whole grid that is held."""
        if (
            not 1 < len(self.rows) <= 2 * self.notation.widest_row
            or row.cells != self.rows[0].cells
        ):
            return False
        whole = self._whole(self.rows) if row.is_labels else None
        return whole is not None and whole[0].line != self.rows[0].line

    def _release(self) -> list[Item]:
        """Read the front of a long run, to keep memory flat."""
        rows, size = _unframed(self.rows), _width(self.rows)
        kept = next(_readings(rows, [row.may_be_spacing for row in rows], size))
        front = kept[: (len(kept) - 1) // size * size] if size else []
        if not front:
            return self.close()
        done = next(n for n, row in enumerate(self.rows, 1) if row is front[-1])
        self.rows, self.paragraph = self.rows[done:], 0
        self.is_endless = True
        return self._read(front)

    def _are_one_grid(self) -> bool:
        size = len(self.rows[-1].cells)
        rows = _unframed(self.rows) if size <= len(self.rows) <= 2 * size else []
        are_rows = all(len(row.cells) == size and not row.may_be_spacing for row in rows)
        return are_rows and len(rows) == size

    def _are_small_puzzles(self, rows: list[Row]) -> bool:
        """Lines of 16 cells are 4x4 puzzles, unless their symbols make them a 16x16."""
        rows = [row for row in rows if not row.may_be_spacing]
        width, notation = _width(rows), self.notation
        size = _SMALL_SIZES.get(width)
        if size not in notation.sizes or width == notation.order:
            return False
        if notation.box:
            return prod(notation.box) == size
        if notation.alphabet:
            return len(notation.alphabet) == size
        large = sum(len(row.cells) == width and not _fits_small_board(row) for row in rows)
        if not large or len(rows) == 1:
            return True
        return large <= len(rows) / 2 and not self._whole(rows)

    def _whole(self, rows: list[Row]) -> list[Row] | None:
        return _whole_grids(rows, self.notation.sizes)

    def _read(self, rows: list[Row]) -> list[Item]:
        if not rows:
            return []
        if self._are_small_puzzles(rows):
            return [self.notation.read(r.line, r.cells) for r in _unframed(rows) if any(r.cells)]
        if whole := self._whole(rows):
            return self._grids(whole)
        firm = [row for row in _unframed(rows) if any(row.cells) or not row.text]
        if all(row.may_be_spacing for row in firm):
            return []
        if beside := self._side_by_side(firm):
            return beside
        size = _width(firm)
        runs = [list(run) for _, run in groupby(firm, lambda row: len(row.cells))]
        if len(runs) > 1 and any(map(self._whole, runs)) and len(firm) % size:
            return [item for run in runs for item in self._read_among_grids(run)]
        if size in self.notation.sizes and len(firm) % size == 0:
            return self._grids(firm)
        return list(_faults(firm, self.notation.sizes, any(not any(row.cells) for row in rows)))

    def _read_among_grids(self, rows: list[Row]) -> list[Item]:
        """A short line by itself is a grid's number or date, though it could be a stray row."""
        items = self._read(rows)
        if items and len(rows) == 1 and len(rows[0].cells) < SHORTEST:
            return [
                Fault(rows[0].line, f"took {rows[0].text.strip()!r} for a title", FaultKind.NOTE)
            ]
        return items

    def _side_by_side(self, rows: list[Row]) -> list[Item]:
        """Grids that stand abreast, such as a puzzle and its solution."""
        size, width = len(rows), max(len(row.cells) for row in rows)
        if size not in USUAL_SIZES or any(len(row.cells) != width for row in rows):
            return []
        columns = [column for column in range(width) if any(row.cells[column] for row in rows)]
        if len(columns) % size or len(columns) == size:
            return []
        items = [
            self._grid([row.only(columns[start : start + size]) for row in rows])
            for start in range(0, len(columns), size)
        ]
        return [] if any(isinstance(item, Fault) for item in items) else items

    def _grids(self, rows: list[Row]) -> list[Item]:
        size = _width(rows)
        return [self._grid(rows[start : start + size]) for start in range(0, len(rows), size)]

    def _grid(self, rows: list[Row]) -> Item:
        for row in rows:
            if len(row.cells) != len(rows):
                return Fault(row.line, f"a row of {len(row.cells)} cells in a grid of {len(rows)}")
        cells = [cell for row in rows for cell in row.cells]
        as_text = all(isinstance(row.cells, str) for row in rows)
        return self.notation.read(rows[0].line, "".join(cells) if as_text else cells)


def _faults(rows: list[Row], sizes: Sequence[int], with_empty_rows: bool) -> Iterator[Fault]:
    """Why the rows make no grid: they are one damaged grid, or each is a damaged puzzle."""
    size = _width(rows)
    alike = all(len(row.cells) == size for row in rows)
    if len(rows) == 1 and _TITLE.fullmatch(rows[0].text.strip()):
        return
    if len(rows) == 1 or (size not in sizes and alike and len(rows) not in (size, *USUAL_SIZES)):
        yield from (Fault(row.line, f"{size} cells make no whole puzzle") for row in rows)
        return
    cause = f"{len(rows)} rows of {size} cells, to line {rows[-1].line}, make no whole grid"
    hint = "; if an empty row or column is part of it, write its blanks as 0"
    yield Fault(rows[0].line, cause + (hint if with_empty_rows else ""))


def _fits_small_board(row: Row) -> bool:
    size = _SMALL_SIZES.get(len(row.cells), MIN_SIZE)
    return {"", "-1", *BLANKS, *STAND_INS, *"012345"[: size + 1]}.issuperset(row.cells)


def _width(rows: list[Row]) -> int:
    """The commonest number of cells in a row."""
    widths = [len(row.cells) for row in rows if not row.stroke]
    return Counter(widths).most_common(1)[0][0] if widths else 0


def _whole_grids(rows: list[Row], sizes: Sequence[int]) -> list[Row] | None:
    """The rows without their frame, margins and labels, if they then make whole grids."""
    rows = _unframed(rows)
    if len(rows) < MIN_SIZE or all(row.may_be_spacing for row in rows):
        return None
    of_odd_size = []
    for table in _unlabelled(rows):
        spacing = [row.may_be_spacing for row in table]
        for narrowed in _narrowed(table):
            size = len(narrowed[0].cells)
            if size not in sizes:
                continue
            for kept in _readings(narrowed, spacing, size):
                if kept and len(kept) % size == 0:
                    if size in USUAL_SIZES:
                        return kept
                    # Margins around a smaller grid must not make up a board of an odd size.
                    if not any(spacing) or any(str(size) in row.cells for row in kept):
                        of_odd_size.append(kept)
    return of_odd_size[0] if of_odd_size else None


def _unframed(rows: list[Row]) -> list[Row]:
    """A row of dashes, or the like, is frame unless the others use that mark in the same layout."""
    in_use = {
        (mark, row.layout)
        for mark in {row.stroke for row in rows if row.stroke}
        for row in rows
        if not row.stroke and any(mark in cell for cell in row.cells)
    }
    return [row for row in rows if not row.stroke or (row.stroke, row.layout) in in_use]


def _unlabelled(rows: list[Row]) -> Iterator[list[Row]]:
    """The rows as they are, then without a first row or column that only counts."""
    yield rows
    if rows[0].is_labels:
        rows = rows[1:]
        yield rows
    if counts_up([row.cells[0] for row in rows]):
        yield [row.only(range(1, len(row.cells))) for row in rows]


def _narrowed(rows: list[Row]) -> Iterator[list[Row]]:
    """The rows at one width, for each way to read the columns that are empty throughout."""
    width = min(len(row.cells) for row in rows)
    if any(any(row.cells[width:]) for row in rows):
        return
    # Where blanks are empty fields, a delimiter too many or too few has moved the cells.
    is_ragged = len({len(row.cells) for row in rows if not row.has_note}) > 1
    if is_ragged and not all(all(row.cells[:width]) for row in rows if any(row.cells)):
        return
    empty = [not any(row.cells[column] for row in rows) for column in range(width)]
    if not any(empty):
        yield [row if len(row.cells) == width else row.only(range(width)) for row in rows]
        return
    columns = list(range(width))
    choices = [columns, columns[:-1]] if empty[-1] else [columns]
    for kept in choices + list(_readings(columns, empty, width)):
        yield [row.only(kept) for row in rows]


def _readings(parts: list[T], optional: list[bool], size: int) -> Iterator[list[T]]:
    """The ways to read rows or columns of which some may be mere spacing, likeliest first."""
    firm = [part for part, may_go in zip(parts, optional) if not may_go]
    before = accumulate(not may_go for may_go in optional)
    if firm and all(count % size == 0 for count, may_go in zip(before, optional) if may_go):
        yield firm
    yield parts
    if firm:
        start, end = optional.index(False), len(parts) - optional[::-1].index(False)
        yield parts[start:end]
        yield firm
        # With margins on both sides, nothing would say which of them is the grid's own.
        if start == 0 and end <= size:
            yield parts[:size]
        if end == len(parts) and end - start <= size:
            yield parts[-size:]
