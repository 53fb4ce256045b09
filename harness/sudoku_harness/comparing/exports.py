"""A comparison as JSON, rows and Markdown."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
from msgspec import to_builtins

from sudoku_harness.comparing import wording
from sudoku_harness.comparing.changes import Changes
from sudoku_harness.comparing.stats import Ratio
from sudoku_harness.comparing.summary import Standing, Summary
from sudoku_harness.render.text import printable
from sudoku_harness.verdict import VERDICTS
from sudoku_solvers.board import text_of

ATTEMPT_COLUMNS = ("set", "solver", "puzzle", "round", "blanks", "verdict", "seconds", "board")
SUMMARY_COLUMNS = (
    *("set", "solver", "rank", "solved", "attempts"),
    *("median", "mean", "par2", "worst", "ratio", "ratio_low", "ratio_high"),
)


def attempt_rows(summary: Summary) -> Iterator[tuple[object, ...]]:
    """A row of ATTEMPT_COLUMNS for every timed attempt."""
    words = np.array([str(verdict) for verdict in VERDICTS], object)
    for table in summary.sets:
        timings = table.timings
        boards = [text_of(board) for board in timings.boards(np.arange(table.boards))]
        facts = timings.numbers.tolist(), (timings.rounds + 1).tolist(), timings.blanks.tolist()
        for solver, verdicts, seconds in zip(summary.solvers, timings.verdicts, timings.seconds):
            for row in zip(*facts, words[verdicts], seconds.tolist(), boards):
                yield table.name, solver.name, *row


def summary_rows(summary: Summary) -> list[dict[str, Any]]:
    """A row of SUMMARY_COLUMNS for every solver on every set."""
    return [
        {"set": table.name, **_figures(standing)}
        for table in summary.sets
        for standing in table.ranking
    ]


def as_json(summary: Summary) -> dict[str, Any]:
    plan = summary.plan
    return {
        "complete": summary.complete,
        "findings": wording.findings(summary),
        "notes": wording.notes(summary),
        "started": plan.started,
        "seed": plan.seed,
        "timeout": plan.timeout,
        "memory_mb": plan.memory_mb,
        "budget": plan.budget,
        "threads": plan.threads,
        "env": plan.env,
        "accuracy": plan.accuracy,
        "machines": to_builtins(summary.machines),
        "solvers": to_builtins(summary.solvers),
        "sets": [
            {
                "name": table.name,
                "puzzles": table.puzzles,
                "available": table.header.available,
                "boards": table.boards,
                "as_given": table.header.as_given,
                "left_out": table.left_out,
                "ranking": [
                    _figures(each) | {"verdicts": each.verdicts, "effort": each.effort}
                    for each in table.ranking
                ],
            }
            for table in summary.sets
        ],
        "batches": [asdict(batch) | {"per_second": batch.per_second} for batch in summary.batches],
    }


def changes_json(changes: Changes) -> dict[str, Any]:
    rows = [vars(change) | _ratio(change.ratio) for change in changes.rows]
    return {"tolerance": changes.tolerance, "notes": changes.notes, "changes": rows}


def as_markdown(summary: Summary, changes: Changes | None) -> str:
    sentences = wording.findings(summary) + wording.notes(summary)
    parts = ["\n".join(f"- {_escape(sentence)}" for sentence in sentences)]
    if changes:
        cells = map(wording.change_cells, changes.rows)
        parts += ["### Against the older run", _table(wording.CHANGE_COLUMNS, cells)]
        parts += map(_escape, changes.notes)
    for table in summary.sets:
        parts.append(f"### {_escape(table.name)}: {wording.describe(table)}")
        parts.append(
            _table(wording.COLUMNS, (row.cells for row in wording.rows_of(table, summary)))
        )
    parts.append(wording.LEGEND)
    if summary.batches:
        cells = map(wording.batch_cells, summary.batches)
        parts += [f"### {wording.BATCH_TITLE}", _table(wording.BATCH_COLUMNS, cells)]
    parts += [_escape(wording.describe_machine(machine)) for machine in summary.machines]
    return "\n\n".join(parts) + "\n"


def _figures(standing: Standing) -> dict[str, Any]:
    return {
        "solver": standing.solver,
        "rank": standing.rank,
        "solved": standing.solved,
        "attempts": standing.attempts,
        "median": _finite(standing.median),
        "mean": standing.mean,
        "par2": standing.par2,
        "worst": _finite(standing.worst),
        **_ratio(standing.ratio),
    }


def _ratio(ratio: Ratio | None) -> dict[str, float | None]:
    values = map(_finite, (ratio.value, ratio.low, ratio.high)) if ratio else [None] * 3
    return dict(zip(("ratio", "ratio_low", "ratio_high"), values))


def _finite(value: float) -> float | None:
    return value if math.isfinite(value) else None


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    rule = [":--" if name in wording.TEXT_COLUMNS else "--:" for name in header]
    lines = [header, rule, *([_escape(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _escape(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<|&~$]", r"\\\g<0>", printable(text).replace("\n", " "))
