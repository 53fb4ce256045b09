"""A comparison as plain numbers, for CSV, JSON and data frames. Times are in seconds."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import repeat
from typing import Any

import numpy as np
from msgspec import to_builtins

from sudoku_harness.comparing import findings, wording
from sudoku_harness.comparing.changes import Changes
from sudoku_harness.comparing.schema import Effort
from sudoku_harness.comparing.stats import Ratio
from sudoku_harness.comparing.summary import SetSummary, SolverSummary, Standing, Summary
from sudoku_harness.puzzles import PuzzleSet, as_argument
from sudoku_harness.render.spreadsheet import csv_text
from sudoku_harness.verdict import VERDICTS

Record = dict[str, Any]

_ATTEMPT_COLUMNS = (
    *("set", "solver", "puzzle", "round", "blanks", "verdict", "seconds", "board"),
    *("size", "rules", "graded", "right_cells", "peak_memory", "build_seconds", "search_seconds"),
)


def records_as_csv(records: Sequence[Record]) -> str:
    return csv_text(list(records[0]) if records else [], (each.values() for each in records))


def counter_names(sets: Iterable[SetSummary]) -> list[str]:
    """Everything that any solver counted on these sets."""
    efforts = (effort for table in sets for each in table.ranking for effort in each.efforts)
    return list(dict.fromkeys(name for effort in efforts for name in effort.counts))


def attempt_columns(summary: Summary) -> list[str]:
    return [*_ATTEMPT_COLUMNS, *map(_effort_column, counter_names(summary.sets))]


def attempt_rows(summary: Summary) -> Iterator[tuple[object, ...]]:
    """A row of `attempt_columns` for every attempt."""
    words = np.array([str(verdict) for verdict in VERDICTS], object)
    counters = counter_names(summary.sets)
    not_counted = _effort_cells(Effort(0, {}), counters)
    for table in summary.sets:
        timings = table.timings
        boards = board_texts(timings.boards(np.arange(table.boards)))
        facts = timings.numbers.tolist(), (timings.rounds + 1).tolist(), timings.blanks.tolist()
        for row, solver in enumerate(summary.solvers):
            standing = table.standing(solver.name)
            memory = (standing and standing.peak_memory) or None
            constant = table.header.size, table.header.rules, _graded(solver)
            efforts = {
                effort.position: _effort_cells(effort, counters)
                for effort in (standing.efforts if standing else ())
            }
            cells = timings.right_cells
            attempts = zip(
                *facts, words[timings.verdicts[row]], timings.seconds[row].tolist(), boards
            )
            right_cells = repeat(None) if cells is None else cells[row].tolist()
            for attempt, right, position in zip(attempts, right_cells, timings.positions.tolist()):
                effort = efforts.get(position, not_counted)
                yield table.name, solver.name, *attempt, *constant, right, memory, *effort


def board_texts(boards: PuzzleSet) -> list[str]:
    """Each board as `-p` takes it. Most sets need only the cells, which is far quicker."""
    if boards.is_classic and as_argument(boards, 0) == boards.text(0):
        return [boards.text(row) for row in range(len(boards))]
    return [as_argument(boards, row) for row in range(len(boards))]


def standing_records(summary: Summary, sets: Sequence[SetSummary]) -> list[Record]:
    """One for every solver on each of these sets."""
    counters = counter_names(sets)
    graded = {solver.name: _graded(solver) for solver in summary.solvers}
    return [
        {
            "set": table.name,
            **_figures(standing),
            "size": table.header.size,
            "rules": table.header.rules,
            "graded": graded[standing.solver],
            "effort_boards": len(standing.efforts),
            **dict(zip(map(_effort_column, counters), map(standing.effort.get, counters))),
        }
        for table in sets
        for standing in table.ranking
    ]


def solver_records(summary: Summary) -> list[Record]:
    return [
        {
            "solver": solver.name,
            "graded": profile.found,
            "version": profile.version,
            "libraries": wording.libraries_of(profile),
            "startup_seconds": profile.startup_seconds,
            "warmup_seconds": profile.warmup_seconds,
            "peak_memory": profile.peak_memory,
        }
        for solver in summary.solvers
        if (profile := solver.profile) and profile.found
    ]


def batch_records(summary: Summary) -> list[Record]:
    return [asdict(batch) | {"per_second": batch.per_second} for batch in summary.batches]


def change_records(changes: Changes) -> list[Record]:
    return [vars(change) | _ratio(change.ratio) for change in changes.rows]


def as_json(summary: Summary) -> Record:
    plan = summary.plan
    return {
        "complete": summary.complete,
        "findings": findings.findings(summary),
        "notes": findings.notes(summary),
        "started": plan.started,
        "seed": plan.seed,
        "timeout": plan.timeout,
        "memory_mb": plan.memory_mb,
        "budget": plan.budget,
        "threads": plan.threads,
        "env": plan.env,
        "accuracy": plan.accuracy,
        "machines": to_builtins(summary.machines),
        "solvers": [_solver_json(solver) for solver in summary.solvers],
        "sets": [_set_json(table) for table in summary.sets],
        "batches": batch_records(summary),
    }


def changes_json(changes: Changes) -> Record:
    return {
        "tolerance": changes.tolerance,
        "findings": findings.what_changed(changes),
        "notes": changes.notes,
        "changes": change_records(changes),
    }


def _solver_json(solver: SolverSummary) -> Record:
    record: Record = to_builtins(solver)
    return record | {"graded": _graded(solver)}


def _set_json(table: SetSummary) -> Record:
    return {
        "name": table.name,
        "size": table.header.size,
        "rules": table.header.rules,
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


def _graded(solver: SolverSummary) -> str | None:
    return solver.profile.found or None if solver.profile else None


def _effort_column(counter: str) -> str:
    return f"effort_{counter}"


def _effort_cells(effort: Effort, counters: Sequence[str]) -> tuple[float | None, ...]:
    return effort.build_seconds, effort.search_seconds, *map(effort.counts.get, counters)


def _figures(standing: Standing) -> Record:
    return {
        "solver": standing.solver,
        "rank": standing.rank,
        "solved": standing.solved,
        "attempts": standing.attempts,
        "median": _finite(standing.median),
        "mean": standing.mean,
        "par2": standing.par2 if wording.has_run(standing) else None,
        "worst": _finite(standing.worst),
        **_ratio(standing.ratio),
        "ratio_at_least": standing.at_least,
        "right_cells": standing.right_cells,
        "peak_memory": standing.peak_memory or None,
        "build_seconds": standing.build_seconds,
        "search_seconds": standing.search_seconds,
    }


def _ratio(ratio: Ratio | None) -> Record:
    names = "ratio", "ratio_low", "ratio_high", "ratio_is_score"
    if ratio is None:
        return dict.fromkeys(names)
    return dict(zip(names, (ratio.value, ratio.low, _finite(ratio.high), ratio.is_score)))


def _finite(value: float) -> float | None:
    return value if math.isfinite(value) else None
