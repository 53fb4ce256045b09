"""The report as one HTML file that needs no network."""

import math
from dataclasses import dataclass
from importlib.resources import files
from statistics import fmean

from markupsafe import Markup

from sudoku_harness.comparing import wording
from sudoku_harness.comparing.changes import Changes
from sudoku_harness.comparing.charts import chart_data
from sudoku_harness.comparing.summary import Summary
from sudoku_harness.render.page import render_page
from sudoku_harness.verdict import VERDICTS


@dataclass(frozen=True)
class _Scale:
    """Places a ratio to the best between 0 and 1, on one log scale for the whole page."""

    most: float

    def __call__(self, ratio: float) -> float:
        return round(min(math.log(max(ratio, 1)) / math.log(self.most), 1), 3)


def report_page(summary: Summary, changes: Changes | None) -> str:
    ratios = [
        standing.ratio.value
        for table in summary.sets
        for standing in table.ranking
        if standing.ratio and standing.solved
    ]
    return render_page(
        "comparing/web/report.html",
        summary=summary,
        changes=changes,
        wording=wording,
        colours={solver.name: row for row, solver in enumerate(summary.solvers)},
        overall=_overall_order(summary),
        scale=_Scale(max([10, *ratios])),
        data=chart_data(summary) | {"verdicts": VERDICTS},
        plotly=Markup(files("plotly").joinpath("package_data", "plotly.min.js").read_text("utf-8")),
    )


def _overall_order(summary: Summary) -> list[str]:
    """For the heat map's rows alone: no rank is claimed across sets."""

    def badness(name: str) -> float:
        ratios = [each.ratio for table in summary.sets if (each := table.standing(name))]
        return fmean([math.log(ratio.value) for ratio in ratios if ratio] or [math.inf])

    return sorted((solver.name for solver in summary.solvers), key=badness)
