"""`propagation` beside Norvig's solver, and the tuned CP-SAT model beside the textbook one.

    NORVIG_SUDOKU=pytudes/py/sudoku.py python -m benchmarks.solver_targets [--puzzles 200]

Both solvers of a pair get the same fresh isomorphs of a public set, and take turns on one core.
Each is timed from a line of text to a line of text, and every answer is verified.
"""

import argparse
import os
import runpy
from collections.abc import Callable, Iterable
from functools import partial

from benchmarks.timing import fresh, heading, on_cores, race, row
from sudoku_harness.judging.rules import is_solution
from sudoku_solvers import get_solver
from sudoku_solvers.board import board_of, board_text
from tests.support import EXAMPLE, grids

TextSolver = Callable[[str], str]

HARDEST = ("forum_hardest_11plus.txt", "forum_hardest_1106.txt")
EASY_TO_HARDEST = ("kaggle_10000.csv", "exchange_easy.txt", "17_clue.txt", "top1465.txt", *HARDEST)


def built_in(spec: str) -> TextSolver:
    solver = get_solver(spec)

    def solve(puzzle: str) -> str:
        solver.solve(board := board_of(puzzle))
        return board_text(board)

    return solve


def norvig(path: str) -> TextSolver:
    solve = runpy.run_path(path)["solve"]
    return lambda puzzle: "".join(solve(puzzle).values())


def duel(
    solvers: dict[str, TextSolver], sets: Iterable[str], target: int, count: int, rounds: int
) -> None:
    """Print how many times faster the first solver is than the second."""
    ours, theirs = solvers
    answers: dict[str, list[str]] = {}

    def solve_all(name: str, texts: list[str]) -> None:
        answers[name] = list(map(solvers[name], texts))

    for name in solvers:
        solve_all(name, [EXAMPLE])
    heading(
        f"Milliseconds a puzzle, best of {rounds} rounds of {count} puzzles (target: {target}x)",
        *("set", ours, theirs, "ratio"),
    )
    for set_name in sets:
        puzzles = fresh(set_name, count)
        texts = [puzzles.text(index) for index in range(count)]
        seconds = race({name: partial(solve_all, name, texts) for name in solvers}, rounds)
        for name in solvers:
            assert is_solution(puzzles.puzzles, grids(*answers[name]), puzzles.rules_of(0)).all(), (
                name
            )
        times = [f"{1000 * seconds[name] / count:.2f}" for name in solvers]
        row(set_name, *times, f"{seconds[theirs] / seconds[ours]:.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--puzzles", type=int, default=200, help="from each set")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    size = options.puzzles, options.rounds
    with on_cores(1):
        if path := os.environ.get("NORVIG_SUDOKU"):
            pair = {"propagation": built_in("propagation"), "Norvig": norvig(path)}
            duel(pair, EASY_TO_HARDEST, 3, *size)
        else:
            print("Norvig's solver is left out: set NORVIG_SUDOKU to pytudes' py/sudoku.py.")
        duel({spec: built_in(spec) for spec in ("cpsat:model=tuned", "cpsat")}, HARDEST, 4, *size)


if __name__ == "__main__":
    main()
