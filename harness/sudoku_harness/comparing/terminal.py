"""A comparison on the terminal. It ends with one screen: solvers by sets, and the findings."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from sudoku_harness.comparing import findings, tables, wording
from sudoku_harness.comparing.changes import Changes
from sudoku_harness.comparing.summary import Summary
from sudoku_harness.render.table import Cell, Table
from sudoku_harness.render.terminal import out, plain
from sudoku_harness.render.terminal_table import FOLD_AT, print_table

_MOST_SHORT_ROWS = 12


def is_long(summary: Summary) -> bool:
    """Whether a table for each of several sets would fill the screen."""
    rows = sum(len(each.ranking) + 2 for each in summary.sets)
    return len(summary.sets) > 1 and rows > _MOST_SHORT_ROWS


def print_standings(summary: Summary, is_brief: bool) -> None:
    """`is_brief` leaves out the table of each set."""
    if not is_brief:
        _print_details(summary)
    _print_lines(_how_called(summary), "dim")
    _print_lines(findings.notes(summary), "yellow")
    if len(summary.sets) > 1:
        overview = _with_best_medians(tables.overview_table(summary), summary)
        is_too_wide = len(list(overview.split(out.width, FOLD_AT))) > 1
        _print_table(_abbreviated(overview) if is_too_wide else overview)
    if (effects := tables.effects_table(summary)).rows:
        _print_table(effects)
    first, *others = findings.findings(summary)
    out.print(plain(first, "bold"), *map(plain, others), sep="\n")


def print_changes(changes: Changes, summary: Summary) -> None:
    _print_table(tables.changes_table(changes))
    _print_lines(_how_called(summary), "dim")
    _print_lines([*changes.notes, *findings.notes(summary)], "yellow")
    for sentence in [*findings.what_changed(changes), *findings.failures(summary)]:
        out.print(plain(sentence, "bold"))


def _print_details(summary: Summary) -> None:
    rankings = [tables.ranking_table(each, summary) for each in summary.sets if each.ranking]
    columns = [column for table in rankings for column in table.columns]
    for table in rankings:  # One legend, after the last, serves them all.
        legend = tables.ranking_legend(summary, columns) if table is rankings[-1] else ""
        _print_table(replace(table, legend=legend))
    if summary.batches:
        _print_table(tables.batch_table(summary))


def _how_called(summary: Summary) -> Iterator[str]:
    """What was called in each user's file, and any settings that are not the usual."""
    for solver in wording.users_solvers(summary):
        if solver.profile and solver.called:
            libraries = wording.libraries_of(solver.profile)
            yield "; ".join(filter(None, [f"{solver.name}: {solver.called}", libraries]))
    if summary.plan.threads > 1 or summary.plan.env:
        yield f"Each solver had {wording.describe_limits(summary.plan)}."


def _with_best_medians(overview: Table, summary: Summary) -> Table:
    """A last row says what the ratios are ratios to."""
    if summary.plan.accuracy:
        return overview
    medians = []
    for table in summary.sets:
        best = table.standing(table.best)
        medians.append(wording.median_of(best, summary.plan.timeout) if best else wording.NOTHING)
    columns = [
        replace(column, cells=[*column.cells, Cell(text, tone="faint")])
        for column, text in zip(overview.columns, ["best's median", *medians])
    ]
    return replace(overview, columns=columns)


def _abbreviated(table: Table) -> Table:
    """Figures in five characters. Large ones are rounded down, so that a bound stays true."""

    def large(figure: re.Match[str]) -> str:
        value = int(figure[0].replace(",", ""))
        scale, suffix = (10**6, "M") if value >= 10**6 else (1000, "k")
        tenths = value * 10 // scale
        return f"{tenths / 10 if tenths < 100 else tenths // 10}{suffix}"

    def time(figure: re.Match[str]) -> str:
        value = float(figure[1])
        return f"{value:.1f}{figure[2]}" if value < 9.95 else f"{value:.0f}{figure[2]}"

    def cell(each: Cell) -> Cell:
        text = re.sub(r"\d+(,\d{3})+", large, each.text)
        return replace(each, text=re.sub(r"([\d.]+) (.?s)$", time, text))

    names, *figures = table.columns
    figures = [replace(column, cells=[*map(cell, column.cells)]) for column in figures]
    return replace(table, columns=[names, *figures])


def _print_lines(lines: Iterable[str], style: str) -> None:
    if shown := list(filter(None, lines)):
        out.print(*(plain(line, style) for line in shown), sep="\n", end="\n\n")


def _print_table(table: Table) -> None:
    out.print(plain(table.title, "bold") + plain(f"  {table.about}", "dim"))
    print_table(table)
    out.print()
    _print_lines([table.legend], "dim")
