"""A student's grade, and a class's."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sudoku_harness.checking import Mistake, SolverCheck
from sudoku_harness.grading.marks import Mark
from sudoku_harness.runner import LeftOut
from sudoku_harness.verdict import Verdict

NOT_CHECKED = "not checked"


@dataclass(frozen=True)
class StudentGrade:
    student: str
    marks: list[Mark]
    verdict: str = NOT_CHECKED
    """That of the first failure, or "ok"."""
    graded: str | None = None
    """The file and function, if there was one that could be run."""
    reason: str = ""
    """Why there was none."""
    checks: dict[str, SolverCheck] = field(default_factory=dict, repr=False)
    """The feedback of each test that is not hidden."""
    notes: list[str] = field(default_factory=list)
    """What was assumed or dropped in loading the solver."""
    doubts: list[str] = field(default_factory=list)
    """Why the instructor should look at this mark."""
    is_board_guessed: bool = False
    site_id: str = ""
    is_late: bool = False
    page: str | None = None
    """The path of the student's page in the result's folder, once that is written."""

    @property
    def score(self) -> float:
        return round(sum(mark.score for mark in self.marks), 6)

    @property
    def max_score(self) -> float:
        return round(sum(mark.max_score for mark in self.marks), 6)

    @property
    def passed(self) -> bool:
        return self.verdict == Verdict.OK

    @property
    def mistakes(self) -> dict[str, Mistake]:
        failures = (failure for check in self.checks.values() for failure in check.failures)
        return {each.mistake.name: each.mistake for each in failures if each.mistake}

    @property
    def attention(self) -> list[str]:
        """All that the instructor should read before giving the mark out."""
        return [*filter(None, [self.reason]), *self.doubts]

    def to_json(self) -> dict[str, Any]:
        return {
            "student": self.student,
            "score": self.score,
            "max_score": self.max_score,
            "verdict": self.verdict,
            "graded": self.graded,
            "page": self.page,
            "id": self.site_id or None,
            "late": self.is_late,
            "tests": [
                {"name": mark.name, "score": mark.score, "max_score": mark.max_score}
                for mark in self.marks
            ],
            "notes": self.attention + self.notes,
        }


@dataclass(frozen=True)
class GradeResult:
    students: list[StudentGrade]
    not_graded: list[LeftOut]
    """The files that are nobody's."""
    folder: Path | None = None
    """Where the gradebook and the pages are, if they were written."""

    def to_json(self) -> dict[str, Any]:
        return {
            "folder": self.folder and str(self.folder),
            "students": [student.to_json() for student in self.students],
            "not_graded": [each.name for each in self.not_graded],
        }

    def _repr_html_(self) -> str:
        from sudoku_harness.grading.pages import notebook_view  # Its templates load slowly.

        return notebook_view(self)
