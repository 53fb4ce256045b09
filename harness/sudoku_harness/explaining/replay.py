"""The replay page. Its scripts only draw what `search` has worked out."""

from collections.abc import Sequence
from typing import Any

from sudoku_harness.explaining.moves import Move
from sudoku_harness.explaining.problem import Problem
from sudoku_harness.explaining.run import Run
from sudoku_harness.render.page import render_page
from sudoku_solvers.board import SYMBOLS, values_of


def replay_html(problem: Problem, runs: Sequence[Run]) -> str:
    geometry = problem.geometry
    data = {
        "box": geometry.box,
        "symbols": SYMBOLS,
        "units": geometry.units,
        "unitsOf": geometry.units_of,
        "names": [geometry.cell_name(cell) for cell in range(geometry.cells)],
        "clues": list(values_of(problem.puzzle)),
        "runs": [_run_data(run) for run in runs],
    }
    return render_page("explaining/web/replay.html", problem=problem, runs=runs, data=data)


def _run_data(run: Run) -> dict[str, Any]:
    """A long search repeats a few moves, so each is sent once and then referred to by number."""
    if (search := run.search) is None:
        return {"answer": list(values_of(run.answer or run.problem.puzzle))}
    numbers: dict[Move, int] = {}
    steps = [numbers.setdefault(move, len(numbers)) for move in search.moves]
    findings = [numbers.setdefault(move, len(numbers)) for move in search.findings.values()]
    spans, wasted = [0] * len(steps), [0] * len(steps)
    for start, branch in search.failed.items():
        spans[start], wasted[start] = branch.end - start, branch.wasted
    return {
        "moves": list(numbers),
        "steps": steps,
        "spans": spans,
        "wasted": wasted,
        "findings": findings,
        "foundAt": list(search.findings),
        "heat": [search.heat[cell] for cell in range(run.problem.geometry.cells)],
        "wrongGuess": run.first_wrong_guess and vars(run.first_wrong_guess),
        "cut": run.trace.cut,
    }
