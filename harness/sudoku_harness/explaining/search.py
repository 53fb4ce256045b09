"""Read a trace as a search: its moves, its dead ends, and the branches that failed.

The terminal and the replay page both show this reading, and judge nothing themselves.
"""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from sudoku_harness.explaining.moves import Action, Move, finding, placing, undoing
from sudoku_harness.trace import Position, Trace
from sudoku_solvers import Geometry
from sudoku_solvers.board import find_clashes, values_of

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

    def outermost_failures(self) -> list[int]:
        """The openings of the failed branches that lie in no other."""
        found: list[int] = []
        for start in sorted(self.failed):
            if not found or start > self.failed[found[-1]].end:
                found.append(start)
        return found


def read_search(puzzle: str, geometry: Geometry, trace: Trace) -> Search:
    reader = _Reader(values_of(puzzle), geometry)
    for cell, value in trace.steps:
        if value:
            reader.place(cell, value)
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
    is_clash: bool = False
    is_leaf: bool = True
    """Whether nothing has been built on it, other than clashes."""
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
        self._placed = 0
        self._suspects = dict.fromkeys(clash.second for clash in find_clashes(clues, geometry))
        # Cells still filled, though a placement that they were built on has been taken back.
        self._orphans: set[int] = set()
        self._clues = {cell for cell, value in enumerate(clues) if value}

    def place(self, cell: int, value: int) -> None:
        parent = self.path[-1]
        tried = parent.tried.get(cell, _NONE)
        move = placing(self.position, cell, value, tried)
        parent.tried[cell] = tried | {value}
        if is_clash := move.action is Action.CLASH:
            self._suspects[cell] = None
        else:
            parent.is_leaf = False
        if self._orphans:
            self.is_tree = False
        self.path.append(_Node(cell, len(self.moves), self._placed, is_clash))
        self._placed += 1
        self.position.place(cell, value)
        self.moves.append(move)

    def undo(self, cell: int) -> None:
        if cell in self._clues:
            self._clues.remove(cell)
            reason = "this was a clue"
        elif cell in self._orphans:
            self._orphans.remove(cell)
            reason = "what came before it was undone"
        else:
            reason = self._why_undone(cell)
            self._close(cell)
        self.moves.append(undoing(cell, self.position.values[cell], reason))
        self._suspects.pop(cell, None)
        self.position.erase(cell)

    def look(self) -> Move | None:
        if found := finding(self.position, self._suspects):
            self.findings[len(self.moves)] = found
        return found

    def _why_undone(self, cell: int) -> str:
        newest = self.path[-1]
        # A solver that writes each digit before testing it has met no dead end in a clash.
        is_mere_test = newest.is_clash and len(self._suspects) == 1 and not self.position.is_full
        if is_mere_test and newest.cell == cell:
            return "it clashes"
        if newest.is_leaf:
            if (found := self.look()) is None:
                return "the board shows no contradiction yet"
            return "the board was solved" if found.action is Action.SOLVED else "dead end"
        if newest.cell != cell or self._orphans:
            return "later placements are still on the board"
        child, tried = next(reversed(newest.tried.items()))
        if not self.position.values[child] and tried.issuperset(self.position.candidates(child)):
            return f"{self.position.geometry.cell_name(child)} has no candidate left to try"
        return "all that followed it was undone"

    def _close(self, cell: int) -> None:
        """End the branch that this cell opened, and every branch inside it."""
        while True:
            node = self.path.pop()
            self.failed[node.start] = Branch(len(self.moves), self._placed - node.placed_before)
            if node.cell == cell:
                return
            self._orphans.add(node.cell)
