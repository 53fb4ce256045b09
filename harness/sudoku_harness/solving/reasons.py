"""Say what is wrong with a puzzle, or with the solution that came with it."""

import numpy as np

from sudoku_harness.judging.faults import are_solutions, breaches, describe_breaches, fault_of
from sudoku_harness.puzzles import Batch, Grids
from sudoku_harness.puzzles.reader.items import unreadable_solution
from sudoku_solvers import Rules


def clashing_clues(batch: Batch, rows: list[int]) -> dict[int, str]:
    """A reason for each of these rows whose clues clash."""
    puzzles, symbols = batch.puzzles, batch.symbols
    reasons = {row: _why_clues_clash(puzzles[row], puzzles.rules_of(row), symbols) for row in rows}
    return {row: reason for row, reason in reasons.items() if reason}


def wrong_solutions(batch: Batch) -> dict[int, str]:
    """A reason for each row whose given solution is none."""
    puzzles, given = batch.puzzles, batch.puzzles.solutions
    if given is None:
        return {}

    def fault(row: int) -> str:
        if bytes(given[row]) == unreadable_solution(puzzles.geometry):
            return "cannot be read"
        return fault_of(puzzles[row], given[row], puzzles.rules_of(row), batch.symbols)

    doubtful = np.flatnonzero(~are_solutions(puzzles, given))
    wrong = doubtful[given[doubtful].any(axis=1)].tolist()
    return {row: f"the given solution {fault(row)}" for row in wrong}


def _why_clues_clash(puzzle: Grids, rules: Rules, symbols: str) -> str | None:
    """What the clues break, and any other box shape under which nothing clashes."""
    if not (broken := breaches(puzzle, rules, symbols)):
        return None
    size, geometry = rules.size, rules.geometry
    boxes = [(rows, size // rows) for rows in range(2, size) if size % rows == 0]
    options = [
        f"--box {rows}x{cols}"
        for rows, cols in boxes
        if rules.is_classic and not breaches(puzzle, Rules.of(size, box=(rows, cols)))
    ]
    if not options:
        return f"clues clash: {describe_breaches(broken)}"
    return (
        f"clues clash under boxes of {geometry.box_rows}x{geometry.box_cols}, "
        f"but not with {' or '.join(options)}: {describe_breaches(broken)}"
    )
