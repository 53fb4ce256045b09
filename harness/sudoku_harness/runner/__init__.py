"""Run solvers in worker processes that can be killed, on local cores or on a Dask cluster."""

from sudoku_harness.runner.attempts import Attempt, Attempts
from sudoku_harness.runner.bench import Bench
from sudoku_harness.runner.cores import physical_cores
from sudoku_harness.runner.process import Limits
from sudoku_harness.runner.spreading import spread
from sudoku_harness.runner.worker import SolverInfo, Worker

__all__ = [
    "Attempt",
    "Attempts",
    "Bench",
    "Limits",
    "SolverInfo",
    "Worker",
    "physical_cores",
    "spread",
]
