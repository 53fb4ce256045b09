"""One row of a gradebook: a student's marks, or the check of one file in a folder."""

from dataclasses import dataclass, field, replace
from typing import Any

from sudoku_harness.checking.results import SolverCheck
from sudoku_harness.render.table import Cell, Column, Table, Tone
from sudoku_harness.verdict import Verdict

NOT_CHECKED = "not checked"
WITHHELD = (
    "This assignment has hidden tests, so this page quotes nothing that your code printed or "
    "raised. Run `sudoku-harness check` to see it."
)
"""A note for the student, and not for the gradebook."""


@dataclass(frozen=True)
class Mark:
    """A student's points for one test, or for one part of the default suite."""

    name: str
    score: float | None
    """None if it could not be judged."""
    max_score: float
    passed: bool
    cases: str
    """Such as "3 ok, 1 timeout"."""
    test: str
    """The name of the test that it is, or is a part of."""
    is_hidden: bool
    note: str = ""
    """What the student needs in order to understand it, such as a limit that was passed."""

    @property
    def tone(self) -> Tone:
        if self.score is None:
            return "faint"
        return "good" if self.passed else "bad"

    def unjudged(self) -> "Mark":
        return replace(self, score=None, passed=False)


@dataclass(frozen=True)
class StudentGrade:
    student: str
    verdict: str = NOT_CHECKED
    """That of the first failure, or "ok"."""
    marks: list[Mark] = field(default_factory=list)
    """A folder that is only checked has none."""
    graded: str | None = None
    """The file and function, if one could be run."""
    reason: str = ""
    """What bears on the score besides the tests. Both the student and the instructor read it."""
    notes: list[str] = field(default_factory=list)
    """For the student: what was assumed or dropped in loading the solver."""
    flags: list[str] = field(default_factory=list)
    """For the instructor alone: why to look at this mark."""
    mistakes: dict[str, str] = field(default_factory=dict)
    """The advice for each likely cause."""
    checks: dict[str, SolverCheck] = field(default_factory=dict, repr=False)
    """The feedback of each test that is not hidden."""
    code_digest: str = ""
    site_id: str = ""
    is_late: bool = False
    page: str | None = None
    """The name of the student's page in the folder of results."""

    @property
    def score(self) -> float | None:
        scores = [mark.score for mark in self.marks if mark.score is not None]
        return round(sum(scores), 6) if len(scores) == len(self.marks) else None

    @property
    def max_score(self) -> float:
        return round(sum(mark.max_score for mark in self.marks), 6)

    @property
    def points(self) -> str:
        return _points(self.score, self.max_score)

    @property
    def passed(self) -> bool:
        return self.verdict == Verdict.OK

    @property
    def to_look_at(self) -> list[str]:
        """All that the instructor should read before giving the mark out."""
        return [self.reason, *self.flags] if self.reason else self.flags

    def table(self) -> Table:
        """The marks, as the student sees them."""
        marks = self.marks
        names = [Cell(f"{each.name} (hidden)" if each.is_hidden else each.name) for each in marks]
        points = [Cell(_points(each.score, each.max_score), tone=each.tone) for each in marks]
        cases = [Cell(each.cases, detail=each.note) for each in marks]
        return Table(
            [
                Column("test", names, is_text=True, is_key=True),
                Column("points", points),
                Column("cases", cases, is_text=True, wraps=True),
            ]
        )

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
            "notes": self.to_look_at + self.notes,
        }


def mistakes_in(*checks: SolverCheck) -> dict[str, str]:
    failures = (failure for check in checks for failure in check.failures)
    return {each.mistake.name: each.mistake.advice for each in failures if each.mistake}


def _points(score: float | None, most: float) -> str:
    return f"–/{most:g}" if score is None else f"{score:g}/{most:g}"
