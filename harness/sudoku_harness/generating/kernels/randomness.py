"""Random choices by SplitMix64, so that a seed means the same everywhere.

Each puzzle has its own stream: a one-element array that holds the state.
"""

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.generating.kernels.tables import Indices
from sudoku_solvers.simd.compiled import inline, jit

Streams = NDArray[np.uint64]

_STEP = np.uint64(0x9E3779B97F4A7C15)
_MIX = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


@inline
def below(stream: Streams, bound: int) -> int:
    stream[0] += _STEP
    bits = stream[0]
    bits = (bits ^ bits >> np.uint64(30)) * _MIX[0]
    bits = (bits ^ bits >> np.uint64(27)) * _MIX[1]
    return int(np.int64(bits >> np.uint64(32)) * bound >> 32)


@inline
def count_bits(mask: int) -> int:
    # LLVM turns this loop into one instruction.
    count = 0
    while mask:
        mask &= mask - 1
        count += 1
    return count


@inline
def any_bit(stream: Streams, mask: int) -> int:
    """One bit of a mask that is not empty."""
    for _ in range(below(stream, count_bits(mask))):
        mask &= mask - 1
    return mask & -mask


@inline
def shuffle(stream: Streams, order: Indices) -> None:
    """Fill `order` with a permutation of its indices."""
    for index in range(len(order)):
        other = below(stream, index + 1)
        order[index] = order[other]
        order[other] = index


@jit
def permutations(streams: Streams, length: int) -> Indices:
    orders = np.empty((len(streams), length), np.uint16)
    for row in range(len(streams)):
        shuffle(streams[row : row + 1], orders[row])
    return orders
