"""The search that never looks until the end: fill every blank, then check the grid.

Cost: 9^blanks grids, whatever the clues say. One more blank is nine times the work, so it
declines a board with more than a few.
"""

from collections.abc import Iterator
from math import log

from sudoku_solvers.board import BLANK, Board
from sudoku_solvers.protocol import Traits, UnsupportedError
from sudoku_solvers.rules import Rules
from sudoku_solvers.strict_solver import StrictSolver

MOST_GRIDS = 100_000


def most_blanks(size: int) -> int:
    """The blanks that it takes on: 8 on a 4x4 board, 5 on a 9x9, 4 on a 16x16."""
    return int(log(MOST_GRIDS, size))


class GenerateAndTest(StrictSolver):
    """Fill every blank, then check; 5 blanks at most on 9x9."""

    traits = Traits(searches_on_board=True, infers_only_singles=True)

    def search(self, board: Board, rules: Rules) -> Iterator[None]:
        geometry = rules.geometry
        size, positions = geometry.size, geometry.positions
        blanks = [(r, c) for r, c, _ in positions if board[r][c] == BLANK]
        if len(blanks) > most_blanks(size):
            raise UnsupportedError(
                f"generate-and-test takes at most {most_blanks(size)} blanks on a {size}x{size} "
                f"board; this one has {len(blanks)}, which make {size}^{len(blanks)} grids"
            )
        units = [[positions[cell] for cell in unit] for unit in geometry.units]

        def is_solved() -> bool:
            return all(len({board[r][c] for r, c, _ in unit}) == size for unit in units)

        def explore(depth: int) -> Iterator[None]:
            if depth == len(blanks):
                if is_solved():
                    yield
                return
            r, c = blanks[depth]
            for digit in geometry.digits:
                board[r][c] = digit
                yield from explore(depth + 1)
                board[r][c] = BLANK

        return explore(0)
