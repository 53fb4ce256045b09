"""A plain table for the terminal. Rich's own measures every cell several times, which a dry run
of 200,000 steps cannot afford."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from textwrap import wrap

from rich.console import Console, ConsoleOptions
from rich.segment import Segment

_GAP = "  "
_NARROWEST = 20


@dataclass
class Columns:
    """Every column is as wide as its widest cell, but the last, which wraps."""

    alignments: str
    """`<` or `>` for each column but the last."""
    rows: list[tuple[Sequence[str], Sequence[str]]] = field(default_factory=list)

    def add(self, cells: Sequence[str], styles: Sequence[str]) -> None:
        self.rows.append((cells, styles))

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        widths = [
            max(len(cells[column]) for cells, _ in self.rows)
            for column in range(len(self.alignments))
        ]
        indent = sum(widths) + len(_GAP) * len(widths)
        room = max(options.max_width - indent, _NARROWEST)
        for (*fixed, last), names in self.rows:
            styles = [console.get_style(name) if name else None for name in names]
            for text, alignment, width, style in zip(fixed, self.alignments, widths, styles):
                yield Segment(f"{text:{alignment}{width}}{_GAP}", style)
            lines = [last] if options.no_wrap or len(last) <= room else wrap(last, room)
            for number, line in enumerate(lines):
                yield Segment(" " * indent + line if number else line, styles[-1])
                yield Segment.line()
