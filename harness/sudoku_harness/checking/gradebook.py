"""A class at a glance, for the instructor: as a table, a spreadsheet and a page."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from urllib.parse import quote

from sudoku_harness.checking.grades import NOT_CHECKED, WITHHELD, Mark, StudentGrade
from sudoku_harness.files import write_text
from sudoku_harness.render.spreadsheet import csv_text
from sudoku_harness.render.table import Cell, Column, Table, Tone
from sudoku_harness.runner import LeftOut
from sudoku_harness.verdict import Verdict

SPREADSHEET, SUMMARY = "gradebook.csv", "index.html"

_FAULTS = {each for each in Verdict if each.is_failure}
_FAULTS -= {Verdict.TOO_MANY_PLACEMENTS, Verdict.UNLOADABLE}
"""The verdicts that show a mistake in a solver."""
_OWN_COLUMNS = {"student", "id", "late", "score", "max_score"}
_OWN_COLUMNS |= {"verdict", "graded", "likely_cause", "notes", "page"}
_Row = dict[str, object]


@dataclass(frozen=True)
class Gradebook:
    students: list[StudentGrade]
    not_graded: list[LeftOut]
    """The files that are nobody's."""
    rules: tuple[str, ...] = ()
    layout: str = ""
    """How the download was divided among students."""

    @property
    def tests(self) -> list[Mark]:
        """Every student has the same ones."""
        return self.students[0].marks

    @property
    def headline(self) -> str:
        passed = sum(each.passed for each in self.students)
        what = " every test" if self.tests else ""
        return f"{passed:,} of {len(self.students):,} passed{what}"

    @property
    def median(self) -> float | None:
        scores = [each.score for each in self.students if each.marks and each.score is not None]
        return median(scores) if scores else None

    @property
    def advice(self) -> str:
        """A line that is offered for one student would otherwise be taken for the whole class."""
        unjudged = [each for each in self.students if each.flags and each.score is None]
        if not unjudged:
            return ""
        name = json.dumps(unjudged[0].student, ensure_ascii=False)
        return f"In the assignment, one student's lines go under their name: `[students.{name}]`."

    def commonest_mistakes(self) -> list[tuple[str, list[StudentGrade]]]:
        """Who made each. A failure with no known cause counts under its verdict."""
        found = defaultdict(list)
        for grade in self.students:
            for name in grade.mistakes or {grade.verdict} & _FAULTS:
                found[name].append(grade)
        return sorted(found.items(), key=lambda pair: (-len(pair[1]), pair[0]))

    def table(self, has_tests: bool = True, has_links: bool = False) -> Table:
        students = self.students

        def text(name: str, cells: Sequence[Cell]) -> Column:
            return Column(name, cells, is_text=True, wraps=True)

        links = (quote(each.page or "") if has_links else "" for each in students)
        names = [Cell(_name_to_show(each), link=link) for each, link in zip(students, links)]
        columns = [Column("student", names, is_text=True, is_key=True)]
        if not self.tests:
            cases = [check.score for each in students for check in each.checks.values()]
            columns.append(text("cases", [*map(Cell, cases)]))
        else:
            columns.append(Column("score", [Cell(each.points, tone="first") for each in students]))
        if has_tests:
            for marks in zip(*(each.marks for each in students)):
                columns.append(Column(_column_name(marks[0]), [*map(_mark_cell, marks)]))
        columns += [
            Column("verdict", [Cell(each.verdict, tone=tone(each)) for each in students], True),
            text("graded", [Cell(each.graded or "") for each in students]),
            text("likely cause", [Cell(", ".join(each.mistakes)) for each in students]),
        ]
        return Table(columns).without_empty_columns()

    def summary(self, has_links: bool = False) -> str:
        """A notebook's frame could not follow links."""
        from sudoku_harness.render.page import render_page  # Templates load slowly.

        content = {"book": self, "has_links": has_links, "spreadsheet": SPREADSHEET}
        return render_page("checking/web/summary.html", **content)

    def write_summary(self, folder: Path) -> None:
        """The spreadsheet, and the page that leads to each student's."""
        rows = [*map(_row, self.students)]
        if not self.tests:
            rows += [
                {"submission": each.name, "verdict": NOT_CHECKED, "diagnosis": each.reason}
                for each in self.not_graded
            ]
        header = [*rows[0]]
        write_text(folder / SPREADSHEET, csv_text(header, (map(row.get, header) for row in rows)))
        write_text(folder / SUMMARY, self.summary(has_links=True))


def tone(grade: StudentGrade) -> Tone:
    if grade.passed:
        return "good"
    is_unjudged = grade.verdict in (Verdict.UNSUPPORTED, Verdict.UNCONFIRMED)
    return "doubtful" if is_unjudged or grade.score is None else "bad"


def _name_to_show(grade: StudentGrade) -> str:
    return f"{grade.student} (late)" if grade.is_late else grade.student


def _mark_cell(mark: Mark) -> Cell:
    text = "–" if mark.score is None else f"{mark.score:g}"
    return Cell(text, tone="" if mark.passed else mark.tone)


def _column_name(mark: Mark) -> str:
    """A spreadsheet finds a column by its name, in any case."""
    return f"{mark.name} (test)" if mark.name.casefold() in _OWN_COLUMNS else mark.name


def _row(grade: StudentGrade) -> _Row:
    notes = [note for note in grade.notes if note != WITHHELD]
    return (_points(grade) if grade.marks else _cases(grade)) | {
        "verdict": grade.verdict,
        "graded": grade.graded,
        "likely_cause": " ".join(grade.mistakes),
        "notes": _one_line(" ".join(grade.to_look_at + notes)),
        "page": grade.page,
    }


def _points(grade: StudentGrade) -> _Row:
    points = {"score": grade.score, "max_score": grade.max_score}
    points |= {_column_name(mark): mark.score for mark in grade.marks}
    who: _Row = {
        "student": grade.student,
        "id": grade.site_id,
        "late": "yes" if grade.is_late else "",
    }
    return who | {name: None if each is None else f"{each:.10g}" for name, each in points.items()}


def _cases(grade: StudentGrade) -> _Row:
    [check] = grade.checks.values()
    tally = check.tally
    return {
        "submission": grade.student,
        "passed": "yes" if grade.passed else "no",
        "ok": tally[Verdict.OK],
        "failed": sum(cases for verdict, cases in tally.items() if verdict.is_failure),
        "skipped": tally[Verdict.SKIPPED],
        "unsupported": tally[Verdict.UNSUPPORTED],
        "diagnosis": _one_line(check.failures[0].diagnosis) if check.failures else "",
    }


def _one_line(text: str) -> str:
    return " ".join(text.split())
