"""The recorded writes of a search, replayed beside the solution."""

from dataclasses import dataclass
from functools import cached_property

from sudoku_harness.checking.solver_session import CaseRun
from sudoku_harness.trace import (
    Hidden,
    Placement,
    Position,
    SearchTree,
    StepKind,
    TraceSource,
)
from sudoku_solvers.board import values_of

UNIT_KINDS = ("row", "column", "box")


@dataclass(frozen=True)
class SearchHistory:
    run: CaseRun
    tree: SearchTree

    @staticmethod
    def of(run: CaseRun) -> "SearchHistory":
        return SearchHistory(run, SearchTree.of(values_of(run.case.puzzle), run.trace.steps))

    @property
    def placements(self) -> list[Placement]:
        return self.tree.placements

    @cached_property
    def taken_back(self) -> dict[tuple[int, int], int]:
        """For a unit and a digit, the number of placements before its first erasure there."""
        first: dict[tuple[int, int], int] = {}
        placements = 0
        for event in self.tree.events:
            if event.kind is StepKind.PLACE:
                placements += 1
            if event.kind in (StepKind.BACKTRACK, StepKind.CLEAN_UP):
                for unit in self.run.case.geometry.units_of[event.cell]:
                    first.setdefault((unit, event.value), placements)
        return first

    @cached_property
    def blanks(self) -> frozenset[int]:
        return frozenset(self.run.case.blanks)

    @cached_property
    def solution(self) -> bytes:
        return values_of(self.run.case.solution)

    @property
    def is_whole(self) -> bool:
        """Whether the trace has all that was written, which is not to say all that was tried."""
        return self.run.trace.hidden is not Hidden.MISSED and not self.run.trace.cut

    @cached_property
    def furthest(self) -> int:
        """The last placement that took it as near to the solution as it ever got, or ROOT."""
        return self.tree.nearest_to(self.solution)

    @cached_property
    def unfilled(self) -> list[int]:
        """The blanks that were left at its furthest."""
        return self.tree.blanks_after(self.furthest)

    @property
    def tried_last(self) -> list[Placement]:
        """What it tried from its furthest, all of it wrong."""
        return self.tree.children(self.furthest)

    @property
    def guessed_wrong(self) -> bool:
        return any(placed.value != self.solution[placed.cell] for placed in self.placements)

    @property
    def tried_again(self) -> bool:
        """Whether it ever placed a digit after taking one back."""
        return any(placements < len(self.placements) for placements in self.taken_back.values())

    @property
    def erases(self) -> bool:
        """Whether it ever made a cell blank, rather than only writing over it."""
        trace = self.run.trace
        return sum(not value for _, value in trace.steps) > len(trace.overwrites)

    @cached_property
    def given_up(self) -> dict[int, int]:
        """For a cell, the first step at which it backed out of it, with no next digit to try."""
        first: dict[int, int] = {}
        next_cells = [*(event.cell for event in self.tree.events[1:]), None]
        for step, (event, next_cell) in enumerate(zip(self.tree.events, next_cells)):
            if event.kind is StepKind.BACKTRACK and next_cell != event.cell:
                first.setdefault(event.cell, step)
        return first

    @cached_property
    def illegal_steps(self) -> list[int]:
        """Those that placed a digit which the board ruled out."""
        position = self.start()
        return [
            step
            for step, event in enumerate(self.tree.replay(position))
            if event.kind is StepKind.PLACE and position.objection(event.cell, event.value)
        ]

    def start(self) -> Position:
        return Position(values_of(self.run.case.puzzle), self.run.case.rules)

    @cached_property
    def final(self) -> Position:
        """The board that it left, or that its writes made if it was stopped or wiped it with -1."""
        run = self.run
        is_wiped = run.answer == run.case.puzzle and run.trace.source is TraceSource.BOARD
        values = bytearray(values_of(run.answer))
        if not run.attempt.answer or (is_wiped and self.is_whole):
            for cell, value in run.trace.steps:
                values[cell] = value
        return Position(values, self.run.case.rules)

    @property
    def left_blank(self) -> list[int]:
        return [cell for cell, value in enumerate(self.final.values) if not value]

    @property
    def strays(self) -> list[int]:
        """The blanks in which it left a digit that is not the solution's."""
        values = self.final.values
        return [
            cell for cell in sorted(self.blanks) if values[cell] not in (0, self.solution[cell])
        ]

    @property
    def needs_a_guess(self) -> bool:
        """Whether it left blanks, and each with two or more candidates."""
        return min((len(self.final.candidates(cell)) for cell in self.left_blank), default=0) > 1

    def erased_at(self, cell: int, value: int, kind: int) -> int | None:
        """When this digit was first taken back in the cell's row, column or box, if ever."""
        return self.taken_back.get((self.run.case.geometry.units_of[cell][kind], value))

    def stale_kinds(self, cell: int) -> set[int]:
        """The kinds of unit in which the digit that this cell needs was taken back."""
        return self.erased_kinds(cell, self.solution[cell])

    def erased_kinds(self, cell: int, value: int) -> set[int]:
        units = self.run.case.geometry.units_of[cell]
        return {kind for kind, unit in enumerate(units) if (unit, value) in self.taken_back}
