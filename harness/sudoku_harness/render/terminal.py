"""The terminal: data goes to `out`, progress and messages to `err`."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from sudoku_harness.render.text import printable
from sudoku_solvers import BLANK, Geometry

# With markup off, a string can never be mistaken for a style; styles come from `Text` alone.
out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)


def plain(text: str, style: str = "") -> Text:
    """Text that came from a user, or may hold some."""
    return Text(printable(text), style)


def say(message: str, style: str = "") -> None:
    """One message on standard error, never wrapped, so that it can be searched and copied."""
    err.print(plain(message, style), soft_wrap=True)


def new_table(title: str | None = None) -> Table:
    heading = plain(title, "bold") if title else None
    return Table(title=heading, title_justify="left", box=box.SIMPLE_HEAD, show_edge=False)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yield `update(done, total)`. The bar shows on a terminal only, and leaves no trace."""
    from rich.progress import Progress

    with Progress(
        console=err, transient=True, disable=not err.is_terminal, refresh_per_second=4
    ) as progress:
        task = progress.add_task(label, total=None)
        yield lambda done, total: progress.update(task, completed=done, total=total)


def draw_grid(text: str, geometry: Geometry, styles: Mapping[int, str] | None = None) -> Text:
    """A framed grid of one character a cell; `styles` maps cells to Rich styles."""
    (height, width), size, styles = geometry.box, geometry.size, styles or {}

    def rule(left: str, middle: str, right: str) -> Text:
        return Text(left + middle.join(["─" * (2 * width + 1)] * height) + right, "dim")

    lines = [rule("┌", "┬", "┐")]
    for row in range(size):
        if row and row % height == 0:
            lines.append(rule("├", "┼", "┤"))
        line = Text()
        for cell in range(row * size, (row + 1) * size):
            if cell % width == 0:
                line.append("│ ", "dim")
            line.append(text[cell], styles.get(cell, "dim" if text[cell] == BLANK else ""))
            line.append(" ")
        lines.append(line.append("│", "dim"))
    return Text("\n", no_wrap=True).join([*lines, rule("└", "┴", "┘")])
