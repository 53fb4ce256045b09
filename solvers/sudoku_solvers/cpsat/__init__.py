"""Sudoku stated to CP-SAT, the clause-learning constraint solver of OR-Tools.

Cost: milliseconds to load any model, however easy the puzzle, and little more for the hardest.
"""

from functools import partial
from typing import Literal

from sudoku_solvers.engine_solver import EngineSolver, ModelBuilder
from sudoku_solvers.protocol import Traits
from sudoku_solvers.registry import UnknownSolverError, check_choice


class CpSat(EngineSolver):
    """OR-Tools CP-SAT, by default on one thread."""

    traits = Traits(takes_rules=True, libraries=("ortools",), default_options=("", "model=tuned"))

    def __init__(
        self, model: Literal["textbook", "tuned"] = "textbook", **parameters: str | float
    ) -> None:
        """`parameters` are any fields of the library's SatParameters."""
        check_choice("model", model, ("textbook", "tuned"))
        self.model = model
        self.parameters = dict(map(_checked, parameters.items()))

    def load_engine(self) -> ModelBuilder:
        from sudoku_solvers.cpsat.models import Textbook, Tuned

        return partial(Tuned if self.model == "tuned" else Textbook, parameters=self.parameters)


def _checked(parameter: tuple[str, object]) -> tuple[str, str]:
    from sudoku_solvers.cpsat.engine import parameter_names, text_format

    name, value = parameter
    check_choice("option", name, ["model", *parameter_names()])
    if (text := text_format(name, value)) is None:
        raise UnknownSolverError(f"{name} cannot be {value!r}; see OR-Tools' sat_parameters.proto")
    # The engine ignores the older name of this one whenever the newer is set, as it always is here.
    return "num_workers" if name == "num_search_workers" else name, text
