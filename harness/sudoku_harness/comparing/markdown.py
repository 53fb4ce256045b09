"""A comparison as Markdown."""

import re

from sudoku_harness.comparing import findings, wording
from sudoku_harness.comparing.changes import Changes
from sudoku_harness.comparing.summary import Summary
from sudoku_harness.comparing.table_model import Table
from sudoku_harness.comparing.tables import all_tables
from sudoku_harness.render.text import printable


def as_markdown(summary: Summary, changes: Changes | None) -> str:
    sentences = [*findings.what_changed(changes), *changes.notes] if changes else []
    sentences += findings.findings(summary) + findings.notes(summary)
    parts = ["\n".join(f"- {_escape(sentence)}" for sentence in sentences)]
    explained = set()
    for table in all_tables(summary, changes):
        parts += _escape(f"### {table.title}: {table.about}"), _grid(table)
        if table.legend and table.legend not in explained:
            parts.append(table.legend)
        explained.add(table.legend)
    parts += [_escape(wording.describe_machine(machine)) for machine in summary.machines]
    return "\n\n".join(parts) + "\n"


def _grid(table: Table) -> str:
    lines = [
        [
            _escape(column.name + f" ({column.detail})" * bool(column.detail))
            for column in table.columns
        ],
        [":--" if column.is_text else "--:" for column in table.columns],
        *([_escape(cell.text) for cell in row] for row in table.rows),
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _escape(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<|&~$]", r"\\\g<0>", printable(text).replace("\n", " "))
