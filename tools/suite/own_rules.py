"""The default suite under `jigsaw` and `killer`.

Each board has the regions or cages of a puzzle in the built-in set of that name. It
has enough clues for plain backtracking, which looks at a sum only when its cells are all filled.
"""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, cycle, islice, product
from random import Random

from sudoku_harness.checking.cases import Case, mirror
from sudoku_harness.puzzles import built_in_set
from sudoku_solvers import BLANK, Constraint, Rules, solve_many
from sudoku_solvers.board import text_of, values_of
from sudoku_solvers.sat import Formula
from tools.suite.boards import NINE, Line, edges, examples, without
from tools.suite.row_major import MOST_PLACEMENTS, ORDERS, ROWS

_GUESSES, _SEARCHES, _UNSOLVABLE, _TRIES = 4, 6, 3, 5


def own_rules_suite(name: str) -> Iterator[Line]:
    source, random = built_in_set(name), Random(1)
    grids = map(text_of, solve_many(source)[0])
    full = [Case(grid, grid, source.rules_of(row)) for row, grid in enumerate(grids)]
    first, *dug = (_dug(board, random) for board in full[: 1 + _SEARCHES])
    for group, cases in ("examples", examples), ("edges", edges):
        for case, puzzle in cases(first.puzzle, first.solution):
            yield _line(replace(first, puzzle=puzzle), group, case)
    for number, board in enumerate(_exposing(full, random), 1):
        yield _line(board, "rules", number)
    given = [replace(board, puzzle=source.text(row)) for row, board in enumerate(full)]
    guesses = filter(None, (_starting_with_a_guess(board, random) for board in given * _TRIES))
    for number, board in enumerate(islice(guesses, _GUESSES), 1):
        yield _line(board, "guessing", number)
    for number, board in enumerate(dug, 1):
        yield _line(board, "backtracking", number)
    for number, board in enumerate(islice(filter(None, map(_spoiled, dug)), _UNSOLVABLE), 1):
        yield _line(board, "unsolvable", number)


def _line(board: Case, group: str, case: object) -> Line:
    record = json.dumps(board.rules.to_record(), separators=(",", ":"))
    return Line(group, str(case), board.count, board.puzzle, board.solution, record)


def _with_clue(board: Case, cell: int, digit: str) -> Case:
    return replace(board, puzzle=board.puzzle[:cell] + digit + board.puzzle[cell + 1 :])


def _allows(board: Case, cell: int, digit: str) -> bool:
    """Whether the cell is blank, and the digit there would break no constraint."""
    values = values_of(_with_clue(board, cell, digit).puzzle)
    broken = (one.is_broken(values) for one in board.rules.constraints if cell in one.cells)
    return board.puzzle[cell] == BLANK and not any(broken)


def _blank_where_unlike(board: Case, grid: str) -> Case:
    return board.leaving(cell for cell in range(81) if grid[cell] != board.solution[cell])


def _mirrored(board: Case) -> Case:
    """Unlike `Case.with_its_mirror`, it changes the totals of cages to fit."""
    cages = tuple(
        replace(cage, total=cage.total and 10 * len(cage.cells) - cage.total)
        for cage in board.rules.markings
    )
    texts = mirror(board.puzzle, NINE), mirror(board.solution, NINE)
    return Case(*texts, replace(board.rules, markings=cages))


def _checks(rules: Rules) -> list[Sequence[Constraint]]:
    """What one loop of a solver would check: the rows, the columns, the boxes or regions, the
    totals of the cages, and that no cage repeats a digit."""
    groups = rules.groups
    return [
        one for one in (groups[:9], groups[9:18], groups[18:27], rules.sums, groups[27:]) if one
    ]


def _dug(board: Case, random: Random) -> Case:
    """Take out every clue that can go, while the puzzle stays unique and quick."""
    for cell in random.sample(range(81), 81):
        if _is_quick(fewer := replace(board, puzzle=without([cell], board.puzzle)), count=1):
            board = fewer
    return board


def _exposing(boards: list[Case], random: Random) -> Iterator[Case]:
    """For each check, a board on which a solver without it finds a second solution. It has a twin
    with its digits reversed, so the wrong solution comes first on one of the two."""
    with_repeats = [*_with_repeats_in_cages(boards)]
    for check in range(len(_checks(boards[0].rules))):
        for board in chain(with_repeats, _with_random_blanks(boards, random)):
            left_out = _checks(board.rules)[check]
            lax = [one for one in board.rules.constraints if one not in left_out]
            found = _solutions(board.puzzle, lax, ROWS.tolist()) or []
            wrong = next((grid for grid in found if grid != board.solution), None)
            if wrong and _is_quick(small := _blank_where_unlike(board, wrong), count=1):
                yield from (small, _mirrored(small))
                break


def _with_repeats_in_cages(boards: list[Case]) -> Iterator[Case]:
    """Few killers gain a solution if digits may repeat, too few for chance to find."""
    for board in boards:
        if sums := [replace(cage, kind="sum") for cage in board.rules.markings]:
            grids = sorted(map(text_of, Formula(bytes(81), Rules.of(9, markings=sums)).solutions()))
            yield from (_blank_where_unlike(board, one) for one in grids if one != board.solution)


def _with_random_blanks(boards: list[Case], random: Random) -> Iterator[Case]:
    for board in cycle(boards):
        blanks = random.sample(range(81), random.randint(30, 60))
        yield board.leaving(blanks)


def _starting_with_a_guess(board: Case, random: Random) -> Case | None:
    """Add clues until the board is quick. None if singles then solve it."""
    while BLANK in (board := _stalled(board)).puzzle:
        if _is_quick(board, count=1):
            return board
        cell = random.choice(board.blanks)
        board = _with_clue(board, cell, board.solution[cell])
    return None


def _stalled(board: Case) -> Case:
    """Fill in naked and hidden singles until there are none."""
    fitting = [
        (cell, digit)
        for cell, digit in product(range(81), NINE.digits)
        if _allows(board, cell, digit)
    ]
    per_cell = Counter(cell for cell, _ in fitting)
    forced = {cell for cell, count in per_cell.items() if count == 1}
    for group in (group for group in board.rules.groups if len(group.cells) == 9):
        inside = [(cell, digit) for cell, digit in fitting if cell in group.cells]
        per_digit = Counter(digit for _, digit in inside)
        forced.update(cell for cell, digit in inside if per_digit[digit] == 1)
    left = board.leaving(per_cell.keys() - forced)
    return _stalled(left) if forced else board


def _spoiled(board: Case) -> Case | None:
    """With one more clue, which breaks no constraint, and is not the solution's."""
    for cell, digit in product(reversed(range(81)), NINE.digits):
        is_wrong = digit != board.solution[cell] and _allows(board, cell, digit)
        if is_wrong and _is_quick(spoiled := _with_clue(board, cell, digit), count=0):
            return replace(spoiled, solution=BLANK * 81, count=0)
    return None


def _is_quick(board: Case, count: int) -> bool:
    """Whether each order of cells finds that it has so many solutions."""
    found = (_solutions(board.puzzle, board.rules.constraints, each.tolist()) for each in ORDERS)
    return all(solutions is not None and len(solutions) == count for solutions in found)


def _solutions(
    puzzle: str, constraints: Sequence[Constraint], order: list[int]
) -> list[str] | None:
    """Up to two; or None, if the search runs out of placements."""
    values, found = bytearray(values_of(puzzle)), list[str]()
    blanks = [cell for cell in order if not values[cell]]
    around = {cell: [one for one in constraints if cell in one.cells] for cell in blanks}
    placements = 0

    def search(depth: int) -> None:
        nonlocal placements
        if depth == len(blanks):
            found.append(text_of(values))
            return
        cell = blanks[depth]
        for values[cell] in range(1, 10):
            is_over = len(found) == 2 or placements > MOST_PLACEMENTS
            if not is_over and not any(one.is_broken(values) for one in around[cell]):
                placements += 1
                search(depth + 1)
        values[cell] = 0

    search(0)
    return found if placements <= MOST_PLACEMENTS else None
