"""`explain`: a dry run of any solver's search, and its replay."""

import json
from pathlib import Path
from typing import Annotated

import typer

from sudoku_harness.cli.options import (
    AlphabetOption,
    BoxOption,
    ConventionOption,
    JsonOption,
    MemoryOption,
    TimeoutOption,
    parse_box,
)

app = typer.Typer()


@app.command()
def explain(
    puzzle: Annotated[
        str,
        typer.Argument(metavar="PUZZLE", help="A puzzle, or the first of a file, - or a set."),
    ],
    solvers: Annotated[
        list[str] | None,
        typer.Option("--solver", "-s", metavar="SOLVER", help="Repeat to race. [default: naive]"),
    ] = None,
    html: Annotated[
        Path | None, typer.Option("--html", metavar="FILE", help="Also write the replay page.")
    ] = None,
    as_json: JsonOption = False,
    steps: Annotated[
        int, typer.Option("--steps", metavar="N", min=1, help="Abridge tables longer than this.")
    ] = 60,
    box: BoxOption = None,
    alphabet: AlphabetOption = None,
    board: ConventionOption = None,
    timeout: TimeoutOption = 10.0,
    memory: MemoryOption = 2048,
) -> None:
    """Show how solvers search one puzzle, step by step."""
    from sudoku_harness import explaining
    from sudoku_harness.explaining.terminal import show
    from sudoku_harness.files import write_text
    from sudoku_harness.render.terminal import out, progress_bar, say

    with progress_bar("recording") as progress:
        explanation = explaining.explain(
            puzzle,
            solvers or ["naive"],
            parse_box(box),
            timeout,
            alphabet=alphabet,
            board=board,
            memory=memory,
            progress=progress,
        )
    if explanation.puzzles_given > 1:
        say(f"explaining the first of {explanation.puzzles_given:,} puzzles")
    if html:  # Before the tables, which `| head` may cut short.
        write_text(html, explanation.to_html())
    if as_json:
        print(json.dumps(explanation.to_json()))
    else:
        for part in show(explanation, steps):
            # Piped output has no screen to fit, so each step keeps to one line.
            out.print(part, soft_wrap=not out.is_terminal)
    if html:
        say(f"replay: {html}")
    if any(run.failed for run in explanation.traces):
        raise typer.Exit(1)
