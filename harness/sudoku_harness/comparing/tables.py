"""The tables of a comparison, made once for the terminal, the page, Markdown and LaTeX."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import fmean

from sudoku_harness.comparing import columns, wording
from sudoku_harness.comparing.changes import Changes, Trend
from sudoku_harness.comparing.columns import Record, Row
from sudoku_harness.comparing.effects import find_effects
from sudoku_harness.comparing.results import costs_rank
from sudoku_harness.comparing.summary import SetSummary, Summary
from sudoku_harness.comparing.wording import NOTHING
from sudoku_harness.render.table import Cell, Column, Table
from sudoku_harness.wording import plural

_LEGENDS_OF_MARKS = {
    wording.BOUND: "is a bound, as some boards timed out.",
    wording.SCORE: "is a score, not a speed: an unsolved board counts as twice the limit.",
}


def all_tables(summary: Summary, changes: Changes | None) -> list[Table]:
    """What a document holds, in order."""
    tables = [changes_table(changes)] if changes else []
    tables.append(effects_table(summary))
    if len(summary.sets) > 1:
        tables.append(overview_table(summary))
    for each in summary.sets:
        tables += ranking_table(each, summary), effort_table(each, summary)
    tables += batch_table(summary), solver_table(summary)
    return [table for table in tables if table.rows]


def standing_records(summary: Summary) -> list[Record]:
    """One for every solver on every set."""
    standings = ((each, table) for table in summary.sets for each in table.ranking)
    return _records_of([columns.standing_row(*each, summary) for each in standings])


def overview_table(summary: Summary) -> Table:
    """Solvers by sets. The rows are in a rough order, but no rank is claimed across sets."""
    names = dict.fromkeys(each.solver for table in summary.sets for each in table.ranking)
    order = sorted(names, key=lambda name: _mean_rank(name, summary))
    solvers = [columns.solver_cell(name, summary) for name in order]
    shown = [Column("solver", solvers, is_text=True, is_key=True)]
    for table in summary.sets:
        cells = [_overview_cell(name, table, summary) for name in order]
        shown.append(Column(table.name, cells, detail=wording.kind_of(table)))
    about = "time, as a multiple of the best solver's"
    if summary.plan.accuracy:
        about = "share of the boards solved"
    legend = f"{_best_is_not_first(summary)} {_marks_in(shown)}".strip()
    return Table(shown, "Solvers by sets", about, legend, standing_records(summary))


def ranking_table(table: SetSummary, summary: Summary) -> Table:
    rows = [columns.standing_row(each, table, summary) for each in table.ranking]
    title, about = f"Ranking on {table.name}", wording.describe_set(table, summary.plan)
    made = _table_of(rows, title, about, keys=["#", "solver"], split_at="memory")
    return replace(made, legend=ranking_legend(summary, made.columns))


def ranking_legend(summary: Summary, shown: Sequence[Column]) -> str:
    parts = ["The rank is 1 plus the number of solvers that are surely faster."]
    if summary.plan.accuracy:
        parts = ["Solvers are ranked by the boards solved, then by right cells, then by time."]
    names = {column.name for column in shown}
    if "× best" in names:
        parts.append("× best is the geometric mean of the ratios to the best, board by board.")
    parts += _best_is_not_first(summary), _marks_in(shown)
    if names & {"build", "search", "effort"}:
        parts.append("Effort, build and search are medians over separate runs of some boards.")
    return " ".join(filter(None, parts))


def effort_table(table: SetSummary, summary: Summary) -> Table:
    rows = [columns.effort_row(each, summary) for each in table.ranked if each.effort]
    legend = (
        "Medians over separate, untimed runs of some boards that the solver finished, so a slow "
        "solver's are those of its easier boards. Two libraries may mean different things by "
        "one name."
    )
    title = f"Effort on {table.name}"
    return _table_of(rows, title, wording.kind_of(table), legend, keys=["solver", "boards"])


def effects_table(summary: Summary) -> Table:
    rows = [columns.effect_row(effect) for effect in find_effects(summary)]
    legend = (
        "Each is the geometric mean over the boards, and over the pairs of solvers that differ in "
        "that option alone. An interval that holds 1 shows no sure effect. A wide range by pair "
        "means that the other options change the effect."
    )
    about, keys = "each value against the first", ["set", "solver", "option", "change"]
    table = _table_of(rows, "Effect of each option", about, legend, keys)
    if len({row.record["solver"] for row in rows}) == 1:
        kept = [column for column in table.columns if column.name != "solver"]
        return replace(table, columns=kept, about=f"of {rows[0].record['solver']}, {about}")
    return table


def batch_table(summary: Summary) -> Table:
    rows = [columns.batch_row(batch, summary) for batch in summary.batches]
    about = f"many boards in one call, on {plural(summary.plan.threads, 'thread')}; not ranked"
    return _table_of(rows, "Batch throughput", about)


def solver_table(summary: Summary) -> Table:
    rows = [columns.solver_row(solver, summary) for solver in summary.solvers if solver.called]
    legend = "Start-up and warm-up are outside every other time. Memory is the process's peak."
    about = f"each had {wording.describe_limits(summary.plan)}"
    return _table_of(rows, "The solvers", about, legend, split_at="start-up")


def changes_table(changes: Changes) -> Table:
    """The worst changes come first."""
    ordered = sorted(changes.rows, key=lambda change: list(Trend).index(change.trend))
    legend = changes.runs
    if any(change.trend is Trend.SAME for change in ordered):
        legend += f" “same” means that no time surely changed by over {changes.tolerance:.0%}."
    rows, about = [*map(columns.change_row, ordered)], "on the puzzles that both runs have"
    return _table_of(rows, "Against the older run", about, legend)


def _table_of(
    rows: Sequence[Row],
    title: str,
    about: str,
    legend: str = "",
    keys: Sequence[str] = ("set", "solver"),
    split_at: str = "",
) -> Table:
    """A column that no row fills is left out. One with no numbers in it is text."""
    shown = []
    for name in dict.fromkeys(name for row in rows for name in row.cells):
        cells = [row.cells[name] for row in rows]
        is_text = all(cell.value is None for cell in cells)
        if any(cell.text not in ("", NOTHING) for cell in cells):
            shown.append(Column(name, cells, is_text, name in keys, begins_group=name == split_at))
    return Table(shown, title, about, f"{legend} {_marks_in(shown)}".strip(), _records_of(rows))


def _records_of(rows: Sequence[Row]) -> list[Record]:
    """All with the same keys."""
    empty = dict.fromkeys(key for row in rows for key in row.record)
    return [empty | row.record for row in rows]


def _best_is_not_first(summary: Summary) -> str:
    if all(table.best == table.ranked[0].solver for table in summary.sets if table.ranked):
        return ""
    return "The best is the fastest of those that solved every board, if any did."


def _marks_in(shown: Iterable[Column]) -> str:
    """What the marks of a bound and a score mean, if the figures have any."""
    figures = "".join(cell.text for column in shown if not column.is_text for cell in column.cells)
    return " ".join(f"{mark} {said}" for mark, said in _LEGENDS_OF_MARKS.items() if mark in figures)


def _mean_rank(name: str, summary: Summary) -> float:
    """As a share of each set's field, since the sets may have different solvers."""
    shares = [
        (each.rank - 1) / len(table.ranking)
        for table in summary.sets
        for each in table.ranking
        if each.solver == name and each.rank
    ]
    return fmean(shares or [math.inf])


def _overview_cell(name: str, table: SetSummary, summary: Summary) -> Cell:
    """The main cell of the solver's row in the set's ranking, with another under it."""
    standing, accuracy = table.standing(name), summary.plan.accuracy
    if standing is None:
        return Cell(NOTHING, tone="faint", detail="left out")
    cells = columns.standing_row(standing, table, summary).cells
    ratio = cells["× best"]
    if standing.rank is None:
        failed_here = (each for each in standing.verdicts if costs_rank(each, accuracy))
        return replace(ratio, text=next(failed_here, ratio.text))
    if accuracy:
        detail = "" if standing.right_cells is None else f"{cells['right cells'].text} of cells"
        return replace(cells["share"], detail=detail)
    if not standing.obstacle:
        return replace(ratio, detail=cells["median"].text)
    text = standing.obstacle if ratio.text == NOTHING else ratio.text
    return replace(ratio, text=text, detail=f"{cells['solved'].text} solved")
