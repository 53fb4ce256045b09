"""Full grids under named rules. They owe nothing to a solver, so tuning one changes no board."""

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.generating.kernels.randomness import Streams, any_bit, count_bits
from sudoku_solvers import Rules
from sudoku_solvers.board import text_of
from sudoku_solvers.simd.compiled import jit
from tools.suite.row_major import EVERY_DIGIT, Allowed, allowed_by

_RESTARTS, _PLACEMENTS = 40, 50_000


def grids_of(rules: Rules, count: int) -> list[str]:
    """Up to so many. Where the rules leave few, the symmetric ones are far quicker to find: those
    in which opposite cells add up to 10."""
    plain = allowed_by(rules.constraints)
    symmetric = plain.copy()
    for digit in range(1, 10):
        symmetric[np.arange(81), digit, np.arange(81)[::-1]] &= 1 << (10 - digit)
    groups = np.array([group.cells for group in rules.groups if len(group.cells) == 9])
    stream, found = np.ones(1, np.uint64), dict[str, None]()
    for allowed in [plain] * _RESTARTS + [symmetric] * _RESTARTS:
        grid = np.zeros(81, np.uint8)
        if len(found) < count and _fill(grid, allowed, groups, stream):
            found[text_of(grid)] = None
    return list(found)


@jit
def _fill(
    grid: NDArray[np.uint8], allowed: Allowed, groups: NDArray[np.intp], stream: Streams
) -> bool:
    """Forward checking with MRV, which tries the digits in a random order."""
    left, chosen, depth = np.full((82, 81), EVERY_DIGIT, np.int64), np.zeros(82, np.int64), 0
    for _ in range(_PLACEMENTS):
        while depth >= 0 and not left[depth, chosen[depth]]:
            grid[chosen[depth]] = 0
            depth -= 1
        if depth < 0:
            break
        cell = chosen[depth]
        bit = any_bit(stream, left[depth, cell])
        grid[cell] = count_bits(bit - 1)
        left[depth, cell] ^= bit
        after, fewest = left[depth + 1], 10
        for other in range(81):
            after[other] = left[depth, other] & allowed[cell, grid[cell], other]
            if not grid[other] and count_bits(after[other]) < fewest:
                chosen[depth + 1], fewest = other, count_bits(after[other])
        after[cell] = bit & allowed[cell, grid[cell], cell]
        if after[cell] and _has_room_for_every_digit(after, groups):
            if fewest == 10:
                return True
            depth += 1
    return False


@jit
def _has_room_for_every_digit(left: NDArray[np.int64], groups: NDArray[np.intp]) -> bool:
    for group in groups:
        digits = 0
        for cell in group:
            digits |= left[cell]
        if digits != EVERY_DIGIT:
            return False
    return True
