"""The boards that a set has run, kept on disk once they are many, since few are ever shown."""

import os
import pickle
import weakref
from tempfile import SpooledTemporaryFile

import numpy as np

from sudoku_harness.comparing.schema import Boards
from sudoku_harness.comparing.stats import Indices
from sudoku_harness.puzzles import PuzzleSet

_BYTES_IN_MEMORY = 1 << 20


class BoardStore:
    def __init__(self, size: int) -> None:
        self._size = size
        self._file = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._chunks: list[tuple[range, int]] = []
        """The positions of each chunk's boards, and where they are in the file."""

    def add(self, start: int, boards: Boards) -> None:
        self._chunks.append((range(start, start + len(boards)), self._file.seek(0, os.SEEK_END)))
        pickle.dump(boards, self._file)

    def read(self, positions: Indices) -> PuzzleSet:
        """The boards at these positions, in this order. There must be at least one."""
        clues, rules = [""] * len(positions), [dict[str, object]()] * len(positions)
        cells, order = self._size**2, np.argsort(positions)
        ascending = positions[order]
        for held, offset in reversed(self._chunks):  # Of a board recorded twice, the first counts.
            first, last = np.searchsorted(ascending, [held.start, held.stop])
            if first == last:
                continue
            self._file.seek(offset)
            boards: Boards = pickle.load(self._file)
            rows = ascending[first:last] - held.start
            for place, row in zip(order[first:last].tolist(), rows.tolist()):
                clues[place] = boards.clues[row * cells : (row + 1) * cells]
                rules[place] = boards.rules[row if boards.rules[1:] else 0]
        is_shared = all(each == rules[0] for each in rules)
        return Boards(self._size, "".join(clues), rules[:1] if is_shared else rules).to_set()
