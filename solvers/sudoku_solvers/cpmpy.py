"""The textbook model stated once to CPMpy, which translates it for Z3, HiGHS or any other engine
that it finds installed.

Cost: the translation, which counts as building the model, and then the engine's own.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec

from sudoku_solvers.engine_solver import EngineModel, EngineSolver, ModelBuilder
from sudoku_solvers.protocol import Traits
from sudoku_solvers.registry import UnknownSolverError, check_choice, install_command
from sudoku_solvers.rules import Rules

_INSTALL = install_command("cpmpy")
_MOST_COUNTED = 2**31 - 1  # Choco takes no larger limit.
# One thread each, as for every other solver; and Ctrl-C is left to Python.
_SETTINGS: dict[str, dict[str, object]] = {
    "ortools": {"num_workers": 1, "catch_sigint_signal": False},
    "highs": {"threads": 1},
    "z3": {"ctrl_c": False},
    "gurobi": {"Threads": 1},
}


@dataclass(frozen=True)
class Cpmpy(EngineSolver):
    """One CPMpy model for Z3, HiGHS and other engines."""

    solver: str = "ortools"

    traits = Traits(
        takes_rules=True,
        libraries=("cpmpy", "ortools", "z3-solver", "highspy"),
        extra="cpmpy",
        default_options=(),
    )

    def __post_init__(self) -> None:
        if not find_spec("cpmpy"):
            raise UnknownSolverError(f"CPMpy is not installed; run {_INSTALL}")
        if self.solver != "ortools":
            _check_engine(self.solver)

    def load_engine(self) -> ModelBuilder:
        import cpmpy as cp

        cp.SolverLookup.lookup(self.solver).supported()  # This imports the engine's library.
        return partial(CpmpyModel, solver=self.solver)


class CpmpyModel(EngineModel):
    def __init__(self, values: bytes, rules: Rules, solver: str) -> None:
        import cpmpy as cp

        cells = [cp.intvar(clue or 1, clue or rules.size) for clue in values]
        model = cp.Model()
        for group in rules.groups:
            model += cp.AllDifferent([cells[cell] for cell in group.cells])
        for one in rules.sums:
            terms = [sign * cells[cell] for cell, sign in zip(one.cells, one.signs)]
            model += cp.sum(terms) == one.small_total(rules.size)
        for two in rules.allowed_pairs:
            table = [list(pair) for pair in sorted(two.pairs)]
            model += cp.Table([cells[cell] for cell in two.cells], table) if table else False
        self.cells, self.engine = cells, cp.SolverLookup.get(solver, model)
        self.rules, self.settings = rules, _SETTINGS.get(solver, {})

    def solutions(self) -> Iterator[bytes]:
        if self.engine.solve(**self.settings):
            yield bytes(int(cell.value()) for cell in self.cells)
        else:
            self._require_proof()

    def count(self, limit: int) -> int:
        """CPMpy knows how each engine counts. Choco cannot take a constraint after a search."""
        # `call_from_model` says that the engine will not be used again.
        found: int = self.engine.solveAll(
            solution_limit=min(limit, _MOST_COUNTED), call_from_model=True, **self.settings
        )
        if found < limit:
            self._require_proof()
        return min(found, limit)

    def _require_proof(self) -> None:
        """To CPMpy, a search that has found every solution is OPTIMAL."""
        if (status := self.engine.status().exitstatus.name) not in ("UNSATISFIABLE", "OPTIMAL"):
            raise RuntimeError(f"{self.engine.name} stopped without an answer: {status}")


def _check_engine(name: str) -> None:
    from cpmpy import SolverLookup

    engines = dict(SolverLookup.base_solvers())
    base, _, inner = name.partition(":")
    check_choice("solver", base, engines)
    # CPMpy's sums need the first, and with it PySAT cannot be imported without the second.
    if base == "pysat" and not (find_spec("pypblib") and find_spec("pindakaas")):
        raise UnknownSolverError("pysat lacks a library; run pip install pypblib pindakaas")
    if not engines[base].supported():
        remedy = f"CPMpy's documentation of {base} says what it needs"
        if base in ("z3", "highs"):
            remedy = f"run {_INSTALL}"
        raise UnknownSolverError(f"{base} is not installed; {remedy}")
    if inner:
        check_choice("solver", name, SolverLookup.supported())
