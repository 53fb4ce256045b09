"""From the cells of one puzzle, as they were written, to its values and its rules."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from math import isqrt
from string import ascii_uppercase, digits
from typing import Any

from sudoku_harness.errors import InputError
from sudoku_harness.puzzles.reader.items import Fault, Item, Puzzle
from sudoku_harness.puzzles.reader.stated_rules import StatedRules
from sudoku_solvers import BLANK, BoardError, Box, Rules
from sudoku_solvers.geometry import MAX_SIZE, MAX_SIZE_WITHOUT_BOXES, MIN_SIZE

BLANKS = "._-*"
"""The marks that are never a value. 0, -1 and an empty field are blanks too."""
STAND_INS = "xX?"
"""Blanks in a puzzle that has no other, and slips in one that has."""
NO_VALUE = 255
NUMERALS = digits + ascii_uppercase

USUAL_SIZES = (4, 6, 9, 12, 16, 25)
_SIZES_WITHOUT_BOXES = tuple(range(MIN_SIZE, MAX_SIZE_WITHOUT_BOXES + 1))
_SIZES = tuple(n for n in range(MIN_SIZE, MAX_SIZE + 1) if any(n % k == 0 for k in range(2, n)))

_BLANK = re.compile(f"[0{re.escape(BLANKS)}]")
_LETTER = re.compile(r"[^\W\d_xX]")
_STAND_INS_TO_BLANKS = str.maketrans(dict.fromkeys(STAND_INS, BLANK))
_NUMERAL_OF = dict.fromkeys(["", "-1", *(2 * mark for mark in BLANKS)], BLANK) | {
    written: numeral for n, numeral in enumerate(NUMERALS) for written in (f"{n}", f"{n:02}")
}


@dataclass
class Notation:
    """How one source writes its puzzles: what the user has said, and what was seen so far."""

    box: Box | None = None
    alphabet: str | None = None
    stated: StatedRules = field(default_factory=StatedRules)
    """The rules of the run, and those of the record that is being read."""
    stated_box: Box | None = None
    """The box that the source itself gives. It holds for the puzzles that it fits."""
    order: int | None = None
    """The N of a line "order N", which announces a Latin square of the numbers 0 to N-1."""
    last_size: int = 0
    last_alphabet: str = ""
    last_blanks: str = ""
    """A large puzzle that uses only these symbols is read as the one before it was."""
    _rules: dict[tuple[int, Box | None], Rules] = field(default_factory=dict, init=False)

    def under(self, fields: Mapping[Any, Any]) -> "Notation":
        """The notation inside a record with these fields, which may state rules."""
        stated = self.stated.updated(fields)
        return self if stated is self.stated else replace(self, stated=stated)

    @property
    def sizes(self) -> tuple[int, ...]:
        """The sizes that a board may have."""
        return _SIZES if self.stated.has_boxes and not self.order else _SIZES_WITHOUT_BOXES

    @property
    def widest_row(self) -> int:
        """The most cells in a row, with a label on each side. With 36, they are a 6x6 puzzle."""
        return min(self.sizes[-1] + 2, 35)

    def is_board(self, cells: int) -> bool:
        """Whether so many cells make a board."""
        return isqrt(cells) ** 2 == cells and isqrt(cells) in self.sizes

    def rules(self, cells: int) -> Rules:
        """The rules of a puzzle of so many cells. Raises `BoardError` if there can be none."""
        size, box = isqrt(cells), self.box
        if not box and self.stated_box and self.stated.has_boxes:
            box = self.stated_box if self.stated_box[0] * self.stated_box[1] == size else None
        if (cells, box) not in self._rules:
            if not self.is_board(cells):
                raise BoardError(self._why_no_board(cells))
            self._rules[cells, box] = self.stated.rules(size, box)
        return self._rules[cells, box]

    def read(self, line: int, cells: Sequence[str]) -> Item:
        """`cells` is a string of one character a cell, or a list of numbers and marks."""
        in_numbers = not isinstance(cells, str) and not any(map(_LETTER.fullmatch, set(cells)))
        if in_numbers and self.order and self._is_announced(cells):
            return self._latin_square(line, cells)
        try:
            rules = self.rules(len(cells))
            text = cells if isinstance(cells, str) else "".join(map(_one_character, cells))
            if "X" not in (self.alphabet or rules.geometry.digits) and not _BLANK.search(text):
                text = text.translate(_STAND_INS_TO_BLANKS)
            if self.alphabet:
                alphabet = self.alphabet.lower() if text.islower() else self.alphabet
            elif in_numbers:
                alphabet = _numerals(text, rules.size, rules.size > 9 or "-1" in cells)
            else:
                alphabet = self._characters(text, rules.size)
            if len(alphabet) != rules.size:
                raise BoardError(
                    f"the alphabet has {len(alphabet)} symbols, but the puzzle has "
                    f"{rules.size} rows"
                )
        except BoardError as error:
            return Fault(line, str(error))
        characters = text.encode("ascii", "replace").upper()
        values = characters.translate(value_table(alphabet.upper(), "0" + BLANKS))
        if NO_VALUE in values:
            cell = values.index(NO_VALUE)
            allowed = f"1 to {rules.size}" if in_numbers else f"one of {alphabet}"
            name = rules.geometry.cell_name(cell)
            return Fault(line, f"{name} holds {cells[cell]!r:.20}, not a blank or {allowed}")
        self.last_size = rules.size
        return Puzzle(line, values, rules, BLANK + alphabet)

    def _is_announced(self, cells: Sequence[str]) -> bool:
        """Whether these are the square of the line "order N", which may also be a mere title."""
        return "-1" in cells or (isqrt(len(cells)) == self.order and str(self.order) not in cells)

    def _latin_square(self, line: int, cells: Sequence[str]) -> Item:
        size = isqrt(len(cells))
        if size != self.order:
            return Fault(line, f"the order is {self.order}, but the square has {size} rows")
        values = {str(number): str(number + 1) for number in range(-1, size)}
        if strange := [cell for cell in cells if cell not in values]:
            return Fault(line, f"the square holds {strange[0]!r:.20}, not -1 to {size - 1}")
        latin = replace(self, order=None, stated=self.stated.updated({"rules": "latin"}))
        return latin.read(line, [values[cell] for cell in cells])

    def _why_no_board(self, cells: int) -> str:
        size, largest = isqrt(cells), self.sizes[-1]
        if size * size == cells and size in _SIZES_WITHOUT_BOXES:
            why = f"the largest board is {largest}x{largest}" if size > largest else "no boxes fit"
            return f"{cells:,} cells, but {why}; a {size}x{size} Latin square needs --rules latin"
        if size > largest:
            return f"{cells:,} cells, but the largest board is {largest}x{largest}"
        sizes = USUAL_SIZES if self.sizes is _SIZES else self.sizes
        size = self.last_size or min(sizes, key=lambda size: abs(size * size - cells))
        return f"{cells} cells, but a {size}x{size} puzzle has {size * size}"

    def _characters(self, text: str, size: int) -> str:
        """The alphabet of a puzzle that has one character a cell."""
        last = self.last_alphabet
        if size > 9 and len(last) == size and not text.strip(last + self.last_blanks):
            return last
        alphabet = _infer_alphabet(text.upper(), size)
        alphabet = alphabet.lower() if text.islower() else alphabet
        self.last_alphabet = alphabet
        self.last_blanks = "0" if "0" in text and "0" not in alphabet else BLANKS
        return alphabet


def _infer_alphabet(text: str, size: int) -> str:
    seen = set(text)
    if seen.isdisjoint(digits[1:]) and not seen.isdisjoint(ascii_uppercase):
        return ascii_uppercase[:size]
    if size <= 9 or "0" not in seen:
        return NUMERALS[1 : size + 1]
    has_top, has_marks = NUMERALS[size] in seen, not seen.isdisjoint(BLANKS)
    # In a full grid, 0 stands once in each row. As a blank it would stand more often.
    zero_is_value = has_marks or (text.count("0") <= size and not has_top)
    if zero_is_value == has_top:
        raise BoardError(
            f"0 may be a value or a blank; choose with --alphabet 0-{NUMERALS[size - 1]} "
            f"(a value) or --alphabet 1-{NUMERALS[size]} (a blank)"
        )
    return NUMERALS[:size] if zero_is_value else NUMERALS[1 : size + 1]


def _numerals(text: str, size: int, may_count_from_zero: bool) -> str:
    """The alphabet of a puzzle in numbers. They start at 0 only if blanks are something else."""
    has_zero_and_marks = "0" in text and not set(text).isdisjoint(BLANKS)
    from_zero = may_count_from_zero and has_zero_and_marks and NUMERALS[size] not in text
    return NUMERALS[:size] if from_zero else NUMERALS[1 : size + 1]


def parse_alphabet(text: str | None, sizes: Sequence[int]) -> str | None:
    """Spell out ranges over 0-9 and A-Z: 1-G and 1-9A-G are both 123456789ABCDEFG."""
    if text is None:
        return None
    alphabet = re.sub(
        r"([0-9A-Z])-([0-9A-Z])",
        lambda ends: NUMERALS[NUMERALS.index(ends[1]) : NUMERALS.index(ends[2]) + 1],
        text.strip().upper(),
    )
    if len(alphabet) not in sizes or len(set(alphabet) & set(NUMERALS)) != len(alphabet):
        raise InputError(
            f"an alphabet is one distinct digit or letter for each value, such as 1-G, 0-F or "
            f"A-P, not {text!r}"
        )
    return alphabet


@cache
def value_table(alphabet: str, blanks: str) -> bytes:
    """For `bytes.translate`: the value of each character. A symbol of the alphabet is no blank."""
    values = dict.fromkeys(blanks, 0) | {symbol: n for n, symbol in enumerate(alphabet, 1)}
    return bytes(values.get(chr(code), NO_VALUE) for code in range(256))


@lru_cache(256)
def _one_character(cell: str) -> str:
    return cell if len(cell) == 1 else _NUMERAL_OF.get(cell, "#")
