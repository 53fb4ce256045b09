"""A comparison as Markdown or LaTeX."""

from sudoku_harness.comparing import findings, wording
from sudoku_harness.comparing.changes import Changes
from sudoku_harness.comparing.summary import Summary
from sudoku_harness.comparing.tables import all_tables
from sudoku_harness.render.latex import tables_as_latex
from sudoku_harness.render.markdown import escape, table_as_markdown


def as_markdown(summary: Summary, changes: Changes | None) -> str:
    parts = ["\n".join(f"- {escape(sentence)}" for sentence in _sentences(summary, changes))]
    for table in all_tables(summary, changes):
        parts += escape(f"### {table.title}: {table.about}"), table_as_markdown(table)
        if table.legend and escape(table.legend) not in parts:
            parts.append(escape(table.legend))
    parts += [escape(wording.describe_machine(machine)) for machine in summary.machines]
    return "\n\n".join(parts) + "\n"


def as_latex(summary: Summary, changes: Changes | None) -> str:
    """The findings and the machine are comments, as a paper will put them in its own words."""
    machines = map(wording.describe_machine, summary.machines)
    return tables_as_latex(all_tables(summary, changes), [*_sentences(summary, changes), *machines])


def _sentences(summary: Summary, changes: Changes | None) -> list[str]:
    changed = findings.what_changed(changes) + changes.notes if changes else []
    return changed + findings.findings(summary) + findings.notes(summary)
