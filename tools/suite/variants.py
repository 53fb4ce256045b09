"""The default suite under named rules."""

from collections.abc import Iterator
from itertools import cycle, islice
from random import Random

from sudoku_solvers import BLANK, Rules
from tools.suite.boards import Line, edges, examples, numbered, several, with_mirrors
from tools.suite.grids import grids_of
from tools.suite.oversights import exposing_boards
from tools.suite.row_major import MOST_PLACEMENTS, Allowed, allowed_by, candidates, is_quick, search

_GRIDS, _BOARDS, _STALLED_BOARDS = 4, 12, 60


def variant_suite(rules: Rules) -> Iterator[Line]:
    """Nothing, if no grid is found that obeys the rules."""
    random, allowed = Random(1), allowed_by(rules.constraints)
    if not (grids := grids_of(rules, _GRIDS)):
        return
    boards = [_dug(grid, allowed, random) for grid in islice(cycle(grids), _BOARDS)]
    example, solution = boards[0], grids[0]
    guesses = islice(_stalled_boards(grids, rules, allowed, random), 6)
    searches = sorted(boards[1:], key=lambda board: BLANK not in _stalled(board, rules, allowed))
    groups = {
        "examples": examples(example, solution),
        "edges": edges(example, solution),
        "rules": numbered(with_mirrors(exposing_boards(grids, boards, rules, random))),
        "guessing": numbered(with_mirrors(guesses)),
        "backtracking": numbered(with_mirrors(searches[:3])),
        "several": several(solution),
        "unsolvable": numbered(_spoiled(board, allowed) for board in searches[:3]),
    }
    for group, cases in groups.items():
        wanted = {"several": 2, "unsolvable": 0}.get(group, 1)
        for name, puzzle in cases:
            if all(is_quick(twin, allowed, wanted) for twin in with_mirrors([puzzle])):
                solution = search(puzzle, allowed, MOST_PLACEMENTS).first
                yield Line(group, name, wanted, puzzle, solution)


def _dug(grid: str, allowed: Allowed, random: Random, most: int = MOST_PLACEMENTS) -> str:
    """Take out every clue that can go, while the puzzle stays unique and quick."""
    for cell in random.sample(range(81), 81):
        if is_quick(fewer := _with(grid, cell, BLANK), allowed, most=most):
            grid = fewer
    return grid


def _stalled_boards(
    grids: list[str], rules: Rules, allowed: Allowed, random: Random
) -> Iterator[str]:
    """Boards that start with a guess."""
    for grid in islice(cycle(grids), _STALLED_BOARDS):
        board = _stalled(_dug(grid, allowed, random, 10 * MOST_PLACEMENTS), rules, allowed)
        while BLANK in board and not is_quick(board, allowed):
            cell = random.choice(list(candidates(board, allowed)))
            board = _stalled(_with(board, cell, grid[cell]), rules, allowed)
        if BLANK in board:
            yield board


def _stalled(puzzle: str, rules: Rules, allowed: Allowed) -> str:
    """Fill in naked and hidden singles until there are none."""
    options = candidates(puzzle, allowed)
    forced = {cell: digits[0] for cell, digits in options.items() if len(digits) == 1}
    for group in (group for group in rules.groups if len(group.cells) == 9):
        for digit in range(1, 10):
            places = [cell for cell in group.cells if digit in options.get(cell, ())]
            if len(places) == 1:
                forced[places[0]] = digit
    filled = "".join(str(forced.get(cell, symbol)) for cell, symbol in enumerate(puzzle))
    return _stalled(filled, rules, allowed) if forced else puzzle


def _spoiled(puzzle: str, allowed: Allowed) -> str:
    """Add a clue that clashes with no other, and is not the solution's."""
    solution = search(puzzle, allowed, MOST_PLACEMENTS).first
    return next(
        _with(puzzle, cell, str(digit))
        for cell, digits in reversed(candidates(puzzle, allowed).items())
        for digit in digits
        if str(digit) != solution[cell]
    )


def _with(puzzle: str, cell: int, symbol: str) -> str:
    return puzzle[:cell] + symbol + puzzle[cell + 1 :]
