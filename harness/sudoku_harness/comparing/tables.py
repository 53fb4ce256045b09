"""The tables of a comparison, made once for the terminal, the page, Markdown and LaTeX."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from statistics import fmean

from sudoku_harness.comparing import exports, wording
from sudoku_harness.comparing.changes import Change, Changes, Trend
from sudoku_harness.comparing.results import counts_against
from sudoku_harness.comparing.schema import RunPlan
from sudoku_harness.comparing.stats import Ratio
from sudoku_harness.comparing.summary import SetSummary, Standing, Summary
from sudoku_harness.comparing.wording import NOTHING
from sudoku_harness.render.table import Cell, Column, Table, Tone
from sudoku_harness.render.text import duration, plural

_MAIN_COUNTERS = ("placements", "decisions", "branches", "num_branches")
"""A ranking shows the first of these that a solver counts, or else its own first counter."""


def all_tables(summary: Summary, changes: Changes | None) -> list[Table]:
    """What a document holds, in order."""
    tables = [changes_table(changes)] if changes else []
    if len(summary.sets) > 1:
        tables.append(overview_table(summary))
    for each in summary.sets:
        tables += ranking_table(each, summary), effort_table(each, summary)
    tables += batch_table(summary), solver_table(summary)
    return [table for table in tables if table.rows]


def overview_table(summary: Summary) -> Table:
    """Solvers by sets. The rows are in a rough order, but no rank is claimed across sets."""
    names = dict.fromkeys(each.solver for table in summary.sets for each in table.ranking)
    order = sorted(names, key=lambda name: _mean_rank(name, summary))
    columns = [_solver_column(order, summary)]
    for table in summary.sets:
        cells = [_overview_cell(table.standing(name), summary.plan) for name in order]
        columns.append(Column(table.name, cells, detail=wording.kind_of(table)))
    if summary.plan.accuracy:
        about, legend = "share of the boards solved", ""
    else:
        about, legend = "time, as a multiple of the best solver's", _legend_of_marks(columns)
    records = exports.standing_records(summary, summary.sets)
    return Table(columns, "Solvers by sets", about, legend, records)


def ranking_table(table: SetSummary, summary: Summary) -> Table:
    standings, plan = table.ranking, summary.plan
    ranks = [each.rank for each in standings]

    def column(name: str, cell: Callable[[Standing], Cell], is_key: bool = False) -> Column:
        cells = [replace(cell(each), tone=_tone(each)) for each in standings]
        return Column(name, cells, is_text=name == "solver", is_key=is_key)

    def rank(each: Standing) -> Cell:
        tied = "=" * (ranks.count(each.rank) > 1)
        return Cell(f"{each.rank}{tied}" if each.rank else NOTHING, each.rank)

    accuracy = [
        column("share", lambda each: _share(each.solved / each.attempts)),
        column("right cells", lambda each: _share(each.right_cells)),
    ]
    costs = [
        replace(column("memory", lambda each: _memory(each.peak_memory)), begins_group=True),
        column("build", lambda each: _time(each.build_seconds)),
        column("search", lambda each: _time(each.search_seconds)),
        column("effort", _effort_cell),
    ]
    columns = [
        column("#", rank, is_key=True),
        column("solver", lambda each: _solver_cell(each.solver, summary), is_key=True),
        column("solved", lambda each: _solved(each.solved, each.attempts)),
        *(accuracy if plan.accuracy else []),
        column("× best", _ratio_cell),
        column("95% interval", _interval_cell),
        column("median", lambda each: Cell(wording.median_of(each, plan.timeout), each.median)),
        column("PAR-2 mean", lambda each: _time(each.par2 if wording.has_run(each) else None)),
        column("worst", lambda each: Cell(each.obstacle or duration(each.worst), each.worst)),
        *(each for each in costs if any(cell.text != NOTHING for cell in each.cells)),
    ]
    records = exports.standing_records(summary, [table])
    legend = ranking_legend(summary, columns)
    return Table(columns, f"Ranking on {table.name}", wording.describe_set(table), legend, records)


def ranking_legend(summary: Summary, columns: Sequence[Column]) -> str:
    rank = wording.ACCURACY_RANK_LEGEND if summary.plan.accuracy else wording.RANK_LEGEND
    has_effort = any(column.name in ("build", "search", "effort") for column in columns)
    parts = wording.RATIO_LEGEND, _legend_of_marks(columns), wording.EFFORT_LEGEND * has_effort
    return " ".join([rank, *filter(None, parts)])


def effort_table(table: SetSummary, summary: Summary) -> Table:
    """Every counter, where the ranking has room for only one of each solver."""
    standings = [each for each in table.ranking if each.rank and each.effort]
    counted = [sum(bool(effort.counts) for effort in each.efforts) for each in standings]
    tallies = [[_tally(*count) for count in each.effort.items()] for each in standings]
    columns = [
        _solver_column([each.solver for each in standings], summary),
        Column("boards", [_count(count) for count in counted], is_key=True),
        Column("median counts", [Cell(", ".join(each)) for each in tallies], is_text=True),
    ]
    legend = (
        "Medians over separate, untimed runs of some boards that the solver finished, so a slow "
        "solver's are those of its easier boards. Two libraries may mean different things by "
        "one name."
    )
    records = exports.standing_records(summary, [table])
    return Table(columns, f"Effort on {table.name}", wording.kind_of(table), legend, records)


def batch_table(summary: Summary) -> Table:
    batches = summary.batches
    columns = [
        _set_column([batch.set for batch in batches]),
        _solver_column([batch.solver for batch in batches], summary),
        Column("solved", [_solved(each.solved, each.boards) for each in batches]),
        Column("each", [_time(each.per_second and 1 / each.per_second) for each in batches]),
        Column("per second", [_count(each.per_second) for each in batches]),
    ]
    about = f"many boards in one call, on {plural(summary.plan.threads, 'thread')}; not ranked"
    return Table(columns, "Batch throughput", about, "", exports.batch_records(summary))


def solver_table(summary: Summary) -> Table:
    records = exports.solver_records(summary)

    def texts(name: str) -> Column:
        return Column(name, [Cell(record[name]) for record in records], is_text=True)

    startups = [_time(each["startup_seconds"] or None) for each in records]
    columns = [
        _solver_column([record["solver"] for record in records], summary),
        *(each for each in map(texts, ["graded", "version", "libraries"]) if _has_text(each)),
        Column("start-up", startups, begins_group=True),
        Column("warm-up", [_time(each["warmup_seconds"] or None) for each in records]),
        Column("memory", [_memory(each["peak_memory"]) for each in records]),
    ]
    legend = "Start-up and warm-up are outside every other time. Memory is the process's peak."
    about = f"each had {wording.describe_limits(summary.plan)}"
    return Table(columns, "The solvers", about, legend, records)


def changes_table(changes: Changes) -> Table:
    """The worst changes come first."""
    trends = list(Trend)
    rows = sorted(changes.rows, key=lambda row: trends.index(row.trend))

    def column(name: str, cell: Callable[[Change], Cell]) -> Column:
        cells = [replace(cell(row), tone=tone(row.trend)) for row in rows]
        is_key = name in ("set", "solver")
        return Column(name, cells, is_text=is_key or name == "change", is_key=is_key)

    def tone(trend: Trend) -> Tone:
        return "bad" if trend.is_bad else "" if trend is Trend.SAME else "good"

    def size(row: Change) -> Cell:
        if not row.ratio:
            return Cell(NOTHING)
        return Cell(wording.size_of_change(row.ratio), row.ratio.value, ratio=row.ratio)

    def interval(row: Change) -> Cell:
        if not row.ratio:
            return Cell("")
        return Cell(wording.interval(wording.at_least_one(row.ratio)), row.ratio.low)

    def solved(row: Change) -> Cell:
        text = f"{row.solved_before:,} → {row.solved_now:,} of {row.boards:,}"
        return Cell(text, row.solved_now - row.solved_before)

    columns = [
        column("set", lambda row: Cell(row.set)),
        column("solver", lambda row: Cell(row.solver, solver=row.solver)),
        column("change", lambda row: Cell(row.trend)),
        column("by", size),
        column("95% interval", interval),
        column("solved", solved),
    ]
    legend = _legend_of_marks(columns[-2:])
    if any(row.trend is Trend.SAME for row in changes.rows):
        same = f"“same” means that the time did not surely change by over {changes.tolerance:.0%}."
        legend = f"{same} {legend}".strip()
    about = "on the puzzles that both runs have"
    return Table(columns, "Against the older run", about, legend, exports.change_records(changes))


def _legend_of_marks(columns: Iterable[Column]) -> str:
    texts = [cell.text for column in columns if not column.is_text for cell in column.cells]
    legends = {wording.BOUND: wording.BOUND_LEGEND, wording.SCORE: wording.SCORE_LEGEND}
    return " ".join(legend for mark, legend in legends.items() if mark in "".join(texts))


def _mean_rank(name: str, summary: Summary) -> float:
    """As a share of each set's field, since the sets may have different solvers."""
    shares = [
        (each.rank - 1) / len(table.ranking)
        for table in summary.sets
        if (each := table.standing(name)) and each.rank
    ]
    return fmean(shares or [math.inf])


def _overview_cell(standing: Standing | None, plan: RunPlan) -> Cell:
    if standing is None:
        return Cell(NOTHING, tone="faint", detail="left out")
    if standing.rank is None:
        failed_here = [each for each in standing.verdicts if counts_against(each, plan.accuracy)]
        return Cell(failed_here[0] if failed_here else "unranked", tone="bad")
    solved, tone = f"{standing.solved:,}/{standing.attempts:,} solved", _tone(standing)
    median = wording.median_of(standing, plan.timeout)
    if plan.accuracy:
        right = standing.right_cells
        detail = "" if right is None else f"{wording.percent(right)} of cells"
        return replace(_share(standing.solved / standing.attempts), tone=tone, detail=detail)
    cell = replace(_ratio_cell(standing), tone=tone, detail=solved if standing.obstacle else median)
    return replace(cell, text=standing.obstacle or "") if cell.text == NOTHING else cell


def _tone(standing: Standing) -> Tone:
    if standing.rank is None:
        return "bad"
    return "faint" if not standing.solved else "first" if standing.rank == 1 else ""


def _ratio_cell(standing: Standing) -> Cell:
    if standing.ratio is None:
        return Cell("unranked")
    text, bound = wording.ratio_of(standing), wording.bound_of(standing)
    drawn = Ratio(bound, bound, bound, is_score=True) if bound else standing.ratio
    return Cell(text, standing.ratio.value, ratio=None if text == NOTHING else drawn)


def _interval_cell(standing: Standing) -> Cell:
    if not (standing.ratio and standing.solved):
        return Cell("")
    return Cell(wording.interval(standing.ratio), standing.ratio.low)


def _effort_cell(standing: Standing) -> Cell:
    effort = standing.effort
    name = next((name for name in (*_MAIN_COUNTERS, *effort) if name in effort), None)
    return Cell(NOTHING) if name is None else Cell(_tally(name, effort[name]), effort[name])


def _tally(name: str, count: float) -> str:
    return f"{count:,.0f} {name}"


def _solver_cell(name: str, summary: Summary) -> Cell:
    is_marked = any(solver.name == name and solver.elsewhere for solver in summary.solvers)
    return Cell(name + " *" * is_marked, solver=name)


def _solver_column(names: Iterable[str], summary: Summary) -> Column:
    cells = [_solver_cell(name, summary) for name in names]
    return Column("solver", cells, is_text=True, is_key=True)


def _set_column(names: Iterable[str]) -> Column:
    return Column("set", [Cell(name) for name in names], is_text=True, is_key=True)


def _has_text(column: Column) -> bool:
    return any(cell.text for cell in column.cells)


def _solved(solved: int, boards: int) -> Cell:
    return Cell(f"{solved:,}/{boards:,}", solved)


def _time(seconds: float | None) -> Cell:
    return Cell(NOTHING if seconds is None else duration(seconds), seconds)


def _count(count: float | None) -> Cell:
    return Cell(NOTHING if count is None else f"{count:,.0f}", count)


def _share(share: float | None) -> Cell:
    return Cell(NOTHING if share is None else wording.percent(share), share)


def _memory(size: int) -> Cell:
    return Cell(f"{size / 2**20:,.0f} MB", size) if size else Cell(NOTHING)
