"""Boards by number, kept on disk once they are many, since few are needed at a time."""

import os
import pickle
import weakref
from tempfile import SpooledTemporaryFile, gettempdir

import numpy as np

from sudoku_harness.comparing.stats import Indices
from sudoku_harness.puzzles import PuzzleSet
from sudoku_harness.puzzles.reader.items import join

_BYTES_IN_MEMORY = 1 << 20


class BoardStore:
    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._blocks: list[tuple[range, int]] = []
        """The numbers of each block's boards, and where they are in the file."""

    def add(self, start: int, boards: PuzzleSet) -> None:
        self._blocks.append((range(start, start + len(boards)), self._file.seek(0, os.SEEK_END)))
        try:
            pickle.dump(boards, self._file)
            self._file.flush()
        except OSError as error:
            error.filename = gettempdir()  # The file itself has no name.
            raise

    def read(self, numbers: Indices) -> PuzzleSet:
        """The boards with these numbers, in this order. There must be at least one."""
        wanted, order = np.unique(numbers, return_inverse=True)
        parts, found = [], 0
        for held, offset in sorted(self._blocks, key=lambda block: block[0].start):
            # Starting from `found` passes over any board that was added twice.
            inside = wanted[found : np.searchsorted(wanted, held.stop)]
            if len(inside):
                self._file.seek(offset)
                parts.append(pickle.load(self._file).select(inside - held.start))
                found += len(inside)
        return join("", parts).select(order)
