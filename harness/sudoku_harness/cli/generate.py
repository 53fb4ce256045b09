"""The `generate` command."""

import sys
from contextlib import closing, nullcontext
from pathlib import Path
from typing import Annotated

import typer

from sudoku_harness.cli.options import BoxOption, parse_box
from sudoku_harness.files import replacing

app = typer.Typer()


@app.command()
def generate(
    n: Annotated[int, typer.Option("-n", metavar="N", help="How many puzzles.")] = 1,
    size: Annotated[
        int | None,
        typer.Option(metavar="N", help="Rows of a board, from 4 to 25.  [default: 9]"),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="S", help="The same seed gives the same puzzles.")
    ] = None,
    difficulty: Annotated[
        str | None, typer.Option(metavar="LEVEL", help="easy, medium, hard or expert.")
    ] = None,
    symmetry: Annotated[
        str,
        typer.Option(
            metavar="KIND", help="Of the clues: rotate180, rotate90, mirror, flip or diagonal."
        ),
    ] = "none",
    box: BoxOption = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write a line for each puzzle here."),
    ] = None,
) -> None:
    """Make puzzles that have exactly one solution."""
    from sudoku_harness.generating import generate_batches, new_seed
    from sudoku_harness.puzzles import as_lines
    from sudoku_harness.render.terminal import draw_grid, out, progress_bar, say

    chosen = new_seed() if seed is None else seed
    batches = generate_batches(n, size, chosen, difficulty, symmetry, parse_box(box))
    if seed is None:
        say(f"seed {chosen}", "dim")
    with closing(batches):
        if output is None and sys.stdout.isatty():
            for batch in batches:
                for index in range(len(batch)):
                    out.print(draw_grid(batch.text(index), batch.geometry))
            return
        target = replacing(output) if output else nullcontext(sys.stdout.buffer)
        with target as file, progress_bar("Generating") as progress:
            done = 0
            for batch in batches:
                file.write(as_lines(batch.puzzles))
                file.flush()
                progress(done := done + len(batch), n)
