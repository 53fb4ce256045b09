"""`list`: the solvers and the puzzle sets that can be named."""

from collections.abc import Iterable, Sequence

import click


@click.command("list")
def list_command() -> None:
    """Show the installed solvers and the built-in puzzle sets."""
    from sudoku_harness import list_sets, list_solvers

    solvers = list_solvers()
    abouts = [(each.name, each.about) for each in solvers]
    versions = [
        (each.name, f"{each.library} {each.version or 'is missing'}", ", ".join(each.abilities))
        for each in solvers
    ]
    options = [(f"{each.name}:{option}",) for each in solvers for option in each.options]
    sets = [
        (each.name, f"{each.count:>3} of {each.size}x{each.size}", each.about)
        for each in list_sets()
    ]
    _print_table(("solver", "about"), abouts)
    _print_table(("solver", "version", "abilities"), versions)
    for each in solvers:
        if each.missing:
            lacks = f"{each.name} lacks {', '.join(each.missing)}."
            click.echo(f"{lacks} To install:\n  {each.install_command}\n")
    _print_table(("options (join several with commas)",), options)
    _print_table(("puzzle set", "puzzles", "about"), sets)


def _print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Only the last column wraps."""
    from sudoku_harness.render.table import Cell, Column, Table
    from sudoku_harness.render.terminal_table import print_table

    columns = [
        Column(heading, [Cell(text) for text in texts], is_text=True, wraps=heading == headings[-1])
        for heading, texts in zip(headings, zip(*rows))
    ]
    print_table(Table(columns))
    click.echo()
