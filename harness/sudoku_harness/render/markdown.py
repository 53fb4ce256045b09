"""Tables as Markdown. Users' text stays text."""

import re

from sudoku_harness.render.table import Table
from sudoku_harness.render.text import printable


def table_as_markdown(table: Table) -> str:
    names = [f"{each.name} ({each.detail})" if each.detail else each.name for each in table.columns]
    lines = [
        [escape(name) for name in names],
        [":--" if column.is_text else "--:" for column in table.columns],
        *([escape(cell.text) for cell in row] for row in table.rows),
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def escape(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<|&~$]", r"\\\g<0>", printable(text).replace("\n", " "))
