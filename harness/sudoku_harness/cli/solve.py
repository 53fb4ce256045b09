"""solve, count and validate."""

import re
import sys
from collections.abc import Callable
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Any

import click

from sudoku_harness.cli import options
from sudoku_harness.files import STANDARD_OUTPUT, check_outputs, replacing, would_replace
from sudoku_harness.options import Reading

_SECONDS = 60
_LIKE_OPTION = re.compile(r"--?[A-Za-z](?:[A-Za-z][^-]*(?:-[^-]*)?)?")
"""With more dashes it is a puzzle, whose blanks they are."""

_solver = options.value("-s --solver SOLVER", str, "Use this solver, not the fastest.")


def _command(function: Callable[..., None]) -> click.Command:
    """Add what the three have in common."""
    function = options.reading(options.output(function))
    return click.command(
        context_settings=options.DASHES_ARE_BLANKS,
        epilog="PUZZLES are files, built-in sets or puzzles; - or nothing is standard input.",
    )(click.argument("puzzles", nargs=-1)(function))


@_command
@_solver
@options.running(_SECONDS)
def solve(**settings: Any) -> None:
    """Print each puzzle's solution."""
    _run("solve", **settings)


@_command
@_solver
@options.running(_SECONDS)
@options.value("--limit N", int, "Stop at this many solutions.", default=1000)
def count(**settings: Any) -> None:
    """Count each puzzle's solutions."""
    _run("count", **settings)


@_command
@options.value("--timeout SECONDS", float, "Time limit per puzzle.", default=_SECONDS)
def validate(**settings: Any) -> None:
    """Check that each puzzle has exactly one solution.

    A solution that comes with a puzzle is checked too.
    """
    _run("validate", **settings)


def _run(question: str, puzzles: tuple[str, ...], output: Path | None, **settings: Any) -> None:
    from sudoku_harness.solving import Question, stream_answers
    from sudoku_harness.solving.in_place import refuse_if_more_than_puzzles
    from sudoku_harness.solving.views import show

    for word in puzzles:
        if _LIKE_OPTION.fullmatch(word):
            raise click.NoSuchOption(word)
    sources = puzzles or ("-",)
    is_in_place = question == "solve" and output and would_replace(output, sources)
    solver_files = options.solver_files([settings.get("solver")], settings.get("adapter"))
    check_outputs({"-o": output}, solver_files if is_in_place else chain(sources, solver_files))
    output = output or STANDARD_OUTPUT
    if is_in_place:
        reading = Reading(settings["rules"], settings["box"], settings["alphabet"])
        refuse_if_more_than_puzzles(output, reading)
    if not puzzles and sys.stdin and sys.stdin.isatty():
        click.echo("Type or paste puzzles; end with Ctrl-D (Ctrl-Z on Windows).", err=True)
    with closing(stream_answers(Question(question), puzzles or "-", **settings)) as answers:
        if output == STANDARD_OUTPUT and sys.stdout.isatty():
            ok = show(answers, None)
        else:
            with replacing(output) as file:
                ok = show(answers, file)
                if is_in_place and not ok:
                    click.echo(f"not every puzzle was solved, so {output} is unchanged", err=True)
                    sys.exit(1)
    if not ok:
        sys.exit(1)
