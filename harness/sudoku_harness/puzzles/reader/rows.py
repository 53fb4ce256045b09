"""Split a line into cells, whatever stands between them."""

import csv
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import filterfalse
from string import ascii_uppercase, digits

from sudoku_harness.puzzles.reader.cleaning import without_label
from sudoku_harness.puzzles.reader.notation import BLANKS, NUMERALS, STAND_INS, Notation
from sudoku_solvers.geometry import MIN_SIZE

SEPARATORS = " \t\n,;:|\"'`#&()[]{}<>=/\\"
"""What may stand between a puzzle and the other words of its line."""
WORD = re.compile(f"[^{re.escape(SEPARATORS)}]+")
SHORTEST = 14
"""A word this long may be a whole puzzle, or a damaged one."""
ROUNDED = re.compile(r"(?<![\w.])\d(?:[.,]\d+)?[eE]\+(?:1[1-9]|[2-9]\d|\d{3})(?![\w.])")
"""What a spreadsheet makes of a long run of digits."""

_BARS = "|!¦│┃║┆┊╎"
_WRAPPING = "[](){}\"'`"
_TO_SPACES = str.maketrans(dict.fromkeys(_BARS + _WRAPPING + ":+/", " "))
_NO_WRAPPING = str.maketrans("", "", _WRAPPING)
_NO_PLAIN_CELLS = str.maketrans("", "", digits + BLANKS + STAND_INS)
_BAR = re.compile(f"[{_BARS}]+")
_CELL = re.compile(r"-?\d{0,2}|\S|([._*-])\1")
_WHOLE = re.compile(r"(?<![\w.])(\d\d?)\.0+(?![\w.])")
_FRAME = re.compile(r"[\W_]*(?:--|==|~~|-[+:]|[+:]-|[─━═┄╌—]|\+{4})[\W_]*")
_NAMES = re.compile(r"\W*([A-Za-z][A-Za-z_ ]*)\d+(?:\W+\1\d+){3,}\W*")
_STROKES = re.compile(rf"[\s,;{_BARS}]*([-_*])(?:\1|[\s,;{_BARS}])*")
_ROW_ENDS = re.compile(r"(?<=[\])}])[,;]\s*$|(?<=\S)\|\s*$|\|(?=\])|^\s*\[?\|(?=\s*\w)")
"""What joins a row to the next in a program's list, or in MiniZinc's `[| 1, 2 | 3, 4 |]`."""
_NOTE = re.compile(r"[^\W\d_]{3}")


@dataclass(frozen=True)
class Row:
    line: int
    cells: Sequence[str]
    text: str = ""
    """As it was written; empty for a list, which has no frame to be confused with."""

    @staticmethod
    def of(line: int, text: str, notation: Notation) -> "Row | None":
        """The row of a grid that the text is, if it is one."""
        text = text.partition(" #")[0]
        words = WORD.findall(text)
        longest = max(map(len, words), default=0)
        if longest > notation.widest_row or (longest >= SHORTEST and len(words) > 1):
            return None
        if ROUNDED.search(text) or _NAMES.fullmatch(text) or _is_prose(words):
            return None
        cells = split_cells(text)
        if _STROKES.fullmatch(text):
            return Row(line, cells, text) if MIN_SIZE <= len(cells) <= notation.sizes[-1] else None
        fits = len(cells) <= notation.widest_row and is_row(cells, notation.alphabet)
        return Row(line, cells, text) if fits and not is_frame(text) else None

    def only(self, columns: Iterable[int]) -> "Row":
        return replace(self, cells=[self.cells[column] for column in columns])

    @cached_property
    def stroke(self) -> str | None:
        """The dash, underscore or star that the row is made of, if it is."""
        strokes = _STROKES.fullmatch(self.text)
        return strokes[1] if strokes else None

    @cached_property
    def may_be_spacing(self) -> bool:
        """Empty fields and strokes are either a row of blanks, or space between rows."""
        return bool(self.text) and (not any(self.cells) or self.stroke is not None)

    @property
    def has_note(self) -> bool:
        return bool(_NOTE.search(self.text))

    @property
    def is_labels(self) -> bool:
        return counts_up([cell for cell in self.cells if cell])

    @property
    def layout(self) -> str:
        """The text with its cells masked, to compare with another row's."""
        masked = re.sub(r"(?<!\S)[\w.*-]{2}(?!\S)|[\w.*-]", "c", self.text.strip())
        return " ".join(masked.split())


def is_frame(line: str) -> bool:
    """Whether the line is part of a frame, like `+---+---+`. Plain dashes may also be blanks."""
    return not any(map(str.isalnum, line)) and bool(_FRAME.search(line[:200]))


def delimiter_of(line: str) -> str | None:
    delimiter = max(",;\t", key=line.count)
    return delimiter if delimiter in line else None


def split_fields(line: str, delimiter: str) -> list[str]:
    try:
        fields = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:  # A field of over 128 kB, which no table of puzzles has.
        return [line]
    return [*map(str.strip, fields)]


@lru_cache(256)
def is_cell(field: str) -> bool:
    return bool(_CELL.fullmatch(field))


def tidy(field: str) -> str:
    """A cell as programs export it: 5.0 is 5, and a missing value is blank."""
    if len(field) <= 2:
        return field
    return "" if field.lower() in ("nan", "none", "null") else _WHOLE.sub(r"\1", field)


def tidied(fields: Iterable[str]) -> list[str]:
    """Each field, stripped and tidy."""
    cells = [*map(str.strip, fields)]
    return [*map(tidy, cells)] if max(map(len, cells), default=0) > 2 else cells


def split_cells(line: str) -> Sequence[str]:
    """The line's cells, if it is made of cells: its fields, its numbers, or its characters."""
    if line.strip(" ").isalnum() or not line.translate(_NO_PLAIN_CELLS):
        return line.strip()
    line = without_label(line)
    if fields := _delimited(line) or _between_bars(line.strip()):
        return fields
    words = line.translate(_TO_SPACES).replace(",", " ").replace(";", " ").split()
    # A small board may be written in pairs of cells, as in "12 34".
    are_pairs = len(words) <= 5 and all(len(word) == 2 for word in words)
    are_blanks = words[:MIN_SIZE] == ["-1"] * MIN_SIZE
    if are_mostly_cells(words) and (are_blanks or not are_pairs):
        return words
    return "".join(words)


def are_mostly_cells(words: Sequence[str]) -> bool:
    return sum(map(is_cell, words)) >= 0.75 * len(words)


def is_row(cells: Sequence[str], alphabet: str | None, size: int | None = None) -> bool:
    """Whether the cells read as part of a puzzle, perhaps with a slip, rather than as words."""
    if len(cells) < MIN_SIZE:
        return False
    text = "".join(cells)
    others = text.translate(_NO_PLAIN_CELLS)
    if not isinstance(cells, str):
        words = [cell for cell in cells if len(cell) > 2]
        if len(words) > sum(map(bool, cells)) / 4:
            return False
    # A quarter of the cells may be slips, or fewer if the row begins with them, as a title does.
    begins_with_slips = others[:2] == text[:2]
    most_slips = (len(cells) - 1) / 4 if begins_with_slips else len(cells) / 4
    if len(others) <= most_slips:
        return True
    # Letters are values if they come in one case, and the board is large enough for them.
    if size is None:
        size = len(cells) if len(cells) < len(NUMERALS) else round(len(cells) ** 0.5)
    letters = alphabet or ascii_uppercase[:size]
    strangers = sum(char not in letters for char in others.upper())
    return (others.isupper() or others.islower()) and strangers <= len(cells) / 12


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells are labels: 0 1 2 ..., 1 2 3 ... or A B C ..., perhaps with no I."""
    text = " ".join(cells).upper() + " "
    numbers = [str(number) for number in range(len(cells) + 1)]
    orders = (numbers, numbers[1:], ascii_uppercase, ascii_uppercase.replace("I", ""))
    return len(cells) >= 4 and any((" ".join(order) + " ").startswith(text) for order in orders)


def _is_prose(words: list[str]) -> bool:
    """Letters as values stand in groups of one length, and the words of a title do not."""
    lengths = {len(word) for word in words if len(word) > 2 and word.rstrip(".!?").isalpha()}
    return len(lengths) > 1


def _delimited(line: str) -> list[str] | None:
    """Cells as the fields of a table, without any note to their right."""
    delimiter = delimiter_of(line)
    if not delimiter or line.count(delimiter) < MIN_SIZE - 1:
        return None
    bare = _ROW_ENDS.sub("", line).translate(_NO_WRAPPING)
    fields = tidied(bare.split(delimiter))
    notes = (n for n, field in enumerate(fields[: len(NUMERALS) + 1]) if _NOTE.search(field))
    note = next(notes, 0)
    if note >= MIN_SIZE and any(fields[:note]):
        fields = fields[:note]
    filled = [field for field in fields if field]
    if filled and 2 * sum(map(is_cell, filled)) <= len(filled):
        return None
    return [*filterfalse(_BAR.fullmatch, fields)]


def _between_bars(line: str) -> list[str] | None:
    """Cells that bars hold in place, so that a space can be a blank: `| 5 |   |`, `| 5   7 |`."""
    first, *parts = _BAR.split(line)
    if first or len(parts) < 3 or parts.pop():
        return None
    if len(parts) >= 4 and all(is_cell(part.strip()) for part in parts):
        return [part.strip() for part in parts]
    width = len(parts[0])
    if width % 2 and all(len(part) == width and part[::2].isspace() for part in parts):
        return [cell.strip() for part in parts for cell in part[1::2]]
    return None
