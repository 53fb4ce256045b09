"""solve, count and validate."""

import sys
from collections.abc import Callable
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Any

import click

from sudoku_harness.cli import options
from sudoku_harness.files import STANDARD_OUTPUT, check_outputs, replacing

_solver = options.value("-s --solver SOLVER", str, "Use this solver, not the fastest.")


def _command(function: Callable[..., None]) -> click.Command:
    """Add what the three have in common."""
    for option in options.output, options.timeout(60), options.alphabet, options.box, options.rules:
        function = option(function)
    return click.command(
        context_settings=options.DASHES_ARE_BLANKS,
        epilog="PUZZLES are files, built-in sets or puzzles; - or nothing is standard input.",
    )(click.argument("puzzles", nargs=-1)(function))


@_command
@_solver
def solve(**settings: Any) -> None:
    """Print each puzzle's solution."""
    _run("solve", **settings)


@_command
@_solver
@options.value("--limit N", int, "Stop at this many solutions.", default=1000)
def count(**settings: Any) -> None:
    """Count each puzzle's solutions."""
    _run("count", **settings)


@_command
def validate(**settings: Any) -> None:
    """Check that each puzzle has exactly one solution.

    A solution that comes with a puzzle is checked too.
    """
    _run("validate", **settings)


def _run(question: str, puzzles: tuple[str, ...], output: Path | None, **settings: Any) -> None:
    from sudoku_harness.solving import Question, stream_answers
    from sudoku_harness.solving.views import show

    for word in puzzles:
        if word.lstrip("-")[:2].isalpha() and word.startswith("-") and word.count("-") < 4:
            raise click.NoSuchOption(word)
    sources, solver_files = puzzles or ["-"], options.solver_files([settings.get("solver")])
    if question == "solve":  # Solutions may take the place of their puzzles.
        check_outputs({"-o": output}, solver_files, replaceable=sources)
    else:
        check_outputs({"-o": output}, chain(sources, solver_files))
    output = output or STANDARD_OUTPUT
    if not puzzles and sys.stdin and sys.stdin.isatty():
        click.echo("Type or paste puzzles; end with Ctrl-D (Ctrl-Z on Windows).", err=True)
    with closing(stream_answers(Question(question), puzzles or "-", **settings)) as answers:
        if output == STANDARD_OUTPUT and sys.stdout.isatty():
            ok = show(answers, None)
        else:
            with replacing(output) as file:
                ok = show(answers, file)
    if not ok:
        sys.exit(1)
