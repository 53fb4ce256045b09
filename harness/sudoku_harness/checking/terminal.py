"""A check, for the terminal."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from sudoku_harness.checking.check_result import CheckResult
from sudoku_harness.checking.results import Failure, SolverCheck
from sudoku_harness.render.grid import draw_grid, grid_notes
from sudoku_harness.render.terminal import new_table, plain
from sudoku_harness.runner import LeftOut
from sudoku_solvers import BLANK

_MARKED, _FILLED = "bold bright_white on red", "cyan"
_OUTPUT_LINES = 5
_NAMES_SHOWN = 20


def print_result(console: Console, result: CheckResult, details: bool) -> None:
    """Each failure in full if `details`, then a summary."""
    if result.rules:
        console.print(f"Rules: {', '.join(result.rules)}")
    if len(result.solvers) == 1 and details:
        print_solver(console, result.solvers[0])
        return
    for solver in result.solvers:
        if details and (solver.notes or not solver.passed):
            print_solver(console, solver)
            console.print()
    console.print(_summary(result, may_wrap=console.is_terminal), crop=False)
    passed = sum(solver.passed for solver in result.solvers)
    console.print(f"\n{passed:,} of {len(result.solvers):,} passed.", style="bold")
    for caveat in dict.fromkeys(each for solver in result.solvers for each in solver.caveats):
        console.print(caveat)
    _print_left_out(console, result.not_checked)


def print_solver(console: Console, solver: SolverCheck) -> None:
    found = f"  {solver.found}" if solver.found else ""
    console.print(Text.assemble(plain(solver.name, "bold"), plain(found, "dim")), soft_wrap=True)
    if solver.info.timing:
        console.print(plain(f"Timing: {solver.info.timing}", "dim"))
    print_notes(console, solver.notes, "dim" if solver.passed else "yellow")
    explained = set()
    for failure in solver.failures:
        console.print()
        if failure.mistake and failure.mistake in explained:
            console.print(_heading(failure) + Text(", for the same reason"), soft_wrap=True)
        else:
            print_failure(console, failure)
        explained.add(failure.mistake)
    outcome = Text(solver.outcome, f"bold {_colour(solver)}")
    score = f": {solver.score}." if solver.score else "."
    console.print(Text.assemble("\n" if solver.failures else "", outcome, score))
    for caveat in solver.caveats:
        console.print(caveat)


def print_notes(console: Console, notes: Sequence[str], style: str = "") -> None:
    for note in notes:
        console.print(plain(note, style), soft_wrap=not console.is_terminal)


def print_failure(console: Console, failure: Failure) -> None:
    console.print(_heading(failure), soft_wrap=True)
    if failure.puzzle:
        console.print(_boards(failure, console.width), soft_wrap=True)
        print_notes(console, grid_notes(failure.rules), "dim")
    console.print(plain(failure.seen), soft_wrap=not console.is_terminal)
    if failure.mistake:
        cause = Text.assemble(("Likely cause: ", "bold"), plain(failure.mistake.advice))
        console.print(cause, soft_wrap=not console.is_terminal)
    if lines := failure.output.strip("\n").splitlines():
        console.print("It printed:", style="bold")
        for line in [*lines[:_OUTPUT_LINES], *["..."] * (len(lines) > _OUTPUT_LINES)]:
            console.print(plain(f"  {line}", "dim"), no_wrap=True, overflow="ellipsis")
    console.print(Text.assemble(("Reproduce: ", "bold"), plain(failure.command)), soft_wrap=True)


def _print_left_out(console: Console, left_out: list[LeftOut]) -> None:
    names: dict[str, list[str]] = {}
    for each in left_out:
        names.setdefault(each.reason, []).append(each.name)
    if names:
        console.print("\nNot checked:", style="bold")
    for reason, found in names.items():
        rest = [f"and {len(found) - _NAMES_SHOWN:,} more"] if found[_NAMES_SHOWN:] else []
        line = f"  {', '.join(found[:_NAMES_SHOWN] + rest)}: {reason}"
        console.print(plain(line), soft_wrap=not console.is_terminal)


def _colour(solver: SolverCheck) -> str:
    return "green" if solver.passed else "red" if solver.has_failed else "yellow"


def _heading(failure: Failure) -> Text:
    style = "bold red" if failure.verdict.is_failure else "bold yellow"
    return Text.assemble((failure.verdict, style), plain(f" {failure.extent}".rstrip()))


def _boards(failure: Failure, width: int) -> Text:
    """The puzzle, and beside it what the solver left, if that is any different."""
    boards = {failure.caption: failure.puzzle}
    if failure.answer not in ("", failure.puzzle):
        boards[failure.answer_caption] = failure.answer
    drawn = [
        [Text(title, "dim"), *_grid(failure, text, text == [*boards.values()][-1]).split()]
        for title, text in boards.items()
    ]
    column = max(map(len, drawn[0])) + 3
    if len(drawn) * column > width:
        return Text("\n").join(line for lines in drawn for line in lines)
    for line in drawn[0] if len(drawn) > 1 else ():
        line.pad_right(column - len(line))
    return Text("\n").join(Text().join(lines) for lines in zip(*drawn))


def _grid(failure: Failure, text: str, with_marks: bool) -> Text:
    styles = {cell: _FILLED for cell, clue in enumerate(failure.puzzle) if clue == BLANK}
    styles |= dict.fromkeys(failure.marked if with_marks else (), _MARKED)
    grid = draw_grid(text, failure.rules, styles)
    # A star after each marked cell shows where colour does not: in a pipe, a log or a paste.
    characters = list(grid.plain)
    for span in grid.spans:
        if span.style == _MARKED:
            characters[span.end] = "*"
    grid.plain = "".join(characters)
    return grid


def _summary(result: CheckResult, may_wrap: bool) -> Table:
    """A column that would be empty is left out. In a log, a row stays on one line."""
    solvers, table = result.solvers, new_table()
    columns = {
        "solver": [plain(solver.name) for solver in solvers],
        "graded": [plain(solver.info.graded) for solver in solvers],
        "verdict": [Text(solver.verdict, _colour(solver)) for solver in solvers],
        "cases": [Text(solver.score) for solver in solvers],
        "likely cause": [Text(solver.hint) for solver in solvers],
    }
    shown = {header: cells for header, cells in columns.items() if any(cells)}
    for header, cells in shown.items():
        width = None if may_wrap else max(len(header), *(cell.cell_len for cell in cells))
        table.add_column(header, overflow="fold", min_width=width)
    for row in zip(*shown.values()):
        table.add_row(*row)
    return table
