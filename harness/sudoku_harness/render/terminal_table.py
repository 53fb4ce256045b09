"""A table on the terminal. Names and sentences fold, and the table splits, so nothing is cut.

Rich's own tables measure every cell several times, which a dry run of 200,000 steps cannot afford.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len, chop_cells
from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style

from sudoku_harness.render.table import Cell, Column, Table
from sudoku_harness.render.terminal import out
from sudoku_harness.render.text import printable

FOLD_AT = 13
"""Longer text folds before a table is split."""

_STYLES = {
    "": None,
    "first": Style(bold=True),
    "faint": Style(dim=True),
    "good": Style(color="green"),
    "doubtful": Style(color="yellow"),
    "bad": Style(color="red"),
}
_PLACES_TO_FOLD = re.compile(r"(?=:\S)|(?<=[ ,/_-])")


def print_table(table: Table, console: Console = out, may_fold: bool = True) -> None:
    """`may_fold=False` keeps each row on one line, however long, as a log needs."""
    if not may_fold:
        room = sum(column.width + 2 for column in table.columns)
        console.print(Segments(_segments(table, room)), crop=False)
        return
    for number, part in enumerate(table.split(console.width, FOLD_AT)):
        if number:
            console.print()
        console.print(Segments(_segments(part, console.width)), crop=False)


def _segments(table: Table, room: int) -> Iterator[Segment]:
    at_ease = [min(each.width, 2 * FOLD_AT) if each.wraps else each.width for each in table.columns]
    gap = 2 if sum(at_ease) + 2 * (len(at_ease) - 1) <= room else 1
    widths = _widths(table.columns, room, gap)
    header = [Cell(column.name, tone="first") for column in table.columns]
    yield from _row(header, table.columns, widths, gap)
    yield Segment("─" * (sum(widths) + gap * (len(widths) - 1)) + "\n")
    for cells in table.rows:
        yield from _row(cells, table.columns, widths, gap)


def _widths(columns: Sequence[Column], room: int, gap: int) -> list[int]:
    """The widest column that may fold gives way until the table fits."""
    widths = [column.width for column in columns]
    folding = [at for at, column in enumerate(columns) if column.folds]
    if folding:
        for _ in range(sum(widths) + gap * (len(widths) - 1) - room):
            widest = max(folding, key=widths.__getitem__)
            widths[widest] = max(widths[widest] - 1, 1)
    return widths


def _row(
    cells: Sequence[Cell], columns: Sequence[Column], widths: Sequence[int], gap: int
) -> Iterator[Segment]:
    folded = [_fold(printable(cell.text), width) for cell, width in zip(cells, widths)]
    for line in zip_longest(*folded, fillvalue=""):
        spaces = 0
        for text, cell, column, width in zip(line, cells, columns, widths):
            padding = width - cell_len(text)
            if not text:
                spaces += width + gap
            elif column.is_text:
                yield Segment(" " * spaces + text, _STYLES[cell.tone])
                spaces = padding + gap
            else:
                yield Segment(" " * (spaces + padding) + text, _STYLES[cell.tone])
                spaces = gap
        yield Segment.line()


def _fold(text: str, width: int) -> list[str]:
    """Text folds at a space, before an option or after a folder, where it can."""
    text = text.replace("\n", " ")
    if cell_len(text) <= width:
        return [text]
    lines = [""]
    for word in _PLACES_TO_FOLD.split(text):
        for piece in chop_cells(word, width):
            if cell_len((lines[-1] + piece).rstrip()) > width:
                lines.append("")
            lines[-1] += piece
    return [line.rstrip() for line in lines]
