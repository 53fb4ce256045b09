"""Check, compare and explain Sudoku solvers. All that the command line does is here."""

from importlib import import_module
from typing import TYPE_CHECKING

from sudoku_harness.errors import InputError as InputError
from sudoku_harness.verdict import Verdict as Verdict

if TYPE_CHECKING:
    from sudoku_harness.checking import CheckResult as CheckResult
    from sudoku_harness.checking import check as check
    from sudoku_harness.comparing import Comparison as Comparison
    from sudoku_harness.comparing import compare as compare
    from sudoku_harness.comparing import report as report
    from sudoku_harness.comparing import resume as resume
    from sudoku_harness.explaining import Explanation as Explanation
    from sudoku_harness.explaining import explain as explain
    from sudoku_harness.exporting import export as export
    from sudoku_harness.generating import generate as generate
    from sudoku_harness.grading import GradeResult as GradeResult
    from sudoku_harness.grading import grade as grade
    from sudoku_harness.puzzles import PuzzleSet as PuzzleSet
    from sudoku_harness.puzzles import list_sets as list_sets
    from sudoku_harness.puzzles import read_puzzles as read_puzzles
    from sudoku_harness.solving import Answers as Answers
    from sudoku_harness.solving import count as count
    from sudoku_harness.solving import solve as solve
    from sudoku_harness.solving import validate as validate
    from sudoku_solvers.listing import list_solvers as list_solvers

# Imported on first use, so that `--help`, workers and unrelated pytest runs stay light.
_HOMES = {
    "check": ".checking",
    "grade": ".grading",
    "compare": ".comparing",
    "resume": ".comparing",
    "report": ".comparing",
    "explain": ".explaining",
    "solve": ".solving",
    "count": ".solving",
    "validate": ".solving",
    "generate": ".generating",
    "export": ".exporting",
    "read_puzzles": ".puzzles",
    "list_sets": ".puzzles",
    "list_solvers": "sudoku_solvers.listing",
    "CheckResult": ".checking",
    "GradeResult": ".grading",
    "Comparison": ".comparing",
    "Explanation": ".explaining",
    "Answers": ".solving",
    "PuzzleSet": ".puzzles",
}
__all__ = [*_HOMES, "Verdict", "InputError"]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)


def __dir__() -> list[str]:
    return __all__
