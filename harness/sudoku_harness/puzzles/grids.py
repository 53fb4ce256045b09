"""Put rows together into grids.

Rows are held until something ends their run, and are then read only if they make whole grids.
So a grid with a row too few or too many is reported, and never borrows from its neighbour.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, groupby
from typing import TypeVar

from sudoku_harness.puzzles.items import Fault, Item
from sudoku_harness.puzzles.notation import BLANKS, SIZES, USUAL_SIZES, Notation
from sudoku_harness.puzzles.rows import counts_up, is_dashes

T = TypeVar("T")

_MOST_ROWS = 4096
_FITS_4X4 = frozenset(["", *BLANKS, *"01234"])
_TITLE = re.compile(r".*[A-Za-z]{2}.*|\d+(?:[-/:]\d+| \d\d:\d+)+|\d+\.\d+")


@dataclass(frozen=True)
class Row:
    line: int
    cells: Sequence[str]
    text: str = ""

    @property
    def may_be_spacing(self) -> bool:
        """Empty fields and dashes are either a row of blanks, or space between rows."""
        return not any(self.cells) or is_dashes(self.text)

    @property
    def may_be_4x4(self) -> bool:
        return len(self.cells) == 16 and any(self.cells) and _FITS_4X4.issuperset(self.cells)

    @property
    def layout(self) -> str:
        return re.sub(
            r"\s+", " ", re.sub(r"\d\d(?=\s|$)(?<!\S...)|[\w.*-]", "c", self.text.strip())
        )


@dataclass
class GridReader:
    """The rows that are waiting for the end of their run."""

    notation: Notation
    rows: list[Row] = field(default_factory=list)
    paragraph: int = 0
    """Where the rows since the last empty line begin."""

    def add(self, row: Row) -> list[Item]:
        self.rows.append(row)
        if len(self.rows) == 16 and self._are_4x4s(self.rows):
            return self.close()
        return self._release() if len(self.rows) >= _MOST_ROWS else []

    def gap(self) -> list[Item]:
        """An empty line ends a whole grid, but may also stand between its bands."""
        if items := self.settle():
            return items
        size = _width(self.rows)
        if sum(not row.may_be_spacing for row in self.rows) > size:
            earlier, self.rows = self.rows[: self.paragraph], self.rows[self.paragraph :]
            self.paragraph = 0
            return self._read(earlier) + self.gap() if earlier else self.close()
        self.paragraph = len(self.rows)
        return []

    def settle(self) -> list[Item]:
        """End the run if it is whole."""
        return self.close() if _whole(self.rows) else []

    def pause(self) -> list[Item]:
        """No more input is coming for now, so answer for what stands complete."""
        return self.close() if self._are_4x4s(self.rows) else self.settle()

    def close(self) -> list[Item]:
        rows, paragraph, self.rows, self.paragraph = self.rows, self.paragraph, [], 0
        if paragraph and not _whole(rows) and _whole(rows[paragraph:]):
            return self._read(rows[:paragraph]) + self._read(rows[paragraph:])
        return self._read(rows)

    def _release(self) -> list[Item]:
        """Read the front of a long run, to keep memory flat."""
        rows, size = _unframed(self.rows), _width(self.rows)
        kept = next(_readings(rows, [row.may_be_spacing for row in rows], size))
        front = kept[: (len(kept) - 1) // size * size] if size else []
        if not front:
            return self.close()
        self.rows, self.paragraph = [row for row in self.rows if row.line > front[-1].line], 0
        return self._read(front)

    def _are_4x4s(self, rows: list[Row]) -> bool:
        """Lines of 16 cells are 4x4 puzzles, unless their symbols make them a 16x16."""
        rows = [row for row in rows if not row.may_be_spacing]
        if _width(rows) != 16:
            return False
        if (box := self.notation.box) or self.notation.alphabet:
            return (box[0] * box[1] if box else len(self.notation.alphabet or "")) == 4
        large = sum(len(row.cells) == 16 and not row.may_be_4x4 for row in rows)
        return not large or len(rows) == 1 or (not _whole(rows) and 2 * large <= len(rows))

    def _read(self, rows: list[Row]) -> list[Item]:
        if not rows:
            return []
        if self._are_4x4s(rows):
            return [self.notation.read(r.line, r.cells) for r in rows if not r.may_be_spacing]
        if whole := _whole(rows):
            return self._grids(whole)
        rows = [row for row in _unframed(rows) if any(row.cells)]
        if all(row.may_be_spacing for row in rows):
            return []
        size = _width(rows)
        runs = [list(run) for _, run in groupby(rows, lambda row: len(row.cells))]
        if len(runs) > 1 and any(map(_whole, runs)) and len(rows) % size:
            return [item for run in runs for item in self._read(run)]
        if len(rows) == 1 and _TITLE.fullmatch(rows[0].text.strip()):
            return []
        if size in SIZES and len(rows) % size == 0:
            return self._grids(rows)
        if len(rows) == 1 or (size not in SIZES and len(runs) == 1 and len(rows) != size):
            return [Fault(r.line, f"{len(r.cells)} cells make no whole puzzle") for r in rows]
        found = f"{len(rows)} rows of {size} cells, to line {rows[-1].line},"
        return [Fault(rows[0].line, f"{found} make no whole grid")]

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


def _width(rows: list[Row]) -> int:
    """The commonest number of cells in a row."""
    widths = [len(row.cells) for row in rows if not is_dashes(row.text)]
    return Counter(widths).most_common(1)[0][0] if widths else 0


def _whole(rows: list[Row]) -> list[Row] | None:
    """The rows without their frame, margins and labels, if they then make whole grids."""
    rows = _unframed(rows)
    if len(rows) < min(SIZES):
        return None
    found = []
    for table in _unlabelled(rows):
        spacing = [row.may_be_spacing for row in table]
        for narrowed in _narrowed(table):
            size = len(narrowed[0].cells)
            for kept in _readings(narrowed, spacing, size) if size in SIZES else ():
                if kept and len(kept) % size == 0:
                    if size in USUAL_SIZES:
                        return kept
                    found.append(kept)
    return found[0] if found else None


def _unframed(rows: list[Row]) -> list[Row]:
    """A row of dashes is frame, unless the other rows use `-` in the same layout."""
    dashes = [is_dashes(row.text) for row in rows]
    if not any(dashes):
        return rows
    layouts = {row.layout for row, dash in zip(rows, dashes) if not dash and "-" in row.cells}
    return [row for row, dash in zip(rows, dashes) if not dash or row.layout in layouts]


def _unlabelled(rows: list[Row]) -> Iterator[list[Row]]:
    """The rows as they are, then without a first row or column that only counts."""
    yield rows
    if counts_up([cell for cell in rows[0].cells if cell]):
        yield (rows := rows[1:])
    if counts_up([row.cells[0] for row in rows]):
        yield [replace(row, cells=row.cells[1:]) for row in rows]


def _narrowed(rows: list[Row]) -> Iterator[list[Row]]:
    """The rows at one width, for each way to read the columns that are empty throughout."""
    width = min(len(row.cells) for row in rows)
    if any(any(row.cells[width:]) for row in rows):
        return
    empty = [not any(row.cells[column] for row in rows) for column in range(width)]
    if not any(empty):
        yield [
            row if len(row.cells) == width else replace(row, cells=row.cells[:width])
            for row in rows
        ]
        return
    columns = list(range(width))
    choices = [columns, columns[:-1]] if empty[-1] else [columns]
    for kept in choices + list(_readings(columns, empty, width)):
        yield [replace(row, cells=[row.cells[column] for column in kept]) for row in rows]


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
        if start != len(parts) - end:  # With equal margins, either could be the grid's.
            yield from (parts[:end], parts[start:])
