"""One student's grade as Gradescope's `results.json`.

The format is at https://gradescope-autograders.readthedocs.io/en/latest/specs/.
"""

import json
from typing import Any

from sudoku_harness.checking import Failure
from sudoku_harness.checking.grades import Mark, StudentGrade
from sudoku_harness.render.text import printable

_NOT_JUDGED = (
    "This score is not a mark: some tests could not be judged, and Gradescope needs a number. "
    "Hand it in again, or ask for it to be marked by hand."
)


def gradescope_json(grade: StudentGrade) -> str:
    """Every text is declared plain, so that nothing a solver printed is taken for markup."""
    lines = [f"Graded: {grade.graded}" if grade.graded else "", grade.reason, *grade.notes]
    if grade.score is None:
        lines.insert(0, _NOT_JUDGED)
    # The parts of a test share its feedback, which goes with the first that failed.
    explained = {mark.test: mark for mark in reversed(grade.marks) if not mark.passed}
    results = {
        "score": sum(mark.score or 0 for mark in grade.marks),
        "extra_data": {"judged": grade.score is not None},
        "output": printable("\n".join(filter(None, lines))),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "tests": [_test(grade, mark, explained.get(mark.test) is mark) for mark in grade.marks],
    }
    return json.dumps(results, indent=2) + "\n"


def _test(grade: StudentGrade, mark: Mark, has_feedback: bool) -> dict[str, Any]:
    check = grade.checks.get(mark.test)
    feedback = [*map(_text, check.failures)] if check and has_feedback else []
    score = {} if mark.score is None else {"score": mark.score}  # Only the total is required.
    return {
        "name": mark.name if score else f"{mark.name} (not judged)",
        **score,
        "max_score": mark.max_score,
        "status": "passed" if mark.passed else "failed",
        "output": printable("\n\n".join(filter(None, [mark.cases, mark.note, *feedback]))),
        # Gradescope's own "hidden" is meant for tests that carry no points.
        "visibility": "after_published" if mark.is_hidden else "visible",
    }


def _text(failure: Failure) -> str:
    heading = f"{failure.verdict} {failure.extent}"
    return f"{heading}\n{failure.diagnosis}\nReproduce: {failure.command}"
