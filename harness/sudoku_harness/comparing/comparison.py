"""What `compare` and `report` return."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from sudoku_harness.comparing import exports, findings
from sudoku_harness.comparing.changes import Changes
from sudoku_harness.comparing.documents import as_latex, as_markdown
from sudoku_harness.comparing.page import report_page
from sudoku_harness.comparing.store import FILE_NAME
from sudoku_harness.comparing.summary import Summary
from sudoku_harness.comparing.views import place_of, write_view
from sudoku_harness.result import Result

if TYPE_CHECKING:
    import pandas


class Comparison(Summary, Result):
    """The standings of a run, in `sets`, and every way to show them."""

    changes: Changes | None = None
    """Against an older run, if one was given."""

    @property
    def page(self) -> Path | None:
        """Where the report belongs; nowhere, if the results file was taken out of its folder."""
        return place_of(self._wanted_page) if self.path.name == FILE_NAME else None

    @property
    def passed(self) -> bool:
        """Whether every puzzle was read, every solver was judged, and none failed or got worse."""
        failed = any(solver.faults for solver in self.solvers)
        worse = self.changes and any(change.trend.is_bad for change in self.changes.rows)
        return not (failed or worse or self.plan.unreadable)

    @property
    def findings(self) -> list[str]:
        return findings.findings(self)

    def rows(self) -> list[dict[str, Any]]:
        """A row for every timed attempt."""
        return list(exports.attempt_records(self))

    def standings(self) -> list[dict[str, Any]]:
        """A row for every solver on every set."""
        return exports.standing_records(self)

    def effects(self) -> list[dict[str, Any]]:
        """A row for each value of an experiment's option against its first, on every set."""
        return exports.effect_records(self)

    def to_pandas(self) -> "pandas.DataFrame":
        """`rows()` as a data frame."""
        import pandas

        records = exports.attempt_records(self)
        names = list(next(exports.attempt_records(self), {}))
        return pandas.DataFrame((tuple(each.values()) for each in records), columns=names)

    def to_json(self) -> dict[str, Any]:
        against = {"against": exports.changes_json(self.changes)} if self.changes else {}
        head = {"passed": self.passed, "folder": str(self.folder)}
        return head | exports.as_json(self) | against

    def to_csv(self) -> str:
        """Every timed attempt."""
        return exports.records_as_csv(exports.attempt_records(self))

    def to_markdown(self) -> str:
        return as_markdown(self, self.changes)

    def to_latex(self) -> str:
        """The tables, to `\\input` into a document that has booktabs and graphicx."""
        return as_latex(self, self.changes)

    def to_html(self) -> str:
        return report_page(self, self.changes)

    def write_views(self) -> None:
        """Put the page and the standings beside the results. Changes have only their page."""
        if self.path.name != FILE_NAME:
            return
        if not self.changes:
            write_view(self.folder / "standings.csv", exports.records_as_csv(self.standings()))
            write_view(self.folder / "standings.md", self.to_markdown())
        write_view(self._wanted_page, self.to_html())

    @property
    def _wanted_page(self) -> Path:
        return self.folder / ("changes.html" if self.changes else "report.html")

    def __repr__(self) -> str:
        return f"<Comparison in {self.folder}: {' '.join(self.findings)}>"
