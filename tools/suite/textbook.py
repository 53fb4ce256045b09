"""The work that a textbook search does on a 9x9 puzzle, compiled so as to sift many puzzles.

The search fills forced cells, and then tries the digits of a cell with the fewest candidates, from
1 upward. Solvers differ in what they take to be forced, and in which cell they prefer on a tie.
"""

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.generating.kernels.randomness import count_bits
from sudoku_harness.puzzles import Grids
from sudoku_solvers import Geometry
from sudoku_solvers.simd.compiled import jit

Integers = NDArray[np.int64]

_NINE = Geometry.of(9)
_UNITS, _PEERS = np.array(_NINE.units), np.array(_NINE.peers)
_EVERY_DIGIT = 0x1FF
_FILLED = 1 << 9
"""Set in a cell once its digit has been taken from its peers."""

PLACEMENTS, GUESSES, DEPTH, LATEST_TRY = range(4)
"""The columns of `measure`. The last two are of the way to the solution: its nested guesses, and
how many digits the least lucky of those tried."""


@jit
def measure(puzzles: Grids, hidden_singles: bool, preference: Integers, most: int) -> Integers:
    """Search each puzzle up to its solution, or up to `most` placements."""
    measures = np.zeros((len(puzzles), 4), np.int64)
    stack, tries = np.empty((82, 81), np.int64), np.zeros(82, np.int64)
    for number, puzzle in enumerate(puzzles):
        found, depth = measures[number], 0
        stack[0] = _EVERY_DIGIT
        for clue in range(81):
            if puzzle[clue]:
                _place(stack[0], clue, 1 << puzzle[clue] >> 1)
        chosen = np.full(82, -1)
        while depth >= 0 and found[PLACEMENTS] < most:
            state = stack[depth]
            if chosen[depth] < 0:
                placed, chosen[depth] = _fill_forced(state, hidden_singles, preference)
                found[PLACEMENTS] += placed
                tries[depth] = 0
                if chosen[depth] < 0:
                    found[DEPTH], found[LATEST_TRY] = depth, tries[: depth + 1].max()
                    break
            cell = chosen[depth]
            digit = state[cell] & -state[cell]
            if digit:
                state[cell] ^= digit
                tries[depth] += 1
                found[PLACEMENTS] += 1
                found[GUESSES] += 1
                depth += 1
                stack[depth], chosen[depth] = state, -1
                _place(stack[depth], cell, digit)
            else:
                depth -= 1
    return measures


@jit
def _place(state: Integers, cell: int, digit: int) -> None:
    state[cell] = digit | _FILLED
    for peer in _PEERS[cell]:
        state[peer] &= ~digit


@jit
def _fill_forced(state: Integers, hidden_singles: bool, preference: Integers) -> tuple[int, int]:
    """The digits placed, and then a blank with the fewest candidates, or -1 if none is left."""
    placed = 0
    while True:
        best, fewest = -1, 10
        for cell in preference:
            if state[cell] < _FILLED and count_bits(state[cell]) < fewest:
                best, fewest = cell, count_bits(state[cell])
                if fewest <= 1:
                    break
        if fewest == 1:
            _place(state, best, state[best])
            placed += 1
        elif not (hidden_singles and 1 < fewest < 10 and _narrow_to_hidden_singles(state, best)):
            return placed, best


@jit
def _narrow_to_hidden_singles(state: Integers, blank: int) -> bool:
    """Whether any cell lost candidates. A digit with no place leaves `blank` with none."""
    narrowed = False
    for unit in _UNITS:
        once = twice = 0
        for cell in unit:
            twice |= once & state[cell]
            once |= state[cell]
        if once & _EVERY_DIGIT != _EVERY_DIGIT:
            state[blank] = 0
            return True
        for cell in unit:
            alone = state[cell] & ~twice
            if state[cell] < _FILLED and alone and alone != state[cell]:
                state[cell], narrowed = alone & -alone, True
    return narrowed
