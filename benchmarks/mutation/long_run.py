"""Learn whether a mutant is wrong, from many boards. It shares no code with `check`."""

import random
import signal
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import isqrt
from typing import Any

from sudoku_harness import generate
from sudoku_harness.puzzles import built_in_set, isomorphs
from sudoku_solvers import Marking, Rules, get_solver
from sudoku_solvers.board import board_of, text_of, values_of

LIMIT = 40
_SECONDS_FOR_A_BOARD = 0.5
_SHAPES = [(4, None), (4, None), (5, None), (6, (2, 3)), (6, (3, 2)), (8, (2, 4)), (9, None)]
_NAMES = ["diagonal", "windoku", "anti-knight", "anti-king", "non-consecutive"]


@dataclass(frozen=True)
class Board:
    clues: tuple[int, ...]
    rules: Rules
    solutions: int
    """Up to `LIMIT`."""


def classic_boards(count: int, seed: int) -> list[Board]:
    """Minimal puzzles, a tenth of them very hard, and some that have lost a clue or two."""
    chance = random.Random(seed)
    hard = built_in_set("hard")
    hard = isomorphs(hard.select([row % len(hard) for row in range(count // 10)]), seed)
    puzzles = [*generate(count - len(hard), seed=seed).puzzles.tolist(), *hard.puzzles.tolist()]
    chance.shuffle(puzzles)
    for clues in puzzles[::5]:
        for cell in chance.sample([at for at in range(81) if clues[at]], chance.choice([1, 2])):
            clues[cell] = 0
    return [_counted(clues, Rules.of(9)) for clues in puzzles]


def boards_with_rules(count: int, seed: int) -> list[Board]:
    """Markings are read off a solution, and then its cells are blanked."""
    chance, boards = random.Random(seed), []
    while len(boards) < count:
        size, box = chance.choice(_SHAPES)
        names = [name for name in _NAMES if chance.random() < 0.2]
        if size == 5:
            names.append("latin")
        if ("windoku" in names and size != 9) or (size > 6 and len(names) > 1):
            continue
        grid = _some_solution(Rules.of(size, names, box), chance)
        if grid:
            markings = [*_markings(grid, chance)]
            kept = chance.sample(markings, min(len(markings), chance.randrange(6)))
            share = chance.uniform(0.2, 0.5) if size > 6 else chance.uniform(0, 0.4)
            clues = [digit if chance.random() < share else 0 for digit in grid]
            boards.append(_counted(clues, Rules.of(size, names, box, markings=kept)))
    return boards


def first_fault(source: str, boards: list[Board], takes_rules: bool) -> str:
    """ "wrong", "slow", or "" if it was right on every board. Call it in a process of its own."""
    signal.signal(signal.SIGVTALRM, _raise_timeout)
    module: dict[str, Any] = {}
    slow_boards = 0
    for number, board in enumerate(boards):
        signal.setitimer(signal.ITIMER_VIRTUAL, _SECONDS_FOR_A_BOARD)
        try:
            if not module:
                exec(source, module)
            if not _is_right(module, board, [board.rules] if takes_rules else []):
                return "wrong"
        except TimeoutError:
            slow_boards += 1
            if slow_boards > 5 + number // 10:
                return "slow"
        except Exception:
            return "wrong"
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return ""


def _is_right(module: dict[str, Any], board: Board, arguments: list[Rules]) -> bool:
    size = board.rules.size
    rows = [list(board.clues[at : at + size]) for at in range(0, size * size, size)]
    solver = module["Solver"]() if "Solver" in module else None
    if solver and board.solutions > 1:
        for limit in 2, LIMIT:
            counted = solver.count([list(row) for row in rows], limit, *arguments)
            if counted != min(limit, board.solutions):
                return False
    returned = (solver.solve if solver else module["solve"])(rows, *arguments)
    answer = [digit for row in rows for digit in row]
    return (
        returned is not False
        and [len(row) for row in rows] == [size] * size
        and all(1 <= digit <= size for digit in answer)
        and all(clue in (0, digit) for clue, digit in zip(board.clues, answer))
        and not any(each.is_broken(answer) for each in board.rules.constraints)
    )


def _raise_timeout(*_: object) -> None:
    raise TimeoutError


def _counted(clues: list[int], rules: Rules) -> Board:
    solutions = get_solver("sat").count(board_of(text_of(clues)), LIMIT, rules=rules)
    return Board(tuple(clues), rules, solutions)


def _some_solution(rules: Rules, chance: random.Random) -> list[int]:
    """Empty if its random clues allow none."""
    clues = [0] * rules.size**2
    for cell, digit in zip(chance.sample(range(len(clues)), 3), chance.sample(range(1, 5), 3)):
        clues[cell] = digit
    board = board_of(text_of(clues))
    is_solved = get_solver("sat").solve(board, rules=rules)
    return list(values_of("".join(map("".join, board)))) if is_solved else []


def _markings(grid: list[int], chance: random.Random) -> Iterator[Marking]:
    """One of each kind that holds on some random cells."""
    found: dict[str, Marking] = {}
    for _ in range(30):
        cells = tuple(chance.sample(range(len(grid)), chance.randint(2, min(5, isqrt(len(grid))))))
        digits = [grid[cell] for cell in cells]
        steps = list(pairwise(digits))
        holds = {
            "sum": True,
            "cage": len(set(digits)) == len(digits),
            "different": len(set(digits)) == len(digits),
            "arrow": digits[0] == sum(digits[1:]),
            "thermo": all(a < b for a, b in steps),
            "consecutive": all(abs(a - b) == 1 for a, b in steps),
            "double": all(a == 2 * b or b == 2 * a for a, b in steps),
            "whisper": all(a != b for a, b in steps),
        }
        kind = chance.choice([kind for kind in holds if holds[kind]])
        total = sum(digits) if kind in ("sum", "cage") else None
        gap = min(abs(a - b) for a, b in steps) if kind == "whisper" else None
        found[kind] = Marking(kind, cells, total, gap)
    yield from found.values()
