"""Every attempt as plain numbers, for CSV and data frames. Times are in seconds."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from sudoku_harness.comparing import columns
from sudoku_harness.comparing.columns import Record
from sudoku_harness.comparing.summary import SetSummary, Summary
from sudoku_harness.puzzles import PuzzleSet, as_file
from sudoku_harness.render.spreadsheet import csv_text
from sudoku_harness.verdict import VERDICTS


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
    variant = solver.identity.variant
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
