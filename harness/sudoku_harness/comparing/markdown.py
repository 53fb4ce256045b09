"""A comparison as Markdown."""

from sudoku_harness.comparing import findings, wording
from sudoku_harness.comparing.changes import Changes
from sudoku_harness.comparing.summary import Summary
from sudoku_harness.comparing.tables import all_tables
from sudoku_harness.render.markdown import escape, table_as_markdown


def as_markdown(summary: Summary, changes: Changes | None) -> str:
    sentences = [*findings.what_changed(changes), *changes.notes] if changes else []
    sentences += findings.findings(summary) + findings.notes(summary)
    parts = ["\n".join(f"- {escape(sentence)}" for sentence in sentences)]
    explained = set()
    for table in all_tables(summary, changes):
        parts += escape(f"### {table.title}: {table.about}"), table_as_markdown(table)
        if table.legend and table.legend not in explained:
            parts.append(table.legend)
        explained.add(table.legend)
    parts += [escape(wording.describe_machine(machine)) for machine in summary.machines]
    return "\n\n".join(parts) + "\n"
