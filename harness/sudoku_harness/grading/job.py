"""Find each student's work, grade it on all cores, and write the results."""

import os
from collections import defaultdict
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import Any, Unpack

from sudoku_harness.checking.assignment.reading import Assignment, read_assignment
from sudoku_harness.checking.assignment.self_check import grade_own_work
from sudoku_harness.checking.assignment.student import grade_folder
from sudoku_harness.checking.feedback import page_names
from sudoku_harness.checking.grades import StudentGrade
from sudoku_harness.errors import InputError
from sudoku_harness.files import check_folder, check_outputs, new_folder, write_text
from sudoku_harness.grading.downloads import LAYOUTS, Download, Submission, sort_by_student
from sudoku_harness.grading.gradescope import gradescope_json
from sudoku_harness.grading.results import GradeResult
from sudoku_harness.grading.roster import Roster, read_roster
from sudoku_harness.grading.saved_run import SavedRun, fingerprint
from sudoku_harness.grading.unpacking import StudentFolder, list_uploads
from sudoku_harness.options import Progress, RunningOptions
from sudoku_harness.runner import CoreWorkers, spread
from sudoku_harness.toml_files import require_one_of
from sudoku_harness.wording import listed

_NOTES_KEPT = _STUDENTS_NAMED = 5

_Path = str | os.PathLike[str]


@dataclass(frozen=True)
class _Job:
    assignment: Assignment
    download: Download
    roster: Roster | None


@dataclass(frozen=True)
class _Task:
    submission: Submission
    assignment: Assignment
    page: str | None
    key: str
    """It differs from student to student, and changes with their files or tests."""


def grade(
    submissions: _Path | None = None,
    assignment: _Path | None = None,
    *,
    layout: str | None = None,
    roster: _Path | None = None,
    out: _Path | None = None,
    resume: _Path | None = None,
    gradescope: _Path | None = None,
    progress: Progress | None = None,
    **options: Unpack[RunningOptions],
) -> GradeResult:
    """Give each student of a class one grade.

    `submissions` is a course site's download, as a zip or a folder, whose `layout` may be stated.
    `assignment` is a TOML file that says what to grade, and for how many points. With `out`, a
    gradebook and pages are written in a new folder there, and with the site's `roster`, the files
    to upload. `resume` is such a folder, to be finished or brought up to date; it remembers the
    other arguments. With `gradescope`, `submissions` is one student's work, and Gradescope's
    results are written to that file.
    """
    if gradescope is not None and (layout or roster or resume):
        raise InputError("--gradescope is for one student: it takes no layout, roster or resuming")
    run = None if resume is None else SavedRun.find(Path(resume))
    stated = _with_whole_paths(
        submissions=submissions, assignment=assignment, roster=roster, layout=layout, **options
    )
    arguments = (run.arguments() if run else {}) | stated
    if "submissions" not in arguments:
        raise InputError("name the submissions, or the run to --resume")
    parent = run.folder.resolve().parent if run else out
    with ExitStack() as stack:
        job = _read_all(stack, parent, gradescope, **arguments)
        _require_full_marks(job.assignment)
        if run is None and parent is not None:
            run = SavedRun(new_folder(Path(parent)))
        scratch = stack.enter_context(run.working(arguments)) if run else None
        grades = _flag_identical(_grade_class(job, run, scratch, progress))
    if gradescope is not None:
        write_text(Path(gradescope), gradescope_json(grades[0]))
    folder = run.folder if run else None
    if job.roster:
        grades = job.roster.enter_marks(grades, job.download.layout, folder)
    result = GradeResult(
        grades, job.download.strays, job.assignment.rules, job.download.layout, folder
    )
    if folder:
        result.write_summary(folder)
    return result


def _with_whole_paths(**arguments: Any) -> dict[str, Any]:
    """Those that were given, fit to be used again from another folder."""
    given = {name: value for name, value in arguments.items() if value not in (None, (), [])}
    for name in given.keys() & {"submissions", "assignment", "roster", "adapter"}:
        given[name] = str(Path(given[name]).absolute())
    return given


def _read_all(
    stack: ExitStack,
    out: _Path | None,
    gradescope: _Path | None,
    submissions: str,
    assignment: str | None = None,
    roster: str | None = None,
    layout: str | None = None,
    **options: Unpack[RunningOptions],
) -> _Job:
    """Refuse all that can be refused before anyone is graded."""
    source = Path(submissions)
    settings = read_assignment(Path(assignment) if assignment else None, options)
    if layout:
        require_one_of("layout", layout, LAYOUTS)
    points = sum(test.points for test in settings.tests)
    enrolled = read_roster(Path(roster), settings.column, points) if roster else None
    if out is not None:
        check_folder("--out", Path(out))
        if Path(out).resolve() == source.resolve():
            raise InputError(f"--out {out}: the results would be taken for students' work")
    inputs = chain(settings.inputs, [source], source.rglob("*"))
    check_outputs({"--gradescope": None if gradescope is None else Path(gradescope)}, inputs)
    not_work = [Path(each) for each in (*settings.inputs, roster, out, gradescope) if each]
    uploads = list_uploads(source, not_work, stack)
    if gradescope is not None:
        student = Submission(source.resolve().name.removesuffix(".zip"), uploads=uploads)
        return _Job(settings, Download("", [student], []), None)
    calling = settings.calling
    expected = [
        PurePath(word).name for word in [calling.file or "", *(calling.command or "").split()]
    ]
    ids = {each.site_id for each in enrolled.students} if enrolled else set()
    download = sort_by_student(uploads, not source.is_dir(), layout, ids, expected)
    names = [each.student for each in download.submissions]
    if not names:
        raise InputError(f"{source} holds no submissions")
    for name in settings.students:
        require_one_of("student", name, names)
    if enrolled and not any(
        enrolled.authors(each.student, each.site_id, download.layout)
        for each in download.submissions
    ):
        raise InputError(f"--roster {roster} has none of the students, such as {names[0]}")
    return _Job(settings, download, enrolled)


def _require_full_marks(assignment: Assignment) -> None:
    if assignment.reference is None:
        return
    grade = grade_own_work(str(assignment.reference), assignment)
    if not grade.passed:
        failed = [f"{mark.name}: {mark.cases}." for mark in grade.marks if not mark.passed]
        raise InputError(
            f"the reference {assignment.reference.name} does not earn full marks, so nobody was "
            f"graded. {grade.reason or ' '.join(failed + grade.flags)}"
        )


def _grade_class(
    job: _Job, run: SavedRun | None, scratch: Path | None, progress: Progress | None
) -> list[StudentGrade]:
    submissions, tasks = job.download.submissions, []
    for each, page in zip(submissions, page_names(each.student for each in submissions)):
        assignment = job.assignment.for_student(each.student)
        key = fingerprint(each, page, assignment) if run else page
        tasks.append(_Task(each, assignment, page if run else None, key))
    grades = run.keep_only({task.key for task in tasks}) if run else {}
    waiting = [task for task in tasks if task.key not in grades]
    with closing(spread(partial(_grade_task, scratch), waiting, job.assignment.running)) as results:
        for task, result in results:
            grades[task.key] = result
            if run:
                run.add(task.key, result, job.assignment.rules)
            if progress:
                progress(len(grades), len(tasks))
    return [grades[task.key] for task in tasks]


def _grade_task(scratch: Path | None, workers: CoreWorkers, task: _Task) -> StudentGrade:
    submission = task.submission
    # With a parent of its own, so that not even ../log.txt is shared with another student.
    with TemporaryDirectory(
        prefix="sudoku-harness-", dir=scratch, ignore_cleanup_errors=True
    ) as parent:
        folder = StudentFolder(Path(parent, "submission").resolve())
        folder.path.mkdir()
        folder.add(submission.uploads)
        result = grade_folder(workers, folder.path, task.assignment)
    left_out = [*dict.fromkeys(submission.notes + folder.notes)]
    if rest := left_out[_NOTES_KEPT:]:
        left_out[_NOTES_KEPT:] = [f"{len(rest):,} more were left out."]
    return replace(
        result,
        student=submission.student,
        site_id=submission.site_id,
        is_late=submission.is_late,
        page=task.page,
        reason=" ".join([*left_out, result.reason]).strip(),
    )


def _flag_identical(grades: list[StudentGrade]) -> list[StudentGrade]:
    by_code = defaultdict(list)
    for each in grades:
        by_code[each.code_digest].append(each.student)

    def flagged(grade: StudentGrade) -> StudentGrade:
        others = [name for name in by_code[grade.code_digest] if name != grade.student]
        if not (grade.code_digest and others):
            return grade
        flag = f"Its code is identical to that of {listed(others, most=_STUDENTS_NAMED)}."
        return replace(grade, flags=[*grade.flags, flag])

    return [*map(flagged, grades)]
