"""A solver that gives up on a long or deep search fails, and one that is only slow does not."""

from contextlib import suppress
from dataclasses import dataclass
from random import Random

import pytest

from sudoku_harness import check
from sudoku_harness.checking import deep_search, examining
from sudoku_harness.checking.generated import batches
from sudoku_harness.checking.suite import deep_boards
from sudoku_solvers import Geometry, get_solver
from sudoku_solvers.board import board_of, board_text

NINE = Geometry.of(9)
TIES = {
    "first": list(range(81)),
    "last": list(range(81))[::-1],
    "not one that chose the boards": Random(7).sample(range(81), 81),
}


@dataclass
class Capped:
    """MRV, written apart from the search that chose the boards. With `singles`, a step is a guess;
    without, any placement."""

    singles: bool = False
    ties: str = "first"
    descending: bool = False
    steps: int = 10**9
    depth: int = 81
    values: int = 9

    def solve(self, board):
        self.left, options = self.steps, dict.fromkeys(TIES[self.ties], "123456789")
        clues = {cell: digit for cell, digit in enumerate(board_text(board)) if digit != "."}
        for cell, digit in clues.items():
            options = placed(options, cell, digit)
        with suppress(TimeoutError):
            for cell, digit in self.search(options, 0) or ():
                board[cell // 9][cell % 9] = digit

    def search(self, options, depth):
        if not options:
            return []
        cell = min(options, key=lambda cell: len(options[cell]))
        digits = options[cell][:: -1 if self.descending else 1]
        if self.singles and len(digits) > 1:
            cell, digits = hidden_single(options) or (cell, digits)
        is_guess = len(digits) > 1
        for digit in digits[: self.values] if depth + is_guess <= self.depth else ():
            self.left -= is_guess or not self.singles
            if self.left < 0:
                raise TimeoutError
            if (rest := self.search(placed(options, cell, digit), depth + is_guess)) is not None:
                return [(cell, digit), *rest]
        return None


def placed(options, cell, digit):
    rest = options.copy()
    del rest[cell]
    for peer in NINE.peers[cell]:
        if peer in rest:
            rest[peer] = rest[peer].replace(digit, "")
    return rest


def hidden_single(options):
    for unit in NINE.units:
        digits = "".join(options.get(cell, "") for cell in unit)
        for digit in "123456789":
            if digits.count(digit) == 1:
                return next(cell for cell in unit if digit in options.get(cell, "")), digit
    return None


def solves(solver, case):
    solver.solve(board := board_of(case.puzzle))
    return board_text(board) == case.solution


@pytest.mark.parametrize(("ties", "descending"), [*zip(TIES, [False, True, False])])
@pytest.mark.parametrize(
    ("singles", "cap"),
    [
        (False, {"steps": 10_000}),
        (True, {"steps": 1_000}),
        *((singles, cap) for singles in (False, True) for cap in ({"depth": 6}, {"values": 2})),
    ],
    ids=str,
)
def test_some_board_is_beyond_each_cap(singles, cap, ties, descending):
    """A lower cap gives up no later. A short board shows that the cap is what stops it."""
    assert solves(Capped(singles, ties, descending), deep_boards()[1])
    assert not all(solves(Capped(singles, ties, descending, **cap), case) for case in deep_boards())


def test_a_capped_solver_passes_all_else_and_fails_the_deep_case(monkeypatch):
    monkeypatch.setattr(deep_search, "BUDGET_SECONDS", 60)
    monkeypatch.setattr(examining, "_SECONDS_TO_SHRINK", 0)
    [solver] = check(Capped(singles=True, values=2)).solvers
    [failure] = solver.failures
    assert (solver.score, failure.cases) == ("132 ok, 1 incomplete", ("deep/search",))
    assert "does it limit its steps, its depth, or the candidates" in failure.diagnosis
    assert failure.mistake is None


def test_a_slow_solver_gets_the_score_of_a_fast_one(monkeypatch):
    monkeypatch.setattr(deep_search, "BUDGET_SECONDS", 0.3)
    monkeypatch.setattr(batches, "BY_DEFAULT", 2)
    endless = deep_boards()[0].puzzle

    def slow(board):
        while board_text(board) == endless:
            pass
        get_solver("bitmask").solve(board)

    [solver] = check(slow).solvers
    assert (solver.passed, solver.score, solver.caveats) == (True, "134 ok", [])


def test_a_solver_that_has_failed_already_is_spared_the_deep_boards():
    [solver] = check(Capped(depth=0)).solvers
    assert not solver.passed
    assert "deep" not in solver.verdicts
