"""A comparison as LaTeX."""

from sudoku_harness.comparing import findings, wording
from sudoku_harness.comparing.changes import Changes
from sudoku_harness.comparing.summary import Summary
from sudoku_harness.comparing.tables import all_tables
from sudoku_harness.render.latex import tables_as_latex


def as_latex(summary: Summary, changes: Changes | None) -> str:
    """The findings and the machine are comments, as a paper will put them in its own words."""
    remarks = findings.findings(summary) + findings.notes(summary)
    remarks += map(wording.describe_machine, summary.machines)
    return tables_as_latex(all_tables(summary, changes), remarks)
