"""The report as one HTML file that needs no network."""

import math
from collections.abc import Callable
from importlib.resources import files

from markupsafe import Markup

from sudoku_harness.comparing import findings, tables, wording
from sudoku_harness.comparing.attempts import records_as_csv
from sudoku_harness.comparing.changes import Changes
from sudoku_harness.comparing.charts import chart_data
from sudoku_harness.comparing.results import SolverFailure
from sudoku_harness.comparing.schema import RunPlan, SolverIdentity
from sudoku_harness.comparing.summary import Summary
from sudoku_harness.render.latex import tables_as_latex
from sudoku_harness.render.page import render_page
from sudoku_harness.render.shell import shell_word
from sudoku_harness.render.table import Table
from sudoku_harness.wording import listed
from sudoku_solvers import Rules


def report_page(summary: Summary, changes: Changes | None) -> str:
    """With `changes`, the page leads with them."""
    drawings: dict[Rules, int] = {}
    data = chart_data(summary, drawings)
    return render_page(
        "comparing/web/report.html",
        summary=summary,
        changes=changes,
        findings=findings,
        tables=tables,
        wording=wording,
        listed=listed,
        attempts=sum(int(each.tried.sum()) for each in summary.sets),
        scale_of=_log_scale,
        as_csv=records_as_csv,
        as_latex=tables_as_latex,
        command_to_reproduce=command_to_reproduce,
        data=data,
        drawings=drawings,
        plotly=Markup(files("plotly").joinpath("package_data", "plotly.min.js").read_text("utf-8")),
    )


def command_to_reproduce(plan: RunPlan, solver: SolverIdentity, failure: SolverFailure) -> str:
    """A solver that was given as a Python object has no name that a command could use."""
    text = solver.text or "SOLVER"
    if solver.variant:
        text = solver.variant.with_seed(text, plan.seed + failure.round)
    words = ["check", text, "--no-suite", "-p", failure.board]
    if plan.limit:
        words = ["count", "-s", text, "--limit", str(plan.limit), failure.board]
    for option, value in {"--board": plan.convention, "--adapter": plan.adapter}.items():
        if value:
            words += option, value
    return " ".join(map(shell_word, ["sudoku-harness", *words]))


def _log_scale(table: Table, both_ways: bool) -> Callable[[float], float]:
    """Places the table's ratios from 0 to 1, with a ratio of 1 at the start or in the middle."""
    ratios = [cell.ratio.value for row in table.rows for cell in row if cell.ratio]
    most = max([10, *ratios, *(1 / ratio for ratio in ratios)])
    least = 1 / most if both_ways else 1
    return lambda ratio: round(math.log(min(max(ratio, least), most) / least, most / least), 3)
