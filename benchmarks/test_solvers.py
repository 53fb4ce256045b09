"""Each solver on the first puzzles of each built-in set: `pytest benchmarks/test_solvers.py`.

A round solves every board once. A solver that cannot finish a round in its budget is skipped on
that set; `sudoku-harness compare` is the tool for ranking solvers that time out.
"""

import signal
from contextlib import contextmanager

import pytest

from sudoku_harness.judging.faults import are_solutions
from sudoku_harness.puzzles import SET_NAMES, built_in_set
from sudoku_solvers import UnsupportedError, get_solver, solve_many
from sudoku_solvers.board import board_of, board_text
from sudoku_solvers.listing import built_in_specs
from tests.support import SOLUTION, grids

PUZZLES = 5
ROUNDS = 5
BUDGET_SECONDS = 1

pytestmark = pytest.mark.skipif(not hasattr(signal, "alarm"), reason="the budget needs SIGALRM")


@contextmanager
def within_budget():
    def give_up(*_):
        pytest.skip(f"{PUZZLES} puzzles take over {BUDGET_SECONDS} s")

    previous = signal.signal(signal.SIGALRM, give_up)
    signal.alarm(BUDGET_SECONDS)
    try:
        yield
    except UnsupportedError:
        pytest.skip("the solver declines these puzzles")
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGALRM, previous)


@pytest.mark.parametrize("spec", built_in_specs(variants=True))
@pytest.mark.parametrize("name", SET_NAMES)
def test_solve(benchmark, name, spec):
    puzzles, solver = built_in_set(name).select(slice(PUZZLES)), get_solver(spec)
    rules = [puzzles.rules_of(row) for row in range(len(puzzles))]

    def fresh_boards():
        """Without this, every round after the first would time boards that are already solved."""
        return ([puzzles.board(row) for row in range(len(puzzles))],), {}

    def solve_all(boards):
        return [solver.solve(board, rules=own) for board, own in zip(boards, rules)], boards

    solver.solve(board_of("." + SOLUTION[1:]))  # Imports and compilation are outside the budget.
    with within_budget():
        solve_all(*fresh_boards()[0])
    benchmark.group = name
    claims, boards = benchmark.pedantic(solve_all, setup=fresh_boards, rounds=ROUNDS)

    solvable = solve_many(puzzles)[1] > 0
    solved = are_solutions(puzzles, grids(*map(board_text, boards)))
    assert claims == solved.tolist() == solvable.tolist()
