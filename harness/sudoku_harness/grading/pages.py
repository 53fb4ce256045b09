"""The gradebook, the class summary, and a page for each student."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import median

from sudoku_harness.checking.feedback import GRADEBOOK, INDEX, file_stems, replay_of
from sudoku_harness.files import new_folder, write_text
from sudoku_harness.grading.results import GradeResult, StudentGrade
from sudoku_harness.render.page import framed, render_page
from sudoku_harness.render.spreadsheet import csv_text

_NOTEBOOK_HEIGHT = 720


def write_pages(result: GradeResult, parent: Path) -> GradeResult:
    """Write them in a new folder, and return the result with their places."""
    folder, stems = new_folder(parent), file_stems(each.student for each in result.students)
    students = [replace(each, page=f"{stem}.html") for each, stem in zip(result.students, stems)]
    result = replace(result, students=students, folder=folder)
    write_text(folder / GRADEBOOK, _gradebook(students))
    write_text(folder / INDEX, _summary(result))
    for grade in students:
        page = render_page("grading/web/student.html", grade=grade, replay_of=replay_of)
        write_text(folder / str(grade.page), page)
    return result


def notebook_view(result: GradeResult) -> str:
    """The summary without its links, which a notebook's frame could not follow."""
    students = [replace(each, page=None) for each in result.students]
    return framed(_summary(replace(result, students=students, folder=None)), _NOTEBOOK_HEIGHT)


def commonest_mistakes(students: list[StudentGrade]) -> list[tuple[str, list[StudentGrade]]]:
    """Who made each. A student whose failure has no known cause counts under its verdict."""
    found = defaultdict(list)
    for grade in (each for each in students if each.graded and not each.passed):
        failures = [each for check in grade.checks.values() for each in check.failures]
        is_explained = any(each.mistake and each.verdict == grade.verdict for each in failures)
        for name in dict.fromkeys([*grade.mistakes, *([] if is_explained else [grade.verdict])]):
            found[name].append(grade)
    return sorted(found.items(), key=lambda pair: (-len(pair[1]), pair[0]))


def _gradebook(students: list[StudentGrade]) -> str:
    header = ["student", "id", "late", "score", "max_score"]
    header += [mark.name for mark in students[0].marks]
    header += ["verdict", "graded", "likely_cause", "notes", "page"]
    return csv_text(header, map(_row, students))


def _row(grade: StudentGrade) -> list[object]:
    points = [grade.score, grade.max_score, *(mark.score for mark in grade.marks)]
    return [
        grade.student,
        grade.site_id,
        "yes" if grade.is_late else "",
        *(int(each) if each == int(each) else each for each in points),
        grade.verdict,
        grade.graded,
        " ".join(grade.mistakes),
        " ".join(" ".join(grade.attention + grade.notes).split()),
        grade.page,
    ]


def _summary(result: GradeResult) -> str:
    return render_page(
        "grading/web/summary.html",
        result=result,
        students=result.students,
        median=median(each.score for each in result.students),
        mistakes=commonest_mistakes(result.students),
        csv=GRADEBOOK,
    )
