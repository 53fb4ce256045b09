"""The record of one search."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from sudoku_solvers import Insight

Step = tuple[int, int]
"""A cell and the value written in it; 0 is an undo."""
DomainChanges = tuple[tuple[int, int], ...]
"""Cells, each with a bit for every digit that it may take from now on."""


class Hidden(StrEnum):
    """Why the writes to a board are not the solver's search."""

    NO_WRITES = "no-writes"
    """It changed no cell: it works on a copy, or gave up at once."""
    MISSED = "missed"
    """Digits reached the board some other way than cell by cell."""
    ONLY_ANSWER = "only-answer"
    """It wrote the solution with no visible way to know them: luck, or a search elsewhere."""
    TOO_SLOW = "too-slow"
    """Its writes showed no search, and the run in which its calls were watched ran out of time."""


class TraceSource(StrEnum):
    """Where the steps of a search were seen."""

    BOARD = "board"
    CALLS = "calls"
    """In the states that the solver's search function was given."""
    SOLVER = "solver"
    """In what the solver itself reported."""


class LevelChange(NamedTuple):
    """Clause learning opens a decision level, or goes back to an earlier one."""

    made: int
    """The number of steps made before it."""
    level: int
    is_conflict: bool = False
    decision: str = ""


@dataclass
class SolverReport:
    """What a solver told of its own search, beyond the steps."""

    insight: Insight | None = None
    notes: list[str] = field(default_factory=list)
    presolved: list[int] | None = None
    """The board before any search."""
    reasons: dict[int, tuple[str, bool]] = field(default_factory=dict)
    """By the index of a placement: why the solver made it, and whether it had no choice."""
    remarks: dict[int, list[str]] = field(default_factory=dict)
    """By the number of steps and changes of level made: what happened next."""
    levels: list[LevelChange] = field(default_factory=list)
    learnt: dict[int, str] = field(default_factory=dict)
    """The clause that was learnt from each conflict, counted from 0."""


@dataclass(frozen=True)
class Trace:
    """Each step fills a blank or empties a filled cell, so an overwrite is two steps, and a
    write that changes nothing is none. `Trace()` is the trace of a board that nobody watched.
    """

    steps: list[Step] = field(default_factory=list, repr=False)
    """The first steps, up to the recorder's cap."""
    placements: int = 0
    undos: int = 0
    """The totals go on past the cap. They measure effort only if it `is_counted`."""
    hidden: Hidden | None = Hidden.MISSED
    overwrites: list[int] = field(default_factory=list, repr=False)
    """The indexes of the undos that are only the first half of an overwrite."""
    source: TraceSource = TraceSource.BOARD
    domains: dict[int, DomainChanges] = field(default_factory=dict, repr=False)
    """The solver's own candidates, if it has any, by the steps and changes of level made."""
    report: SolverReport = field(default_factory=SolverReport, repr=False)
    guesses: list[int] | None = field(default=None, repr=False)
    """The indexes of all its guesses, if the solver tells of each."""
    infers_only_singles: bool = False
    """Whether the solver states that any digit which the board does not force is a guess."""
    is_ordered: bool = True
    """False if several digits came with one state, so that their order is ours, not its own."""
    tries: int | None = None
    """Set where the steps only lead from state to state, and are not the solver's own one by one:
    the number of states that the search went on from."""

    @property
    def visible(self) -> bool:
        return self.hidden is None

    @property
    def is_counted(self) -> bool:
        """Whether the totals are the solver's own."""
        return self.visible and self.tries is None

    @property
    def fewest_placements(self) -> int:
        return self.placements if self.tries is None else self.tries

    def exceeds(self, limit: int) -> bool | None:
        """Whether it made more placements than this, or None if that is unknown."""
        if not self.visible or self.fewest_placements <= limit < self.placements:
            return None
        return self.placements > limit

    @property
    def cut(self) -> bool:
        return len(self.steps) < self.placements + self.undos

    def trusted(self) -> "Trace":
        """The trace of a solver known to search on the board, whose right guesses were luck."""
        return replace(self, hidden=None) if self.hidden is Hidden.ONLY_ANSWER else self
