"""A page for each submission: one file, with nothing of another's, so it can be handed out."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from sudoku_harness.checking.commands import beside_its_file
from sudoku_harness.checking.gradebook import SUMMARY, Gradebook, tone
from sudoku_harness.checking.grades import StudentGrade, mistakes_in
from sudoku_harness.checking.results import Failure, SolverCheck
from sudoku_harness.files import new_folder, write_text
from sudoku_harness.runner import LeftOut

_LONGEST_NAME = 50
_WINDOWS_DEVICES = ["con", "prn", "aux", "nul"]
_WINDOWS_DEVICES += [f"{port}{number}" for port in ("com", "lpt") for number in range(10)]


def write_feedback(
    solvers: list[SolverCheck], left_out: list[LeftOut], rules: tuple[str, ...], parent: Path
) -> Path:
    grades = [_as_grade(_to_hand_out(solver)) for solver in solvers]
    return write_pages(grades, left_out, rules, parent)


def write_pages(
    grades: list[StudentGrade], left_out: list[LeftOut], rules: tuple[str, ...], parent: Path
) -> Path:
    """A gradebook and a page for each, in a new folder."""
    folder, pages = new_folder(parent), page_names(each.student for each in grades)
    grades = [replace(each, page=page) for each, page in zip(grades, pages)]
    for each, page in zip(grades, pages):
        write_text(folder / page, feedback_page([each], rules))
    Gradebook(grades, left_out, rules).write_summary(folder)
    return folder


def check_page(
    solvers: Sequence[SolverCheck], rules: tuple[str, ...] = (), faults: Sequence[str] = ()
) -> str:
    return feedback_page([*map(_as_grade, solvers)], rules, faults)


def feedback_page(
    grades: Sequence[StudentGrade], rules: tuple[str, ...], faults: Sequence[str] = ()
) -> str:
    from sudoku_harness.render.page import render_page  # Templates load slowly.

    content = {"grades": grades, "rules": rules, "faults": faults}
    return render_page("checking/web/feedback.html", **content, replay_of=_replay, tone=tone)


def page_names(names: Iterable[str]) -> list[str]:
    """File names that are safe in a link and on any file system, even one that ignores case."""
    taken, pages = {Path(SUMMARY).stem, *_WINDOWS_DEVICES}, []
    for name in names:
        # Letters, numbers, and the marks with which many scripts write their vowels.
        kept = (
            char if unicodedata.category(char)[0] in "LMN" or char == "_" else " "
            for char in name.removesuffix(".py")
        )
        base = "-".join("".join(kept).split())[:_LONGEST_NAME] or "solver"
        numbered = (f"{base}-{number}" if number > 1 else base for number in count(1))
        stem = next(each for each in numbered if each.casefold() not in taken)
        taken.add(stem.casefold())
        pages.append(f"{stem}.html")
    return pages


def _as_grade(solver: SolverCheck) -> StudentGrade:
    return StudentGrade(
        solver.name,
        solver.verdict,
        graded=solver.info.graded,
        notes=solver.notes,
        mistakes=mistakes_in(solver),
        checks={solver.name: solver},
    )


def _to_hand_out(solver: SolverCheck) -> SolverCheck:
    """The student has the file, but not the instructor's path to it."""
    if not (spec := solver.spec):
        return solver
    failures = [
        replace(each, command=beside_its_file(each.command, spec)) for each in solver.failures
    ]
    return replace(solver, failures=failures)


def _replay(solver: SolverCheck, failure: Failure) -> str:
    """The replay page of a failure. It is empty where no step of a search was seen."""
    from sudoku_harness.replay import Problem, RecordedRun, replay_page

    if not (failure.trace.visible and failure.trace.steps):
        return ""
    run = RecordedRun(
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
    return replay_page([run])
