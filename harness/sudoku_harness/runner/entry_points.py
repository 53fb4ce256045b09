"""A file that holds several solvers stands for each of them."""

from sudoku_harness.runner.limits import Limits
from sudoku_harness.runner.resolving import named_apart, with_entry
from sudoku_harness.runner.solver_info import SolverInfo
from sudoku_harness.runner.worker import Worker
from sudoku_harness.worker.spec import SolverSpec


def entry_specs(spec: SolverSpec, info: SolverInfo) -> list[SolverSpec]:
    """A spec for each entry point that loading it has shown."""
    return [with_entry(spec, name) for name in info.entry_points] or [spec]


def separate_entries(specs: list[SolverSpec], limits: Limits) -> list[SolverSpec]:
    """Load each file, on this machine, to find its entry points. A misspelt option is refused."""
    separate = []
    for spec in specs:
        if spec.kind == "file":
            with Worker(spec, limits) as worker:
                separate += entry_specs(spec, worker.info)
        else:
            separate.append(spec)
    return named_apart(separate)
