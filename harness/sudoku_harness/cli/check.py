"""`check`: hold solvers to the contract."""

import json
from pathlib import Path
from typing import Annotated

import typer

from sudoku_harness.cli import options
from sudoku_harness.errors import InputError

app = typer.Typer()


@app.command()
def check(
    solvers: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[SOLVER]...",
            help="Names, files, folders or cmd:COMMAND; every built-in solver if none.",
        ),
    ] = None,
    puzzles: options.PuzzlesOption = None,
    suite: Annotated[bool, typer.Option(help="Run the default suite before any -p.")] = True,
    strict: Annotated[
        bool, typer.Option("--strict", help="Add boards with no or many solutions, and bad ones.")
    ] = False,
    any_output: Annotated[
        bool, typer.Option("--any-output", help="Accept an answer that is returned or printed.")
    ] = False,
    timeout: options.TimeoutOption = 10.0,
    memory: options.MemoryOption = 2048,
    board: options.ConventionOption = None,
    box: options.BoxOption = None,
    alphabet: options.AlphabetOption = None,
    cluster: options.ClusterOption = None,
    parent: Annotated[
        Path | None,
        typer.Option(
            "--out",
            metavar="DIR",
            help="Write a gradebook and feedback pages in a new folder here. A folder of "
            "solvers gets them anyway, in sudoku-feedback.",
        ),
    ] = None,
    as_json: options.JsonOption = False,
) -> None:
    """Check solvers against the contract, and explain each failure."""
    from sudoku_harness import checking
    from sudoku_harness.checking.terminal import print_result
    from sudoku_harness.render.terminal import out, progress_bar, say

    is_class = any(Path(solver).is_dir() for solver in solvers or ())
    if parent and parent.exists() and not parent.is_dir():
        raise InputError(f"--out takes a folder, and {parent} is a file")
    with progress_bar("Checking") as progress:
        result = checking.check(
            solvers or (),
            puzzles or None,
            suite=suite,
            strict=strict,
            any_output=any_output,
            timeout=timeout,
            memory=memory,
            board=board,
            box=options.parse_box(box),
            alphabet=alphabet,
            cluster=cluster,
            progress=progress,
        )
    if as_json:
        print(json.dumps(result.to_json(), indent=2))
    else:
        print_result(out, result, details=not is_class)
    for fault in result.faults:
        say(f"The puzzle file's fault, not a solver's: {fault}", "yellow")
    if parent or is_class:
        folder = result.write(parent) if parent else result.write()
        say(f"Gradebook and feedback pages: {folder / 'index.html'}")
    if result.faults or not result.passed:
        raise typer.Exit(1)
