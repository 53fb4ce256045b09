"""One solver's run on one puzzle, and what may be said of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from sudoku_harness.replay.choices import how_it_chooses
from sudoku_harness.replay.clause_learning import read_clause_learning
from sudoku_harness.replay.first_error import Pointer, first_error
from sudoku_harness.replay.local_search import read_local_search, repairs_a_full_board
from sudoku_harness.replay.moves import Action
from sudoku_harness.replay.problem import Problem
from sudoku_harness.replay.search import Search, read_search
from sudoku_harness.trace import Hidden, Step, Trace, TraceSource
from sudoku_harness.verdict import Verdict
from sudoku_harness.wording import plural
from sudoku_solvers import BLANK, Insight
from sudoku_solvers.board import SYMBOLS

_WHY_HIDDEN = {
    Hidden.NO_WRITES: "it wrote no digit on the board",
    Hidden.MISSED: "its writes could not be followed cell by cell",
    Hidden.ONLY_ANSWER: "it wrote the solution with no visible way to know it, "
    "so it may have searched elsewhere",
    Hidden.TOO_SLOW: "it does not search on the board, and to follow its calls needs a longer "
    "--timeout",
}

_HOW_SEEN = {
    TraceSource.CALLS: "it does not search on the board that it is given, so these are the states "
    "with which its search function was called: a try that fails before the call is not seen",
    TraceSource.SOLVER: "it searches in its own model, and these are the steps that it reported",
}
_NOT_ORDERED = "several digits come with one state, in an unknown order: forced ones are put first"


@dataclass(frozen=True)
class RecordedRun:
    solver: str
    problem: Problem = field(repr=False)
    trace: Trace
    verdict: Verdict | None = None
    """None if the trace came without one."""
    message: str = ""
    """What lies behind the verdict, such as an exception and its line."""
    answer: str | None = field(default=None, repr=False)
    insight: Insight | None = None
    graded: str = ""
    """For a user's code, the function that was called and its form of board."""
    notes: tuple[str, ...] = ()
    """What was assumed or left out in running it."""
    cause: str = ""
    """The likely cause of a failure, as `check` gives it."""
    is_stated_local_search: bool = False

    @cached_property
    def is_local_search(self) -> bool:
        return self.is_stated_local_search or repairs_a_full_board(self.problem, self.trace)

    @property
    def failed(self) -> bool:
        return self.verdict is not None and self.verdict.is_failure

    @property
    def placements(self) -> int | None:
        """None unless the search is visible, and its steps are the solver's own one by one."""
        return self.trace.placements if self.trace.is_counted else None

    @property
    def undos(self) -> int | None:
        return self.trace.undos if self.trace.is_counted else None

    @property
    def steps(self) -> list[Step]:
        return self.trace.steps if self.trace.visible else []

    @cached_property
    def search(self) -> Search | None:
        if not self.trace.visible:
            return None
        if self.is_local_search:
            return read_local_search(self.problem, self.trace)
        if self.learns_clauses:
            return read_clause_learning(self.problem, self.trace)
        return read_search(self.problem, self.trace)

    @property
    def learns_clauses(self) -> bool:
        never_decided = self.insight is not None and self.insight.counters.get("decisions") == 0
        return self.trace.visible and (bool(self.trace.report.levels) or never_decided)

    @property
    def has_tree(self) -> bool:
        return self.trace.visible and not self.is_local_search and not self.learns_clauses

    @cached_property
    def habit(self) -> str:
        if not (self.search and self.trace.is_counted and self.trace.is_ordered):
            return ""
        return how_it_chooses(self.problem, self.search.tree)

    @cached_property
    def first_error(self) -> Pointer | None:
        if self.search and self.verdict and self.failed and self.has_tree:
            return first_error(self.problem, self.trace, self.search, self.verdict)
        return None

    @cached_property
    def first_wrong_guess(self) -> Pointer | None:
        """The first choice that the solution contradicts; without a single solution to go by,
        the first that came to nothing. Beside a wrong answer, it would be mistaken for the bug."""
        search, is_wrong = self.search, self.verdict and self.verdict.is_wrong_answer
        if search is None or is_wrong or not self.trace.is_counted:
            return None
        problem, solution = self.problem, self.problem.solution
        for placed in search.tree.placements:
            action, has_ended = search.moves[placed.step].action, placed.ended is not None
            is_built_on = not has_ended or placed.size > 1
            if action is Action.FORCED or (action is Action.CLASH and not is_built_on):
                continue
            if solution and not problem.is_right(placed):
                why = f"the solution has {problem.symbols[solution[placed.cell]]} there"
            elif not solution and has_ended and not search.led_to_a_solution(placed):
                why = "the solver took it back"
            else:
                continue
            cost = f"; it wasted {plural(placed.size, 'placement')}" if has_ended else ""
            title = "first wrong guess" if action is Action.GUESS else "first wrong digit"
            return Pointer(placed.step + 1, why + cost, title=title)
        return None

    @property
    def result(self) -> str:
        """How the run ended, in a word or so."""
        if self.verdict is Verdict.OK:
            return "found no solution" if BLANK in (self.answer or "") else "solved"
        return self.verdict or ""

    @property
    def outcome(self) -> str:
        return ": ".join(filter(None, (self.result, self.message)))

    def counts(self) -> dict[str, int]:
        """The kinds of recorded step, by name. Guesses count only where the solver states them."""
        trace = self.trace
        if self.search is None or self.is_local_search or not trace.is_counted:
            return {}
        tally = self.search.tally
        if self.learns_clauses:
            return {
                "decisions": tally[Action.DECISION],
                "conflicts": tally[Action.CONFLICT] + tally[Action.BACKJUMP],
                "backjumps": tally[Action.BACKJUMP],
            }
        is_stated = trace.infers_only_singles or trace.guesses is not None or trace.report.reasons
        counts = {
            "guessed": tally[Action.GUESS] if is_stated and not tally[Action.PLACE] else 0,
            "forced": tally[Action.FORCED],
            "clashing": tally[Action.CLASH],
            "put back": tally[Action.PUT_BACK],
            "undone by overwriting": tally[Action.OVERWRITE],
        }
        return {name: count for name, count in counts.items() if count}

    def model(self) -> dict[str, str]:
        """A library solver's model and its own statistics, by name."""
        if (insight := self.insight) is None:
            return {}
        facts = {name: getattr(insight, name) for name in ("variables", "domains", "constraints")}
        facts = {name: fact for name, fact in facts.items() if fact}
        return facts | {name: f"{count:,}" for name, count in insight.counters.items()}

    def model_notes(self) -> list[str]:
        """Sentences that say how to read the model and its statistics."""
        report, blanks = self.trace.report, self.problem.clues.count(0)
        if report.presolved is None:
            return report.notes
        fixed = blanks - report.presolved.count(0)
        if fixed == blanks:
            presolve = "Presolve fixed every blank, so there was nothing left to search or count."
        else:
            presolve = f"Presolve reports {fixed} of the {plural(blanks, 'blank')} as fixed."
        return [presolve, *report.notes]

    def caveats(self) -> list[str]:
        """What a reader must know before trusting the steps."""
        notes, trace, problem = list(self.notes), self.trace, self.problem
        if trace.hidden and self._has_run():
            why = "it searches in its own model" if self.insight else _WHY_HIDDEN[trace.hidden]
            notes.append(f"search not visible: {why}")
        if self.search:
            notes += self._caveats_of(self.search)
        digits = problem.geometry.digits
        if self.failed and problem.shown(digits) != digits:
            notes.append(f"the solver gets the digits as {digits}, and its result names them so")
        return notes

    def to_json(self) -> dict[str, Any]:
        geometry = self.problem.geometry
        names = [geometry.cell_name(cell) for cell in range(geometry.cells)]
        error = self.first_error
        return {
            "solver": self.solver,
            "graded": self.graded or None,
            "notes": list(self.notes),
            "verdict": self.verdict,
            "message": self.message,
            "likely_cause": self.cause or None,
            "first_error": error and {"step": error.step, "reason": error.reason},
            "answer": self.answer,
            "visible": self.trace.visible,
            "seen": self.trace.source if self.trace.visible else None,
            "why_not_visible": self.trace.hidden,
            "placements": self.placements,
            "undos": self.undos,
            "cut": self.trace.visible and self.trace.cut,
            "model": self.insight and vars(self.insight),
            "steps": [{"cell": names[cell], "value": SYMBOLS[value]} for cell, value in self.steps],
        }

    def _caveats_of(self, search: Search) -> Iterator[str]:
        trace = self.trace
        if trace.source in _HOW_SEEN:
            yield _HOW_SEEN[trace.source]
        if not trace.is_ordered:
            yield _NOT_ORDERED
        if not trace.is_counted:
            yield "its placements are not counted, since not all of them are seen one by one"
        elif clashes := search.clashes_built_on:
            digits, first = plural(len(clashes), "digit"), clashes[0].step + 1
            yield f"it went on from {digits} that broke a rule, the first at step {first:,}"
        if self.learns_clauses and not trace.cut and not search.tally[Action.BACKJUMP]:
            yield "this search has no backjump: no conflict goes back more than one level"
        if trace.cut:
            total = trace.placements + trace.undos
            yield f"only the first {len(trace.steps):,} of {total:,} steps were recorded"
        if search.tree.left_behind:
            yield "it leaves digits of failed branches on the board"

    def _has_run(self) -> bool:
        refused = self.verdict in (Verdict.UNLOADABLE, Verdict.UNCONFIRMED, Verdict.UNSUPPORTED)
        return not refused or bool(self.trace.steps)
