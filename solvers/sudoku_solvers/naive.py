"""Backtracking at its plainest: choose a digit, explore, undo.

Cost: up to 9^blanks placements, and a scan of 27 cells for every digit tried.
"""

from collections.abc import Iterator

from sudoku_solvers.board import BLANK, Board
from sudoku_solvers.protocol import Traits
from sudoku_solvers.rules import Rules
from sudoku_solvers.strict_solver import StrictSolver


class Naive(StrictSolver):
    """Backtracking that scans the row, column and box."""

    traits = Traits(searches_on_board=True, infers_only_singles=True)

    def search(self, board: Board, rules: Rules) -> Iterator[None]:
        geometry = rules.geometry
        size, (height, width) = geometry.size, geometry.box

        def next_blank() -> tuple[int, int] | None:
            for row in range(size):
                for col in range(size):
                    if board[row][col] == BLANK:
                        return row, col
            return None

        def fits(digit: str, row: int, col: int) -> bool:
            top, left = row - row % height, col - col % width
            for i in range(size):
                if digit in (
                    board[row][i],
                    board[i][col],
                    board[top + i // width][left + i % width],
                ):
                    return False
            return True

        def explore() -> Iterator[None]:
            if (blank := next_blank()) is None:
                yield
                return
            row, col = blank
            for digit in geometry.digits:
                if fits(digit, row, col):
                    board[row][col] = digit
                    yield from explore()
                    board[row][col] = BLANK

        return explore()
