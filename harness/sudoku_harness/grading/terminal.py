"""A class's grades, for the terminal."""

from rich.console import Console
from rich.text import Text

from sudoku_harness.grading.pages import commonest_mistakes
from sudoku_harness.grading.results import GradeResult
from sudoku_harness.render.terminal import new_table, plain

_MISTAKES_SHOWN = 5


def print_grades(console: Console, result: GradeResult) -> None:
    students, table = result.students, new_table()
    columns = {
        "student": [plain(each.student + " (late)" * each.is_late) for each in students],
        "score": [Text(f"{each.score:g}/{each.max_score:g}") for each in students],
        "verdict": [Text(each.verdict, "green" if each.passed else "red") for each in students],
        "graded": [plain(each.graded or "") for each in students],
        "likely cause": [Text(", ".join(each.mistakes)) for each in students],
    }
    shown = {header: cells for header, cells in columns.items() if any(cells)}
    for header, cells in shown.items():
        # In a log, a row stays on one line.
        widest = max(len(header), *(cell.cell_len for cell in cells))
        width = None if console.is_terminal else widest
        table.add_column(
            header,
            justify="right" if header == "score" else "left",
            overflow="fold",
            min_width=width,
        )
    for row in zip(*shown.values()):
        table.add_row(*row)
    console.print(table, crop=False)

    passed = sum(each.passed for each in students)
    console.print(f"\n{passed:,} of {len(students):,} passed every test.", style="bold")
    if mistakes := commonest_mistakes(students)[:_MISTAKES_SHOWN]:
        counts = ", ".join(f"{name} ({len(who)})" for name, who in mistakes)
        console.print(f"Commonest mistakes: {counts}", soft_wrap=not console.is_terminal)
    lines = [f"{each.student}: {' '.join(each.attention)}" for each in students if each.attention]
    lines += [f"{each.name} was not graded: {each.reason}." for each in result.not_graded]
    if lines:
        console.print("\nTo look at:", style="bold")
    for line in lines:
        console.print(plain(f"  {' '.join(line.split())}"), soft_wrap=not console.is_terminal)
