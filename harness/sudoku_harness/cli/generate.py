"""The `generate` command."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from sudoku_harness.cli import options
from sudoku_harness.files import STANDARD_OUTPUT, check_outputs, replacing


@click.command()
@options.value("-n N", int, "How many puzzles.", default=1)
@options.value("--size N", int, "Rows of a board, from 4 to 25.  [default: 9]")
@options.value("--seed S", int, "The same seed gives the same puzzles.")
@options.value("--difficulty LEVEL", str, "easy, medium, hard or expert.")
@options.value(
    "--symmetry KIND", str, "rotate180, rotate90, mirror, flip or diagonal.", default="none"
)
@options.box
@options.output
def generate(n: int, seed: int | None, output: Path | None, **settings: Any) -> None:
    """Make puzzles that have exactly one solution."""
    from sudoku_harness.generating import generate_batches, new_seed
    from sudoku_harness.puzzles import as_lines
    from sudoku_harness.render.grid import draw_grid
    from sudoku_harness.render.terminal import out, progress_bar, say

    check_outputs({"-o": output})
    chosen = new_seed() if seed is None else seed
    batches = generate_batches(n, seed=chosen, **settings)
    if seed is None:
        say(f"seed {chosen}", "dim")
    with closing(batches):
        if output is None and sys.stdout.isatty():
            for batch in batches:
                for index in range(len(batch)):
                    out.print(draw_grid(batch.text(index), batch.rules_of(index)))
            return
        with replacing(output or STANDARD_OUTPUT) as file, progress_bar("Generating") as progress:
            done = 0
            for batch in batches:
                file.write(as_lines(batch.puzzles))
                file.flush()
                progress(done := done + len(batch), n)
