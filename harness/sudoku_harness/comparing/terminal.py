"""A comparison on the terminal. The findings come last, where the eye is when it ends."""

from collections.abc import Iterable, Sequence

from rich.table import Table
from rich.text import Text

from sudoku_harness.comparing import wording
from sudoku_harness.comparing.changes import Changes, Trend
from sudoku_harness.comparing.summary import Standing, Summary
from sudoku_harness.render.terminal import new_table, out, plain

_ROOM_FOR_PADDING, _ROOM_FOR_INTERVALS = 90, 108


def print_standings(summary: Summary) -> None:
    shown = len(wording.COLUMNS) - (out.width < _ROOM_FOR_INTERVALS)
    header = [name.replace(" (", "\n(") for name in wording.COLUMNS[:shown]]
    for table in summary.sets:
        rows = [
            (row.cells[:shown], _style(row.standing)) for row in wording.rows_of(table, summary)
        ]
        out.print(plain(table.name, "bold") + plain(f"  {wording.describe(table)}", "dim"))
        out.print(_table(header, rows))
        out.print()
    if summary.sets:
        out.print(plain(wording.LEGEND, "dim"))
        out.print()
    if summary.batches:
        out.print(plain(wording.BATCH_TITLE, "bold"))
        out.print(
            _table(wording.BATCH_COLUMNS, [(wording.batch_cells(b), "") for b in summary.batches])
        )
        out.print()
    for note in wording.notes(summary):
        out.print(plain(note, "yellow"))
    for number, finding in enumerate(wording.findings(summary)):
        out.print(plain(finding, "" if number else "bold"))


def print_changes(changes: Changes) -> None:
    styles = {trend: "red" if trend.is_bad else "green" for trend in Trend} | {Trend.SAME: ""}
    rows = [(wording.change_cells(change), styles[change.trend]) for change in changes.rows]
    out.print(_table(wording.CHANGE_COLUMNS, rows))
    out.print()
    for note in changes.notes:
        out.print(plain(note, "yellow"))
    out.print(plain(wording.verdict_on(changes), "bold"))


def _style(standing: Standing) -> str:
    if standing.rank is None:
        return "red"
    return "dim" if not standing.solved else "bold" if standing.rank == 1 else ""


def _table(header: Sequence[str], rows: Iterable[tuple[Sequence[str], str]]) -> Table:
    table = new_table()
    table.padding, table.pad_edge = (0, int(out.width >= _ROOM_FOR_PADDING), 0, 0), False
    for name in header:
        if name in wording.TEXT_COLUMNS:
            table.add_column(Text(name), overflow="fold")
        else:
            table.add_column(Text(name), justify="left" if name == "#" else "right", no_wrap=True)
    for cells, style in rows:
        table.add_row(*map(plain, cells), style=style)
    return table
