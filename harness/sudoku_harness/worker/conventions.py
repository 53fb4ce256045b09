"""The forms in which people's code takes a board, and conversion to and from each."""

import reprlib
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from operator import itemgetter
from string import ascii_letters
from typing import Any, Literal

from sudoku_harness.ending import BadCell
from sudoku_solvers import BLANK, BoardError, Geometry


class UnreadableError(BoardError):
    """A board has lost its form. The message says how."""

    def __init__(self, message: str, bad_cell: BadCell | None = None) -> None:
        super().__init__(message)
        self.bad_cell = bad_cell


@dataclass(frozen=True)
class Convention:
    about: str
    layout: Literal["rows", "flat", "array", "string", "dict"]
    blank: str | int | None
    """Digits are characters if this is one, and ints otherwise."""
    separators: tuple[str, str] | None = None
    """What a string has between cells, and between rows."""
    lists_candidates: bool = False
    """Whether a blank is a string of the digits that it may take."""


CONVENTIONS = {
    "chars": Convention("lists of characters", "rows", BLANK),
    "ints": Convention("lists of ints", "rows", 0),
    "numpy": Convention("a NumPy array", "array", 0),
    "string": Convention("a string", "string", BLANK),
    "dict": Convention("a dict of ints, from A1 to I9", "dict", 0),
    "ints-1": Convention("lists of ints, -1 for a blank", "rows", -1),
    "ints-none": Convention("lists of ints, None for a blank", "rows", None),
    "chars0": Convention("lists of characters, '0' for a blank", "rows", "0"),
    "string0": Convention("a string, 0 for a blank", "string", "0"),
    "flat": Convention("one flat list of ints", "flat", 0),
    "flat-chars": Convention("one flat list of characters", "flat", BLANK),
    "lines": Convention("a string with a line for each row", "string", "0", ("", "\n")),
    "spaced": Convention("a string of lines, with spaces", "string", "0", (" ", "\n")),
    "grid": Convention("rows of numbers with spaces, 0 for a blank", "string", 0, (" ", "\n")),
    "candidates": Convention(
        "a dict of strings of candidates", "dict", BLANK, lists_candidates=True
    ),
}

_INVALID = 255


class Converter:
    """Between a row of values and a board. It runs twice an attempt, so loops stay out of it."""

    def __init__(self, convention: Convention, geometry: Geometry) -> None:
        self.layout, self.geometry = convention.layout, geometry
        size, blank = geometry.size, convention.blank
        self._textual, self._separators = isinstance(blank, str), convention.separators
        digits = geometry.digits if self._textual else range(1, size + 1)
        self._symbols: list[Any] = [blank, *digits]
        self._values = {symbol: value for value, symbol in enumerate(self._symbols)}
        self._rows = itemgetter(*(slice(at, at + size) for at in range(0, geometry.cells, size)))
        self._lengths = [size] * size
        letters = ascii_letters.swapcase()[:size]
        self._keys = [f"{row}{col}" for row in letters for col in range(1, size + 1)]
        self.lists_candidates = convention.lists_candidates
        self._spaced_length = 2 * geometry.cells - 1
        self._to_values = bytes(self._values.get(chr(code), _INVALID) for code in range(256))
        self._to_text = "".join(self._symbols).encode().ljust(256) if self._textual else b""

    def make(self, values: bytes) -> Any:
        if self._textual:
            cells: Any = values.translate(self._to_text).decode()
        else:
            cells = values if self._symbols[0] == 0 else itemgetter(*values)(self._symbols)
        if self.layout == "rows":
            return [*self._rows([*cells])]
        if self.layout == "array":
            import numpy as np

            return np.array([*values]).reshape(self.geometry.size, -1)
        if self.layout == "dict":
            if self.lists_candidates:
                cells = [self.geometry.digits if cell == BLANK else cell for cell in cells]
            return dict(zip(self._keys, cells))
        if self._separators:
            in_row, between_rows = self._separators
            return between_rows.join(in_row.join(map(str, row)) for row in self._rows(cells))
        return cells if self.layout == "string" else [*cells]

    def read(self, board: Any) -> bytes:
        """The board's values, or an `UnreadableError`."""
        try:
            if self.layout == "rows" and [*map(list.__len__, board)] == self._lengths:
                if not self._textual:
                    return bytes(itemgetter(*chain(*board))(self._values))
                # With separators, cells of two characters and of none cannot cancel out.
                spaced = ",".join(map(",".join, board))
                values = spaced[::2].encode("ascii").translate(self._to_values)
                if len(spaced) == self._spaced_length and _INVALID not in values:
                    return values
        except (TypeError, KeyError, UnicodeError):
            pass
        return self._read_slowly(board)

    def _read_slowly(self, board: Any) -> bytes:
        if self._separators:
            board = "".join(board.split()) if self._textual else [*map(int, board.split())]
        cells = self._cells(board.tolist() if self.layout == "array" else board)
        with suppress(TypeError, KeyError):
            return bytes(itemgetter(*cells)(self._values))
        geometry = self.geometry
        kind, last = ("character", geometry.digits[-1]) if self._textual else ("int", geometry.size)
        cell = next(i for i, x in enumerate(cells) if not x.__hash__ or x not in self._values)
        bad = BadCell(cell, type(cells[cell]).__name__, reprlib.repr(cells[cell]), self._textual)
        holds = f"{geometry.cell_name(cell)} holds the {bad.type_name} {bad.text}"
        raise UnreadableError(f"{holds}; a cell must be one {kind} from 1 to {last}", bad)

    def _cells(self, board: Any) -> Any:
        if self.layout == "dict":
            if missing := [key for key in self._keys if key not in board]:
                raise UnreadableError(f"the board no longer has the key {missing[0]!r}")
            cells = [board[key] for key in self._keys]
            return [*map(_settled, cells)] if self.lists_candidates else cells
        size, nested = self.geometry.size, self.layout in ("rows", "array")
        if len(board) != (size if nested else self.geometry.cells):
            raise UnreadableError(f"the board now has {len(board)} {'rows' if nested else 'cells'}")
        if not nested:
            return board
        for number, row in enumerate(board, 1):
            if not isinstance(row, list):
                kind = type(row).__name__
                raise UnreadableError(f"row {number} is now of type {kind}, not a list")
            if len(row) != size:
                raise UnreadableError(f"row {number} now has {len(row)} cells")
        return [*chain(*board)]


def _settled(candidates: Any) -> Any:
    """A cell is blank until just one is left."""
    return BLANK if isinstance(candidates, str) and len(candidates) != 1 else candidates
