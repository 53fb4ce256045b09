"""Read a trace as a search: its moves, its dead ends, and the branches that failed.

The terminal and the replay page both show this reading, and judge nothing themselves.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from sudoku_harness.replay.moves import Action, Move, Reasons
from sudoku_harness.replay.problem import Problem
from sudoku_harness.trace import ROOT, Event, Placement, Position, SearchTree, StepKind, Trace
from sudoku_harness.trace.log import DomainChanges, TraceSource

_NONE: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Search:
    moves: list[Move]
    """One for each step of the trace, and in clause learning for each change of level."""
    findings: dict[int, Move]
    """Dead ends and solutions, by the number of steps made before them."""
    marks: dict[int, DomainChanges] = field(default_factory=dict)
    """By the number of steps made: the solver's own domains, if it has any, or else what sums and
    pairs allow."""
    tree: SearchTree = field(default_factory=lambda: SearchTree([], [], b""))
    conflicts: list[int] | None = None
    """For a local search, which has no tree: the conflicts on the board after each step."""

    @cached_property
    def failed(self) -> dict[int, Placement]:
        """The placements whose branches have ended, by the index of their steps."""
        return {placed.step: placed for placed in self.tree.placements if placed.ended is not None}

    @cached_property
    def tally(self) -> Counter[Action]:
        return Counter(move.action for move in (*self.moves, *self.findings.values()))

    @cached_property
    def clashes_built_on(self) -> list[Placement]:
        """The digits that break a rule, and from which the search went on all the same."""
        parents = {placed.parent for placed in self.tree.placements}
        return [
            placed
            for index, placed in enumerate(self.tree.placements)
            if index in parents and self.moves[placed.step].action is Action.CLASH
        ]

    @cached_property
    def solved_at(self) -> list[int]:
        """The numbers of steps after which the board was a solution."""
        return [step for step, found in self.findings.items() if found.action is Action.SOLVED]

    def led_to_a_solution(self, placed: Placement) -> bool:
        after = bisect_right(self.solved_at, placed.step)
        end = len(self.moves) if placed.ended is None else placed.ended
        return after < len(self.solved_at) and self.solved_at[after] <= end

    def outermost_failures(self) -> list[Placement]:
        """The failed branches that lie in no other."""
        placements = self.tree.placements
        return [
            placed
            for placed in self.failed.values()
            if placed.parent == ROOT or placements[placed.parent].ended is None
        ]


def read_search(problem: Problem, trace: Trace) -> Search:
    tree = SearchTree.of(problem.clues, trace.steps)
    reader = _Reader(problem, tree, trace)
    for event in tree.replay(reader.position):
        reader.note_marks()
        reader.moves.append(reader.read(event))
    reader.note_marks()
    if not trace.cut and reader.is_at_leaf:
        reader.look()
    _name_guesses(reader.moves, trace, tree)
    return Search(reader.moves, reader.findings, trace.domains or reader.marks, tree)


def _name_guesses(moves: list[Move], trace: Trace, tree: SearchTree) -> None:
    """A placement is called a guess only where the solver says so, or its other tries show it."""
    guesses = set(trace.guesses or ())
    shown = tree.alternatives() if trace.is_counted else set()
    for step, move in enumerate(moves):
        if step in guesses and move.action is Action.FORCED:
            moves[step] = move._replace(action=Action.GUESS, reason=f"yet it is {move.reason}")
        elif move.action is not Action.PLACE:
            continue
        elif trace.guesses is not None and step not in guesses:
            moves[step] = move._replace(action=Action.FORCED, reason="by its own inference")
        elif trace.infers_only_singles or step in guesses or step in shown:
            moves[step] = move._replace(action=Action.GUESS)
    for step, (reason, is_implied) in trace.report.reasons.items():
        if step < len(moves) and moves[step].action not in (Action.CLASH, Action.PUT_BACK):
            action = Action.FORCED if is_implied else Action.GUESS
            moves[step] = moves[step]._replace(action=action, reason=reason, constraint=None)


class _Reader:
    """Gives each event of a search its reason, from the board as it stood."""

    def __init__(self, problem: Problem, tree: SearchTree, trace: Trace) -> None:
        self.position = Position(problem.clues, problem.rules)
        self.moves: list[Move] = []
        self.findings: dict[int, Move] = {}
        self.marks: dict[int, DomainChanges] = {}
        self._problem, self._placements = problem, tree.placements
        self._overwrites = frozenset(trace.overwrites)
        # Off the board, a digit that fails a test before it is passed on is never seen.
        self._may_deduce = trace.source is not TraceSource.BOARD or trace.guesses is not None
        self._reasons = Reasons(problem, self.position)
        self._unfit_before = [0] * len(problem.clues)
        self._tip = ROOT
        # For each placement: the values that each cell has had directly under it.
        self._tried: defaultdict[int, dict[int, frozenset[int]]] = defaultdict(dict)
        # The placements with more built on them than clashes that were taken back at once.
        self._inner: set[int] = set()
        # Every clash involves one of these cells. A dict keeps them in order.
        self._suspects = dict.fromkeys(self.position.clashing())
        self._erased_clues: list[int] = []

    @property
    def is_at_leaf(self) -> bool:
        return self._tip not in self._inner

    def note_marks(self) -> None:
        now, before = self.position.unfit, self._unfit_before
        if now != before:
            changed = (cell for cell, unfit in enumerate(now) if unfit != before[cell])
            self.marks[len(self.moves)] = tuple((cell, ~now[cell]) for cell in changed)
            self._unfit_before = now[:]

    def read(self, event: Event) -> Move:
        cell, value = event.cell, event.value
        match event.kind:
            case StepKind.PLACE:
                return self._place(event)
            case StepKind.LIFT:
                return Move(Action.UNDO, "only lifted: it comes straight back", cell, value)
            case StepKind.PUT_BACK:
                return Move(Action.PUT_BACK, "the board is as it was", cell, value)
            case StepKind.ERASE_CLUE:
                self._erased_clues.append(cell)
                reason = "this was a clue"
            case StepKind.CLEAN_UP:
                reason = "what came before it was undone"
            case StepKind.BACKTRACK:
                reason = self._backtrack(event)
        self._suspects.pop(cell, None)
        action = Action.OVERWRITE if len(self.moves) in self._overwrites else Action.UNDO
        return Move(action, reason, cell, value)

    def look(self) -> Move | None:
        values, clues = self.position.values, self._problem.clues
        found = self._reasons.finding(self._suspects)
        if found and found.action is Action.SOLVED:
            for cell in self._erased_clues:
                if values[cell] != clues[cell]:
                    clue = self._problem.symbols[clues[cell]]
                    reason = f"the grid is full, but the clue here was {clue}"
                    found = Move(Action.DEAD_END, reason, cell)
        if found:
            self.findings[len(self.moves)] = found
        return found

    def _place(self, event: Event) -> Move:
        cell, value, tried = event.cell, event.value, self._tried[event.tip]
        move = self._reasons.placing(cell, value, tried.get(cell, _NONE))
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
        return (
            is_only_suspect and is_bare and bool(self.position.objection(event.cell, event.value))
        )

    def _why_undone(self, event: Event) -> str:
        if self.is_at_leaf:
            if (found := self.look()) is None:
                return "the board shows no contradiction yet"
            return "the board was solved" if found.action is Action.SOLVED else "dead end"
        tried = self._tried[event.tip]
        if event.placement != event.tip or any(self.position.values[cell] for cell in tried):
            return "later placements are still on the board"
        return self._reasons.turning_back(tried, self._may_deduce)
