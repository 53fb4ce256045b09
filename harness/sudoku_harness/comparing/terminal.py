"""A comparison on the terminal. The findings come last, where the eye is when it ends."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import JustifyMethod
from rich.table import Table
from rich.text import Text

from sudoku_harness.comparing import wording
from sudoku_harness.comparing.changes import Changes, Trend
from sudoku_harness.comparing.summary import Standing, Summary
from sudoku_harness.render.terminal import new_table, out, plain

Rows = Sequence[tuple[Sequence[str], str]]
"""The cells and the style of each row."""

_ROOM_FOR_A_NAME = 30


def print_standings(summary: Summary) -> None:
    tables = [
        [(row.cells, _style(row.standing)) for row in wording.rows_of(table, summary)]
        for table in summary.sets
    ]
    header: Sequence[str] = wording.COLUMNS
    widths = _widths(header, [row for rows in tables for row in rows])
    if sum(min(width, _ROOM_FOR_A_NAME) + 2 for width in widths) > out.width:
        header, widths = header[:-1], widths[:-1]
    for table, rows in zip(summary.sets, tables):
        _paragraph(
            plain(table.name, "bold") + plain(f"  {wording.describe(table)}", "dim"),
            _table(header, rows, widths),
        )
    if summary.sets:
        _paragraph(plain(wording.LEGEND, "dim"))
    if batches := [(wording.batch_cells(batch), "") for batch in summary.batches]:
        _paragraph(plain(wording.BATCH_TITLE, "bold"), _table(wording.BATCH_COLUMNS, batches))
    if notes := wording.notes(summary):
        _paragraph(*(plain(note, "yellow") for note in notes))
    for number, finding in enumerate(wording.findings(summary)):
        out.print(plain(finding, "" if number else "bold"))


def print_changes(changes: Changes, summary: Summary) -> None:
    styles = {trend: "red" if trend.is_bad else "green" for trend in Trend} | {Trend.SAME: ""}
    rows = [(wording.change_cells(change), styles[change.trend]) for change in changes.rows]
    _paragraph(_table(wording.CHANGE_COLUMNS, rows))
    for note in [*changes.notes, *wording.notes(summary), *wording.failures(summary)]:
        out.print(plain(note, "yellow"))
    out.print(plain(wording.verdict_on(changes), "bold"))


def _paragraph(*parts: Text | Table) -> None:
    for part in parts:
        out.print(part)
    out.print()


def _style(standing: Standing) -> str:
    if standing.rank is None:
        return "red"
    return "dim" if not standing.solved else "bold" if standing.rank == 1 else ""


def _widths(header: Sequence[str], rows: Rows) -> list[int]:
    return [max(map(cell_len, column)) for column in zip(header, *(cells for cells, _ in rows))]


def _table(header: Sequence[str], rows: Rows, widths: Sequence[int] = ()) -> Table:
    """Given the same `widths`, tables line up. Names fold, so that no figure is ever cut."""
    widths = widths or _widths(header, rows)
    spare = out.width - sum(widths) - (len(widths) - 1)
    table = new_table()
    table.padding, table.pad_edge = (0, int(spare >= len(widths)), 0, 0), False
    for name, width in zip(header, widths):
        if name in wording.NAME_COLUMNS:
            table.add_column(Text(name), overflow="fold", min_width=width if spare >= 0 else None)
        else:
            justify: JustifyMethod = "left" if name in wording.TEXT_COLUMNS else "right"
            table.add_column(Text(name), justify=justify, no_wrap=True, min_width=width)
    for cells, style in rows:
        table.add_row(*map(plain, cells[: len(header)]), style=style)
    return table
