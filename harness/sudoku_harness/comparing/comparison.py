"""What `compare` and `report` return."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import to_builtins

from sudoku_harness.comparing import findings, tables, wording
from sudoku_harness.comparing.attempts import attempt_records, records_as_csv
from sudoku_harness.comparing.changes import Changes
from sudoku_harness.comparing.columns import change_row, standing_row
from sudoku_harness.comparing.page import report_page
from sudoku_harness.comparing.store import FILE_NAME
from sudoku_harness.comparing.summary import SetSummary, Summary
from sudoku_harness.comparing.views import place_of, write_view
from sudoku_harness.render.latex import tables_as_latex
from sudoku_harness.render.markdown import escape, table_as_markdown
from sudoku_harness.result import Result

if TYPE_CHECKING:
    import pandas

_SETTINGS = "started seed timeout memory_mb budget threads env accuracy task limit batch experiment"
_OF_A_SOLVER = "name", "profile", "elsewhere", "faults"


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
        return list(attempt_records(self))

    def standings(self) -> list[dict[str, Any]]:
        """A row for every solver on every set."""
        return tables.standing_records(self)

    def effects(self) -> list[dict[str, Any]]:
        """A row for each value of an experiment's option against its first, on every set."""
        return tables.effects_table(self).records

    def to_pandas(self) -> "pandas.DataFrame":
        """`rows()` as a data frame."""
        import pandas

        records = attempt_records(self)
        names = list(next(attempt_records(self), {}))
        return pandas.DataFrame((tuple(each.values()) for each in records), columns=names)

    def to_json(self) -> dict[str, Any]:
        data = {
            "passed": self.passed,
            "folder": str(self.folder),
            "complete": self.complete,
            "findings": self.findings,
            "notes": findings.notes(self),
            **{name: getattr(self.plan, name) for name in _SETTINGS.split()},
            "machines": to_builtins(self.machines),
            "solvers": [
                {key: to_builtins(getattr(each, key)) for key in _OF_A_SOLVER}
                | {"graded": each.called or None}
                for each in self.solvers
            ],
            "sets": [self._set_json(table) for table in self.sets],
            "effects": self.effects(),
            "batches": tables.batch_table(self).records,
        }
        if self.changes:
            data["against"] = {
                "tolerance": self.changes.tolerance,
                "runs": self.changes.runs,
                "findings": findings.what_changed(self.changes),
                "notes": self.changes.notes,
                "changes": [change_row(change).record for change in self.changes.rows],
            }
        return data

    def _set_json(self, table: SetSummary) -> dict[str, Any]:
        ranking = [
            standing_row(each, table, self).record
            | {"verdicts": each.verdicts, "effort": each.effort}
            for each in table.ranking
        ]
        run = {"puzzles": table.puzzles, "boards": table.boards, "left_out": table.left_out}
        return {**to_builtins(table.header), **run, "ranking": ranking}

    def to_csv(self) -> str:
        """Every timed attempt."""
        return records_as_csv(attempt_records(self))

    def to_markdown(self) -> str:
        parts = ["\n".join(f"- {escape(sentence)}" for sentence in self._sentences())]
        for table in tables.all_tables(self, self.changes):
            parts += escape(f"### {table.title}: {table.about}"), table_as_markdown(table)
            if table.legend and escape(table.legend) not in parts:
                parts.append(escape(table.legend))
        parts += [escape(wording.describe_machine(machine)) for machine in self.machines]
        return "\n\n".join(parts) + "\n"

    def to_latex(self) -> str:
        """The tables, to `\\input` into a document that has booktabs and graphicx.

        The findings and the machine are comments, as a paper will put them in its own words.
        """
        comments = [*self._sentences(), *map(wording.describe_machine, self.machines)]
        return tables_as_latex(tables.all_tables(self, self.changes), comments)

    def _sentences(self) -> list[str]:
        changed = findings.what_changed(self.changes) + self.changes.notes if self.changes else []
        return changed + self.findings + findings.notes(self)

    def to_html(self) -> str:
        return report_page(self, self.changes)

    def write_views(self) -> None:
        """Put the page and the standings beside the results. Changes have only their page."""
        if self.path.name != FILE_NAME:
            return
        if not self.changes:
            write_view(self.folder / "standings.csv", records_as_csv(self.standings()))
            write_view(self.folder / "standings.md", self.to_markdown())
        write_view(self._wanted_page, self.to_html())

    @property
    def _wanted_page(self) -> Path:
        return self.folder / ("changes.html" if self.changes else "report.html")

    def __repr__(self) -> str:
        return f"<Comparison in {self.folder}: {' '.join(self.findings)}>"
