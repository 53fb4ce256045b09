"""Run solvers in worker processes that can be killed, on local cores or on a Dask cluster."""

from sudoku_harness.runner.attempts import Attempt, Attempts
from sudoku_harness.runner.core_workers import CoreWorkers
from sudoku_harness.runner.cores import physical_cores
from sudoku_harness.runner.listing import SolverListing, built_in_specs, list_solvers
from sudoku_harness.runner.pool import spread
from sudoku_harness.runner.process import Limits
from sudoku_harness.runner.resolving import resolve
from sudoku_harness.runner.worker import SolverInfo, Worker
from sudoku_harness.worker.spec import SolverSpec

__all__ = [
    "Attempt",
    "Attempts",
    "CoreWorkers",
    "Limits",
    "SolverInfo",
    "SolverListing",
    "SolverSpec",
    "Worker",
    "built_in_specs",
    "list_solvers",
    "physical_cores",
    "resolve",
    "spread",
]
