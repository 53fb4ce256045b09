"""Judge what a student's own files imported, as their worker saw it happen."""

import sys
from collections.abc import Collection, Iterable

from sudoku_solvers import solver_names
from sudoku_solvers.registry import find_entry_point

_SOLVER_LIBRARIES = {
    *("constraint", "cpmpy", "minizinc", "ortools", "pycsp3", "pychoco", "simpleai", "clingo"),
    *("pysat", "pycosat", "pycryptosat", "z3", "cvc5", "pysmt", "sympy", "pyswip", "kanren"),
    *("pulp", "mip", "pyomo", "cvxpy", "cvxopt", "gurobipy", "docplex", "highspy", "scipy"),
    *("dlx", "exact_cover", "xcover", "sudoku", "dokusan", "sudokutools"),
}
_HARNESS_SOLVERS = ("sudoku_harness.solve", "sudoku_harness.solving", "sudoku_harness.judging")


def forbidden(imports: Iterable[str], allowed: list[str] | None) -> list[str]:
    """This project's solvers unless they are allowed, and any other package if there is a list."""
    ours = [find_entry_point(name).module for name in solver_names(built_in=True)]
    unlisted = [name for name in imports if not _package_among(name, allowed or ())]
    solvers = {_package_among(name, [*ours, *_HARNESS_SOLVERS]) for name in unlisted} - {""}
    if solvers or allowed is None:
        return sorted(solvers)
    free = {*sys.stdlib_module_names, "sudoku_harness", "__main__"}
    if any(name.startswith("sudoku_solvers.") for name in allowed):
        free.add("sudoku_solvers")  # Its modules import one another.
    return sorted({name.partition(".")[0] for name in unlisted} - free)


def solver_libraries(imports: Iterable[str], allowed: list[str] | None) -> list[str]:
    """Those that the instructor has not thought of, as far as is known."""
    packages = {name.partition(".")[0] for name in imports}
    return sorted(packages & _SOLVER_LIBRARIES) if allowed is None else []


def _package_among(name: str, packages: Collection[str]) -> str:
    return next((each for each in packages if f"{name}.".startswith(f"{each}.")), "")
