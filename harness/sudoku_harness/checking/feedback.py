"""A gradebook for the instructor, and a page for each submission."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from sudoku_harness.checking.plan import beside_its_file
from sudoku_harness.checking.results import Failure, SolverCheck
from sudoku_harness.files import new_folder, write_text
from sudoku_harness.render.page import framed, render_page
from sudoku_harness.render.spreadsheet import csv_text
from sudoku_harness.replay import Problem, RecordedRun, replay_page
from sudoku_harness.runner import LeftOut
from sudoku_harness.verdict import Verdict

GRADEBOOK = "gradebook.csv"
INDEX = "index.html"

_NOTEBOOK_HEIGHT = 800
_COLUMNS = ["submission", "passed", "verdict", "ok", "failed", "skipped", "unsupported"]
_COLUMNS += ["likely_cause", "diagnosis", "page", "graded", "notes"]


def write_feedback(
    solvers: list[SolverCheck], left_out: list[LeftOut], rules: tuple[str, ...], parent: Path
) -> Path:
    """Each page is one file, with nothing of another submission, so it can be handed out."""
    folder = new_folder(parent)
    stems = file_stems(solver.name for solver in solvers)
    rows = [(solver, f"{stem}.html") for solver, stem in zip(solvers, stems)]
    grades = [_grades(solver, page) for solver, page in rows] + [*map(_no_grades, left_out)]
    write_text(folder / GRADEBOOK, csv_text(_COLUMNS, (map(row.get, _COLUMNS) for row in grades)))
    for solver, stem in zip(solvers, stems):
        write_text(folder / f"{stem}.html", _page([_to_hand_out(solver)], rules))
    content = {"rows": rows, "left_out": left_out, "rules": rules, "csv": GRADEBOOK}
    write_text(folder / INDEX, render_page("checking/web/index.html", **content))
    return folder


def _grades(solver: SolverCheck, page: str) -> dict[str, object]:
    tally = solver.tally
    return {
        "submission": solver.name,
        "passed": "yes" if solver.passed else "no",
        "verdict": solver.verdict,
        "ok": tally[Verdict.OK],
        "failed": sum(cases for verdict, cases in tally.items() if verdict.is_failure),
        "skipped": tally[Verdict.SKIPPED],
        "unsupported": tally[Verdict.UNSUPPORTED],
        "likely_cause": " ".join(solver.mistakes),
        "diagnosis": " ".join(solver.failures[0].diagnosis.split()) if solver.failures else "",
        "page": page,
        "graded": solver.info.graded,
        "notes": " ".join(solver.notes),
    }


def _no_grades(left_out: LeftOut) -> dict[str, object]:
    return {"submission": left_out.name, "verdict": "not checked", "diagnosis": left_out.reason}


def _to_hand_out(solver: SolverCheck) -> SolverCheck:
    """The student has the file, but not the instructor's path to it."""
    if not (spec := solver.spec):
        return solver
    failures = [replace(f, command=beside_its_file(f.command, spec)) for f in solver.failures]
    return replace(solver, failures=failures)


def notebook_view(
    solvers: Sequence[SolverCheck], rules: tuple[str, ...] = (), faults: Sequence[str] = ()
) -> str:
    has_boards = any(failure.puzzle for solver in solvers for failure in solver.failures)
    height = _NOTEBOOK_HEIGHT if has_boards or solvers[1:] else _NOTEBOOK_HEIGHT // 2
    return framed(_page(solvers, rules, faults), height)


def replay_of(solver: SolverCheck, failure: Failure) -> str:
    """The replay page of a failure. It is empty where no step of a search was seen."""
    has_steps = failure.trace.visible and failure.trace.steps
    return replay_page([_recorded_run(solver, failure)]) if has_steps else ""


def _page(
    solvers: Sequence[SolverCheck], rules: tuple[str, ...], faults: Sequence[str] = ()
) -> str:
    content = {"solvers": solvers, "rules": rules, "faults": faults, "replay_of": replay_of}
    return render_page("checking/web/feedback.html", **content)


def _recorded_run(solver: SolverCheck, failure: Failure) -> RecordedRun:
    return RecordedRun(
        solver.name,
        Problem.of(failure.puzzle, failure.rules),
        failure.trace,
        failure.verdict,
        failure.seen,
        failure.answer,
        graded=solver.found,
        notes=failure.notes,
        cause=failure.mistake.advice if failure.mistake else "",
    )


def file_stems(names: Iterable[str]) -> list[str]:
    """Names that are safe in a link and on any file system, even one that ignores case."""
    ports = (f"{port}{number}" for port in ("com", "lpt") for number in range(10))
    taken, stems = {Path(INDEX).stem, "con", "prn", "aux", "nul", *ports}, []  # Windows' devices.
    for name in names:
        base = re.sub(r"\W+", "-", name.removesuffix(".py")).strip("-")[:50] or "solver"
        numbered = (f"{base}-{number}" if number > 1 else base for number in count(1))
        stems.append(next(stem for stem in numbered if stem.casefold() not in taken))
        taken.add(stems[-1].casefold())
    return stems
