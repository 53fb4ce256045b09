"""Sudoku stated to CP-SAT, the clause-learning constraint solver of OR-Tools.

Cost: milliseconds to load any model, however easy the puzzle, and little more for the hardest.
"""

from typing import TYPE_CHECKING, Literal

from sudoku_solvers.board import Board, text_of, values_of, write_board
from sudoku_solvers.front_door import FrontDoor
from sudoku_solvers.geometry import Box
from sudoku_solvers.protocol import Insight, SearchObserver
from sudoku_solvers.registry import UnknownSolverError, check_choice
from sudoku_solvers.rules import Rules, RulesLike
from sudoku_solvers.stopwatch import timed

if TYPE_CHECKING:
    from sudoku_solvers.cpsat.engine import Model

COUNTERS = {
    "num_booleans": "the true-or-false variables that its search worked on",
    "num_branches": "the branches that it explored",
    "num_conflicts": "the dead ends that it learned from",
    "num_binary_propagations": "the Boolean values that followed from others",
}


class CpSat(FrontDoor):
    """OR-Tools CP-SAT, by default on one thread."""

    library = "ortools"
    variants = ("model=tuned",)

    def __init__(
        self, model: Literal["textbook", "tuned"] = "textbook", **parameters: str | float
    ) -> None:
        """`parameters` are any fields of the library's SatParameters."""
        check_choice("model", model, ("textbook", "tuned"))
        self.model = model
        self.parameters = dict(map(_checked, parameters.items()))

    def fill(self, board: Board, rules: Rules, clues: str) -> bool:
        if solution := self._build(clues, rules).solution():
            write_board(board, text_of(solution))
        return solution is not None

    def tally(self, rules: Rules, clues: str, limit: int) -> int:
        return self._build(clues, rules).count(limit)

    def inspect(self, board: Board, box: Box | None = None, rules: RulesLike = None) -> Insight:
        import sudoku_solvers.cpsat.models  # noqa: F401  Loading is no part of building.

        rules, clues = self.admit(board, box, rules)
        model, building = timed(self._build, clues, rules)
        response, searching = timed(model.run)
        counters = {name: getattr(response, name) for name in COUNTERS}
        return Insight(*model.describe(), counters, building, searching)

    def watch(
        self,
        board: Board,
        observer: SearchObserver,
        box: Box | None = None,
        rules: RulesLike = None,
    ) -> bool:
        rules, clues = self.admit(board, box, rules)
        model = self._build(clues, rules)
        observer.model(Insight(*model.describe(), {}))
        response = model.run()
        counters = {name: getattr(response, name) for name in COUNTERS}
        observer.model(Insight(*model.describe(), counters))
        solution = model.decode(list(response.solution)) if response.solution else None
        if solution:
            write_board(board, text_of(solution))
        if model.parameters.get("cp_model_presolve", "true").lower() == "true":
            # With nothing left to search, presolve did it all, though it may not list every cell.
            if presolved := (model.presolved() if any(counters.values()) else solution):
                observer.presolved(presolved)
            else:
                observer.note("Presolve proved that there is no solution.")
        for name, meaning in COUNTERS.items() if any(counters.values()) else ():
            observer.note(f"{name} counts {meaning}.")
        return solution is not None

    def _build(self, clues: str, rules: Rules) -> "Model":
        from sudoku_solvers.cpsat.models import Textbook, Tuned

        model = (Tuned if self.model == "tuned" else Textbook)(values_of(clues), rules)
        model.parameters = {**model.parameters, **self.parameters}
        return model


def _checked(parameter: tuple[str, object]) -> tuple[str, str]:
    from sudoku_solvers.cpsat.engine import parameter_names, text_format

    name, value = parameter
    check_choice("option", name, ["model", *parameter_names()])
    if (text := text_format(name, value)) is None:
        raise UnknownSolverError(f"{name} cannot be {value!r}; see OR-Tools' sat_parameters.proto")
    # The engine ignores the older name of this one whenever the newer is set, as it always is here.
    return "num_workers" if name == "num_search_workers" else name, text
