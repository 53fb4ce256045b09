"""Boards that expose a solver which leaves out one check of its rules, or one position of a check.

Such a solver sees a second solution, and takes whichever of the two it meets first. So each board
needs a twin with its digits reversed: whether a solver counts up or down, the wrong solution comes
first on one of them.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random

import numpy as np

from sudoku_solvers import BLANK, Constraint, Rules
from sudoku_solvers.board import text_of, values_of
from tools.suite.boards import without
from tools.suite.row_major import MOST_PLACEMENTS, ROWS, Allowed, allowed_by, is_quick, search

_TRIES = 60
_LONG = 10 * MOST_PLACEMENTS
_MOST_BLANKS = 40
"""Of a board that holds several probes."""


@dataclass(frozen=True)
class _Probe:
    grid: str
    blanks: frozenset[int]
    clues: frozenset[int]
    """Those that rule out the second solution, and that the solver overlooks."""

    @property
    def puzzle(self) -> str:
        return without(self.blanks, self.grid)


def exposing_boards(grids: list[str], large: list[str], rules: Rules, random: Random) -> list[str]:
    """Probes share a board where they can, so that a slow solver has few boards to solve. Where no
    probe is found, one of the `large` puzzles may do; or else the other rules imply that check."""
    allowed, boards, others = allowed_by(rules.constraints), list[_Probe](), list[str]()
    each_try = [grid for grid in grids for _ in range(_TRIES // len(grids))]
    for lax in oversights(rules):
        probe = next(filter(None, (_probe(grid, allowed, lax, random) for grid in each_try)), None)
        if not probe:
            exposing = (one for one in others + large if search(one, lax, _LONG).solutions == 2)
            others += islice(exposing, 1)
            continue
        for number, board in enumerate(boards):
            both = _Probe(probe.grid, probe.blanks | board.blanks, probe.clues | board.clues)
            is_small = len(both.blanks) <= max(_MOST_BLANKS, len(board.blanks))
            fits = board.grid == probe.grid and is_small and not both.blanks & both.clues
            if fits and is_quick(both.puzzle, allowed):
                boards[number] = both
                break
        else:
            boards.append(probe)
    return [*(board.puzzle for board in boards), *dict.fromkeys(others)]


def oversights(rules: Rules) -> Iterator[Allowed]:
    """The rules as a solver sees them that leaves out one check, or one position of that check."""
    checks = {name: allowed_by(check) for name, check in _checks(rules).items()}
    for name, check in _checks(rules).items():
        rest = allowed_by([])
        for other in checks.keys() - {name}:
            rest &= checks[other]
        yield rest
        for position in zip(*(constraint.cells for constraint in check)):
            allowed = rest & checks[name]
            allowed[list(position)] = rest[list(position)]
            yield allowed


def _checks(rules: Rules) -> dict[object, list[Constraint]]:
    """The constraints that one loop of a solver would check: the rows, the columns, the boxes,
    each diagonal or window, and each direction of a move."""
    checks = defaultdict(list)
    for number, constraint in enumerate(rules.constraints):
        first, second, *more = constraint.cells
        if number < len(rules.geometry.units):
            key: object = number // 9
        else:
            key = constraint.name if more else (type(constraint), second - first)
        checks[key].append(constraint)
    return checks


def _probe(grid: str, allowed: Allowed, lax: Allowed, random: Random) -> _Probe | None:
    """Write a digit that only the overlooked check forbids, and free more and more cells until the
    rest can be made to fit. The cells that then differ from the grid are the probe's blanks."""
    values = np.frombuffer(values_of(grid), np.uint8)
    overlooked = (lax & ~allowed)[ROWS, values]
    if not overlooked.any():
        return None
    clue, cell = random.choice(np.argwhere(overlooked).tolist())
    digit = random.choice([digit for digit in range(1, 10) if overlooked[clue, cell] >> digit & 1])
    start = np.where(allowed[cell, digit] >> values & 1, values, 0).astype(np.uint8)
    start[[clue, cell]] = values[clue], digit
    others = random.sample(sorted(set(range(81)) - {clue, cell}), 79)
    for count in range(10, 70, 3):
        wrong = search(without(others[:count], text_of(start)), lax, MOST_PLACEMENTS).first
        if BLANK not in wrong:
            blanks = frozenset(cell for cell in range(81) if wrong[cell] != grid[cell])
            probe = _Probe(grid, blanks, frozenset([clue]))
            return probe if is_quick(probe.puzzle, allowed) else None
    return None
