"""A check, for the terminal."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from sudoku_harness.checking.check_result import CheckResult
from sudoku_harness.checking.results import Failure, SolverCheck
from sudoku_harness.render.grid import draw_grid, grid_notes
from sudoku_harness.render.table import Cell, Column, Table, Tone
from sudoku_harness.render.terminal import plain, show
from sudoku_harness.render.terminal_table import print_table
from sudoku_harness.runner import LeftOut
from sudoku_harness.wording import listed
from sudoku_solvers import BLANK

_MARKED, _FILLED = "bold bright_white on red", "cyan"
_COLOURS = {"Passed": "green", "Failed": "red", "Not checked": "yellow"}
_TONES: dict[str, Tone] = {"Passed": "good", "Failed": "bad", "Not checked": "doubtful"}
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
        if details and (solver.notes or solver.caveats or not solver.passed):
            print_solver(console, solver)
            console.print()
    print_table(_summary(result.solvers), console, may_fold=console.is_terminal)
    passed = sum(solver.passed for solver in result.solvers)
    console.print(f"\n{passed:,} of {len(result.solvers):,} passed.", style="bold")
    if not details:
        print_notes(console, [*{each: None for one in result.solvers for each in one.caveats}])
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
    if solver.failures:
        console.print()
    outcome = Text(solver.outcome, f"bold {_COLOURS[solver.outcome]}")
    score = f": {solver.score}." if solver.score else "."
    console.print(Text.assemble(outcome, score))
    print_notes(console, solver.caveats)


def print_notes(console: Console, notes: Sequence[str], style: str = "") -> None:
    for note in notes:
        show(note, style, console)


def print_failure(console: Console, failure: Failure) -> None:
    console.print(_heading(failure), soft_wrap=True)
    if failure.puzzle:
        console.print(_boards(failure, console.width), soft_wrap=True)
        print_notes(console, grid_notes(failure.rules), "dim")
    show(failure.seen, console=console)
    if failure.mistake:
        cause = Text.assemble(("Likely cause: ", "bold"), plain(failure.mistake.advice))
        console.print(cause, soft_wrap=not console.is_terminal)
    if failure.blame:
        show(failure.blame, "bold", console)
    if lines := failure.output.strip("\n").splitlines():
        console.print("It printed:", style="bold")
        if len(lines) > _OUTPUT_LINES:
            lines[_OUTPUT_LINES:] = ["..."]
        for line in lines:
            console.print(plain(f"  {line}", "dim"), no_wrap=True, overflow="ellipsis")
    console.print(Text.assemble(("Reproduce: ", "bold"), plain(failure.command)), soft_wrap=True)


def _print_left_out(console: Console, left_out: list[LeftOut]) -> None:
    names: dict[str, list[str]] = {}
    for each in left_out:
        names.setdefault(each.reason, []).append(each.name)
    if names:
        console.print("\nNot checked:", style="bold")
    for reason, found in names.items():
        show(f"  {listed(found, most=_NAMES_SHOWN)}: {reason}", console=console)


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
    if len(drawn) == 1 or len(drawn) * column > width:
        return Text("\n").join(line for lines in drawn for line in lines)
    for line in drawn[0]:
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


def _summary(solvers: list[SolverCheck]) -> Table:
    verdicts = [Cell(solver.verdict, tone=_TONES[solver.outcome]) for solver in solvers]
    columns = {
        "solver": [Cell(solver.name) for solver in solvers],
        "graded": [Cell(solver.info.graded) for solver in solvers],
        "verdict": verdicts,
        "cases": [Cell(solver.score) for solver in solvers],
        "likely cause": [Cell(solver.hint) for solver in solvers],
    }
    return Table(
        [
            Column(name, cells, is_text=True, is_key=name == "solver", wraps=cells is not verdicts)
            for name, cells in columns.items()
        ]
    ).without_empty_columns()
