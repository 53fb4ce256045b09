"""`check`: hold solvers to the contract."""

import json
import sys
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sudoku_harness.cli import options
from sudoku_harness.files import check_folder, check_outputs

if TYPE_CHECKING:
    from sudoku_harness.checking import CheckResult


@click.command()
@options.solvers
@options.puzzles
@click.option("--suite/--no-suite", default=True, help="Run the default suite before any -p.")
@options.flag("--strict", "Add boards with no or many solutions, and bad ones.")
@options.flag("--any-output", "Accept an answer that is returned or printed.")
@options.value("--max-placements N", click.IntRange(1), "Fail a longer search of one puzzle.")
@options.value("--fuzz SECONDS", float, "Go on with fresh generated boards for this long.")
@options.value("--seed N", click.IntRange(0), "Of generated boards (0; with --fuzz, a new one).")
@options.value("--assignment FILE", options.PATH, "Run its visible tests, and give their points.")
@options.running(timeout=None, usual="(10)")
@options.reading
@options.cluster
@options.value(
    "--out parent DIR",
    options.PATH,
    "Write a gradebook and feedback pages in a new folder here. A folder of solvers gets them "
    "anyway, in sudoku-feedback.",
)
@options.as_json
def check(
    solvers: tuple[str, ...],
    puzzles: tuple[str, ...],
    parent: Path | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Check solvers against the contract, and explain each failure.

    A SOLVER is a name, a file, a folder or cmd:COMMAND. With none, all built-in ones are checked.
    """
    from sudoku_harness import checking
    from sudoku_harness.render.terminal import progress_bar, say

    is_assignment = settings["assignment"] is not None
    is_class = not is_assignment and any(Path(solver).is_dir() for solver in solvers)
    if is_class:
        parent = parent or Path("sudoku-feedback")
    if parent:
        check_folder("--out", parent)
    check_outputs({}, chain(puzzles, options.solver_files(solvers, settings["adapter"])))
    with progress_bar("Checking") as progress:
        result = checking.check(solvers, puzzles or None, **settings, progress=progress)
    try:  # Before printing, which `| head` may cut short; and a full disk still leaves the tables.
        folder = result.write(parent) if parent else None
    finally:
        _show(result, as_json, is_assignment, details=not is_class)
    if folder:
        say(f"Gradebook and feedback pages: {folder / 'index.html'}")
    if result.faults or not result.passed:
        sys.exit(1)


def _show(result: "CheckResult", as_json: bool, is_assignment: bool, details: bool) -> None:
    from sudoku_harness.checking.terminal import print_result
    from sudoku_harness.render.terminal import out, say

    if as_json:
        print(json.dumps(result.to_json(), indent=2))
    elif is_assignment:
        from sudoku_harness.checking.assignment.self_check import AssignmentCheck
        from sudoku_harness.checking.assignment.terminal import print_points

        assert isinstance(result, AssignmentCheck)
        print_points(out, result.grade)
    else:
        print_result(out, result, details=details)
    for fault in result.faults:
        say(f"The puzzle file's fault, not a solver's: {fault}", "yellow")
