"""`explain`: a dry run of any solver's search, and its replay."""

import json
import sys
from itertools import chain
from pathlib import Path
from typing import Any

import click

from sudoku_harness.cli import options
from sudoku_harness.files import check_outputs, is_standard_output, write_text


@click.command(context_settings=options.DASHES_ARE_BLANKS)
@click.argument("puzzle")
@options.value(
    "-s --solver solvers SOLVER", str, "Repeat to race.", multiple=True, default=["naive"]
)
@options.value("--html FILE", options.PATH, "Also write the replay page.")
@options.as_json
@options.value("--steps N", click.IntRange(1), "Abridge tables longer than this.", default=60)
@options.reading
@options.running()
def explain(html: Path | None, as_json: bool, steps: int, **settings: Any) -> None:
    """Show how solvers search one puzzle, step by step.

    PUZZLE is a puzzle, or a file, - or a built-in set, whose first puzzle is taken.
    """
    from sudoku_harness import explaining
    from sudoku_harness.explaining.terminal import print_explanation
    from sudoku_harness.render.terminal import progress_bar, say

    solver_files = options.solver_files(settings["solvers"], settings["adapter"])
    inputs = chain([settings["puzzle"]], solver_files)
    options.check_json_is_alone(as_json, {"--html": html})
    check_outputs({"--html": html}, inputs)
    with progress_bar("Recording") as progress:
        explanation = explaining.explain(**settings, progress=progress)
    if explanation.puzzles_given > 1:
        say(f"explaining the first of {explanation.puzzles_given:,} puzzles")
    if html:  # Before the tables, which `| head` may cut short.
        write_text(html, explanation.to_html())
    if is_standard_output(html):
        pass  # The page is all that is printed.
    elif as_json:
        print(json.dumps(explanation.to_json()))
    else:
        print_explanation(explanation, steps)
    if html:
        say(f"replay: {html}")
    if not explanation.passed:
        sys.exit(1)
