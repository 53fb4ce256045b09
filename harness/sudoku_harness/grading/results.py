"""The result of grading a class."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sudoku_harness.checking.gradebook import Gradebook
from sudoku_harness.result import Result


@dataclass(frozen=True)
class GradeResult(Gradebook, Result):
    folder: Path | None = None
    """Where the gradebook and the pages are, if they were written."""

    @property
    def passed(self) -> bool:
        return all(student.passed for student in self.students)

    def to_json(self) -> dict[str, Any]:
        return {
            "passed": self.passed,
            "folder": self.folder and str(self.folder),
            "layout": self.layout or None,
            "students": [student.to_json() for student in self.students],
            "not_graded": [each.name for each in self.not_graded],
        }

    def to_html(self) -> str:
        return self.summary()
