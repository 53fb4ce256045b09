"""A table of text, with what any view needs to lay it out, colour it and sort it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from rich.cells import cell_len

from sudoku_harness.comparing import exports
from sudoku_harness.comparing.stats import Ratio
from sudoku_harness.render.text import printable

Tone = Literal["", "first", "faint", "good", "bad"]


@dataclass(frozen=True)
class Cell:
    text: str
    value: float | None = None
    """What it sorts by, in a column of numbers."""
    tone: Tone = ""
    solver: str | None = None
    """The solver that it names."""
    ratio: Ratio | None = None
    """What the page draws for it, as a bar or a colour."""
    detail: str = ""
    """A second line, where there is room for one."""


@dataclass(frozen=True)
class Column:
    name: str
    cells: Sequence[Cell]
    is_text: bool = False
    """Text stands to the left, and numbers to the right."""
    is_key: bool = False
    """Whether it tells which row this is, and so stands in every part of a split table."""
    begins_group: bool = False
    """Whether a table that must be split is best split here."""
    detail: str = ""

    @cached_property
    def has_ratios(self) -> bool:
        return any(cell.ratio for cell in self.cells)

    @cached_property
    def width(self) -> int:
        texts = self.name, *(cell.text for cell in self.cells)
        return max(cell_len(printable(text)) for text in texts)


@dataclass(frozen=True)
class Table:
    title: str
    about: str
    columns: Sequence[Column]
    legend: str
    records: Sequence[exports.Record]
    """Its figures as plain numbers."""

    @property
    def rows(self) -> list[tuple[Cell, ...]]:
        return list(zip(*(column.cells for column in self.columns)))

    def split(self, width: int, most_for_a_key: int) -> Iterator["Table"]:
        """Parts of at most `width` characters, if keys fold and a space divides the columns."""
        keys = [column for column in self.columns if column.is_key]
        room = width + 1 - sum(min(key.width, most_for_a_key) + 1 for key in keys)
        others = self.columns[len(keys) :]
        part: list[Column] = []
        for at, column in enumerate(others):
            together = others[at:] if column.begins_group else [column]
            if part and sum(each.width + 1 for each in [*part, *together]) > room:
                yield replace(self, columns=keys + part)
                part = []
            part.append(column)
        yield replace(self, columns=keys + part)
