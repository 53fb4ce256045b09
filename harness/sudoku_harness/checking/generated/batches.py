"""The numbered batches of boards that a seed stands for.

A batch depends on its seed and number alone, so any core or machine can make any batch. Its boards
share their rules, which makes them cheap to send, solve and judge together.
"""

from dataclasses import dataclass
from functools import cache
from itertools import product
from random import Random

import numpy as np

from sudoku_harness.checking.cases import puzzle_set
from sudoku_harness.checking.generated.near_misses import near_misses
from sudoku_harness.checking.generated.plain_search import PlainSearch, with_digit
from sudoku_harness.checking.generated.random_rules import planted
from sudoku_harness.errors import InputError
from sudoku_harness.puzzles import Grids, PuzzleSet, built_in_set, isomorphs
from sudoku_solvers import Geometry, Rules
from sudoku_solvers.rules.definitions import KINDS, NAMED_RULES

NINE = Geometry.of(9)
_SHAPES = {
    Geometry.of(4): 100,
    Geometry.without_boxes(5): 10,
    Geometry.of(6): 8,
    Geometry.of(6, (3, 2)): 8,
    Geometry.of(8): 1,
    Geometry.of(8, (4, 2)): 1,
    NINE: 2,
}
"""With the weight of each. Most faults in a marking show on a 4x4 board, which costs least."""
_SHAPES_FOR_NAMED = _SHAPES | {Geometry.of(4): 10, NINE: 60}
"""Small boards leave so few grids that a part of a named rule mostly follows from the rest: on 4x4
one diagonal does, and on 6x6 one of the knight's moves."""
_MOST_PLACEMENTS = 400
_ODD_SIZES = (1, 3, 17, 7, 33, 65)
"""Of batches for `solve_many`: they do not fill a whole number of vector lanes."""
_CHANGES = ((1, 0), (0, 1), (2, 0), (1, 1))
"""How many clues to take out of a puzzle, and how many digits to put in."""
_MOST_REPEATS = 64
_MOST_NEAR_MISSES = 8
BY_DEFAULT = 240
"""So many batches of each kind make up the default check. They are small, to try many rules."""


@dataclass(frozen=True, kw_only=True)
class Scope:
    """Which boards a solver is given."""

    seed: int = 0
    rules: tuple[str, ...] | None = None
    """Those that the user stated. None leaves it to chance."""
    takes_rules: bool = False
    any_count: bool = False
    """Whether boards may have no solution, or several."""
    in_batches: bool = False


def classic_batch(scope: Scope, number: int) -> PuzzleSet:
    """9x9 puzzles that singles do not solve. After the default ones, half are newly made."""
    random = Random(f"classic {scope.seed} {number}")
    count = _ODD_SIZES[number % len(_ODD_SIZES)] if scope.in_batches else 3
    if number >= BY_DEFAULT and number % 2:
        from sudoku_harness.generating import generate  # It needs Numba.

        puzzles = generate(count, seed=random.getrandbits(32))
    else:
        chosen = random.choices(range(len(_hard_puzzles())), k=count)
        puzzles = isomorphs(PuzzleSet("", _hard_puzzles()[chosen], NINE), random.getrandbits(32))
    boards, rules = [*map(bytes, puzzles)], Rules.classic(NINE)
    if scope.any_count and number % 2 == 0:
        boards += (_varied(boards[0], rules, fewer, more, random) for fewer, more in _CHANGES[:2])
    return puzzle_set(boards, rules)


def rules_batch(scope: Scope, number: int) -> PuzzleSet:
    """Small boards under one mix of rules. The marked cells are the first to lose their clues, so
    that a puzzle has one solution only thanks to its markings."""
    random = Random(f"rules {scope.seed} {number}")
    grid, rules = _mix(scope, number, random)
    search = PlainSearch(rules.constraints, rules.size, _MOST_PLACEMENTS)
    marked = {cell for marking in rules.markings for cell in marking.cells}
    boards = []
    for _ in range(3 if rules.size == 4 else 1):
        cells = random.sample(range(len(grid)), len(grid))
        boards.append(search.dug(grid, sorted(cells, key=lambda cell: cell not in marked)))
    if scope.any_count:
        # Only a fast solver gets far, and for that a mix costs more than its boards.
        changes = _CHANGES * min(1 + max(0, number - BY_DEFAULT) // 8, _MOST_REPEATS)
        boards += [_varied(random.choice(boards), rules, *change, random) for change in changes]
    if rules.names:
        close = near_misses(grid, rules)
        boards += random.sample(close, min(len(close), _MOST_NEAR_MISSES))
    return puzzle_set([*dict.fromkeys(boards)], rules)


def _varied(puzzle: bytes, rules: Rules, fewer: int, more: int, random: Random) -> bytes:
    """A new digit clashes with no clue, but most leave no solution."""
    clues = [cell for cell, digit in enumerate(puzzle) if digit]
    for cell in random.sample(clues, min(fewer, len(clues))):
        puzzle = with_digit(puzzle, cell, 0)
    for _ in range(more):
        cell = random.choice([cell for cell, digit in enumerate(puzzle) if not digit] or [0])
        taken = {puzzle[peer] for peer in rules.peers[cell]}
        if free := [digit for digit in range(1, rules.size + 1) if digit not in taken]:
            puzzle = with_digit(puzzle, cell, random.choice(free))
    return puzzle


def _mix(scope: Scope, number: int, random: Random) -> tuple[bytes, Rules]:
    """Each rule leads in its turn, and others join it where some grid obeys them all."""
    # A marking has more edges than a named rule, so it has two turns.
    known = [*KINDS, *NAMED_RULES, *KINDS, "jigsaw", "killer", "classic"]
    if scope.rules is None:
        others = random.sample(known, random.choice([0, 0, 1, 1, 3]))
        wanted = [*dict.fromkeys([known[number % len(known)], *others])]
    else:
        wanted = list(scope.rules)
    weights = _SHAPES_FOR_NAMED if NAMED_RULES.keys() & wanted[:1] else _SHAPES
    shapes = list(weights) if scope.takes_rules else [NINE]
    shapes.sort(key=lambda shape: random.random() ** (1 / weights[shape]), reverse=True)
    # A rule that joins is left out, sooner than make the board larger than its leader needs.
    fewer = [wanted[:count] for count in range(len(wanted), 0, -1)]
    for shape, some in product(shapes, fewer if scope.rules is None else [wanted]):
        if found := planted(shape, some, random, is_patient=scope.rules is not None):
            return found
    if scope.rules is None:
        return _mix(scope, number + 1, random)
    raise InputError(f"no grid was found that obeys {','.join(scope.rules)}")


@cache
def _hard_puzzles() -> Grids:
    return np.vstack([built_in_set(name).puzzles for name in ("medium", "hard")])
