"""The default suite under named rules.

A solver that overlooks part of a rule sees several solutions where there is one. It takes the first
that it meets, so each such board has a twin with its digits reversed: whether a solver counts up or
down, a wrong solution comes first on one of the two.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle, islice
from random import Random

from sudoku_solvers import BLANK, Marking, Rules
from sudoku_solvers.board import text_of
from sudoku_solvers.rules import Constraint
from sudoku_solvers.sat import solve_and_count
from tools.suite.boards import Line, edges, examples, numbered, several, with_mirrors
from tools.suite.row_major import ORDERS, Allowed, allowed_by, candidates, search

MOST_PLACEMENTS = 3_000
"""Of plain backtracking on any case."""

_GRIDS, _BOARDS, _STALLED_BOARDS = 4, 24, 60
_CONFLICTS = 200_000


def variant_suite(rules: Rules) -> Iterator[Line]:
    """Nothing, if no grid is found that obeys the rules."""
    random, allowed = Random(1), allowed_by(rules.constraints)
    if not (grids := _grids(rules, random)):
        return
    boards = [_dug(grid, allowed, random) for grid in islice(cycle(grids), _BOARDS)]
    example, solution = boards[0], grids[0]
    guesses = islice(_stalled_boards(grids, rules, allowed, random), 6)
    searches = sorted(boards[1:], key=lambda board: BLANK not in _stalled(board, rules, allowed))
    groups = {
        "examples": examples(example, solution),
        "edges": edges(example, solution),
        "rules": numbered(with_mirrors(_exposing(boards, rules))),
        "guessing": numbered(with_mirrors(guesses)),
        "backtracking": numbered(with_mirrors(searches[:3])),
        "several": several(solution),
        "unsolvable": numbered(_spoiled(board, allowed) for board in searches[:3]),
    }
    for group, cases in groups.items():
        wanted = {"several": 2, "unsolvable": 0}.get(group, 1)
        for name, puzzle in cases:
            if all(_is_quick(twin, allowed, wanted) for twin in with_mirrors([puzzle])):
                solution = search(puzzle, allowed, MOST_PLACEMENTS).first
                yield Line(group, name, wanted, puzzle, solution)


def _grids(rules: Rules, random: Random) -> list[str]:
    """Where the rules leave few grids, it is far quicker to look among the symmetric ones."""
    opposites = [Marking("sum", (cell, 80 - cell), total=10) for cell in range(40)]
    symmetric = Rules.of(9, rules.names, markings=opposites)
    grids: list[bytes] = []
    for _ in range(2 * _GRIDS):
        clues = bytearray(81)
        for digit, cell in enumerate(random.sample(range(81), 5), 2):
            clues[cell] = digit
        if len(grids) < _GRIDS and (grid := solve_and_count(bytes(clues), rules, 1, None, 2000)[0]):
            grids.append(grid)
    for fallback in symmetric, rules:
        if not grids and (grid := solve_and_count(bytes(81), fallback, 1, None, _CONFLICTS)[0]):
            grids.append(grid)
    return list(map(text_of, grids))


def _dug(grid: str, allowed: Allowed, random: Random, most: int = MOST_PLACEMENTS) -> str:
    """Take out every clue that can go, while the puzzle stays unique and quick."""
    for cell in random.sample(range(81), 81):
        if _is_quick(fewer := _with(grid, cell, BLANK), allowed, most=most):
            grid = fewer
    return grid


def _is_quick(
    puzzle: str, allowed: Allowed, solutions: int = 1, most: int = MOST_PLACEMENTS
) -> bool:
    return all(search(puzzle, allowed, most, order).solutions == solutions for order in ORDERS)


def _stalled_boards(
    grids: list[str], rules: Rules, allowed: Allowed, random: Random
) -> Iterator[str]:
    """Boards that start with a guess."""
    for grid in islice(cycle(grids), _STALLED_BOARDS):
        board = _stalled(_dug(grid, allowed, random, 10 * MOST_PLACEMENTS), rules, allowed)
        while BLANK in board and not _is_quick(board, allowed):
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


def _exposing(boards: list[str], rules: Rules) -> Iterator[str]:
    """A few of the boards, which expose every oversight that any of them does."""
    exposed: dict[str, set[int]] = {board: set() for board in boards}
    for number, allowed in enumerate(oversights(rules)):
        for board in boards:
            if search(board, allowed, 10 * MOST_PLACEMENTS).solutions == 2:
                exposed[board].add(number)
    while any(exposed.values()):
        yield (best := max(exposed, key=lambda board: len(exposed[board])))
        exposed = {board: numbers - exposed[best] for board, numbers in exposed.items()}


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
