"""Lone integers before the first puzzle: the number of puzzles, the shape of a box, or both."""

import re
from dataclasses import dataclass, field

from sudoku_harness.puzzles.reader.items import Fault, FaultKind
from sudoku_harness.puzzles.reader.rows import split_cells
from sudoku_solvers import Box
from sudoku_solvers.geometry import MIN_SIZE

_INTEGERS = re.compile(r"[1-9]\d{0,8}(?:\s{0,9}[\s,;xX]\s{0,9}[1-9]\d?){0,2}")
_COUNT = re.compile(r"([1-9]\d+)(?:[\s,;]+[1-9]\d?){0,2}")
_SQUARE = re.compile(r"\s*(\d\d)[xX]\1")


def are_integers(line: str) -> bool:
    """Whether the line is a number or a shape, and too short to be a row."""
    if not _INTEGERS.fullmatch(line.strip(",;\t ")):
        return False
    return bool(_SQUARE.match(line)) or len(split_cells(line)) < MIN_SIZE


def may_be_count(row: str) -> bool:
    """Whether a first row such as 10000 or 1000 9 is a count, and perhaps a size, given that no
    row of its width follows."""
    match = _COUNT.fullmatch(row.strip(",;\t "))
    return match is not None and (len(match[1]) < 8 or match[1].endswith("00000"))


@dataclass
class LeadingIntegers:
    numbers: list[int] = field(default_factory=list)
    line: int = 0
    are_labels: bool = False
    """Numbers between the puzzles show that those before the first were a label too."""

    def add(self, line: int, text: str) -> None:
        self.line = self.line or line
        self.numbers += map(int, re.findall(r"\d+", text))

    @property
    def box(self) -> Box | None:
        """The last two numbers, if they can be a box."""
        if len(self.numbers) < 2 or min(self.numbers[-2:]) < 2:
            return None
        return self.numbers[-2], self.numbers[-1]

    def check(self, count: int, size: int, are_grids: bool) -> list[Fault]:
        """Compare them with the `count` puzzles of `size` rows that came."""

        def is_shape(numbers: list[int]) -> bool:
            """The size, the side of a box, or both sides of either."""
            return len(numbers) <= 2 and size in (numbers[0] * numbers[-1], min(numbers))

        if not self.numbers or self.are_labels or not size:
            return []
        first, *rest = self.numbers
        *front, last = self.numbers
        if first == count and (not rest or is_shape(rest)):
            return []
        if last == count and front and is_shape(front):
            return []
        if is_shape(self.numbers) and (rest or count == 1 or are_grids):
            return []
        stated = " ".join(map(str, self.numbers))
        cause = f"{stated} is neither the number of puzzles ({count:,}) nor the shape of a box"
        return [Fault(self.line, cause, FaultKind.FILE)]
