"""The default suite of classic Sudoku."""

from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from random import Random
from typing import NamedTuple

import numpy as np

from sudoku_harness.checking.cases import mirror
from sudoku_harness.checking.generated.plain_search import PlainSearch
from sudoku_harness.checking.suite.named_rules import ORDERS, after_singles
from sudoku_harness.checking.suite.patterns import patterns
from sudoku_harness.generating import generate
from sudoku_harness.puzzles import Grids
from sudoku_harness.worker.recording.recorder import Recorder
from sudoku_solvers import Geometry, Rules, get_solver, solve_many
from sudoku_solvers.board import board_of, board_text, board_values, text_of, values_of
from tools.suite import probes
from tools.suite.probes import Pattern

NINE = Geometry.of(9)
EXAMPLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLVED = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"


class Line(NamedTuple):
    group: str
    case: str
    solutions: int
    puzzle: str
    solution: str


def classic_suite() -> Iterator[Line]:
    for group, cases in _groups().items():
        for name, puzzle in cases.items():
            board = board_of(puzzle)
            get_solver("mrv").solve(board)
            yield Line(group, name, _count(puzzle), puzzle, board_text(board))


def _groups() -> dict[str, dict[str, str]]:
    pool = generate(60_000, seed=1)
    solutions = solve_many(pool.puzzles)[0]
    stalled = [_stalled(text_of(puzzle)) for puzzle in pool.puzzles[:4000]]
    guesses = [next(p for p in stalled if _blanks(p) == blanks) for blanks in range(18, 30, 2)]
    guesses += islice(filter(_fails_fast, sorted(filter(_blanks, stalled), key=_blanks)), 2)
    searches = [
        *_searches(pool.puzzles, solutions, blanks=48, most_nodes=1_200),
        *_searches(pool.puzzles, solutions, blanks=55, most_nodes=6_000),
    ]
    cut = patterns(EXAMPLE, SOLVED)
    return {
        "examples": cut["examples"],
        "edges": cut["edges"],
        "units": _numbered(probe_boards()),
        "guessing": _numbered(_with_mirrors(guesses)),
        "backtracking": _numbered(_with_mirrors(searches)),
        "several": cut["several"],
        "unsolvable": _numbered(map(_spoiled, [guesses[0], *searches[::2]])),
    }


def _numbered(puzzles: Iterable[str]) -> dict[str, str]:
    return {str(number): puzzle for number, puzzle in enumerate(puzzles, 1)}


def _with_mirrors(puzzles: Iterable[str]) -> list[str]:
    return [twin for puzzle in puzzles for twin in (puzzle, mirror(puzzle, NINE))]


def probe_boards() -> Iterator[str]:
    """Pack as many probes on each board as fit, so that a slow solver has few boards to solve."""
    random, waiting = Random(1), list(probes.patterns())
    random.shuffle(waiting)
    while waiting:
        known, blanks, left = _pack(waiting, random)
        for cell in range(81):
            if cell not in known:
                digits = random.sample(NINE.digits, 9)
                known[cell] = next(d for d in digits if _count(_text(known | {cell: d})))
        puzzle = _text({cell: digit for cell, digit in known.items() if cell not in blanks})
        if _count(puzzle) == 1:
            yield puzzle
            yield puzzle.translate(str.maketrans("12345678", "21436587"))
            waiting = left
        random.shuffle(waiting)


def _pack(waiting: list[Pattern], random: Random) -> tuple[dict[int, str], set[int], list[Pattern]]:
    """The digits of the probes that fit one grid, their blanks, and the patterns left over."""
    known: dict[int, str] = {}
    blanks: set[int] = set()
    left = []
    for pattern in waiting:
        for _ in range(4):
            probe, pair = pattern(random), random.choice(["12", "34", "56", "78"])
            digits = {9 * r + c: pair[i] for (r, c), i in (probe.clues | probe.blanks).items()}
            if not digits.keys() & known and len(known) < 48 and _count(_text(known | digits)):
                known |= digits
                blanks |= {9 * row + col for row, col in probe.blanks}
                break
        else:
            left.append(pattern)
    return known, blanks, left


def _searches(minimal: Grids, solutions: Grids, blanks: int, most_nodes: int) -> Iterator[str]:
    """Two puzzles that singles do not solve, yet are quick for a plain backtracker, whether it
    runs along the rows, backwards or down the columns."""
    keys = np.random.PCG64(blanks).random_raw(minimal.shape)
    keys[minimal > 0] = np.iinfo(np.uint64).max
    stays_blank = (keys.argsort(kind="stable").argsort() < blanks) & (minimal == 0)
    puzzles = np.where(stays_blank, 0, solutions)[stays_blank.sum(axis=1) == blanks]
    search = PlainSearch(Rules.of(9).constraints, 9, most_nodes)
    quick = (puzzle for puzzle in map(bytes, puzzles) if search.is_quick(puzzle, 1, ORDERS))
    return islice((text for text in map(text_of, quick) if _blanks(_stalled(text))), 2)


def _stalled(puzzle: str) -> str:
    """The next step must be a guess."""
    solution = solve_many(np.frombuffer(values_of(puzzle), np.uint8)[None])[0].tobytes()
    return text_of(after_singles(values_of(puzzle), solution, Rules.of(9)))


def _fails_fast(puzzle: str) -> bool:
    """Whether MRV's first guess is refuted before that cell's right digit is placed anywhere.
    Only then can a solver that never tries that digit be told from one with a stale mask."""
    recorder = Recorder(81, Rules.of(9))
    get_solver("mrv").solve(board := recorder.wrap(board_of(puzzle)))
    trace = recorder.finish(puzzle, None)
    cells, values = zip(*takewhile(lambda step: step[1], trace.steps))
    return board_values(board)[cells[0]] not in values


def _spoiled(puzzle: str) -> str:
    """Add a clue that clashes with no other, and leaves no solution."""
    return next(
        spoiled
        for cell in reversed(range(81))
        for digit in NINE.digits
        if puzzle[cell] == "."
        and all(puzzle[peer] != digit for peer in NINE.peers[cell])
        and not _count(spoiled := puzzle[:cell] + digit + puzzle[cell + 1 :])
    )


def _blanks(puzzle: str) -> int:
    return puzzle.count(".")


def _count(puzzle: str) -> int:
    return int(solve_many(np.frombuffer(values_of(puzzle), np.uint8)[None], limit=2)[1][0])


def _text(known: dict[int, str]) -> str:
    return "".join(known.get(cell, ".") for cell in range(81))
