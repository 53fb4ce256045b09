"""A class's grades, for the terminal."""

from sudoku_harness.grading.results import GradeResult
from sudoku_harness.render.terminal import out, show
from sudoku_harness.render.terminal_table import print_table

_MISTAKES_SHOWN = 5


def print_grades(result: GradeResult) -> None:
    if result.layout:
        show(f"Layout: {result.layout}")
    if result.rules:
        show(f"Rules: {', '.join(result.rules)}")
    print_table(result.table(has_tests=False), may_fold=out.is_terminal)
    show(f"\n{result.headline}.", "bold")
    if mistakes := result.commonest_mistakes()[:_MISTAKES_SHOWN]:
        counts = ", ".join(f"{name} ({len(who)})" for name, who in mistakes)
        show(f"Commonest mistakes: {counts}")
    flagged = [each for each in result.students if each.to_look_at]
    if flagged or result.not_graded:
        show("\nTo look at:", "bold")
    for grade in flagged:
        show(f"  {grade.student}: {' '.join(grade.to_look_at)}")
    for each in result.not_graded:
        show(f"  {each.name} was not graded: {each.reason}.")
    if result.advice:
        show(result.advice)
