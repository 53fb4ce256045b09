"""Turn a log of writes into a search: which placement was built on which, and which failed.

Whatever reads a trace as a search starts here. The shape of a search follows from the order of its
writes alone, so this module knows neither the rules nor the solution.
"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from sudoku_harness.trace.log import Step
from sudoku_harness.trace.position import Position

ROOT = -1
"""In place of a placement's index: the puzzle as it was given."""


class StepKind(Enum):
    """What one step does to the search."""

    PLACE = auto()
    BACKTRACK = auto()
    """Takes back a placement, which ends its branch and every branch inside it."""
    CLEAN_UP = auto()
    """Erases a digit that was left behind when its branch ended."""
    ERASE_CLUE = auto()
    LIFT = auto()
    """Erases a digit that the next step puts back, as many validity tests do."""
    PUT_BACK = auto()


class Event(NamedTuple):
    """One step of the log, and how the search stood just before it."""

    kind: StepKind
    cell: int
    value: int
    """The digit that is written, or erased."""
    placement: int | None
    """The index of the placement that wrote this digit; None for a clue."""
    tip: int
    """The index of the newest placement whose branch is open, or ROOT."""


@dataclass(slots=True)
class Placement:
    """A node of the search tree. Its branch is itself and all that was built on it."""

    cell: int
    value: int
    step: int
    parent: int
    """The index of the placement that it was built on, or ROOT."""
    depth: int
    """How many of the solver's digits were on the board before it."""
    ended: int | None = None
    """The step that took back this placement or one that it was built on, if any did."""
    erased: int | None = None
    """The step that took this digit off the board, if any did."""
    size: int = 0
    """The placements of its branch, once that has ended."""


@dataclass(frozen=True)
class SearchTree:
    events: list[Event]
    """One for each step."""
    placements: list[Placement]
    """In the order made. A digit that was only lifted and put back is not placed again."""
    clues: bytes

    @staticmethod
    def of(clues: bytes, steps: Sequence[Step]) -> "SearchTree":
        builder = _Builder(clues)
        for index, (cell, value) in enumerate(steps):
            if value:
                builder.fill(cell, value)
            else:
                builder.erase(cell, steps[index + 1] if index + 1 < len(steps) else None)
        return SearchTree(builder.events, builder.placements, clues)

    @cached_property
    def left_behind(self) -> list[Placement]:
        """The digits of failed branches that were still on the board at a later placement."""
        steps, end = [placed.step for placed in self.placements], len(self.events)
        return [
            placed
            for placed in self.placements
            if placed.ended and bisect(steps, placed.ended) < bisect(steps, placed.erased or end)
        ]

    def nearest_to(self, solution: bytes) -> int:
        """The last of the placements that end the longest path of right digits, or ROOT."""
        lengths = {ROOT: 0}
        for index, placed in enumerate(self.placements):
            if placed.parent in lengths and placed.value == solution[placed.cell]:
                lengths[index] = lengths[placed.parent] + 1
        return max(reversed(lengths), key=lengths.__getitem__)

    def children(self, index: int) -> list[Placement]:
        """The placements that were built directly on this one, or on ROOT."""
        return [placed for placed in self.placements if placed.parent == index]

    def alternatives(self) -> set[int]:
        """The steps that are seen to be guesses: on one board, the solver tried several digits in
        a cell, and nothing else."""
        children: dict[int, list[Placement]] = {}
        for placed in self.placements:
            children.setdefault(placed.parent, []).append(placed)
        return {
            placed.step
            for tries in children.values()
            if len({one.cell for one in tries}) == 1 < len({one.value for one in tries})
            for placed in tries
        }

    def blanks_after(self, index: int) -> list[int]:
        """The puzzle's blanks that were still empty when this placement, or ROOT, was made."""
        step = -1 if index == ROOT else self.placements[index].step
        filled = {placed.cell for placed in self.standing_after(step)}
        return [cell for cell, clue in enumerate(self.clues) if not clue and cell not in filled]

    def standing_after(self, step: int) -> list[Placement]:
        """The placements whose digits are on the board after this step."""
        made = (placed for placed in self.placements if placed.step <= step)
        return [placed for placed in made if placed.erased is None or placed.erased > step]

    def replay(self, position: Position) -> Iterator[Event]:
        """Each event, just before it is made on `position`, which starts as the puzzle. A digit
        that is only lifted stays there."""
        for event in self.events:
            yield event
            if event.kind is StepKind.PLACE:
                position.place(event.cell, event.value)
            elif event.kind not in (StepKind.LIFT, StepKind.PUT_BACK):
                position.erase(event.cell)


class _Builder:
    def __init__(self, clues: bytes) -> None:
        self.events: list[Event] = []
        self.placements: list[Placement] = []
        self._values = list(clues)
        self._placed_by: dict[int, int] = {}
        self._tip = ROOT

    def fill(self, cell: int, value: int) -> None:
        if self.events and self.events[-1].kind is StepKind.LIFT:
            self._log(StepKind.PUT_BACK, cell)
            return
        placement = Placement(cell, value, len(self.events), self._tip, len(self._placed_by))
        self._values[cell], self._placed_by[cell] = value, len(self.placements)
        self.placements.append(placement)
        self._log(StepKind.PLACE, cell)
        self._tip = self._placed_by[cell]

    def erase(self, cell: int, following: Step | None) -> None:
        if following == (cell, self._values[cell]) and not self._is_repeating(cell):
            self._log(StepKind.LIFT, cell)
            return
        step, index = len(self.events), self._placed_by.get(cell)
        if index is None:
            self._log(StepKind.ERASE_CLUE, cell)
        elif self.placements[index].ended is None:
            self._log(StepKind.BACKTRACK, cell)
            self._end_branch(index, step)
        else:
            self._log(StepKind.CLEAN_UP, cell)
        if index is not None:
            self.placements[self._placed_by.pop(cell)].erased = step
        self._values[cell] = 0

    def _is_repeating(self, cell: int) -> bool:
        """A validity test lifts a digit once. To do nothing else, on an unfinished board, is to
        try the same digit again and again."""
        latest = [event.cell for event in self.events[-3:] if event.value == self._values[cell]]
        return latest == [cell] * 3 and not all(self._values)

    def _end_branch(self, index: int, step: int) -> None:
        while self._tip >= index:
            placement = self.placements[self._tip]
            placement.ended, placement.size = step, len(self.placements) - self._tip
            self._tip = placement.parent

    def _log(self, kind: StepKind, cell: int) -> None:
        placement = self._placed_by.get(cell)
        self.events.append(Event(kind, cell, self._values[cell], placement, self._tip))
