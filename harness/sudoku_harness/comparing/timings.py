"""The boards of one set that have been run, as a table of solvers by boards."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.comparing.results import SetResults
from sudoku_harness.comparing.schema import SetHeader
from sudoku_harness.comparing.stats import Floats, Indices, Mask, Scores
from sudoku_harness.puzzles import PuzzleSet
from sudoku_harness.verdict import Verdict


@dataclass(frozen=True, eq=False)
class Timings:
    """The tables have a row for each solver of the run, and a column for each board."""

    results: SetResults
    positions: Indices
    verdicts: NDArray[np.uint8]
    seconds: Floats
    right_cells: Indices | None

    @staticmethod
    def of(results: SetResults) -> "Timings":
        run = slice(None) if results.done.all() else results.done  # A slice copies nothing.
        positions = np.arange(results.header.boards, dtype=np.int32)[run]
        cells = None if results.right_cells is None else results.right_cells[:, run]
        return Timings(results, positions, results.verdicts[:, run], results.seconds[:, run], cells)

    @property
    def header(self) -> SetHeader:
        return self.results.header

    @cached_property
    def solved(self) -> Mask:
        return np.asarray(self.verdicts == Verdict.OK.code)

    @cached_property
    def tried(self) -> Mask:
        return ~np.isin(self.verdicts, [Verdict.UNSUPPORTED.code, Verdict.UNLOADABLE.code])

    @property
    def puzzles(self) -> Indices:
        """For each board, the index of its puzzle in running order."""
        return self.positions % self.header.puzzles

    @property
    def rounds(self) -> Indices:
        return self.positions // self.header.puzzles

    @property
    def samples(self) -> Indices:
        """Boards with the same number make one sample of the set. They are the rounds of one
        puzzle, unless that puzzle is the whole set."""
        return self.rounds if self.header.available == 1 else self.puzzles

    @property
    def numbers(self) -> Indices:
        """For each board, where its puzzle stands in the source."""
        return self.results.numbers[self.puzzles]

    @cached_property
    def blanks(self) -> Indices:
        return self.results.blanks[self.puzzles]

    def boards(self, columns: Indices) -> PuzzleSet:
        """Exactly what the solvers were given, with its rules."""
        return self.results.boards.read(self.positions[columns])

    def scores(self, solver: int, limit: float) -> Scores:
        return Scores.of(self.seconds[solver], self.solved[solver], limit)
