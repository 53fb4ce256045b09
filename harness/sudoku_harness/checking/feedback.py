"""A gradebook for the instructor, and a page for each submission."""

import re
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from sudoku_harness.checking.results import CheckResult, SolverCheck
from sudoku_harness.explaining import replay_page
from sudoku_harness.files import new_folder, write_text
from sudoku_harness.render.page import render_page
from sudoku_harness.render.spreadsheet import csv_text
from sudoku_harness.verdict import Verdict

GRADEBOOK = "gradebook.csv"
INDEX = "index.html"


def write_feedback(result: CheckResult, parent: Path) -> Path:
    """No submission's page holds or links to anything of another's, so each can be handed out."""
    folder = new_folder(parent)
    stems = _file_stems(solver.name for solver in result.solvers)
    pages = [f"{stem}.html" for stem in stems]
    write_text(folder / GRADEBOOK, _gradebook(result.solvers, pages))
    for solver, stem in zip(result.solvers, stems):
        _write_page(solver, folder, stem)
    rows = list(zip(result.solvers, pages))
    write_text(folder / INDEX, render_page("checking/web/index.html", rows=rows, csv=GRADEBOOK))
    return folder


def _gradebook(solvers: list[SolverCheck], pages: list[str]) -> str:
    header = ["submission", "passed", "verdict", "ok", "failed", "skipped", "unsupported"]
    header += ["likely_cause", "diagnosis", "page"]

    def row(solver: SolverCheck, page: str) -> list[object]:
        tally = solver.tally
        return [
            solver.name,
            "yes" if solver.passed else "no",
            solver.verdict,
            tally[Verdict.OK],
            sum(cases for verdict, cases in tally.items() if verdict.is_failure),
            tally[Verdict.SKIPPED],
            tally[Verdict.UNSUPPORTED],
            " ".join(solver.mistakes),
            " ".join(solver.failures[0].diagnosis.split()) if solver.failures else "",
            page,
        ]

    return csv_text(header, map(row, solvers, pages))


def _write_page(solver: SolverCheck, folder: Path, stem: str) -> None:
    failures = []
    for number, failure in enumerate(solver.failures, 1):
        replay = f"{stem}.replay-{number}.html" if failure.puzzle else None
        if replay:
            traces = {solver.name: failure.trace}
            write_text(folder / replay, replay_page(failure.puzzle, failure.geometry, traces))
        failures.append((failure, replay))
    page = render_page("checking/web/feedback.html", solver=solver, failures=failures)
    write_text(folder / f"{stem}.html", page)


def _file_stems(names: Iterable[str]) -> list[str]:
    """Names that are safe in a link and on any file system, even one that ignores case."""
    taken, stems = {Path(INDEX).stem}, []
    for name in names:
        base = re.sub(r"\W+", "-", name.removesuffix(".py")).strip("-")[:50] or "solver"
        numbered = (f"{base}-{number}" if number > 1 else base for number in count(1))
        stems.append(next(stem for stem in numbered if stem.casefold() not in taken))
        taken.add(stems[-1].casefold())
    return stems
