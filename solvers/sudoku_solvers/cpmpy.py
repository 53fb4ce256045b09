"""The textbook model stated once to CPMpy, which translates it for Z3, HiGHS or any other engine
that it finds installed.

Cost: the translation, which counts as building the model, and then the engine's own.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

from sudoku_solvers.board import Board, board_values, text_of, values_of, write_board
from sudoku_solvers.front_door import StrictSolver
from sudoku_solvers.geometry import Box
from sudoku_solvers.integer_model import cell_domains, describe_integer_model, small_total
from sudoku_solvers.protocol import Insight
from sudoku_solvers.registry import UnknownSolverError, check_choice, install_command
from sudoku_solvers.rules import Rules, RulesLike
from sudoku_solvers.stopwatch import timed

# One thread each, as for every other solver; and Ctrl-C is left to Python.
_SETTINGS: dict[str, dict[str, object]] = {
    "ortools": {"num_workers": 1, "catch_sigint_signal": False},
    "highs": {"threads": 1},
    "z3": {"ctrl_c": False},
    "gurobi": {"Threads": 1},
}


@dataclass(frozen=True)
class Cpmpy(StrictSolver):
    """One CPMpy model for Z3, HiGHS and other engines."""

    solver: str = "ortools"

    library = "cpmpy"
    other_libraries = ("ortools", "z3-solver", "highspy")
    extra = "cpmpy"

    def __post_init__(self) -> None:
        if not find_spec("cpmpy"):
            raise UnknownSolverError(f"CPMpy is not installed; run {install_command(self.extra)}")
        if self.solver != "ortools":
            _check_engine(self.solver)

    def search(self, board: Board, rules: Rules) -> Iterator[None]:
        for solution in Model(board_values(board), rules, self.solver).solutions():
            write_board(board, text_of(solution))
            yield

    def inspect(self, board: Board, box: Box | None = None, rules: RulesLike = None) -> Insight:
        rules, clues = self.admit(board, box, rules)
        _check_engine(self.solver)  # It loads the libraries, which is no part of building.
        model, building = timed(Model, values_of(clues), rules, self.solver)
        _, searching = timed(next, model.solutions(), None)
        return Insight(*describe_integer_model(rules), {}, building, searching)


class Model:
    def __init__(self, values: bytes, rules: Rules, solver: str) -> None:
        import cpmpy as cp

        cells = [cp.intvar(digits[0], digits[-1]) for digits in cell_domains(values, rules)]
        model = cp.Model()
        for group in rules.groups:
            model += cp.AllDifferent([cells[cell] for cell in group.cells])
        for one in rules.sums:
            terms = [sign * cells[cell] for cell, sign in zip(one.cells, one.signs)]
            model += cp.sum(terms) == small_total(one, rules)
        for two in rules.allowed_pairs:
            table = [list(pair) for pair in sorted(two.pairs)]
            model += cp.Table([cells[cell] for cell in two.cells], table) if table else False
        self.cells, self.engine = cells, cp.SolverLookup.get(solver, model)
        self.settings: Any = _SETTINGS.get(solver, {})

    def solutions(self) -> Iterator[bytes]:
        """CPMpy's own loop cannot pause, so each solution is forbidden here to get the next."""
        import cpmpy as cp

        while self.engine.solve(**self.settings):
            yield (solution := bytes(int(cell.value()) for cell in self.cells))
            self.engine += cp.any([cell != digit for cell, digit in zip(self.cells, solution)])
        if (status := self.engine.status().exitstatus.name) != "UNSATISFIABLE":
            raise RuntimeError(f"{self.engine.name} stopped without an answer: {status}")


def _check_engine(name: str) -> None:
    from cpmpy import SolverLookup

    engines, (base, _, inner) = dict(SolverLookup.base_solvers()), name.partition(":")
    check_choice("solver", base, engines)
    if not engines[base].supported():
        remedy = f"CPMpy's documentation of {base} says what it needs"
        if base in ("z3", "highs"):
            remedy = f"run {install_command(Cpmpy.extra)}"
        raise UnknownSolverError(f"{base} is not installed; {remedy}")
    if inner:
        check_choice("solver", name, SolverLookup.supported())
