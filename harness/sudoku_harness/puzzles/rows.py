"""Split a line into cells, whatever stands between them."""

import csv
import re
from collections.abc import Sequence
from string import ascii_uppercase, digits

from sudoku_harness.puzzles.notation import BLANKS, NUMERALS

_BARS = "|!¦│┃║┆┊╎"
_WRAPPING = "[](){}\"'`"
_TO_SPACES = str.maketrans(dict.fromkeys(_BARS + _WRAPPING + ":+/", " "))
_NO_WRAPPING = str.maketrans("", "", _WRAPPING)
_NO_PLAIN_CELLS = str.maketrans("", "", digits + BLANKS)
_BAR = re.compile(f"[{_BARS}]+")
_CELL = re.compile(r"\d{0,2}|\S")
_WHOLE = re.compile(r"(?<![\w.])(\d\d?)\.0+(?![\w.])")
_RULE = re.compile(r"[\W_]*(?:--|==|~~|-\+|\+-|[─━═┄╌—]|\+{4})[\W_]*")
_DASHES = re.compile(rf"[-\s,;{_BARS}]*")


def is_rule(line: str) -> bool:
    """Whether the line is part of a frame, like `+---+---+`. Plain dashes may also be blanks."""
    return not any(map(str.isalnum, line)) and bool(_RULE.search(line[:200]))


def is_dashes(line: str) -> bool:
    return "-" in line and bool(_DASHES.fullmatch(line))


def delimiter_of(line: str) -> str | None:
    delimiter = max(",;\t", key=line.count)
    return delimiter if delimiter in line else None


def split_fields(line: str, delimiter: str) -> list[str]:
    try:
        fields = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:  # A field of over 128 kB, which no table of puzzles has.
        return [line]
    return [field.strip() for field in fields]


def is_cell(field: str) -> bool:
    return bool(_CELL.fullmatch(field))


def tidy(field: str) -> str:
    """A cell as programs export it: 5.0 is 5, and a missing value is blank."""
    return "" if field.lower() in ("nan", "none", "null") else _WHOLE.sub(r"\1", field)


def split_cells(line: str) -> Sequence[str]:
    """The line's cells, if it is made of cells: its fields, its numbers, or its characters."""
    if line.strip(" ").isalnum() or not line.translate(_NO_PLAIN_CELLS):
        return line.strip()
    delimiter = delimiter_of(line)
    if delimiter and line.count(delimiter) >= 3:
        bare = re.sub(r"(?<=[\])}]),\s*$", "", line).translate(_NO_WRAPPING)
        fields = [tidy(field.strip()) for field in bare.split(delimiter)]
        filled = [field for field in fields if field]
        if not filled or 2 * sum(map(is_cell, filled)) > len(filled):
            return [field for field in fields if not _BAR.fullmatch(field)]
    if (boxed := _between_bars(line.strip())) is not None:
        return boxed
    words = line.translate(_TO_SPACES).replace(",", " ").replace(";", " ").split()
    pairs = len(words) <= 5 and all(len(word) == 2 for word in words)
    if not pairs and 4 * sum(map(is_cell, words)) >= 3 * len(words):
        return words
    return "".join(words)


def is_row(cells: Sequence[str], alphabet: str | None) -> bool:
    """Whether the cells read as part of a puzzle, perhaps with a slip, rather than as words."""
    if len(cells) < 4:
        return False
    text = "".join(cells)
    others = text.translate(_NO_PLAIN_CELLS)
    if 4 * sum(len(cell) > 2 for cell in cells) > len(cells):
        return False
    if 4 * len(others) <= len(cells) - (others[:2] == text[:2]):
        return True
    # Letters are values if they come in one case, and the board is large enough for them.
    size = len(cells) if len(cells) <= len(NUMERALS) else round(len(cells) ** 0.5)
    letters = alphabet or ascii_uppercase[:size]
    strangers = sum(char not in letters for char in others.upper())
    return (others.isupper() or others.islower()) and 12 * strangers <= len(cells)


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells are labels: 0 1 2 ..., 1 2 3 ... or A B C ..., perhaps with no I."""
    text = " ".join(cells).upper() + " "
    numbers = [str(number) for number in range(len(cells) + 1)]
    orders = (numbers, numbers[1:], ascii_uppercase, ascii_uppercase.replace("I", ""))
    return len(cells) >= 4 and any((" ".join(order) + " ").startswith(text) for order in orders)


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
