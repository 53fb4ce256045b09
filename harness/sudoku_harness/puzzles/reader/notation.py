"""From the cells of one puzzle, as they were written, to its values."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import isqrt
from string import ascii_uppercase, digits

from sudoku_harness.errors import InputError
from sudoku_harness.puzzles.reader.items import Fault, Item, Puzzle
from sudoku_solvers import BLANK, BoardError, Box, Geometry
from sudoku_solvers.geometry import MAX_SIZE, MIN_SIZE

BLANKS = "._-*"
"""The marks that are never a value. 0 and an empty field are blanks too."""
STAND_INS = "xX?"
"""Blanks in a puzzle that has no other, and slips in one that has."""
NO_VALUE = 255
NUMERALS = digits + ascii_uppercase

SIZES = tuple(n for n in range(MIN_SIZE, MAX_SIZE + 1) if any(n % k == 0 for k in range(2, n)))
USUAL_SIZES = (4, 6, 9, 12, 16, 25)
CELL_COUNTS = frozenset(size * size for size in SIZES)

_BLANK = re.compile(f"[0{re.escape(BLANKS)}]")
_LETTER = re.compile(r"[^\W\d_xX]")
_STAND_INS_TO_BLANKS = str.maketrans(dict.fromkeys(STAND_INS, BLANK))
_NUMERAL_OF = dict.fromkeys(["", *(2 * mark for mark in BLANKS)], BLANK) | {
    written: numeral for n, numeral in enumerate(NUMERALS) for written in (f"{n}", f"{n:02}")
}


@dataclass
class Notation:
    """How one source writes its puzzles: what the user has said, and what was seen so far."""

    box: Box | None = None
    alphabet: str | None = None
    stated_box: Box | None = None
    """The box that the source itself gives. It holds for the puzzles that it fits."""
    zero_based: bool = False
    """Whether the last large puzzle counted from 0, for those that show neither end."""

    def read(self, line: int, cells: Sequence[str]) -> Item:
        """`cells` is a string of one character a cell, or a list of numbers and marks."""
        try:
            geometry = self._geometry(len(cells))
            text = cells if isinstance(cells, str) else "".join(map(_one_character, cells))
            if not (self.alphabet and "X" in self.alphabet) and not _BLANK.search(text):
                text = text.translate(_STAND_INS_TO_BLANKS)
            numbers = not isinstance(cells, str) and not any(map(_LETTER.fullmatch, cells))
            alphabet = self.alphabet or self._infer(text, geometry.size, numbers)
            if len(alphabet) != geometry.size:
                raise BoardError(
                    f"the alphabet has {len(alphabet)} symbols, but the puzzle has "
                    f"{geometry.size} rows"
                )
        except BoardError as error:
            return Fault(line, str(error))
        values = text.encode("ascii", "replace").translate(value_table(alphabet))
        if (cell := values.find(NO_VALUE)) >= 0:
            allowed = f"1 to {geometry.size}" if numbers else f"one of {alphabet}"
            name = geometry.cell_name(cell)
            return Fault(line, f"{name} holds {cells[cell]!r:.20}, not a blank or {allowed}")
        return Puzzle(
            line, values, geometry, BLANK + (alphabet.lower() if text.islower() else alphabet)
        )

    def _geometry(self, cells: int) -> Geometry:
        if cells not in CELL_COUNTS:
            if isqrt(cells) > MAX_SIZE:
                raise BoardError(f"{cells:,} cells, but the largest board is {MAX_SIZE}x{MAX_SIZE}")
            size = min(USUAL_SIZES, key=lambda size: abs(size * size - cells))
            raise BoardError(f"{cells} cells, but a {size}x{size} puzzle has {size * size}")
        size, stated = isqrt(cells), self.stated_box
        fits = stated is not None and stated[0] * stated[1] == size
        return Geometry.of(size, self.box or (stated if fits else None))

    def _infer(self, text: str, size: int, numbers: bool) -> str:
        seen = set(text.upper())
        from_one, from_zero = NUMERALS[1 : size + 1], NUMERALS[:size]
        if not numbers and seen.isdisjoint(digits[1:]) and not seen.isdisjoint(ascii_uppercase):
            return ascii_uppercase[:size]
        if size <= 9:
            return from_one
        top, marked = from_one[-1] in seen, not seen.isdisjoint(BLANKS)
        if "0" in seen and not (numbers and (top or not marked)):
            # In a full grid, 0 stands once in each row. As a blank it would stand more often.
            is_value = marked or (text.count("0") <= size and not top)
            if is_value == top:
                raise BoardError(
                    f"0 may be a value or a blank; choose with --alphabet 0-{from_zero[-1]} "
                    f"(a value) or --alphabet 1-{from_one[-1]} (a blank)"
                )
            self.zero_based = is_value
        elif top or numbers:
            self.zero_based = False
        return from_zero if self.zero_based else from_one


def parse_alphabet(text: str | None) -> str | None:
    """Spell out ranges over 0-9 and A-Z: 1-G and 1-9A-G are both 123456789ABCDEFG."""
    if text is None:
        return None
    alphabet = re.sub(
        r"([0-9A-Z])-([0-9A-Z])",
        lambda ends: NUMERALS[NUMERALS.index(ends[1]) : NUMERALS.index(ends[2]) + 1],
        text.strip().upper(),
    )
    if len(alphabet) not in SIZES or len(set(alphabet) & set(NUMERALS)) != len(alphabet):
        raise InputError(
            f"an alphabet is one distinct digit or letter for each value, such as 1-G, 0-F or "
            f"A-P, not {text!r}"
        )
    return alphabet


@cache
def value_table(alphabet: str) -> bytes:
    """For `bytes.translate`: the value of each character, in either case."""
    values = dict.fromkeys(BLANKS + "0", 0) | {s: n for n, s in enumerate(alphabet.upper(), 1)}
    return bytes(values.get(chr(code).upper(), NO_VALUE) for code in range(256))


def _one_character(cell: str) -> str:
    return cell if len(cell) == 1 else _NUMERAL_OF.get(cell, "#")
