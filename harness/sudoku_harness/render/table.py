"""A table of text, with what any view needs to lay it out, colour it and sort it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, Protocol

from rich.cells import cell_len

from sudoku_harness.render.text import printable

Tone = Literal["", "first", "faint", "good", "doubtful", "bad"]


class Interval(Protocol):
    @property
    def value(self) -> float: ...
    @property
    def low(self) -> float: ...
    @property
    def high(self) -> float: ...
    @property
    def is_score(self) -> bool: ...


@dataclass(frozen=True)
class Cell:
    text: str
    value: float | None = None
    """What it sorts by, in a column of numbers."""
    tone: Tone = ""
    solver: str | None = None
    """The solver that it names."""
    ratio: Interval | None = None
    """What the page draws for it, as a bar or a colour."""
    detail: str = ""
    """A second line, where there is room for one."""
    link: str = ""
    """The address that it leads to on a page."""


@dataclass(frozen=True)
class Column:
    name: str
    cells: Sequence[Cell]
    is_text: bool = False
    """Text stands to the left, and numbers to the right."""
    is_key: bool = False
    """Whether it tells which row this is, and so stands in every part of a split table."""
    wraps: bool = False
    """Whether it holds sentences, which may take several lines."""
    begins_group: bool = False
    """Whether a table that must be split is best split here."""
    detail: str = ""

    @property
    def folds(self) -> bool:
        return self.is_key or self.wraps

    @cached_property
    def has_ratios(self) -> bool:
        return any(cell.ratio for cell in self.cells)

    @cached_property
    def width(self) -> int:
        texts = self.name, *(cell.text for cell in self.cells)
        return max(cell_len(printable(text)) for text in texts)


@dataclass(frozen=True)
class Table:
    columns: Sequence[Column]
    title: str = ""
    about: str = ""
    legend: str = ""
    records: list[dict[str, Any]] = field(default_factory=list)
    """Its figures as plain numbers."""

    @property
    def rows(self) -> list[tuple[Cell, ...]]:
        return list(zip(*(column.cells for column in self.columns)))

    def without_empty_columns(self) -> "Table":
        kept = [column for column in self.columns if any(cell.text for cell in column.cells)]
        return replace(self, columns=kept)

    def split(self, width: int, fold_at: int) -> Iterator["Table"]:
        """Parts of at most `width` characters, if text that may fold does so at `fold_at`."""

        def needed(columns: Sequence[Column]) -> int:
            widths = [min(each.width, fold_at) if each.folds else each.width for each in columns]
            return sum(widths) + len(widths) - 1

        keys = [column for column in self.columns if column.is_key]
        others = self.columns[len(keys) :]
        part: list[Column] = []
        for at, column in enumerate(others):
            together = others[at:] if column.begins_group else [column]
            if keys and part and needed([*keys, *part, *together]) > width:
                yield replace(self, columns=keys + part)
                part = []
            part.append(column)
        yield replace(self, columns=keys + part)
