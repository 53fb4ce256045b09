"""What `compare` and `report` return."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sudoku_harness.comparing import exports, findings
from sudoku_harness.comparing.changes import Changes
from sudoku_harness.comparing.latex import as_latex
from sudoku_harness.comparing.markdown import as_markdown
from sudoku_harness.comparing.page import report_page
from sudoku_harness.comparing.store import FILE_NAME
from sudoku_harness.comparing.summary import Summary
from sudoku_harness.comparing.views import page_path, write_views
from sudoku_harness.render.page import framed
from sudoku_harness.render.spreadsheet import csv_text

if TYPE_CHECKING:
    import pandas

_REPORT, _CHANGES = "report.html", "changes.html"


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Summary):
    """The standings of a run, in `sets`, and every way to show them."""

    path: Path
    """The results file."""
    changes: Changes | None = None
    """Against an older run, if one was given."""

    @property
    def folder(self) -> Path:
        return self.path.parent

    @property
    def page(self) -> Path | None:
        """Where the report belongs; nowhere, if the results file was taken out of its folder."""
        return self._place_of(_REPORT)

    @property
    def changes_page(self) -> Path | None:
        """Where the page that leads with the changes belongs, if there are any."""
        return self._place_of(_CHANGES) if self.changes else None

    @property
    def passed(self) -> bool:
        """Whether every puzzle could be read, no solver failed, and none became slower."""
        failed = any(solver.faults for solver in self.solvers)
        worse = self.changes and any(change.trend.is_bad for change in self.changes.rows)
        return not (failed or worse or self.plan.unreadable)

    @property
    def findings(self) -> list[str]:
        return findings.findings(self)

    def rows(self) -> list[dict[str, Any]]:
        """A row for every timed attempt."""
        columns = exports.attempt_columns(self)
        return [dict(zip(columns, row)) for row in exports.attempt_rows(self)]

    def standings(self) -> list[dict[str, Any]]:
        """A row for every solver on every set."""
        return exports.standing_records(self, self.sets)

    def to_pandas(self) -> "pandas.DataFrame":
        """`rows()` as a data frame. It needs pandas, which the harness does not install."""
        import pandas

        return pandas.DataFrame(exports.attempt_rows(self), columns=exports.attempt_columns(self))

    def to_json(self) -> dict[str, Any]:
        against = {"against": exports.changes_json(self.changes)} if self.changes else {}
        head = {"passed": self.passed, "folder": str(self.folder)}
        return head | exports.as_json(self) | against

    def to_csv(self) -> str:
        """Every timed attempt."""
        return csv_text(exports.attempt_columns(self), exports.attempt_rows(self))

    def to_markdown(self) -> str:
        return as_markdown(self, self.changes)

    def to_latex(self) -> str:
        """The tables, to `\\input` into a document that has booktabs and graphicx."""
        return as_latex(self, self.changes)

    def to_html(self) -> str:
        return report_page(self, self.changes)

    def write_views(self) -> None:
        """Put the page and the standings beside the results that they are made from."""
        if not self.page:
            return
        standings = {
            "standings.csv": exports.records_as_csv(self.standings()),
            "standings.md": as_markdown(self, None),
        }
        write_views(self.folder / _REPORT, report_page(self, None), standings)

    def write_changes_page(self) -> None:
        if self.changes_page:
            write_views(self.folder / _CHANGES, self.to_html(), {})

    def _place_of(self, page: str) -> Path | None:
        return page_path(self.folder / page) if self.path.name == FILE_NAME else None

    def __repr__(self) -> str:
        return f"<Comparison in {self.folder}: {' '.join(self.findings)}>"

    def _repr_html_(self) -> str:
        return framed(self.to_html(), height=900)
