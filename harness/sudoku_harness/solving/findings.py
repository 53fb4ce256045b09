"""What a search has found out about a batch of puzzles."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.judging.references import References, Solutions
from sudoku_harness.puzzles import Grids


@dataclass(eq=False)
class Findings:
    solutions: Grids
    """Zeros where there is none."""
    counts: NDArray[np.int64]
    """Up to the search's limit, or STOPPED."""
    exhausted: NDArray[np.bool_]
    """Whether the search ran to its end, so that there are no more solutions than were counted."""
    reasons: dict[int, str] = field(default_factory=dict)
    """Why each invalid row is so."""
    given_up: list[int] = field(default_factory=list)
    """The rows on which a solver that may give up did so."""

    @staticmethod
    def of(known: References) -> "Findings":
        counts = np.where(known.counts == Solutions.AT_LEAST_ONE, 1, known.counts)
        exhausted = (known.counts == Solutions.NONE) | (known.counts == Solutions.ONE)
        return Findings(known.solutions, counts, exhausted)
