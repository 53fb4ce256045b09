"""Sudoku stated to python-constraint, whose backtracking search does the rest.

Cost: the library sorts the variables and saves every domain at each step, so steps are dear.
The textbook model only checks forward, and takes far more of them than the tuned one.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from sudoku_solvers.board import SYMBOLS, Board, board_values, text_of, values_of, write_board
from sudoku_solvers.front_door import StrictSolver
from sudoku_solvers.geometry import Box
from sudoku_solvers.protocol import Insight, SearchObserver, UnsupportedError
from sudoku_solvers.registry import UnknownSolverError, check_choice
from sudoku_solvers.rules import Rules, RulesLike
from sudoku_solvers.stopwatch import timed

if TYPE_CHECKING:
    from sudoku_solvers.python_constraint.models import Model

SOLVERS = (
    "BacktrackingSolver",
    "OptimizedBacktrackingSolver",
    "RecursiveBacktrackingSolver",
    "MinConflictsSolver",
)
"""The library's ParallelSolver is not among them: it cannot stop before it has every solution."""


@dataclass(frozen=True)
class PythonConstraint(StrictSolver):
    """Backtracking by the python-constraint library."""

    model: Literal["textbook", "tuned"] = "textbook"
    # The library's own default fixes its variable order once; this one applies MRV anew.
    solver: str = "BacktrackingSolver"

    library = "python-constraint2"
    variants = ("model=tuned",)

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("solver", self.solver, SOLVERS)
        object.__setattr__(self, "incomplete_search", self.solver == "MinConflictsSolver")
        if self.incomplete_search and self.model == "tuned":
            raise UnknownSolverError("the tuned model needs a solver that backtracks")

    def search(self, board: Board, rules: Rules) -> Iterator[None]:
        for solution in self._build(board_values(board), rules).solutions():
            for cell, value in solution.items():
                board[cell // rules.size][cell % rules.size] = SYMBOLS[value]
            yield

    def tally(self, rules: Rules, clues: str, limit: int) -> int:
        if self.incomplete_search:
            raise UnsupportedError(f"{self.solver} may miss solutions, so it cannot count them")
        return super().tally(rules, clues, limit)

    def inspect(self, board: Board, box: Box | None = None, rules: RulesLike = None) -> Insight:
        import sudoku_solvers.python_constraint.models  # noqa: F401  Loading is no part of building.

        rules, clues = self.admit(board, box, rules)
        model, building = timed(self._build, values_of(clues), rules)
        _, searching = timed(next, model.solutions(), None)
        return Insight(*model.describe(), {"assignments": model.counter.calls}, building, searching)

    def watch(
        self,
        board: Board,
        observer: SearchObserver,
        box: Box | None = None,
        rules: RulesLike = None,
    ) -> bool:
        rules, clues = self.admit(board, box, rules)
        values = values_of(clues)
        model = self._build(values, rules)
        observer.model(Insight(*model.describe(), {}))
        if not self.incomplete_search:  # A local search does not assign in stack order.
            model.counter.on_call = partial(_report_assignment, observer, values)
        solution = next(model.solutions(), None)
        grid = [(solution or {}).get(cell, clue) for cell, clue in enumerate(values)]
        if not self.incomplete_search:
            observer.state(grid)
        write_board(board, text_of(grid))
        observer.model(Insight(*model.describe(), {"assignments": model.counter.calls}))
        if self.model == "textbook":
            observer.note("The clues are variables too, so their assignments are counted.")
        return solution is not None

    def _build(self, values: bytes, rules: Rules) -> "Model":
        from sudoku_solvers.python_constraint.models import Textbook, Tuned

        return (Tuned if self.model == "tuned" else Textbook)(values, rules, self.solver)


def _report_assignment(
    observer: SearchObserver, clues: bytes, domains: dict[int, Any], assignments: dict[int, int]
) -> None:
    """The library has yet to check the newest assignment, so the domains are those before it."""
    *earlier, (cell, value) = assignments.items()
    values = list(clues)
    for other, digit in earlier:
        values[other] = digit
    masks = [sum(1 << digit for digit in domains.get(c, ())) for c in range(len(clues))]
    observer.state(values, masks)
    values[cell] = value
    observer.state(values)
