"""The replay page. Its scripts only draw what has been worked out here."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from sudoku_harness.render.page import render_page
from sudoku_harness.replay.problem import Problem
from sudoku_harness.replay.run import RecordedRun
from sudoku_solvers import AllDifferent
from sudoku_solvers.board import values_of


def replay_page(runs: Sequence[RecordedRun]) -> str:
    """One page that needs no network, for any number of runs on the same puzzle."""
    problem = runs[0].problem
    constraints = problem.rules.constraints
    data = {
        "size": problem.rules.size,
        "symbols": problem.symbols,
        "constraints": [constraint.cells for constraint in constraints],
        "groups": [n for n, one in enumerate(constraints) if isinstance(one, AllDifferent)],
        "names": list(map(problem.geometry.cell_name, range(problem.geometry.cells))),
        "clues": list(problem.clues),
        "runs": [_run_data(problem, run) for run in runs],
    }
    return render_page("replay/web/replay.html", problem=problem, runs=runs, data=data)


def _run_data(problem: Problem, run: RecordedRun) -> dict[str, Any]:
    answer = list(values_of(run.answer or problem.puzzle))
    if (search := run.search) is None:
        return {"answer": answer, "presolved": run.trace.report.presolved}
    steps = len(search.moves)
    spans, wasted = [0] * steps, [0] * steps
    for start, placed in search.failed.items():
        spans[start], wasted[start] = (placed.ended or start) - start, placed.size
    heat = Counter(move.cell for move in search.moves if not move.action.empties)
    pointer = run.first_error or run.first_wrong_guess
    return {
        "answer": run.answer and answer,
        "result": run.result,
        "placements": run.trace.placements,
        "undos": run.trace.undos,
        "isCounted": run.trace.is_counted,
        "total": steps + run.trace.placements + run.trace.undos - len(run.trace.steps),
        "hasTree": run.has_tree,
        "moves": _numbered(search.moves),
        "spans": spans,
        "wasted": wasted,
        "findings": _numbered(map(search.findings.get, range(steps + 1))),
        "marks": _numbered(map(search.marks.get, range(steps + 1) if search.marks else ())),
        "remarks": run.trace.report.remarks,
        "conflicts": search.conflicts,
        "hasOwnMarks": bool(run.trace.domains),
        "leftBehind": [
            {"cell": left.cell, "ended": left.ended, "erased": left.erased}
            for left in search.tree.left_behind
        ],
        "heat": [heat[cell] for cell in range(problem.geometry.cells)],
        "pointer": pointer and {**vars(pointer), "isError": pointer is run.first_error},
    }


def _numbered(items: Iterable[Hashable]) -> dict[str, list[Any]]:
    """A long search repeats itself, so each distinct item is sent once, and then its number."""
    numbers: dict[Hashable, int] = {}
    order = [numbers.setdefault(item, len(numbers)) for item in items]
    return {"distinct": list(numbers), "order": order}
