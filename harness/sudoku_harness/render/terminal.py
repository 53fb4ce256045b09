"""The terminal: data goes to `out`, progress and messages to `err`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.text import Text

from sudoku_harness.render.text import printable

# With markup off, a string can never be mistaken for a style; styles come from `Text` alone.
out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)


def plain(text: str, style: str = "") -> Text:
    """Text that came from a user, or may hold some."""
    return Text(printable(text), style)


def show(text: str, style: str = "", console: Console | None = None) -> None:
    """A pipe has no screen to fit, so there a line is not wrapped."""
    console = console or out
    console.print(plain(text, style), soft_wrap=not console.is_terminal)


def say(message: str, style: str = "") -> None:
    """One message on standard error, never wrapped, so that it can be searched and copied."""
    err.print(plain(message, style), soft_wrap=True)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yield `update(done, total)`. The bar shows on a terminal only, and leaves no trace."""
    if not err.is_terminal:
        yield lambda done, total: None
        return
    from rich.progress import Progress

    with Progress(console=err, transient=True, refresh_per_second=4) as progress:
        task = progress.add_task(label, total=None)
        yield lambda done, total: progress.update(task, completed=done, total=total)
