"""How the search of each puzzle in a batch ended."""

from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.puzzles import Grids


class Status(StrEnum):
    UNIQUE = "unique"
    COMPLETE = "complete"
    MULTIPLE = "multiple"
    SOLVED = "solved"
    """It has a solution, and the search stopped before it could tell whether there are more."""
    UNSOLVABLE = "unsolvable"
    TIMEOUT = "timeout"
    INVALID = "invalid"
    GAVE_UP = "gave-up"
    """The named solver is incomplete, as a local search is, and stopped without a solution."""
    UNCONFIRMED = "unconfirmed"
    """The named solver gave an answer that could not be checked in time."""

    @property
    def code(self) -> int:
        """The status's number in an array."""
        return STATUSES.index(self)


STATUSES = tuple(Status)


@dataclass(frozen=True)
class NoAnswer:
    """Why a puzzle has no answer."""

    status: Status
    reason: str = ""


@dataclass(eq=False)
class Outcomes:
    solutions: Grids
    """Zeros where there is none."""
    counts: NDArray[np.int64]
    """Up to the search's limit, or STOPPED."""
    exhausted: NDArray[np.bool_]
    """Whether the search ran to its end, so that there are no more solutions than were counted."""
    unanswered: dict[int, NoAnswer] = field(default_factory=dict)
    """The rows of which the arrays say nothing."""
