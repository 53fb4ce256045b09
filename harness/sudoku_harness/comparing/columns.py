"""Each column of a comparison, declared once: its heading, its text, and its raw values.

Tables show the text. CSV, JSON and data frames get the raw values, with times in seconds.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from sudoku_harness.comparing import wording
from sudoku_harness.comparing.changes import Change, Trend
from sudoku_harness.comparing.effects import Effect
from sudoku_harness.comparing.results import SolverResults, Throughput
from sudoku_harness.comparing.schema import RunPlan, option_text, varying_options
from sudoku_harness.comparing.stats import Estimate, Ratio
from sudoku_harness.comparing.summary import SetSummary, Standing, Summary
from sudoku_harness.comparing.wording import NOTHING
from sudoku_harness.render.table import Cell, Tone
from sudoku_harness.render.text import duration
from sudoku_harness.verdict import Verdict

Record = dict[str, Any]

_MAIN_COUNTERS = ("placements", "decisions", "branches", "num_branches")
"""A ranking shows the first of these that a solver counts, or else its own first counter."""


class Row:
    """A row of a table, and the record that is exported for it."""

    def __init__(self, tone: Tone = "") -> None:
        self.cells: dict[str, Cell] = {}
        self.record: Record = {}
        self._tone = tone

    def add(self, heading: str, shown: str | Cell | Callable[[Any], str], **raw: Any) -> None:
        """The first raw value is what the column sorts by, and what a function `shown` formats."""
        value = next(iter(raw.values()), None)
        if callable(shown):
            shown = NOTHING if value is None else shown(value)
        if isinstance(shown, str):
            shown = Cell(shown, None if isinstance(value, str) else value)
        self.cells[heading] = replace(shown, tone=self._tone)
        self.export(**raw)

    def export(self, **raw: Any) -> None:
        """Values that no table shows. JSON has no infinity."""
        self.record |= {name: None if value == math.inf else value for name, value in raw.items()}


def standing_row(each: Standing, table: SetSummary, summary: Summary) -> Row:
    row, solver = Row(_tone(each)), summary.solvers[each.row]
    is_shared = sum(other.rank == each.rank for other in table.ranking) > 1
    row.export(set=table.name, solver=each.solver)
    row.add("#", lambda rank: f"{rank}=" if is_shared else str(rank), rank=each.rank)
    row.add("solver", solver_cell(each.solver, summary))
    solved = f"{each.solved:,}/{each.attempts:,}"
    row.add("solved", solved, solved=each.solved, attempts=each.attempts)
    _add_share(row, "share", "share", each.share_solved)
    _add_share(row, "right cells", "right_cells", each.share_of_cells)
    _add_ratio(row, "× best", _ratio_cell(each), each.ratio, each.ratio if each.solved else None)
    row.export(ratio_at_least=each.at_least)
    row.add("median", wording.median_of(each, summary.plan.timeout), median=each.median)
    row.add("PAR-2 mean", duration, par2=each.par2, mean=each.mean)
    row.add("worst", each.obstacle or duration, worst=each.worst)
    row.add("memory", _megabytes, peak_memory=each.peak_memory)
    row.add("build", duration, build_seconds=each.build_seconds)
    row.add("search", duration, search_seconds=each.search_seconds)
    row.export(size=table.header.size, rules=table.header.rules, graded=solver.called or None)
    row.export(effort_boards=len(each.efforts), **option_values(each.row, summary.plan))
    row.add("effort", _main_effort(each.effort), **effort_values(each.effort))
    return row


def effort_row(each: Standing, summary: Summary) -> Row:
    """Every counter, where the ranking has room for only one of each solver."""
    row = Row()
    row.add("solver", solver_cell(each.solver, summary), solver=each.solver)
    row.add("boards", _whole, effort_boards=sum(bool(effort.counts) for effort in each.efforts))
    counts = ", ".join(f"{_whole(count)} {name}" for name, count in each.effort.items())
    row.add("median counts", Cell(counts), **effort_values(each.effort))
    return row


def batch_row(batch: Throughput, summary: Summary) -> Row:
    row = Row()
    row.add("set", str, set=batch.set)
    row.add("solver", solver_cell(batch.solver, summary), solver=batch.solver)
    solved = f"{batch.solved:,}/{batch.boards:,}"
    row.add("solved", solved, solved=batch.solved, boards=batch.boards, answered=batch.answered)
    row.add("each", duration, seconds_each=batch.per_second and 1 / batch.per_second)
    row.add("per second", _whole, per_second=batch.per_second, seconds=batch.seconds)
    return row


def solver_row(solver: SolverResults, summary: Summary) -> Row:
    row, profile = Row(), solver.profile
    assert profile
    row.add("solver", solver_cell(solver.name, summary), solver=solver.name)
    row.add("graded", str, graded=solver.called)
    row.add("way of calling", str, basis=profile.call.get("basis"))
    row.add("version", str, version=profile.version)
    row.add("libraries", str, libraries=wording.libraries_of(profile))
    row.add("start-up", duration, startup_seconds=profile.startup_seconds or None)
    row.add("warm-up", duration, warmup_seconds=profile.warmup_seconds or None)
    row.add("memory", _megabytes, peak_memory=profile.peak_memory or None)
    return row


def change_row(change: Change) -> Row:
    tone: Tone = "bad" if change.trend.is_bad else "good"
    row = Row("" if change.trend is Trend.SAME else tone)
    row.add("set", str, set=change.set)
    row.add("solver", Cell(change.solver, solver=change.solver), solver=change.solver)
    row.add("change", str, trend=change.trend)
    _add_change(row, change.ratio, change.solved_before, change.solved_now, change.boards)
    row.export(lost=change.lost, far_slower=change.far_slower)
    return row


def effect_row(effect: Effect) -> Row:
    """Only an effect that is sure has a colour."""
    table, ratio = effect.table, effect.ratio
    is_faster = ratio.inverse().is_slower()
    row = Row("bad" if ratio.is_slower() else "good" if is_faster else "faint")
    row.add("set", str, set=table.name)
    row.add("solver", str, solver=effect.solver)
    row.add("option", str, option=effect.option)
    change = Cell(f"{option_text(effect.baseline)} → {option_text(effect.value)}")
    row.add("change", change, baseline=effect.baseline, value=effect.value)
    before, after = (sum(each.solved for each in side) for side in (effect.before, effect.after))
    pairs = [table.ratio(new, old).value for new, old in zip(effect.after, effect.before)]
    _add_change(row, ratio, before, after, len(pairs) * table.boards)
    least, most = min(pairs), max(pairs)
    ends = (least, most) if ratio.value >= 1 else (1 / most, 1 / least)
    span = " to ".join(map(wording.factor, ends)) if len(pairs) > 1 else ""
    row.add("by pair", span, pair_least=least, pair_most=most, pairs=len(pairs))
    return row


def option_values(solver: int, plan: RunPlan) -> Record:
    """The solver's value of each option that varies, within a group or from one to another."""
    variants = [each.variant for each in plan.solvers if each.variant]
    values = {}
    for key in varying_options(variants):
        groups = {each.group for each in variants if key in each.options}
        if key in varying_options([each for each in variants if each.group in groups]):
            values[f"option.{key}"] = variants[solver].options.get(key)
    return values


def effort_values(counts: dict[str, Any]) -> Record:
    return {f"effort_{name}": count for name, count in counts.items()}


def solver_cell(name: str, summary: Summary) -> Cell:
    is_marked = summary.solvers[summary.row_of[name]].elsewhere
    return Cell(f"{name} *" if is_marked else name, solver=name)


def _add_ratio(row: Row, heading: str, cell: Cell, raw: Ratio | None, told: Ratio | None) -> None:
    """`told` is the ratio whose interval is shown, if any is."""
    row.add(heading, cell, ratio=raw and raw.value)
    interval = wording.interval(told) if told else ""
    row.add("95% interval", interval, ratio_low=raw and raw.low, ratio_high=raw and raw.high)
    row.export(ratio_is_score=raw and raw.is_score)


def _add_share(row: Row, heading: str, key: str, share: Estimate | None) -> None:
    row.add(heading, wording.percent, **{key: share and share.value})
    interval = f"{wording.percent(share.low)} to {wording.percent(share.high)}" if share else ""
    ends = {f"{key}_low": share and share.low, f"{key}_high": share and share.high}
    row.add(f"{heading}, 95%", interval, **ends)


def _add_change(row: Row, ratio: Ratio | None, before: int, now: int, boards: int) -> None:
    """`ratio` is the new time over the old, and `before` and `now` are the boards solved."""
    size = Cell(wording.size_of_change(ratio), ratio.value, ratio=ratio) if ratio else Cell(NOTHING)
    _add_ratio(row, "by", size, ratio, ratio and wording.at_least_one(ratio))
    solved = Cell(f"{before:,} → {now:,} of {boards:,}", now - before)
    row.add("solved", solved, solved_before=before, solved_now=now, boards=boards)


def _ratio_cell(standing: Standing) -> Cell:
    """Its time over the best solver's: "2.06", a bound "≥1.25", or a score "2.06†"."""
    if standing.ratio is None:
        return Cell("unranked")
    if bound := wording.bound_of(standing):
        drawn = Ratio(bound, bound, bound, is_score=True)
        return Cell(wording.BOUND + wording.factor(bound), standing.ratio.value, ratio=drawn)
    if not standing.solved:
        return Cell(NOTHING, standing.ratio.value)
    text = wording.marked(wording.factor(standing.ratio.value), standing.ratio)
    return Cell(text, standing.ratio.value, ratio=standing.ratio)


def _main_effort(effort: dict[str, float]) -> Cell:
    for name in (*_MAIN_COUNTERS, *effort):
        if name in effort:
            return Cell(f"{_whole(effort[name])} {name}", effort[name])
    return Cell(NOTHING)


def _tone(standing: Standing) -> Tone:
    if standing.rank is None:
        return "doubtful" if standing.obstacle is Verdict.UNCONFIRMED else "bad"
    if not standing.solved:
        return "faint"
    return "first" if standing.rank == 1 else ""


def _whole(count: float) -> str:
    return f"{count:,.0f}"


def _megabytes(size: int) -> str:
    return f"{size / 2**20:,.0f} MB"
