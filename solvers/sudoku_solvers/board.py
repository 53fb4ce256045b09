"""A board in its three forms, and the checks that it must pass before a search.

board   list[list[str]], with "." for a blank: what solvers work on
text    the same characters on one line
values  one byte a cell, with 0 for a blank: a row of a puzzle array
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from math import isqrt
from typing import Any

from sudoku_solvers.geometry import DIGITS, BoardError, Box, Geometry
from sudoku_solvers.rules import Rules, RulesLike

Board = list[list[str]]

BLANK = "."
SYMBOLS = BLANK + DIGITS
"""The character of each value."""
TO_SYMBOL = SYMBOLS.ljust(256, "?").encode()
"""The same, for `bytes.translate`."""

_NO_VALUE = 255
_TO_VALUE = bytes(SYMBOLS.find(chr(code)) & _NO_VALUE for code in range(256))
_ALLOWED = [SYMBOLS[: size + 1].encode() for size in range(len(SYMBOLS))]


def text_of(values: Iterable[int]) -> str:
    """`values` is bytes, a list, or a row of a uint8 array."""
    return bytes(values).translate(TO_SYMBOL).decode()


def values_of(text: str) -> bytes:
    """A character that is no symbol gets a value that no board allows."""
    return text.encode("ascii", "replace").translate(_TO_VALUE)


def board_of(text: str) -> Board:
    cells = [*text]
    return [cells[part] for part in _row_slices(isqrt(len(text)))]


def board_text(board: Board) -> str:
    return "".join(map("".join, board))


def board_values(board: Board) -> bytes:
    return values_of(board_text(board))


def write_board(board: Board, text: str) -> None:
    """Make the board hold `text`, in the row objects that it has."""
    cells = [*text]
    for row, part in zip(board, _row_slices(len(board))):
        row[:] = cells[part]


def read_board(board: Board, box: Box | None = None, rules: RulesLike = None) -> tuple[Rules, str]:
    """Check a board's shape and symbols, and return its rules and its text."""
    if not isinstance(board, list):
        raise BoardError(f"a board is a list of rows, not {_kind(board)}")
    size = len(board)
    rules = _usual_rules(size) if rules is None and box is None else Rules.of(size, rules, box)
    for row in board:
        if not isinstance(row, list) or len(row) != size:
            raise BoardError(next(_faulty_rows(board)))
    if len({*map(id, board)}) < size:
        raise BoardError(next(_faulty_rows(board)))
    try:
        # With separators, cells of two characters and of none cannot cancel out.
        spaced = ",".join(map(",".join, board))
        text = spaced[::2]
        other_symbols = text.encode().translate(None, _ALLOWED[size])
        faulty = other_symbols or len(spaced) != 2 * size * size - 1
    except (TypeError, UnicodeError):
        faulty = True
    if faulty:
        raise BoardError(_some(_faulty_cells(board, rules.geometry)))
    return rules, text


def find_clashes(values: Sequence[int], rules: Rules) -> list[str]:
    """Each clashing pair in words, once, under the first group that the two cells share."""
    clashes: dict[tuple[int, int], str] = {}
    holders: list[dict[int, int]] = [{} for _ in rules.groups]
    groups_of, name = rules.groups_of, rules.geometry.cell_name
    for cell, value in enumerate(values):
        if value:
            for group in groups_of[cell]:
                if (first := holders[group].setdefault(value, cell)) != cell:
                    places = f"{name(first)} and {name(cell)} ({rules.groups[group].name})"
                    clashes.setdefault((first, cell), f"{SYMBOLS[value]} at {places}")
    return list(clashes.values())


def refuse_clashes(text: str, rules: Rules) -> None:
    if clashes := find_clashes(values_of(text), rules):
        raise BoardError(f"clues clash: {_some(clashes)}")


@cache
def _usual_rules(size: int) -> Rules:
    return Rules.of(size)


@cache
def _row_slices(size: int) -> tuple[slice, ...]:
    return tuple(slice(start, start + size) for start in range(0, size * size, size))


def _faulty_rows(board: list[Any]) -> Iterator[str]:
    seen: dict[int, int] = {}
    for number, row in enumerate(board, 1):
        if not isinstance(row, list):
            yield f"row {number} is {_kind(row)}; solving in place needs a list"
        elif len(row) != len(board):
            yield f"row {number} has {len(row)} cells, but the board has {len(board)} rows"
        elif (first := seen.setdefault(id(row), number)) != number:
            yield f"rows {first} and {number} are one shared list; build each row separately"


def _faulty_cells(board: list[list[Any]], geometry: Geometry) -> Iterator[str]:
    allowed = list(BLANK + geometry.digits)
    for cell, (row, col, _) in enumerate(geometry.positions):
        value = board[row][col]
        if not isinstance(value, str) or value not in allowed:
            name = geometry.cell_name(cell)
            yield f"{name} holds {value!r:.20}, not a character of {''.join(allowed)!r}"


def _kind(value: object) -> str:
    return f"of type {type(value).__name__}"


def _some(faults: Iterable[str], most: int = 3) -> str:
    found = list(faults)
    rest = [f"and {len(found) - most} more"] if len(found) > most else []
    return "; ".join(found[:most] + rest)
