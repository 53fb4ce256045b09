"""Find each student's work, grade it on all cores, and write the results."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from sudoku_harness.checking.feedback import feedback_page, page_names
from sudoku_harness.checking.grades import StudentGrade
from sudoku_harness.errors import InputError
from sudoku_harness.files import check_folder, check_outputs, new_folder, write_text
from sudoku_harness.grading.assignment import Assignment, read_assignment
from sudoku_harness.grading.downloads import Submission, is_from_a_site, sort_by_student
from sudoku_harness.grading.gradescope import gradescope_json
from sudoku_harness.grading.results import GradeResult
from sudoku_harness.grading.student import grade_folder
from sudoku_harness.grading.unpacking import (
    READ_ERRORS,
    StudentFolder,
    Upload,
    folder_uploads,
    open_zip,
    zip_uploads,
)
from sudoku_harness.runner import CoreWorkers, LeftOut, Limits, spread
from sudoku_harness.verdict import Verdict

_QUICK_LOADING = Limits(seconds=1.0)
"""It bounds the trials by which a solver is loaded, of which one that hangs uses up several. Each
test has its own time limit."""
_NOTES_KEPT = 5

_Path = str | os.PathLike[str]


@dataclass(frozen=True)
class _Task:
    submission: Submission
    folder: StudentFolder
    assignment: Assignment


def grade(
    submissions: _Path,
    assignment: _Path | None = None,
    *,
    out: _Path | None = None,
    gradescope: _Path | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> GradeResult:
    """Give each student of a class one grade.

    `submissions` is a zip or folder from Canvas or Moodle, or has a folder or file for each
    student. `assignment` is a TOML file that says what to grade, and for how many points. With
    `out`, a gradebook and pages are written in a new folder there. With `gradescope`, `submissions`
    is one student's work, and Gradescope's results are written to that file.
    """
    source = Path(submissions)
    settings = read_assignment(None if assignment is None else Path(assignment))
    outputs = [Path(each) for each in (out, gradescope) if each is not None]
    if out is not None:
        check_folder("--out", Path(out))
        if Path(out).resolve() == source.resolve():
            raise InputError(f"--out {out}: the results would be taken for students' work")
    inputs = chain(settings.inputs, [source], source.rglob("*"))
    check_outputs({"--gradescope": None if gradescope is None else Path(gradescope)}, inputs)
    with ExitStack() as stack:
        uploads = _uploads(source, [*settings.inputs, *outputs], stack)
        students, strays = _students(source, uploads, settings, is_one=gradescope is not None)
        scratch = TemporaryDirectory(prefix="sudoku-harness-", ignore_cleanup_errors=True)
        grades = _grade_class(students, settings, Path(stack.enter_context(scratch)), progress)
    result = GradeResult(grades, strays, settings.rules)
    if gradescope is not None:
        write_text(Path(gradescope), gradescope_json(grades[0]))
    return result if out is None else _write(result, new_folder(Path(out)))


def _write(result: GradeResult, folder: Path) -> GradeResult:
    students = []
    for each, page in zip(result.students, page_names(each.student for each in result.students)):
        students.append(replace(each, page=page))
        write_text(folder / page, feedback_page([each], result.rules))
    result = replace(result, students=students, folder=folder)
    result.write_summary(folder)
    return result


def _uploads(source: Path, skipped: list[Path], stack: ExitStack) -> list[Upload]:
    if not source.exists():
        raise InputError(f"{source}: no such file or folder")
    if source.is_dir():
        return folder_uploads(source.resolve(), {each.resolve() for each in skipped})
    try:
        return [*zip_uploads(stack.enter_context(open_zip(source)))]
    except READ_ERRORS as error:
        raise InputError(f"{source}: submissions are a folder or a zip ({error})") from None


def _students(
    source: Path, uploads: list[Upload], assignment: Assignment, is_one: bool
) -> tuple[list[Submission], list[LeftOut]]:
    if is_one and not is_from_a_site(uploads):
        return [Submission(source.resolve().name.removesuffix(".zip"), uploads=uploads)], []
    students, strays = sort_by_student(uploads, not source.is_dir(), assignment.file)
    if not students:
        raise InputError(f"{source} holds no submissions")
    if is_one and students[1:]:
        raise InputError(
            f"--gradescope is for one student's work, and {source} has {len(students)}"
        )
    return students, strays


def _grade_class(
    students: list[Submission],
    assignment: Assignment,
    scratch: Path,
    progress: Callable[[int, int], None] | None,
) -> list[StudentGrade]:
    grades: dict[str, StudentGrade] = {}

    def run(chosen: list[Submission], limits: Limits) -> None:
        tasks = _tasks(chosen, assignment, scratch.resolve())
        with closing(spread(_grade_task, tasks, limits)) as finished:
            for task, result in finished:
                shutil.rmtree(task.folder.path, ignore_errors=True)
                grades[result.student] = result
                if progress:
                    progress(len(grades), len(students))

    run(students, _QUICK_LOADING)
    run([each for each in students if _may_load_slowly(grades[each.student])], Limits())
    return [grades[each.student] for each in students]


def _may_load_slowly(result: StudentGrade) -> bool:
    """Its trials may have been cut short, and then it has yet to be loaded as `check` would."""
    return result.verdict in (Verdict.UNLOADABLE, Verdict.UNCONFIRMED)


def _tasks(students: list[Submission], assignment: Assignment, scratch: Path) -> Iterator[_Task]:
    """Each student is unpacked only when a core is free, into a folder that no other one has."""
    for submission in students:
        folder = StudentFolder(Path(mkdtemp(prefix="student-", dir=scratch)))
        folder.add(submission.uploads)
        yield _Task(submission, folder, assignment)


def _grade_task(workers: CoreWorkers, task: _Task) -> StudentGrade:
    submission = task.submission
    result = grade_folder(workers, task.folder.path, task.assignment)
    left_out = [*dict.fromkeys(submission.notes + task.folder.notes)]
    if rest := left_out[_NOTES_KEPT:]:
        left_out[_NOTES_KEPT:] = [f"{len(rest):,} more were left out."]
    return replace(
        result,
        student=submission.student,
        site_id=submission.site_id,
        is_late=submission.is_late,
        flags=left_out + result.flags,
    )
