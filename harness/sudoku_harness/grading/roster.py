"""A course site's own list of its students: Canvas's gradebook, or Moodle's grading worksheet.

The file goes back as it came, but for the marks, so the site accepts it in any language.
"""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from sudoku_harness.checking.grades import StudentGrade
from sudoku_harness.errors import InputError
from sudoku_harness.files import replacing, write_text
from sudoku_harness.wording import listed

UPLOAD, FEEDBACK = "upload.csv", "feedback.zip"
NO_SUBMISSION = "no submission"

_BYTE_ORDER_MARK = "\N{BYTE ORDER MARK}"
_NUMBER = re.compile(r"\d+([.,]\d+)?")
_PARTICIPANT = re.compile(r"\D+(\d+)")


@dataclass(frozen=True, eq=False)
class Enrolled:
    name: str
    site_id: str
    row: int
    aliases: set[str]
    """The cells that may tell who it is, such as a login, or on Moodle a group."""


@dataclass(frozen=True)
class Roster:
    site: str
    rows: list[list[str]]
    students: list[Enrolled]
    mark_column: int
    maximum: str
    """The most points that the site expects, as it writes them; empty if it does not say."""
    delimiter: str
    prefix: str
    """Its byte-order mark, if it has one."""

    def authors(self, student: str, site_id: str, layout: str) -> list[Enrolled]:
        """Those who get a submission's mark: one student, a Moodle group, or nobody."""
        name = _plain(student.removesuffix(f" ({site_id})"))
        same_id = [each for each in self.students if each.site_id == site_id]
        if layout == self.site == "canvas":
            return same_id
        if layout == self.site == "moodle":
            # A group has a number too, which may be a participant's, so the name must agree.
            for each in same_id:
                if name.endswith(_plain(each.name)) or name + each.site_id == _plain(each.name):
                    return [each]
            return [each for each in self.students if name in each.aliases]
        found = [each for each in self.students if name in {_plain(each.name), *each.aliases}]
        return found if len(found) == 1 else []

    def enter_marks(
        self, grades: list[StudentGrade], layout: str, folder: Path | None
    ) -> list[StudentGrade]:
        """Write the files to upload, and return the grades with a row for everyone enrolled."""
        authors = [self.authors(each.student, each.site_id, layout) for each in grades]
        claims = Counter(chain(*authors))
        rows, entered, flagged = [list(row) for row in self.rows], {}, []
        for grade, students in zip(grades, authors):
            flags = []
            if not students or any(claims[each] > 1 for each in students):
                flags.append(f"No row of the roster is theirs alone, so {UPLOAD} lacks this mark.")
                students = []
            for student in students:
                entered[student] = grade
                flags += self._enter(rows[student.row], grade.score)
            flagged.append(replace(grade, flags=[*grade.flags, *dict.fromkeys(flags)]))
        if folder:
            self._write(folder, rows, entered)
        marks = [replace(mark.unjudged(), cases="not run", note="") for mark in grades[0].marks]
        absent = [each for each in self.students if each not in claims]
        return flagged + [
            StudentGrade(each.name, NO_SUBMISSION, marks, site_id=each.site_id) for each in absent
        ]

    def _enter(self, row: list[str], score: float | None) -> list[str]:
        """Put a score in a row, and say what became of a mark that was there."""
        old = row[self.mark_column].strip()
        if score is None or old.upper() == "EX":  # Canvas's mark for "excused".
            return [f"The roster's mark, {old}, stays."] if old else []
        mark = f"{score:.10g}"
        row[self.mark_column] = mark.replace(".", ",") if "," in self.maximum else mark
        return [f"This replaces the roster's mark, {old}."] if old and _number(old) != score else []

    def _write(
        self, folder: Path, rows: list[list[str]], grades: dict[Enrolled, StudentGrade]
    ) -> None:
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter).writerows(rows)
        write_text(folder / UPLOAD, self.prefix + text.getvalue())
        if self.site != "moodle":
            return
        with replacing(folder / FEEDBACK) as file, ZipFile(file, "w", ZIP_DEFLATED) as archive:
            for student, grade in grades.items():
                name = re.sub(r"[_/\\\s\0]", " ", student.name)  # Moodle splits the path at these.
                path = f"{name}_{student.site_id}_assignsubmission_file/feedback.html"
                archive.write(folder / str(grade.page), path)


def read_roster(path: Path, column: str | None, points: float) -> Roster:
    """`points` are the assignment's, which the site must have room for."""
    try:
        return _roster(path.read_bytes().decode(), column, points)
    except OSError as error:
        raise InputError(f"--roster {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"--roster {path}: use the site's own export, or CSV in UTF-8") from None
    except (InputError, csv.Error) as error:
        raise InputError(f"--roster {path}: {error}") from None


def _roster(content: str, column: str | None, points: float) -> Roster:
    text = content.removeprefix(_BYTE_ORDER_MARK)
    delimiter = max(",;\t", key=text.lstrip().partition("\n")[0].count)
    lines = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    rows = [row for row in lines if "".join(row).strip()]
    if len(rows) < 2:
        raise InputError("it has no students")
    for row in rows:
        row += [""] * (len(rows[0]) - len(row))
    cells = [[cell.strip() for cell in row] for row in rows]
    if cells[0][:2] == ["Student", "ID"] or cells[0][:3] == ["LastName", "FirstName", "ID"]:
        site, (students, at, maximum) = "canvas", _canvas(cells, column)
    elif all(_PARTICIPANT.fullmatch(row[0]) for row in cells[1:]) and len(cells[0]) > 2:
        site, (students, at, maximum) = "moodle", _moodle(cells, column)
    else:
        raise InputError(
            "it is neither Canvas's gradebook, whose first line begins with Student,ID, nor "
            "Moodle's grading worksheet, whose rows begin like Participant 11"
        )
    most = _number(maximum)
    if most and round(points, 6) > most:
        raise InputError(
            f"{cells[0][at]} is out of {most:g}, but the tests give {points:g} points; change the "
            f"site's maximum, or the tests' `points`"
        )
    prefix = content.removesuffix(text)
    return Roster(site, rows, students, at, maximum, delimiter, prefix)


def _canvas(rows: list[list[str]], column: str | None) -> tuple[list[Enrolled], int, str]:
    header = rows[0]
    assignments = [name for name in header if re.fullmatch(r".*\(\d+\)", name)]
    at, id_at = header.index(_chosen(column, assignments, assignments)), header.index("ID")
    first_assignment, students, maximum = header.index(assignments[0]), [], ""
    for number, row in enumerate(rows[1:], 1):
        if row[id_at].isdecimal():
            aliases = {_plain(cell) for cell in row[id_at:first_assignment]}
            students.append(Enrolled(", ".join(row[:id_at]), row[id_at], number, aliases))
        elif row[id_at]:
            raise InputError(f"the ID {row[id_at]!r} is not Canvas's; export the file again")
        elif row[0] == "Points Possible":
            maximum = row[at]
    return students, at, maximum


def _moodle(rows: list[list[str]], column: str | None) -> tuple[list[Enrolled], int, str]:
    """In any language, the grade stands just before the maximum, which is the same in each row."""
    header, *body = rows
    likely = [
        header[at]
        for at in range(1, len(header) - 1)
        if all(_NUMBER.fullmatch(row[at] or "0") and row[at + 1] == body[0][at + 1] for row in body)
        and _NUMBER.fullmatch(body[0][at + 1])
    ]
    likely = ["Grade"] if "Grade" in header else likely
    at = header.index(_chosen(column, likely, header))
    # Under anonymous marking there are no names, and the second column is the same for most.
    has_names = len({row[1] for row in body}) > len(body) / 2 and header[1] != "Status"
    students = []
    for number, row in enumerate(body, 1):
        site_id = _PARTICIPANT.sub(r"\1", row[0])
        aliases = {_plain(cell) for cell in row[2:at]}
        students.append(Enrolled(row[1] if has_names else row[0], site_id, number, aliases))
    return students, at, "".join(body[0][at + 1 : at + 2])


def _chosen(column: str | None, likely: list[str], possible: list[str]) -> str:
    if column in possible:
        return str(column)
    if len(likely) == 1 and not column:
        return likely[0]
    if not possible:
        raise InputError("it has no column such as `Homework 3 (4711)`; publish the assignment")
    lines = listed((f'`column = "{name}"`' for name in likely or possible), "or", most=20)
    fault = f"it has no column {column!r}" if column else "the column for the marks is not clear"
    raise InputError(f"{fault}; in the assignment, state {lines}")


def _number(text: str) -> float | None:
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def _plain(text: str) -> str:
    """A site leaves some punctuation out of the names of files."""
    return re.sub(r"[\W_]", "", text.casefold())
