"""The default suite under `--rules`, made when it is first needed.

Its boards are 9x9, and quick for plain backtracking along the rows, backwards or down the columns.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import cycle, islice
from random import Random

import numpy as np

from sudoku_harness.checking.cases import Case, Group, puzzle_set
from sudoku_harness.checking.generated.plain_search import PlainSearch, with_digit
from sudoku_harness.checking.generated.random_rules import planted
from sudoku_harness.checking.suite.patterns import patterns
from sudoku_harness.errors import InputError
from sudoku_harness.judging.references import ReferenceSolver
from sudoku_harness.trace import Position
from sudoku_solvers import AllDifferent, Constraint, Geometry, Rules
from sudoku_solvers.board import text_of, values_of

ORDERS = range(81), range(80, -1, -1), [cell % 9 * 9 + cell // 9 for cell in range(81)]
_MOST_PLACEMENTS = 3_000
_GRIDS, _TRIES = 4, 40


@dataclass(frozen=True)
class _Planted:
    puzzle: bytes
    grid: bytes
    rules: Rules
    search: PlainSearch

    def is_quick(self, count: int = 1) -> bool:
        return self.search.is_quick(self.puzzle, count, ORDERS)

    def leaving(self, blanks: Iterable[int]) -> "_Planted":
        puzzle = bytearray(self.grid)
        for cell in blanks:
            puzzle[cell] = 0
        return replace(self, puzzle=bytes(puzzle))

    @property
    def blanks(self) -> list[int]:
        return [cell for cell, digit in enumerate(self.puzzle) if not digit]


def suite_under(names: tuple[str, ...]) -> dict[str, Group]:
    random = Random(0)
    first, *others = boards = [_dug(names, random) for _ in range(_GRIDS)]
    cut = {
        group: {name: replace(first, puzzle=values_of(text)) for name, text in puzzles.items()}
        for group, puzzles in patterns(text_of(first.puzzle), text_of(first.grid)).items()
    }
    guesses = (_needing_a_guess(board, random) for board in islice(cycle(boards), _TRIES))
    groups = [
        _named("examples", cut["examples"], count=1),
        _named("edges", cut["edges"], count=1),
        _with_twins("rules", _probes(boards, random)),
        _with_twins("guessing", islice(filter(None, guesses), 4)),
        _with_twins("backtracking", others),
        _named("several", cut["several"], count=2),
        _named("unsolvable", {str(n): _spoiled(board) for n, board in enumerate(others, 1)}, 0),
    ]
    return {group.puzzles.name: group for group in groups if group}


def lone_blanks(names: tuple[str, ...]) -> list[Case]:
    """One grid with each cell blank in turn, which costs far less than the whole suite."""
    if not (found := planted(Geometry.of(9), names, Random(0))):
        return []
    grid, rules = found
    return [Case(text_of(grid), text_of(grid), rules).leaving([cell]) for cell in range(81)]


def _named(group: str, boards: dict[str, _Planted], count: int) -> Group | None:
    kept = {name: board for name, board in boards.items() if board.is_quick(count)}
    return _group(group, {name: (board.puzzle, board.rules) for name, board in kept.items()})


def _with_twins(group: str, boards: Iterable[_Planted]) -> Group | None:
    cases = (Case(text_of(board.puzzle), text_of(board.grid), board.rules) for board in boards)
    twins = dict.fromkeys(twin for case in cases for twin in case.with_its_mirror())
    return _group(group, {str(n): (values_of(c.puzzle), c.rules) for n, c in enumerate(twins, 1)})


def _group(name: str, boards: dict[str, tuple[bytes, Rules]]) -> Group | None:
    if not boards:
        return None
    puzzles = replace(puzzle_set(*zip(*boards.values())), name=name)
    return Group(puzzles, ReferenceSolver(engine="sat").solve(puzzles), np.array(list(boards)))


def _dug(names: tuple[str, ...], random: Random) -> _Planted:
    if not (found := planted(Geometry.of(9), names, random, is_patient=True)):
        raise InputError(
            f"no 9x9 grid was found that obeys {','.join(names)}, so there is no default suite; "
            "add --no-suite, and give puzzles with -p"
        )
    grid, rules = found
    search = PlainSearch(rules.constraints, 9, _MOST_PLACEMENTS)
    return _Planted(search.dug(grid, random.sample(range(81), 81), ORDERS), grid, rules, search)


def _probes(boards: list[_Planted], random: Random) -> Iterator[_Planted]:
    """For each oversight, boards on which it lets in a second solution. Whether a solver counts up
    or down, that one comes first on the board or on its twin."""
    for each_board in zip(*(_oversights(board.rules) for board in boards)):
        lax = [PlainSearch(constraints, 9, _MOST_PLACEMENTS) for constraints in each_board]
        tries = islice(cycle(zip(boards, lax)), _TRIES)
        yield from islice(filter(None, (_probe(*each, random) for each in tries)), 2)


def _probe(board: _Planted, lax: PlainSearch, random: Random) -> _Planted | None:
    thinned = board.leaving(board.blanks + random.sample(range(81), random.randrange(12)))
    for wrong in lax.solutions(thinned.puzzle, random.choice(ORDERS)) or ():
        probe = board.leaving(cell for cell in range(81) if wrong[cell] != board.grid[cell])
        if probe.blanks and probe.is_quick():
            return probe
    return None


def _oversights(rules: Rules) -> Iterator[list[Constraint]]:
    """The constraints, as a solver sees them that leaves out what one of its loops would check:
    the rows, one diagonal, one direction of a move, the totals... Or one end of such a loop."""
    checks = defaultdict(list)
    markings_start = len(replace(rules, markings=()).constraints)
    for number, one in enumerate(rules.constraints):
        if number >= markings_start:
            key: object = type(one)
        elif number < len(rules.geometry.units):
            key = number // 9
        else:
            key = (type(one), one.cells[1] - one.cells[0]) if len(one.cells) == 2 else one.name
        checks["regions" if "region" in one.name else key].append(one)
    for key, check in checks.items():
        rest = [one for other in checks if other != key for one in checks[other]]
        yield rest
        if all(isinstance(one, AllDifferent) and len(one.cells) == 9 for one in check):
            yield rest + [AllDifferent("", one.cells[1:]) for one in check]
            yield rest + [AllDifferent("", one.cells[:-1]) for one in check]


def _needing_a_guess(board: _Planted, random: Random) -> _Planted | None:
    """One with no single. Each clue that is added rules out a second solution, and is the one
    after which singles fill the fewest blanks."""
    board = _stalled(board.leaving(random.sample(range(81), 65)))
    while board.blanks and not board.is_quick():
        rivals = [grid for grid in board.search.solutions(board.puzzle) or () if grid != board.grid]
        cells = [cell for cell in board.blanks if not rivals or rivals[0][cell] != board.grid[cell]]
        chosen = random.sample(cells, min(len(cells), 3))
        with_clue = (_stalled(board.leaving(set(board.blanks) - {cell})) for cell in chosen)
        board = max(with_clue, key=lambda each: len(each.blanks))
    return board if board.blanks else None


def _stalled(board: _Planted) -> _Planted:
    return replace(board, puzzle=after_singles(board.puzzle, board.grid, board.rules))


def after_singles(puzzle: bytes, solution: bytes, rules: Rules) -> bytes:
    """Fill in naked and hidden singles until there are none."""
    position = Position(puzzle, rules)
    while True:
        blanks = [cell for cell, digit in enumerate(position.values) if not digit]
        if not (forced := [cell for cell in blanks if position.is_forced(cell, solution[cell])]):
            return bytes(position.values)
        for cell in forced:
            position.place(cell, solution[cell])


def _spoiled(board: _Planted) -> _Planted:
    """With one more clue, which breaks no rule as it stands, and is not the solution's."""
    position = Position(board.puzzle, board.rules)
    for cell in reversed(board.blanks):
        for digit in set(position.candidates(cell)) - {board.grid[cell]}:
            return replace(board, puzzle=with_digit(board.puzzle, cell, digit))
    return board
