"""`list`: the solvers and the puzzle sets that can be named."""

from typing import TYPE_CHECKING

import typer
from rich.table import Table
from rich.text import Text

from sudoku_harness.render.terminal import new_table, out, plain

if TYPE_CHECKING:
    from sudoku_harness.loading import SolverListing

app = typer.Typer()


@app.command("list")
def list_command() -> None:
    """Show the installed solvers and the built-in puzzle sets."""
    from sudoku_harness import list_sets, list_solvers

    solvers = _table("Solvers", "solver", "about")
    for solver in list_solvers():
        solvers.add_row(plain(solver.name), _description(solver))
    solvers.caption = "Options follow the name: cpsat:model=tuned. Commas join several."

    sets = _table("Puzzle sets", "set", "size", "count", "about")
    for info in list_sets():
        sets.add_row(info.name, f"{info.size}x{info.size}", f"{info.count:,}", info.about)
    out.print(solvers, "", sets)


def _table(title: str, name: str, *headings: str) -> Table:
    table = new_table(title)
    table.caption_justify, table.collapse_padding, table.pad_edge = "left", True, False
    table.add_column(name, style="bold", no_wrap=True)
    for number in headings[:-1]:
        table.add_column(number, justify="right", no_wrap=True)
    table.add_column(headings[-1], overflow="fold")
    return table


def _description(solver: "SolverListing") -> Text:
    """What it is; below that, its version and abilities, and a line for each option."""
    version = f"{solver.library} {solver.version or 'is not installed'}"
    abilities = ", ".join(("solve", *solver.abilities)) if solver.built_in else "plug-in"
    options = (f"  {option.replace('|', ' | ')}" for option in solver.options)
    details = plain("\n".join([f"  {version}; {abilities}", *options]), "dim")
    return Text("\n").join([plain(solver.about), details])
