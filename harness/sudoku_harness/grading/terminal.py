"""A class's grades, for the terminal."""

from rich.console import Console

from sudoku_harness.grading.results import GradeResult
from sudoku_harness.render.terminal import plain
from sudoku_harness.render.terminal_table import print_table

_MISTAKES_SHOWN = 5


def print_grades(console: Console, result: GradeResult) -> None:
    def line(text: str) -> None:
        console.print(plain(text), soft_wrap=not console.is_terminal)

    if result.layout:
        line(f"Layout: {result.layout}")
    if result.rules:
        line(f"Rules: {', '.join(result.rules)}")
    print_table(result.table(has_tests=False), console, may_fold=console.is_terminal)
    console.print(f"\n{result.headline}.", style="bold")
    if mistakes := result.commonest_mistakes()[:_MISTAKES_SHOWN]:
        counts = ", ".join(f"{name} ({len(who)})" for name, who in mistakes)
        line(f"Commonest mistakes: {counts}")
    flagged = [each for each in result.students if each.to_look_at]
    if flagged or result.not_graded:
        console.print("\nTo look at:", style="bold")
    for grade in flagged:
        line(f"  {grade.student}: {' '.join(grade.to_look_at)}")
    for each in result.not_graded:
        line(f"  {each.name} was not graded: {each.reason}.")
    if result.advice:
        line(result.advice)
