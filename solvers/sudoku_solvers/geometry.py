"""The shape of a board: its units and peers, computed once for each box shape."""

from dataclasses import dataclass
from functools import cache, cached_property
from math import isqrt
from numbers import Integral

Box = tuple[int, int]
"""A box's rows and columns: (2, 3) is two cells tall and three wide."""

Unit = tuple[int, ...]

DIGITS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
MIN_SIZE, MAX_SIZE, MAX_SIZE_WITHOUT_BOXES = 4, 25, len(DIGITS)


class BoardError(ValueError):
    """A board is malformed: its shape, a symbol, or clues that clash."""


@dataclass(frozen=True)
class Geometry:
    """Get one from `Geometry.of`, which checks the shape and shares it.

    A Latin square or a jigsaw has no boxes. Its box is given as 1 x size, which is only its row
    again, and its units are its rows and columns.
    """

    box_rows: int
    box_cols: int

    @staticmethod
    def of(size: int, box: Box | None = None) -> "Geometry":
        """The geometry of a size x size board, by default with the squarest box that is no
        taller than wide."""
        return _geometry(size, *box) if box else _geometry(size)

    @staticmethod
    @cache
    def without_boxes(size: int) -> "Geometry":
        if not MIN_SIZE <= size <= MAX_SIZE_WITHOUT_BOXES:
            raise BoardError(
                f"a board without boxes has {MIN_SIZE} to {MAX_SIZE_WITHOUT_BOXES} rows, not {size}"
            )
        return Geometry(1, int(size))

    @staticmethod
    def usual_box(size: int) -> Box:
        rows = max(rows for rows in range(1, isqrt(size) + 1) if size % rows == 0)
        return rows, size // rows

    @property
    def has_boxes(self) -> bool:
        return self.box_rows > 1

    @property
    def box(self) -> Box:
        return self.box_rows, self.box_cols

    @cached_property
    def size(self) -> int:
        return self.box_rows * self.box_cols

    @cached_property
    def cells(self) -> int:
        return self.size**2

    @cached_property
    def digits(self) -> str:
        return DIGITS[: self.size]

    @cached_property
    def positions(self) -> tuple[tuple[int, int, int], ...]:
        """The row, column and box of each cell."""
        return tuple(
            (row, col, row - row % self.box_rows + col // self.box_cols)
            for row in range(self.size)
            for col in range(self.size)
        )

    @cached_property
    def units(self) -> tuple[Unit, ...]:
        """The cells of every row, then of every column, then of every box."""
        return tuple(
            tuple(cell for cell, position in enumerate(self.positions) if position[kind] == index)
            for kind in range(3 if self.has_boxes else 2)
            for index in range(self.size)
        )

    @cached_property
    def units_of(self) -> tuple[tuple[int, ...], ...]:
        """Where each cell's row, column and box stand in `units`."""
        units = ((r, self.size + c, 2 * self.size + b) for r, c, b in self.positions)
        return tuple(units if self.has_boxes else (three[:2] for three in units))

    @cached_property
    def peers(self) -> tuple[tuple[int, ...], ...]:
        return tuple(
            tuple(sorted({peer for unit in units for peer in self.units[unit]} - {cell}))
            for cell, units in enumerate(self.units_of)
        )

    def cell_name(self, cell: int) -> str:
        return f"r{cell // self.size + 1}c{cell % self.size + 1}"

    @cached_property
    def cell_names(self) -> tuple[str, ...]:
        return tuple(map(self.cell_name, range(self.cells)))

    def unit_name(self, unit: int) -> str:
        return f"{('row', 'column', 'box')[unit // self.size]} {unit % self.size + 1}"

    def __reduce__(self) -> tuple[object, ...]:
        """Leave out all that is cached, and share the geometry on arrival."""
        if self.has_boxes:
            return Geometry.of, (self.size, self.box)
        return Geometry.without_boxes, (self.size,)


@cache
def _geometry(size: int, *box: int) -> Geometry:
    if not MIN_SIZE <= size <= MAX_SIZE:
        raise BoardError(f"a board has {MIN_SIZE} to {MAX_SIZE} rows, not {size}")
    if not box:
        rows, cols = Geometry.usual_box(size)
        if rows == 1:
            raise BoardError(f"a {size}x{size} board cannot be cut into boxes")
        return _geometry(size, rows, cols)
    if len(box) != 2 or not all(isinstance(side, Integral) for side in box):
        raise BoardError("a box is a pair of whole numbers, its rows and columns, such as (2, 3)")
    rows, cols = map(int, box)  # A NumPy integer would overflow, and be shared with other callers.
    if min(rows, cols) < 2 or rows * cols != size:
        raise BoardError(f"boxes of {rows}x{cols} do not fit a {size}x{size} board")
    return Geometry(rows, cols)
