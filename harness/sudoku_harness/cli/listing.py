"""`list`: the solvers and the puzzle sets that can be named."""

import typer

from sudoku_harness.render.terminal import new_table, out, plain

app = typer.Typer()


@app.command("list")
def list_command() -> None:
    """Show the installed solvers and the built-in puzzle sets."""
    from sudoku_harness import list_sets, list_solvers

    solvers, options = new_table("Solvers"), new_table("Options, given as NAME:KEY=VALUE,...")
    solvers.add_column("solver", style="bold", no_wrap=True)
    for heading in ("version", "abilities", "about"):
        solvers.add_column(heading, overflow="fold")
    options.add_column("solver", style="bold", no_wrap=True)
    options.add_column("options", overflow="fold")
    for solver in list_solvers():
        library = "" if solver.library == "sudoku-harness" else f"{solver.library} "
        abilities = ", ".join(solver.abilities) if solver.built_in else "plug-in"
        version = f"{library}{solver.version or 'is missing'}"
        solvers.add_row(*map(plain, (solver.name, version, abilities, solver.about)))
        if solver.options:
            options.add_row(solver.name, "\n".join(solver.options))

    sets = new_table("Puzzle sets")
    sets.add_column("set", style="bold", no_wrap=True)
    sets.add_column("size", justify="right")
    sets.add_column("puzzles", justify="right")
    sets.add_column("about")
    for info in list_sets():
        sets.add_row(info.name, f"{info.size}x{info.size}", f"{info.count:,}", info.about)
    out.print(solvers, "", options, "", sets)
