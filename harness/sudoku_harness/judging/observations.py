"""What the runner saw: columns of numbers, with words only for the unusual calls."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.ending import Details, Ending, Returned
from sudoku_harness.judging.rules import Mask
from sudoku_harness.puzzles import Grids, PuzzleSet

Codes = NDArray[np.uint8]

_OUTPUTS_KEPT = 1000


@dataclass(eq=False)
class Observations:
    """A row for each puzzle."""

    puzzles: PuzzleSet
    endings: Codes
    returned: Codes
    nanoseconds: NDArray[np.int64]
    answers: Grids
    elsewhere: Mask
    """The answer was returned or printed, and not left on the board."""
    counts: NDArray[np.int64]
    """The number of solutions that the solver claims, if it was asked to count."""
    details: dict[int, Details] = field(default_factory=dict)

    @staticmethod
    def not_run(puzzles: PuzzleSet) -> "Observations":
        rows = len(puzzles)
        return Observations(
            puzzles,
            endings=np.full(rows, Ending.NOT_RUN, np.uint8),
            returned=np.full(rows, Returned.OTHER, np.uint8),
            nanoseconds=np.zeros(rows, np.int64),
            answers=np.zeros((rows, puzzles.geometry.cells), np.uint8),
            elsewhere=np.zeros(rows, np.bool_),
            counts=np.zeros(rows, np.int64),
        )

    def __len__(self) -> int:
        return len(self.endings)

    def add_details(self, row: int, details: Details) -> None:
        """A solver that prints on every puzzle must not fill the memory."""
        is_full = len(self.details) >= _OUTPUTS_KEPT
        self.details[row] = replace(details, output="") if is_full else details

    def mark(self, rows: slice, ending: Ending, details: Details, seconds: float = 0.0) -> None:
        """Record calls that left no board to look at."""
        self.endings[rows], self.nanoseconds[rows] = ending, round(seconds * 1e9)
        self.details.update(dict.fromkeys(range(len(self))[rows], details))

    def without_first(self) -> "Observations":
        return Observations(
            self.puzzles.select(slice(1, None)),
            self.endings[1:],
            self.returned[1:],
            self.nanoseconds[1:],
            self.answers[1:],
            self.elsewhere[1:],
            self.counts[1:],
            {row - 1: details for row, details in self.details.items() if row},
        )
