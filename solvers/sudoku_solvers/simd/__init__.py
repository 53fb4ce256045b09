"""The fast solver: each lane of a vector register searches its own 9x9 puzzle.

lanes      the tables that the kernel works in
inference  singles and locked candidates, in all lanes at once
branching  guesses, retreats, and sharing one puzzle among idle lanes
kernel     the loop that joins them
driver     time limits, and the hand-over to `sat`
batch      arrays, threads and other sizes

Cost: MRV backtracking with propagation, at one instruction for 16 or 32 puzzles.
NumPy and Numba load only when something is solved.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from sudoku_solvers.board import Board, text_of, values_of, write_board
from sudoku_solvers.front_door import FrontDoor
from sudoku_solvers.geometry import Box
from sudoku_solvers.rules import Rules, RulesLike
from sudoku_solvers.sat import solve_and_count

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


class Simd(FrontDoor):
    """A puzzle in each vector lane, compiled by Numba."""

    library = "numba"
    survives_clashes = True

    def fill(self, board: Board, rules: Rules, clues: str) -> bool:
        solution, count = _engine(rules.is_classic and rules.size == 9)(values_of(clues), rules, 1)
        if solution and count:
            write_board(board, text_of(solution))
        return count > 0

    def tally(self, rules: Rules, clues: str, limit: int) -> int:
        return _engine(rules.is_classic and rules.size == 9)(values_of(clues), rules, limit)[1]

    def solve_many(
        self, puzzles: ArrayLike, limit: int = 1, box: Box | None = None, rules: RulesLike = None
    ) -> tuple[Grids, Counts]:
        return solve_many(puzzles, limit, box, rules)


@cache
def _engine(
    fits_lanes: bool,
) -> Callable[[bytes, Rules, int], tuple[bytes | bytearray | None, int]]:
    """Cached, since even an import statement that finds its module loaded would be felt."""
    if not fits_lanes:
        return solve_and_count
    from sudoku_solvers.simd.driver import solve_one

    return solve_one
