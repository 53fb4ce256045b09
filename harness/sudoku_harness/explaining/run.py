"""One solver's run on one puzzle, and what may be said of it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from sudoku_harness.explaining.moves import Action
from sudoku_harness.explaining.problem import Problem
from sudoku_harness.explaining.search import Search, read_search
from sudoku_harness.render.text import plural
from sudoku_harness.trace import Hidden, Step, Trace
from sudoku_harness.verdict import Verdict
from sudoku_solvers import BLANK, Insight
from sudoku_solvers.board import SYMBOLS

_WHY_HIDDEN = {
    Hidden.NO_WRITES: "it wrote no digit on the board",
    Hidden.MISSED: "its writes could not be followed cell by cell",
    Hidden.ONLY_ANSWER: "it wrote digits that were not forced and never took them back, "
    "so it may have searched elsewhere",
}


@dataclass(frozen=True)
class WrongGuess:
    index: int
    """Of the step that made it."""
    reason: str


@dataclass(frozen=True)
class Run:
    solver: str
    problem: Problem = field(repr=False)
    trace: Trace
    verdict: Verdict | None = None
    """None if the trace came without one."""
    failed: bool = False
    message: str = ""
    """What lies behind the verdict, such as an exception and its line."""
    answer: str | None = field(default=None, repr=False)
    insight: Insight | None = None

    @property
    def placements(self) -> int | None:
        """None if the search is not visible, since the writes then say nothing of the effort."""
        return self.trace.placements if self.trace.visible else None

    @property
    def undos(self) -> int | None:
        return self.trace.undos if self.trace.visible else None

    @property
    def steps(self) -> list[Step]:
        return self.trace.steps if self.trace.visible else []

    @cached_property
    def search(self) -> Search | None:
        """The steps as a search. The writes of a hidden search are read only where they do not
        solve the puzzle: they still show what went wrong."""
        if not self.trace.visible and not self._wrote_no_solution():
            return None
        return read_search(self.problem.puzzle, self.problem.geometry, self.trace)

    @cached_property
    def first_wrong_guess(self) -> WrongGuess | None:
        """The first choice that the solution contradicts; without a single solution to go by,
        the first that came to nothing."""
        if (search := self.search) is None:
            return None
        solution = self.problem.solution
        for index, move in enumerate(search.moves):
            branch = search.failed.get(index)
            is_built_on = branch is None or branch.wasted > 1
            is_choice = move.action is Action.GUESS or (move.action is Action.CLASH and is_built_on)
            if not is_choice or move.cell is None:
                continue
            cost = f"; it wasted {plural(branch.wasted, 'placement')}" if branch else ""
            if solution and solution[move.cell] != SYMBOLS[move.value]:
                return WrongGuess(index, f"the solution has {solution[move.cell]} there{cost}")
            if not solution and branch and not search.found_solution_under(index):
                return WrongGuess(index, f"the solver took it back{cost}")
        return None

    @property
    def outcome(self) -> str:
        """How the run ended, in a few words."""
        result: str | None = self.verdict
        if self.verdict is Verdict.OK:
            result = "found no solution" if BLANK in (self.answer or "") else "solved"
        return ": ".join(filter(None, (result, self.message)))

    def model(self) -> dict[str, str]:
        """A library solver's model and its own statistics, by name."""
        if self.insight is None:
            return {}
        facts = {name: fact for name, fact in vars(self.insight).items() if isinstance(fact, str)}
        return facts | {name: f"{count:,}" for name, count in self.insight.counters.items()}

    def caveats(self) -> list[str]:
        """What a reader must know before trusting the steps."""
        notes, trace = [], self.trace
        if trace.hidden and self._has_run():
            why = "it searches in its own model" if self.insight else _WHY_HIDDEN[trace.hidden]
            notes.append(f"search not visible: {why}")
        if self.search and trace.cut:
            total = trace.placements + trace.undos
            notes.append(f"cut at the cap: the first {len(trace.steps):,} of {total:,} steps")
        if self.search and not self.search.is_tree:
            notes.append("branches are approximate: it does not undo its newest placements first")
        return notes

    def to_json(self) -> dict[str, Any]:
        geometry = self.problem.geometry
        names = [geometry.cell_name(cell) for cell in range(geometry.cells)]
        return {
            "solver": self.solver,
            "verdict": self.verdict,
            "message": self.message,
            "answer": self.answer,
            "visible": self.trace.visible,
            "why_not_visible": self.trace.hidden,
            "placements": self.placements,
            "undos": self.undos,
            "cut": self.trace.visible and self.trace.cut,
            "model": self.insight and vars(self.insight),
            "steps": [{"cell": names[cell], "value": SYMBOLS[value]} for cell, value in self.steps],
        }

    def _has_run(self) -> bool:
        refused = self.verdict in (Verdict.UNLOADABLE, Verdict.UNSUPPORTED)
        return not refused or bool(self.trace.steps)

    def _wrote_no_solution(self) -> bool:
        if self.trace.hidden is not Hidden.ONLY_ANSWER or self.trace.cut:
            return False
        board = list(self.problem.puzzle)
        for cell, value in self.trace.steps:
            board[cell] = SYMBOLS[value]
        return not self.problem.is_solved_by("".join(board))
