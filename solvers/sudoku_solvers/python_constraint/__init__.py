"""Sudoku stated to python-constraint, whose backtracking search does the rest.

Cost: the library sorts the variables and saves every domain at each step, so steps are dear.
The textbook model only checks forward, and takes far more of them than the tuned one.
"""

from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from sudoku_solvers.engine_solver import EngineSolver, ModelBuilder
from sudoku_solvers.protocol import Traits
from sudoku_solvers.registry import UnknownSolverError, check_choice

SOLVERS = (
    "BacktrackingSolver",
    "OptimizedBacktrackingSolver",
    "RecursiveBacktrackingSolver",
    "MinConflictsSolver",
)
"""The library's ParallelSolver is not among them: it cannot stop before it has every solution."""


@dataclass(frozen=True)
class PythonConstraint(EngineSolver):
    """Backtracking by the python-constraint library."""

    model: Literal["textbook", "tuned"] = "textbook"
    # The library's own default fixes its variable order once; this one applies MRV anew.
    solver: str = "BacktrackingSolver"

    traits = Traits(
        takes_rules=True, libraries=("python-constraint2",), default_options=("", "model=tuned")
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("solver", self.solver, SOLVERS)
        if self.solver == "MinConflictsSolver":
            if self.model == "tuned":
                raise UnknownSolverError("the tuned model needs a solver that backtracks")
            object.__setattr__(self, "traits", replace(self.traits, incomplete_search=True))

    def load_engine(self) -> ModelBuilder:
        from sudoku_solvers.python_constraint.models import Textbook, Tuned

        return partial(Tuned if self.model == "tuned" else Textbook, solver=self.solver)
