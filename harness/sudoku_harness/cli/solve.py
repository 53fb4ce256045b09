"""solve, count and validate."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from sudoku_harness.cli.options import AlphabetOption, BoxOption, TimeoutOption, parse_box
from sudoku_harness.files import replacing

app = typer.Typer()

Puzzles = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="PUZZLES",
        help="Files, built-in sets or puzzles; - or nothing for standard input.",
        show_default=False,
    ),
]
Solver = Annotated[
    str | None,
    typer.Option("--solver", "-s", metavar="SOLVER", help="Use this solver, not the fastest."),
]
Output = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", metavar="FILE", help="Write the lines here, whole or not at all."
    ),
]
Limit = Annotated[int, typer.Option("--limit", metavar="N", help="Stop at this many solutions.")]

# A puzzle may begin with "-", its mark for a blank, and must not be taken for an option.
_DASHES_ARE_BLANKS = {"ignore_unknown_options": True}


@app.command(context_settings=_DASHES_ARE_BLANKS)
def solve(
    puzzles: Puzzles = None,
    solver: Solver = None,
    box: BoxOption = None,
    alphabet: AlphabetOption = None,
    timeout: TimeoutOption = 60,
    output: Output = None,
) -> None:
    """Print each puzzle's solution."""
    _run("solve", puzzles, solver, box, alphabet, timeout, output)


@app.command(context_settings=_DASHES_ARE_BLANKS)
def count(
    puzzles: Puzzles = None,
    solver: Solver = None,
    limit: Limit = 1000,
    box: BoxOption = None,
    alphabet: AlphabetOption = None,
    timeout: TimeoutOption = 60,
    output: Output = None,
) -> None:
    """Count each puzzle's solutions."""
    _run("count", puzzles, solver, box, alphabet, timeout, output, limit)


@app.command(context_settings=_DASHES_ARE_BLANKS)
def validate(
    puzzles: Puzzles = None,
    box: BoxOption = None,
    alphabet: AlphabetOption = None,
    timeout: TimeoutOption = 60,
    output: Output = None,
) -> None:
    """Check that each puzzle has exactly one solution, and any solution given."""
    _run("validate", puzzles, None, box, alphabet, timeout, output)


def _run(
    question: str,
    puzzles: list[str] | None,
    solver: str | None,
    box: str | None,
    alphabet: str | None,
    timeout: float,
    output: Path | None,
    limit: int = 2,
) -> None:
    from sudoku_harness.solving import Question, stream_answers
    from sudoku_harness.solving.views import show

    for word in puzzles or ():
        if word.lstrip("-")[:2].isalpha() and word.startswith("-") and word.count("-") < 4:
            raise typer.BadParameter(f"no such option: {word}")
    if not puzzles and sys.stdin and sys.stdin.isatty():
        typer.echo("Type or paste puzzles; end with Ctrl-D (Ctrl-Z on Windows).", err=True)
    arguments = (puzzles or "-", solver, parse_box(box), alphabet, timeout, limit)
    with closing(stream_answers(Question(question), *arguments)) as answers:
        if output is None or str(output) == "-":
            ok = show(answers, None if sys.stdout.isatty() else sys.stdout.buffer)
        else:
            with replacing(output) as file:
                ok = show(answers, file)
    if not ok:
        raise typer.Exit(1)
