"""The `generate` command."""

import sys
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sudoku_harness.cli import options
from sudoku_harness.files import STANDARD_OUTPUT, check_outputs, replacing

if TYPE_CHECKING:
    from sudoku_harness.puzzles import PuzzleSet


@click.command()
@options.value("-n N", int, "How many puzzles.", default=1)
@options.value("--size N", int, "Rows of a board, from 4 to 25, or 35 under latin.  [default: 9]")
@options.value("--seed S", int, "The same seed gives the same puzzles.")
@options.value("--difficulty LEVEL", str, "easy, medium, hard or expert.")
@options.value(
    "--symmetry KIND", str, "rotate180, rotate90, mirror, flip or diagonal.", default="none"
)
@options.value("--blanks N|P%", str, "Erase this many cells of a full grid, at random.")
@options.rules
@options.box
@options.output
def generate(n: int, seed: int | None, output: Path | None, **settings: Any) -> None:
    """Make puzzles that have exactly one solution, or with --blanks at least one.

    Under --rules killer each gets cages of its own, and under jigsaw, regions.
    """
    from sudoku_harness.generating import generate_batches, new_seed
    from sudoku_harness.render.terminal import say

    check_outputs({"-o": output})
    chosen = new_seed() if seed is None else seed
    with closing(generate_batches(n, seed=chosen, **settings)) as batches:
        if seed is None:
            say(f"seed {chosen}", "dim")
        if output is None and sys.stdout.isatty():
            _draw(batches)
        else:
            _write(batches, n, output or STANDARD_OUTPUT)


def _draw(batches: Iterable["PuzzleSet"]) -> None:
    from sudoku_harness.render.grid import draw_grid, grid_notes
    from sudoku_harness.render.terminal import out

    for batch in batches:
        for index in range(len(batch)):
            out.print(draw_grid(batch.text(index), batch.rules_of(index)), crop=False)
            for note in grid_notes(batch.rules_of(index)):
                out.print(note)


def _write(batches: Iterable["PuzzleSet"], n: int, output: Path) -> None:
    from sudoku_harness.puzzles import as_file
    from sudoku_harness.render.terminal import progress_bar

    with replacing(output) as file, progress_bar("Generating") as progress:
        done = 0
        for batch in batches:
            file.write(as_file(batch))
            file.flush()
            done += len(batch)
            progress(done, n)
