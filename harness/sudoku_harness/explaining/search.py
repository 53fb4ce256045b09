"""Read a trace as a search: its moves, its dead ends, and the branches that failed.

The terminal and the replay page both show this reading, and judge nothing themselves.
"""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from sudoku_harness.explaining.moves import Action, Move, exhausted, finding, placing, undoing
from sudoku_harness.trace import Position, Step, Trace
from sudoku_solvers import Geometry
from sudoku_solvers.board import SYMBOLS, find_clashes, values_of

_NONE: frozenset[int] = frozenset()


class Branch(NamedTuple):
    """A placement that was taken back, with all that was built on it."""

    end: int
    """The index of the undo that closed it."""
    wasted: int
    """Its placements, the first included."""


@dataclass(frozen=True)
class Search:
    moves: list[Move]
    """One for each step of the trace."""
    findings: dict[int, Move]
    """Dead ends and solutions, by the number of steps made before them."""
    failed: dict[int, Branch]
    """By the index of the placement that opens the branch."""
    is_tree: bool
    """Whether it always took back its newest placements. If not, `failed` is approximate."""

    @cached_property
    def tally(self) -> Counter[Action]:
        return Counter(move.action for move in (*self.moves, *self.findings.values()))

    @cached_property
    def heat(self) -> Counter[int | None]:
        """The number of placements in each cell."""
        return Counter(move.cell for move in self.moves if move.action is not Action.UNDO)

    def found_solution_under(self, start: int) -> bool:
        """Whether a branch was taken back although it had led to a solution."""
        after = bisect_right(self._solved_at, start)
        return after < len(self._solved_at) and self._solved_at[after] <= self.failed[start].end

    @cached_property
    def _solved_at(self) -> list[int]:
        return [step for step, found in self.findings.items() if found.action is Action.SOLVED]

    def outermost_failures(self) -> list[int]:
        """The openings of the failed branches that lie in no other."""
        found: list[int] = []
        for start in sorted(self.failed):
            if not found or start > self.failed[found[-1]].end:
                found.append(start)
        return found


def read_search(puzzle: str, geometry: Geometry, trace: Trace) -> Search:
    reader, steps = _Reader(values_of(puzzle), geometry), trace.steps
    while (index := len(reader.moves)) < len(steps):
        cell, value = steps[index]
        if value:
            reader.place(cell, value)
        elif reader.is_lift(cell, steps[index + 1 : index + 2]):
            reader.lift(cell)
        else:
            reader.undo(cell)
    if not trace.cut and reader.path[-1].is_leaf:
        reader.look()
    return Search(reader.moves, reader.findings, reader.failed, reader.is_tree)


@dataclass(slots=True)
class _Node:
    """A placement on the path from the root of the search to where it stands."""

    cell: int
    start: int
    placed_before: int
    is_leaf: bool = True
    """Whether nothing has been built on it, other than clashes that were taken back at once."""
    tried: dict[int, frozenset[int]] = field(default_factory=dict)
    """The values that each cell has had, directly under this node."""


class _Reader:
    def __init__(self, clues: bytes, geometry: Geometry) -> None:
        self.position = Position(clues, geometry)
        self.moves: list[Move] = []
        self.findings: dict[int, Move] = {}
        self.failed: dict[int, Branch] = {}
        self.is_tree = True
        self.path = [_Node(cell=-1, start=-1, placed_before=0)]
        self._clues = clues
        self._placed = 0
        # Every clash involves one of these cells. A dict keeps them in order.
        self._suspects = dict.fromkeys(clash.second for clash in find_clashes(clues, geometry))
        # Cells still filled, though a placement that they were built on has been taken back.
        self._orphans: set[int] = set()
        self._erased_clues: list[int] = []

    def place(self, cell: int, value: int) -> None:
        parent = self.path[-1]
        tried = parent.tried.get(cell, _NONE)
        move = placing(self.position, cell, value, tried)
        parent.tried[cell] = tried | {value}
        if move.action is Action.CLASH:
            self._suspects[cell] = None
        if self._orphans:
            self.is_tree = False
        self.path.append(_Node(cell, len(self.moves), self._placed))
        self._placed += 1
        self.position.place(cell, value)
        self.moves.append(move)

    def undo(self, cell: int) -> None:
        if self._clues[cell] and cell not in self._erased_clues:
            self._erased_clues.append(cell)
            reason = "this was a clue"
        elif cell in self._orphans:
            self._orphans.remove(cell)
            reason = "what came before it was undone"
        elif self._is_failed_test(cell):
            reason = "it clashes"
            self._close(cell)
        else:
            reason = self._why_undone(cell)
            self._close(cell)
            self.path[-1].is_leaf = False
        self.moves.append(undoing(cell, self.position.values[cell], reason))
        self._suspects.pop(cell, None)
        self.position.erase(cell)

    def is_lift(self, cell: int, following: list[Step]) -> bool:
        """Whether this undo is a validity test that puts the digit straight back. To repeat the
        newest placement on an unfinished board is rather a search that is stuck."""
        comes_back = following == [(cell, self.position.values[cell])]
        return comes_back and (cell != self.path[-1].cell or self.position.is_full)

    def lift(self, cell: int) -> None:
        value = self.position.values[cell]
        self.moves.append(undoing(cell, value, "only lifted: it comes straight back"))
        self.moves.append(Move(Action.PUT_BACK, "the board is as it was", cell, value))
        self._placed += 1

    def look(self) -> Move | None:
        values = self.position.values
        found = finding(self.position, self._suspects)
        if found and found.action is Action.SOLVED:
            for cell in self._erased_clues:
                if values[cell] != self._clues[cell]:
                    reason = f"the grid is full, but the clue here was {SYMBOLS[self._clues[cell]]}"
                    found = Move(Action.DEAD_END, reason, cell)
        if found:
            self.findings[len(self.moves)] = found
        return found

    def _is_failed_test(self, cell: int) -> bool:
        """A solver that writes each digit before testing it has met no dead end in a clash."""
        newest, value = self.path[-1], self.position.values[cell]
        is_only_suspect = len(self._suspects) == 1 and cell in self._suspects
        is_bare = newest.cell == cell and not newest.tried
        return is_only_suspect and is_bare and self.position.rival(cell, value) is not None

    def _why_undone(self, cell: int) -> str:
        newest = self.path[-1]
        if newest.is_leaf:
            if (found := self.look()) is None:
                return "the board shows no contradiction yet"
            return "the board was solved" if found.action is Action.SOLVED else "dead end"
        if newest.cell != cell or self._orphans:
            return "later placements are still on the board"
        return exhausted(self.position, newest.tried) or "all that followed it was undone"

    def _close(self, cell: int) -> None:
        """End the branch that this cell opened, and every branch inside it."""
        while True:
            node = self.path.pop()
            self.failed[node.start] = Branch(len(self.moves), self._placed - node.placed_before)
            if node.cell == cell:
                return
            self._orphans.add(node.cell)
