"""Plain backtracking, to choose boards that the simplest right solver is soon done with.

It only chooses boards: their answers come from the reference solver. It needs no compiler, and its
work is counted and not timed, so that it chooses the same boards on every machine.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from sudoku_solvers import AllDifferent, Constraint, Sum

Order = Sequence[int]


class PlainSearch:
    """A set of candidates is one integer, with the bit `cell * size + digit - 1` for each."""

    def __init__(self, constraints: Iterable[Constraint], size: int, most_placements: int) -> None:
        self._size, self._most_placements = size, most_placements
        self._sums: list[list[Sum]] = [[] for _ in range(size * size)]
        self._barred_by = [0] * size**3
        peers = [0] * size**2
        for one in constraints:
            if isinstance(one, AllDifferent):
                members = sum(1 << cell * size for cell in one.cells)
                for cell in one.cells:
                    peers[cell] |= members
            elif isinstance(one, Sum):
                for cell in one.cells:
                    self._sums[cell].append(one)
            else:
                first, second = (cell * size for cell in one.cells)
                for a, b in _forbidden(one.pairs, size):
                    self._barred_by[first + a - 1] |= 1 << (second + b - 1)
                    self._barred_by[second + b - 1] |= 1 << (first + a - 1)
        for candidate in range(size**3):
            self._barred_by[candidate] |= peers[candidate // size] << candidate % size

    def solutions(self, puzzle: bytes, order: Order = ()) -> list[bytes] | None:
        """Up to two; or None, if it runs out of placements. Where there is one, the whole tree has
        been searched, so the work is bounded in every order of digits."""
        size, barred_by, sums = self._size, self._barred_by, self._sums
        values, found, left = bytearray(puzzle), list[bytes](), self._most_placements
        blanks = [cell for cell in order or range(len(values)) if not values[cell]]
        every_digit = (1 << size) - 1

        def explore(depth: int, barred: int) -> bool:
            """Return whether the search is over."""
            nonlocal left
            if depth == len(blanks):
                found.append(bytes(values))
                return len(found) == 2
            cell = blanks[depth]
            first, own_sums = cell * size, sums[cell]
            for digit in _digits_in(((barred >> first) & every_digit) ^ every_digit):
                values[cell] = digit
                left -= 1
                if own_sums and _is_any_broken(own_sums, values):
                    continue
                if left < 0 or explore(depth + 1, barred | barred_by[first + digit - 1]):
                    return True
            values[cell] = 0
            return False

        barred = 0
        for cell, clue in enumerate(puzzle):
            if clue:
                barred |= barred_by[cell * size + clue - 1]
        explore(0, barred)
        return found if left >= 0 else None

    def is_quick(self, puzzle: bytes, count: int, orders: Sequence[Order] = ((),)) -> bool:
        """Whether it finds, in each order of cells, that the puzzle has so many solutions."""
        found = (self.solutions(puzzle, order) for order in orders)
        return all(solutions is not None and len(solutions) == count for solutions in found)

    def dug(self, grid: bytes, cells: Iterable[int], orders: Sequence[Order] = ((),)) -> bytes:
        """Take out each of the cells in turn, if the puzzle then stays unique and quick."""
        for cell in cells:
            if self.is_quick(fewer := with_digit(grid, cell, 0), 1, orders):
                grid = fewer
        return grid


def with_digit(board: bytes, cell: int, digit: int) -> bytes:
    return board[:cell] + bytes([digit]) + board[cell + 1 :]


@lru_cache(1 << 16)
def _digits_in(mask: int) -> list[int]:
    return [bit + 1 for bit in range(mask.bit_length()) if mask >> bit & 1]


def _is_any_broken(sums: list[Sum], values: bytearray) -> bool:
    return any(one.is_broken(values) for one in sums)


@lru_cache(256)
def _forbidden(pairs: frozenset[tuple[int, int]], size: int) -> list[tuple[int, int]]:
    digits = range(1, size + 1)
    return [(a, b) for a in digits for b in digits if (a, b) not in pairs]
