"""The fast solver: each lane of a vector register searches a puzzle, or a part of one.

lanes, kernel, branching  the search, which is the same under all rules
steps                     what it leaves to `classic_` modules for 9x9, or else to `general_` ones
tables, sum_entries       a puzzle's rules, as the table that `entries` describes
driver, batch             time limits, arrays and threads
list_boards               a list of lists, read and filled without Python
vector, cursor, compiled  additions to Numba, which know nothing of Sudoku

Cost: backtracking with propagation, at one instruction for 16 or 32 boards.
NumPy and Numba load only when something is solved.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from sudoku_solvers.board import Board, board_text, refuse_clashes, text_of, values_of, write_board
from sudoku_solvers.geometry import Box
from sudoku_solvers.protocol import Traits
from sudoku_solvers.rules import Rules, RulesLike
from sudoku_solvers.strict_solver import StrictSolver

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from sudoku_solvers.simd.batch import Counts, Grids


def solve_many(
    puzzles: ArrayLike,
    limit: int = 1,
    box: Box | None = None,
    rules: RulesLike | Sequence[Rules] = None,
    *,
    timeout: float | None = None,
    threads: int | None = None,
) -> tuple[Grids, Counts]:
    """Solve each row of an (n, cells) array with 0 for a blank, and count up to `limit`.

    Return the solutions, with a row of zeros where there is none, and the counts. Clashing clues
    count as 0. A puzzle that takes over `timeout` seconds gets the count STOPPED. Which solution
    a puzzle gets depends on that puzzle alone. By default, every core that the process may use
    gets a thread.

    `rules` may be a `Rules` for each row. A `PuzzleSet` brings its own, and names add to them.
    """
    from sudoku_solvers.simd.batch import solve_array

    return solve_array(puzzles, limit, box, rules, timeout, threads)


class Simd(StrictSolver):
    """A puzzle in each vector lane, compiled by Numba."""

    traits = Traits(takes_rules=True, survives_clashes=True, libraries=("numba",))

    def solve(self, board: Board, box: Box | None = None, rules: RulesLike = None) -> bool:
        """A plain 9x9 board is read and filled by compiled code."""
        is_usual = box is None and rules is None and type(board) is list and len(board) == 9
        solved = _driver(True).solve_in_place(board) if is_usual else None
        if solved is None:
            return super().solve(board, box, rules)
        if not solved:
            refuse_clashes(board_text(board), Rules.of(9))
        return bool(solved)

    def search(self, board: Board, rules: Rules) -> Iterator[None]:
        solution, count = driver_for(rules).solve_one(values_of(board_text(board)), rules, 1)
        if count:
            write_board(board, text_of(solution))
            yield

    def count_solutions(self, clues: str, rules: Rules, limit: int) -> int:
        return int(driver_for(rules).solve_one(values_of(clues), rules, limit)[1])

    def solve_many(
        self, puzzles: ArrayLike, limit: int = 1, box: Box | None = None, rules: RulesLike = None
    ) -> tuple[Grids, Counts]:
        return solve_many(puzzles, limit, box, rules)


def driver_for(rules: Rules) -> Any:
    """The module with `solve_one` and `solve_chunk` for these rules."""
    return _driver(rules.is_classic and rules.size == 9)


@cache
def _driver(is_classic_9x9: bool) -> Any:
    """Cached, since even an import statement that finds its module loaded would be felt."""
    return import_module(f"{__name__}.{'classic' if is_classic_9x9 else 'general'}_driver")
