"""Check solvers against the contract, and explain each failure."""

from sudoku_harness.checking.check_result import CheckResult
from sudoku_harness.checking.job import check
from sudoku_harness.checking.results import Failure, Mistake, SolverCheck

__all__ = ["CheckResult", "Failure", "Mistake", "SolverCheck", "check"]
