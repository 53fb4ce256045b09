"""The naive search, remembering the digits of each unit in a mask: bit 0 for 1, bit 1 for 2...

Cost: the same placements as `naive`, but a cell's candidates take three ORs, not a scan.
"""

from collections.abc import Iterator

from sudoku_solvers.board import BLANK, Board
from sudoku_solvers.geometry import Geometry
from sudoku_solvers.protocol import Traits
from sudoku_solvers.rules import Rules
from sudoku_solvers.strict_solver import StrictSolver


class Bitmask(StrictSolver):
    """Backtracking with a mask of used digits per unit."""

    traits = Traits(searches_on_board=True, infers_only_singles=True)

    def search(self, board: Board, rules: Rules) -> Iterator[None]:
        geometry = rules.geometry
        rows, cols, boxes, blanks = masks_and_blanks(board, geometry)
        every_digit = (1 << geometry.size) - 1

        def explore(depth: int) -> Iterator[None]:
            if depth == len(blanks):
                yield
                return
            r, c, b = blanks[depth]
            candidates = every_digit & ~(rows[r] | cols[c] | boxes[b])
            while candidates:
                bit = candidates & -candidates
                candidates ^= bit
                board[r][c] = geometry.digits[bit.bit_length() - 1]
                rows[r], cols[c], boxes[b] = rows[r] | bit, cols[c] | bit, boxes[b] | bit
                yield from explore(depth + 1)
                rows[r], cols[c], boxes[b] = rows[r] ^ bit, cols[c] ^ bit, boxes[b] ^ bit
                board[r][c] = BLANK

        return explore(0)


def masks_and_blanks(
    board: Board, geometry: Geometry
) -> tuple[list[int], list[int], list[int], list[tuple[int, int, int]]]:
    """The used digits of each row, column and box, and the row, column and box of each blank."""
    rows, cols, boxes = ([0] * geometry.size for _ in range(3))
    blanks = []
    for r, c, b in geometry.positions:
        if board[r][c] == BLANK:
            blanks.append((r, c, b))
        else:
            bit = 1 << geometry.digits.index(board[r][c])
            rows[r], cols[c], boxes[b] = rows[r] | bit, cols[c] | bit, boxes[b] | bit
    return rows, cols, boxes, blanks
