"""Native solvers to measure against, called from a compiled loop so that Python costs them nothing.

TDOKU_LIB names tdoku's shared library. PEER_LIBS lists any others, separated like PATH; each must
export a function with the name and signature of tdoku's.
"""

import ctypes
import os
from pathlib import Path

import numpy as np
from numba import njit

from sudoku_solvers.board import board_text, write_board

_TEXT = np.frombuffer(b".123456789", np.uint8)


class Native:
    def __init__(self, path: str) -> None:
        self.name = Path(path).stem.removeprefix("lib")
        self.function = ctypes.CDLL(path).TdokuSolverDpllTriadSimd
        # (puzzle, limit, configuration, solution, guesses) -> solutions
        pointer, size = ctypes.c_void_p, ctypes.c_size_t
        self.function.argtypes = [pointer, size, ctypes.c_uint32, pointer, pointer]
        self.function.restype = size
        self._solution = ctypes.create_string_buffer(82)
        self._guesses = ctypes.byref(ctypes.c_size_t())

    def count_many(self, lines: np.ndarray, limit: int) -> np.ndarray:
        """The count of each row that `as_lines` made."""
        return _loop(self.function, lines, limit)

    def solve(self, board: list[list[str]]) -> bool:
        """The in-place contract through ctypes, with no checks of the board."""
        if not self.function(board_text(board).encode(), 1, 0, self._solution, self._guesses):
            return False
        write_board(board, self._solution.value.decode())
        return True


def tdoku() -> Native | None:
    return Native(path) if (path := os.environ.get("TDOKU_LIB")) else None


def peers() -> list[Native]:
    paths = [os.environ.get("TDOKU_LIB"), *os.environ.get("PEER_LIBS", "").split(os.pathsep)]
    return [Native(path) for path in paths if path]


def as_lines(puzzles: np.ndarray) -> np.ndarray:
    """The peers' own input: 81 characters and a terminating zero."""
    return np.pad(_TEXT[puzzles], ((0, 0), (0, 1)))


@njit
def _loop(function, lines, limit):
    counts = np.empty(len(lines), np.int64)
    solution, guesses = np.empty(82, np.uint8), np.empty(1, np.uint64)
    for row in range(len(lines)):
        counts[row] = function(lines[row].ctypes, limit, 0, solution.ctypes, guesses.ctypes)
    return counts
