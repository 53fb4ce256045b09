"""`export`."""

from typing import Any

import click

from sudoku_harness.cli import options
from sudoku_harness.render.text import printable
from sudoku_harness.wording import plural


@click.command(context_settings=options.DASHES_ARE_BLANKS)
@click.argument("puzzles", nargs=-1, required=True)
@options.value("--to dimacs|minizinc", str, "CNF, or MiniZinc data and its model.", required=True)
@options.value("--out DIR", options.PATH, "The folder for the files.", required=True)
@options.reading
def export(**settings: Any) -> None:
    """Write each puzzle as a file for a SAT solver or for MiniZinc."""
    from sudoku_harness import exporting

    paths = exporting.export(**settings)
    click.echo(printable(f"Wrote {plural(len(paths), 'puzzle')} to {settings['out']}."))
