"""A comparison as plain numbers, for CSV, JSON and data frames. Times are in seconds."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from msgspec import to_builtins

from sudoku_harness.comparing import columns, findings
from sudoku_harness.comparing.changes import Changes
from sudoku_harness.comparing.columns import Record
from sudoku_harness.comparing.effects import find_effects
from sudoku_harness.comparing.summary import SetSummary, Summary
from sudoku_harness.puzzles import PuzzleSet, as_file
from sudoku_harness.render.spreadsheet import csv_text
from sudoku_harness.verdict import VERDICTS

_SETTINGS = "started seed timeout memory_mb budget threads env accuracy task limit batch experiment"


def records_as_csv(records: Iterable[Mapping[str, Any]]) -> str:
    """All have the keys of the first."""
    rest = iter(records)
    first = next(rest, {})
    rows = (record.values() for part in ([first], rest) for record in part if record)
    return csv_text(list(first), rows)


def attempt_records(summary: Summary) -> Iterator[Record]:
    """One for every timed attempt, all with the same keys."""
    counters = [name for table in summary.sets for each in table.ranking for name in each.effort]
    empty = dict.fromkeys(["build_seconds", "search_seconds"])
    empty |= columns.effort_values(dict.fromkeys(counters))
    for solver in summary.plan.solvers:
        if solver.variant and solver.variant.seed_option:
            empty[f"option.{solver.variant.seed_option}"] = None
    for table in summary.sets:
        boards = board_texts(table.boards_at(np.arange(table.boards)))
        for row in range(len(summary.solvers)):
            yield from _attempts_of(row, table, summary, boards, empty)


def _attempts_of(
    row: int, table: SetSummary, summary: Summary, boards: Sequence[str], empty: Record
) -> Iterator[Record]:
    solver = summary.solvers[row]
    standing = table.standing(solver.name)
    efforts = {effort.position: effort for effort in standing.efforts} if standing else {}
    options = columns.option_values(row, summary.plan)
    variant = summary.plan.solvers[row].variant
    for at, position in enumerate(table.positions.tolist()):
        record = {
            "set": table.name,
            "solver": solver.name,
            "puzzle": table.numbers.item(at),
            "round": table.rounds.item(at) + 1,
            "blanks": table.blanks.item(at),
            "verdict": VERDICTS[table.verdicts.item(row, at)].value,
            "seconds": table.seconds.item(row, at),
            "board": boards[at],
            "size": table.header.size,
            "rules": table.header.rules,
            "graded": solver.called or None,
            "right_cells": None if table.right_cells is None else table.right_cells.item(row, at),
            "peak_memory": standing and standing.peak_memory,
            **empty,
            **options,
        }
        if variant and variant.seed_option:
            record[f"option.{variant.seed_option}"] = summary.plan.seed + table.rounds.item(at)
        if summary.plan.limit:
            record["solutions"] = table.results.counts.item(table.puzzle_indices[at])
        if effort := efforts.get(position):
            record.update(build_seconds=effort.build_seconds, search_seconds=effort.search_seconds)
            record.update(columns.effort_values(effort.counts))
        yield record


def board_texts(boards: PuzzleSet) -> list[str]:
    """Each board as `-p` takes it."""
    return as_file(boards).decode().splitlines()


def standing_records(summary: Summary) -> list[Record]:
    """One for every solver on every set."""
    standings = ((each, table) for table in summary.sets for each in table.ranking)
    return columns.records_of([columns.standing_row(*each, summary) for each in standings])


def effect_records(summary: Summary) -> list[Record]:
    return [columns.effect_row(effect).record for effect in find_effects(summary)]


def as_json(summary: Summary) -> Record:
    return {
        "complete": summary.complete,
        "findings": findings.findings(summary),
        "notes": findings.notes(summary),
        **{name: getattr(summary.plan, name) for name in _SETTINGS.split()},
        "machines": to_builtins(summary.machines),
        "solvers": [
            to_builtins(each) | {"graded": each.called or None} for each in summary.solvers
        ],
        "sets": [_set_json(table, summary) for table in summary.sets],
        "effects": effect_records(summary),
        "batches": [columns.batch_row(batch, summary).record for batch in summary.batches],
    }


def changes_json(changes: Changes) -> Record:
    return {
        "tolerance": changes.tolerance,
        "runs": changes.runs,
        "findings": findings.what_changed(changes),
        "notes": changes.notes,
        "changes": [columns.change_row(change).record for change in changes.rows],
    }


def _set_json(table: SetSummary, summary: Summary) -> Record:
    ranking = [
        columns.standing_row(each, table, summary).record
        | {"verdicts": each.verdicts, "effort": each.effort}
        for each in table.ranking
    ]
    run = {"puzzles": table.puzzles, "boards": table.boards, "left_out": table.left_out}
    return {**to_builtins(table.header), **run, "ranking": ranking}
