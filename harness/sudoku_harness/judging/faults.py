"""Whether grids solve their puzzles, and in words why one does not."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress

import numpy as np

from sudoku_harness.judging.rules import Mask, constraint_tables, is_solution
from sudoku_harness.puzzles import Grids, PuzzleSet
from sudoku_solvers import AllDifferent, Constraint, Rules, Sum
from sudoku_solvers.board import SYMBOLS

_MOST_NAMED = 3


@dataclass(frozen=True)
class Breach:
    """One way in which a grid breaks a constraint."""

    constraint: Constraint
    cells: tuple[int, ...]
    text: str
    """Such as "the cage at r1c1 adds up to 14, not 15"."""


def are_solutions(puzzles: PuzzleSet, grids: Grids) -> Mask:
    """For each puzzle, whether the grid in its row solves it."""
    solves = np.empty(len(puzzles), np.bool_)
    for rules, rows in puzzles.by_rules():
        solves[rows] = is_solution(puzzles[rows], grids[rows], rules)
    return solves


def fault_of(puzzle: Grids, grid: Grids, rules: Rules, symbols: str = SYMBOLS) -> str:
    """The most telling fault, to follow a subject such as "its answer"; "" if there is none."""
    name = rules.geometry.cell_name
    if changed := np.flatnonzero((puzzle != 0) & (puzzle != grid)).tolist():
        verb = "changes" if grid[changed[0]] else "erases"
        return f"{verb} the clue {symbols[puzzle[changed[0]]]} at {name(changed[0])}"
    if blanks := np.flatnonzero(grid == 0).tolist():
        how_many = f"{len(blanks)} blanks, the first" if blanks[1:] else "a blank"
        return f"has {how_many} at {name(blanks[0])}"
    if found := breaches(grid, rules, symbols):
        return f"breaks a rule: {describe_breaches(found)}"
    return ""


def breaches(grid: Grids, rules: Rules, symbols: str = SYMBOLS) -> list[Breach]:
    """All that the filled cells break. Two cells that clash in several groups are given once."""
    found: dict[object, Breach] = {}
    tables = constraint_tables(rules)
    for constraint in compress(tables.constraints, tables.broken(grid[None])[0].tolist()):
        for cells, text in _describe(constraint, grid.tolist(), rules, symbols):
            found.setdefault((type(constraint), cells), Breach(constraint, cells, text))
    return sorted(found.values(), key=lambda breach: max(breach.cells))


def clashes(puzzle: Grids, rules: Rules, symbols: str = SYMBOLS) -> list[Breach]:
    """Repeated digits, which make a puzzle malformed. A broken sum only leaves it unsolvable."""
    found = breaches(puzzle, rules, symbols)
    return [breach for breach in found if isinstance(breach.constraint, AllDifferent)]


def describe_breaches(found: list[Breach]) -> str:
    rest = [f"and {len(found) - _MOST_NAMED} more"] if len(found) > _MOST_NAMED else []
    return "; ".join([breach.text for breach in found[:_MOST_NAMED]] + rest)


def _describe(
    constraint: Constraint, grid: list[int], rules: Rules, symbols: str
) -> Iterator[tuple[tuple[int, ...], str]]:
    name, cells = rules.geometry.cell_name, constraint.cells
    if isinstance(constraint, AllDifferent):
        holders: dict[int, int] = {}
        for cell in sorted(cells):
            if grid[cell] and (first := holders.setdefault(grid[cell], cell)) != cell:
                places = f"{name(first)} and {name(cell)}"
                yield (first, cell), f"{symbols[grid[cell]]} at {places} ({constraint.name})"
    elif isinstance(constraint, Sum):
        terms = [sign * grid[cell] for cell, sign in zip(cells, constraint.signs)]
        added = sum(term for term in terms if term > 0)
        wanted = constraint.total - sum(term for term in terms if term < 0)
        yield cells, f"{constraint.name} adds up to {added}, not {wanted}"
    else:
        pair = " and ".join(f"{symbols[grid[cell]]} at {name(cell)}" for cell in cells)
        yield cells, f"{pair} must {constraint.requirement} ({constraint.name})"
