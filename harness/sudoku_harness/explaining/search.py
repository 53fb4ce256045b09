"""Read a trace as a search: its moves, its dead ends, and the branches that failed.

The terminal and the replay page both show this reading, and judge nothing themselves.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sudoku_harness.explaining.moves import Action, Move, exhausted, finding, placing, undoing
from sudoku_harness.trace import ROOT, Event, Position, SearchTree, Trace, Write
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
    clues = values_of(puzzle)
    tree = SearchTree.of(clues, trace.steps)
    reader = _Reader(clues, geometry, tree)
    for event in tree.replay(reader.position):
        reader.moves.append(reader.read(event))
    if not trace.cut and reader.is_at_leaf:
        reader.look()
    failed = {
        placed.step: Branch(placed.ended, placed.size)
        for placed in tree.placements
        if placed.ended is not None
    }
    return Search(reader.moves, reader.findings, failed, tree.is_strict)


class _Reader:
    """Gives each event of a search its reason, from the board as it stood."""

    def __init__(self, clues: bytes, geometry: Geometry, tree: SearchTree) -> None:
        self.position = Position(clues, geometry)
        self.moves: list[Move] = []
        self.findings: dict[int, Move] = {}
        self._clues, self._placements = clues, tree.placements
        self._tip = ROOT
        # For each placement: the values that each cell has had directly under it.
        self._tried: defaultdict[int, dict[int, frozenset[int]]] = defaultdict(dict)
        # The placements with more built on them than clashes that were taken back at once.
        self._inner: set[int] = set()
        # Every clash involves one of these cells. A dict keeps them in order.
        self._suspects = dict.fromkeys(clash.second for clash in find_clashes(clues, geometry))
        self._erased_clues: list[int] = []

    @property
    def is_at_leaf(self) -> bool:
        return self._tip not in self._inner

    def read(self, event: Event) -> Move:
        write, cell, value = event[:3]
        match write:
            case Write.PLACE:
                return self._place(event)
            case Write.LIFT:
                return undoing(cell, value, "only lifted: it comes straight back")
            case Write.PUT_BACK:
                return Move(Action.PUT_BACK, "the board is as it was", cell, value)
            case Write.ERASE_CLUE:
                self._erased_clues.append(cell)
                reason = "this was a clue"
            case Write.CLEAN_UP:
                reason = "what came before it was undone"
            case Write.BACKTRACK:
                reason = self._backtrack(event)
        self._suspects.pop(cell, None)
        return undoing(cell, value, reason)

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

    def _place(self, event: Event) -> Move:
        cell, value, tried = event.cell, event.value, self._tried[event.tip]
        move = placing(self.position, cell, value, tried.get(cell, _NONE))
        tried[cell] = tried.get(cell, _NONE) | {value}
        if move.action is Action.CLASH:
            self._suspects[cell] = None
        assert event.placement is not None
        self._tip = event.placement
        return move

    def _backtrack(self, event: Event) -> str:
        assert event.placement is not None
        parent = self._placements[event.placement].parent
        if self._is_failed_test(event):
            reason = "it clashes"
        else:
            reason = self._why_undone(event)
            self._inner.add(parent)
        self._tried.pop(event.placement, None)
        self._tip = parent
        return reason

    def _is_failed_test(self, event: Event) -> bool:
        """A solver that writes each digit before testing it has met no dead end in a clash."""
        is_only_suspect = len(self._suspects) == 1 and event.cell in self._suspects
        is_bare = event.placement == event.tip and event.tip not in self._tried
        return is_only_suspect and is_bare and bool(self.position.rival(event.cell, event.value))

    def _why_undone(self, event: Event) -> str:
        if self.is_at_leaf:
            if (found := self.look()) is None:
                return "the board shows no contradiction yet"
            return "the board was solved" if found.action is Action.SOLVED else "dead end"
        if event.placement != event.tip or event.left_behind:
            return "later placements are still on the board"
        return exhausted(self.position, self._tried[event.tip]) or "all that followed it was undone"
