"""The default suite under `jigsaw` and `killer`.

Each board has the regions or cages of a puzzle in the built-in set of that name. It
has enough clues for plain backtracking, which looks at a sum only when its cells are all filled.
"""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, cycle, islice, product
from random import Random

from sudoku_harness.checking.cases import mirror
from sudoku_harness.puzzles import built_in_set
from sudoku_solvers import BLANK, Constraint, Rules, solve_many
from sudoku_solvers.board import text_of, values_of
from sudoku_solvers.sat import Formula
from tools.suite.boards import NINE, Line, edges, examples, without
from tools.suite.row_major import MOST_PLACEMENTS, ORDERS, ROWS

_GUESSES, _SEARCHES, _UNSOLVABLE, _TRIES = 4, 6, 3, 5


@dataclass(frozen=True)
class _Board:
    puzzle: str
    solution: str
    rules: Rules

    def line(self, group: str, case: object, solutions: int = 1) -> Line:
        solution = self.solution if solutions else BLANK * 81
        record = json.dumps(self.rules.to_record(), separators=(",", ":"))
        return Line(group, str(case), solutions, self.puzzle, solution, record)

    def with_clue(self, cell: int, digit: str) -> "_Board":
        return replace(self, puzzle=self.puzzle[:cell] + digit + self.puzzle[cell + 1 :])

    def allows(self, cell: int, digit: str) -> bool:
        """Whether the cell is blank, and the digit there would break no constraint."""
        values = values_of(self.with_clue(cell, digit).puzzle)
        broken = (one.is_broken(values) for one in self.rules.constraints if cell in one.cells)
        return self.puzzle[cell] == BLANK and not any(broken)

    def blank_where_unlike(self, grid: str) -> "_Board":
        cells = (cell for cell in range(81) if grid[cell] != self.solution[cell])
        return replace(self, puzzle=without(cells, self.solution))

    def mirrored(self) -> "_Board":
        cages = tuple(
            replace(cage, total=cage.total and 10 * len(cage.cells) - cage.total)
            for cage in self.rules.markings
        )
        texts = mirror(self.puzzle, NINE), mirror(self.solution, NINE)
        return _Board(*texts, replace(self.rules, markings=cages))


def own_rules_suite(name: str) -> Iterator[Line]:
    source, random = built_in_set(name), Random(1)
    grids = map(text_of, solve_many(source)[0])
    full = [_Board(grid, grid, source.rules_of(row)) for row, grid in enumerate(grids)]
    first, *dug = (_dug(board, random) for board in full[: 1 + _SEARCHES])
    for group, cases in ("examples", examples), ("edges", edges):
        for case, puzzle in cases(first.puzzle, first.solution):
            yield replace(first, puzzle=puzzle).line(group, case)
    for number, board in enumerate(_exposing(full, random), 1):
        yield board.line("rules", number)
    given = [replace(board, puzzle=source.text(row)) for row, board in enumerate(full)]
    guesses = filter(None, (_starting_with_a_guess(board, random) for board in given * _TRIES))
    for number, board in enumerate(islice(guesses, _GUESSES), 1):
        yield board.line("guessing", number)
    for number, board in enumerate(dug, 1):
        yield board.line("backtracking", number)
    for number, board in enumerate(islice(filter(None, map(_spoiled, dug)), _UNSOLVABLE), 1):
        yield board.line("unsolvable", number, solutions=0)


def checks(rules: Rules) -> list[Sequence[Constraint]]:
    """What one loop of a solver would check: the rows, the columns, the boxes or regions, the
    totals of the cages, and that no cage repeats a digit."""
    groups = rules.groups
    return [
        one for one in (groups[:9], groups[9:18], groups[18:27], rules.sums, groups[27:]) if one
    ]


def _dug(board: _Board, random: Random) -> _Board:
    """Take out every clue that can go, while the puzzle stays unique and quick."""
    for cell in random.sample(range(81), 81):
        if _is_quick(fewer := replace(board, puzzle=without([cell], board.puzzle)), count=1):
            board = fewer
    return board


def _exposing(boards: list[_Board], random: Random) -> Iterator[_Board]:
    """For each check, a board on which a solver without it finds a second solution. It has a twin
    with its digits reversed, so the wrong solution comes first on one of the two."""
    for check in range(len(checks(boards[0].rules))):
        for board in chain(_with_repeats_in_cages(boards), _with_random_blanks(boards, random)):
            left_out = checks(board.rules)[check]
            lax = [one for one in board.rules.constraints if one not in left_out]
            found = _solutions(board.puzzle, lax, ROWS.tolist()) or []
            wrong = next((grid for grid in found if grid != board.solution), None)
            if wrong and _is_quick(small := board.blank_where_unlike(wrong), count=1):
                yield from (small, small.mirrored())
                break


def _with_repeats_in_cages(boards: list[_Board]) -> Iterator[_Board]:
    """Few killers gain a solution if digits may repeat, too few for chance to find."""
    for board in boards:
        if sums := [replace(cage, kind="sum") for cage in board.rules.markings]:
            grids = sorted(map(text_of, Formula(bytes(81), Rules.of(9, markings=sums)).solutions()))
            yield from (board.blank_where_unlike(one) for one in grids if one != board.solution)


def _with_random_blanks(boards: list[_Board], random: Random) -> Iterator[_Board]:
    for board in cycle(boards):
        blanks = random.sample(range(81), random.randint(30, 60))
        yield replace(board, puzzle=without(blanks, board.solution))


def _starting_with_a_guess(board: _Board, random: Random) -> _Board | None:
    """Add clues until the board is quick. None if singles then solve it."""
    while BLANK in (board := _stalled(board)).puzzle:
        if _is_quick(board, count=1):
            return board
        cell = random.choice([cell for cell in range(81) if board.puzzle[cell] == BLANK])
        board = board.with_clue(cell, board.solution[cell])
    return None


def _stalled(board: _Board) -> _Board:
    """Fill in naked and hidden singles until there are none."""
    fitting = [
        (cell, digit)
        for cell, digit in product(range(81), NINE.digits)
        if board.allows(cell, digit)
    ]
    per_cell = Counter(cell for cell, _ in fitting)
    forced = {cell for cell, count in per_cell.items() if count == 1}
    for group in (group for group in board.rules.groups if len(group.cells) == 9):
        inside = [(cell, digit) for cell, digit in fitting if cell in group.cells]
        per_digit = Counter(digit for _, digit in inside)
        forced.update(cell for cell, digit in inside if per_digit[digit] == 1)
    left = replace(board, puzzle=without(per_cell.keys() - forced, board.solution))
    return _stalled(left) if forced else board


def _spoiled(board: _Board) -> _Board | None:
    """With one more clue, which breaks no constraint, and is not the solution's."""
    for cell, digit in product(reversed(range(81)), NINE.digits):
        is_wrong = digit != board.solution[cell] and board.allows(cell, digit)
        if is_wrong and _is_quick(spoiled := board.with_clue(cell, digit), count=0):
            return spoiled
    return None


def _is_quick(board: _Board, count: int) -> bool:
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
