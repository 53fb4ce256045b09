"""A student's own check of their work against the visible tests of an assignment."""

import os
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Unpack

from sudoku_harness.checking.assignment.candidates import matching, solver_spec
from sudoku_harness.checking.assignment.reading import Assignment, read_assignment
from sudoku_harness.checking.assignment.student import grade_candidates, grade_folder
from sudoku_harness.checking.check_result import CheckResult
from sudoku_harness.checking.feedback import feedback_page, write_pages
from sudoku_harness.checking.grades import StudentGrade
from sudoku_harness.errors import InputError
from sudoku_harness.options import Options, Reading, split_options
from sudoku_harness.runner import CoreWorkers, resolve, run_all


@dataclass(frozen=True)
class AssignmentCheck(CheckResult):
    """`solvers` has a check for each visible test."""

    grade: StudentGrade = field(kw_only=True)

    @property
    def passed(self) -> bool:
        return self.grade.passed

    def to_json(self) -> dict[str, Any]:
        points = self.grade.to_json()
        keys = "score", "max_score", "verdict", "graded", "tests", "notes"
        return super().to_json() | {key: points[key] for key in keys}

    def to_html(self) -> str:
        return feedback_page([self.grade], self.rules)

    def write(self, parent: str | Path = "sudoku-feedback") -> Path:
        return write_pages([self.grade], [], self.rules, Path(parent))


def check_assignment(
    solvers: object, assignment: str | os.PathLike[str], **options: Unpack[Options]
) -> AssignmentCheck:
    """`solvers` is one file, or the folder that would be handed in."""
    given = solvers if isinstance(solvers, list | tuple) else [solvers]
    if len(given) != 1 or not isinstance(given[0], str | os.PathLike):
        raise InputError("--assignment checks one file or folder: the one that you will hand in")
    if split_options(options)[1] != Reading():
        raise InputError("--assignment states its own rules and puzzles")
    work = os.fspath(given[0])
    settings = read_assignment(Path(assignment), options, with_hidden=False)
    grade = replace(grade_own_work(work, settings), student=work)
    wanted = settings.calling.file
    if wanted and Path(work).is_file() and not matching([Path(work).absolute().as_posix()], wanted):
        grade.notes.append(f"Hand it in as {wanted}, which is the file that will be graded.")
    checks = [replace(check, name=name) for name, check in grade.checks.items()]
    return AssignmentCheck(checks, [], settings.rules, grade=grade)


def grade_own_work(work: str, assignment: Assignment) -> StudentGrade:
    """Grade a file or folder where it lies. Under a `command`, a file stands for its folder."""
    return run_all(partial(_grade, assignment), [work], assignment.running)[0]


def _grade(assignment: Assignment, workers: CoreWorkers, work: str) -> StudentGrade:
    path, command = Path(work).absolute(), assignment.calling.command
    if path.is_dir():
        return grade_folder(workers, path, assignment)
    if command and path.is_file():
        spec = solver_spec(f"cmd:{command}", path.parent, assignment)
    else:
        [named] = resolve(work)
        if named.kind == "installed":
            raise InputError(f"--assignment checks a file of your own, and {work} is none")
        # From the working folder, so that the commands that reproduce a failure work there.
        spec = solver_spec(work, Path.cwd(), assignment)
    return grade_candidates(workers, [spec], assignment)
