"""A student's own check, for the terminal."""

from rich.console import Console

from sudoku_harness.checking.grades import StudentGrade
from sudoku_harness.checking.terminal import print_failure, print_notes
from sudoku_harness.render.terminal_table import print_table


def print_points(console: Console, grade: StudentGrade) -> None:
    print_notes(console, grade.notes, "dim" if grade.passed else "yellow")
    for check in grade.checks.values():
        for failure in check.failures:
            print_failure(console, failure)
            console.print()
    print_table(grade.table(), console, may_fold=console.is_terminal)
    console.print()
    if grade.reason:
        print_notes(console, [grade.reason], "yellow")
    if grade.score is None:
        print_notes(console, [f"Your instructor would be told: {' '.join(grade.flags)}"], "dim")
    outcome = "Passed" if grade.passed else "Not judged" if grade.score is None else "Failed"
    work = f" for {grade.graded}" if grade.graded else ""
    print_notes(console, [f"{outcome}: {grade.points} in the visible tests{work}."], "bold")
