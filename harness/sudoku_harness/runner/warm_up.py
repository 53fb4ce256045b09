"""Easy boards under any rules, for the calls that are not measured."""

from dataclasses import replace
from functools import lru_cache
from random import Random

import numpy as np

from sudoku_harness.puzzles import PuzzleSet
from sudoku_harness.worker.messages import Call, TrialBoards
from sudoku_solvers import Geometry, Marking, Rules
from sudoku_solvers.board import values_of

_MOST_CONFLICTS = 50_000
_WARM_UP_BOARDS = 3
_NEEDS_A_GUESS = values_of(
    "83651....79132...825489....4176528..589731...362948...975.8346.128469375643.75.8."
)
"""Singles fill none of its blanks, and the first guess of most searches is wrong."""
_ITS_SOLUTION = values_of(
    "836517924791324658254896731417652893589731246362948517975183462128469375643275189"
)


@lru_cache(64)
def trial_boards_under(names: tuple[str, ...]) -> TrialBoards:
    """Boards on which a solver that was written for these named rules shows how to call it."""
    rules = Rules.of(9, names)
    if names and (grid := _grid_under(rules)):
        harder = _with_blanks(grid, 9, Random(1))
    else:
        rules, grid, harder = Rules.of(9), _ITS_SOLUTION, _NEEDS_A_GUESS
    # One blank is in the first box, which a wrong index of boxes often gets right. No missing digit
    # is the number of its row, which a printout might show in its place.
    in_first_box = 1 if grid[0] == 1 else 0
    blanks = grid.index(1, 2 * 9), grid.index(5), grid.index(7, 8 * 9), in_first_box
    with_one_blank = [grid[:cell] + b"\0" + grid[cell + 1 :] for cell in blanks]
    return TrialBoards(rules, _with_blanks(grid, 9, Random(0)), harder, grid, with_one_blank)


def warm_up_call(call: Call, is_strict: bool) -> Call:
    """It sets off the same imports and compilation, but shows nothing of a puzzle."""
    rules = call.rules
    if rules.has_own:
        rules = Rules.classic(rules.geometry).with_names(rules.names)
        if is_strict:  # It may have other code for markings. Every grid keeps to this cage.
            total = sum(range(rules.size + 1)) if call.rules.sums else None
            rules = replace(
                rules, markings=(Marking("cage", tuple(range(rules.size)), total=total),)
            )
    limit = 2 if call.method == "count" else min(call.limit, 2)
    return Call(call.method, rules, limit)


@lru_cache(64)
def warm_up_boards(rules: Rules) -> PuzzleSet:
    """There are none if the rules allow no grid, or if one is hard to find."""
    geometry, boards = rules.geometry, b""
    for random in map(Random, range(_WARM_UP_BOARDS)):
        is_classic = rules == Rules.classic(geometry)
        if grid := _classic_grid(geometry, random) if is_classic else _grid_under(rules):
            boards += _with_blanks(grid, geometry.size, random)
    grids = np.frombuffer(boards, np.uint8).reshape(-1, geometry.cells)
    return PuzzleSet("warm-up", grids, geometry, rules=rules)


def _classic_grid(geometry: Geometry, random: Random) -> bytes:
    """Shuffled, so that a solver which assumes other boxes is unlikely to get several right."""
    (height, width), size = geometry.box, geometry.size

    def shuffled(count: int) -> list[int]:
        return random.sample(range(count), count)

    rows = [band * height + row for band in shuffled(width) for row in shuffled(height)]
    cols = [stack * width + col for stack in shuffled(height) for col in shuffled(width)]
    return bytes((r % height * width + r // height + c) % size + 1 for r in rows for c in cols)


@lru_cache(64)
def _grid_under(rules: Rules) -> bytes | None:
    from sudoku_solvers.sat import solve_and_count  # Most runs are classic, and do not need it.

    return solve_and_count(bytes(rules.geometry.cells), rules, 1, conflicts=_MOST_CONFLICTS)[0]


def _with_blanks(solution: bytes, size: int, random: Random) -> bytes:
    """A blank in every row and column, and a few more."""
    grid = bytearray(solution)
    for row, col in enumerate(random.sample(range(size), size)):
        grid[row * size + col] = 0
    for cell in random.sample(range(len(grid)), size // 2):
        grid[cell] = 0
    return bytes(grid)
