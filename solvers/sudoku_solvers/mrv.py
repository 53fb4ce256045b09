"""The bitmask search, always filling the blank with the minimum remaining values.

Cost: a pass over the blanks at every step, repaid by a far smaller tree: forced cells go first,
and a cell with no candidate ends a branch at once.
"""

from collections.abc import Iterator

from sudoku_solvers.bitmask import masks_and_blanks
from sudoku_solvers.board import BLANK, Board
from sudoku_solvers.protocol import Traits
from sudoku_solvers.rules import Rules
from sudoku_solvers.strict_solver import StrictSolver


class Mrv(StrictSolver):
    """Bitmask backtracking, fewest candidates first."""

    traits = Traits(searches_on_board=True, infers_only_singles=True)

    def search(self, board: Board, rules: Rules) -> Iterator[None]:
        geometry = rules.geometry
        rows, cols, boxes, blanks = masks_and_blanks(board, geometry)
        every_digit = (1 << geometry.size) - 1

        def explore() -> Iterator[None]:
            if not blanks:
                yield
                return
            ruled_out = [(rows[r] | cols[c] | boxes[b]).bit_count() for r, c, b in blanks]
            chosen = ruled_out.index(max(ruled_out))
            r, c, b = blanks.pop(chosen)
            candidates = every_digit & ~(rows[r] | cols[c] | boxes[b])
            while candidates:
                bit = candidates & -candidates
                candidates ^= bit
                board[r][c] = geometry.digits[bit.bit_length() - 1]
                rows[r], cols[c], boxes[b] = rows[r] | bit, cols[c] | bit, boxes[b] | bit
                yield from explore()
                rows[r], cols[c], boxes[b] = rows[r] ^ bit, cols[c] ^ bit, boxes[b] ^ bit
                board[r][c] = BLANK
            blanks.insert(chosen, (r, c, b))

        return explore()
