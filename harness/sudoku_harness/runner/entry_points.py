"""A file that holds several solvers stands for each of them."""

from contextlib import closing

from sudoku_harness.runner.core_workers import CoreWorkers
from sudoku_harness.runner.limits import Limits
from sudoku_harness.runner.resolving import named_apart, with_entry
from sudoku_harness.runner.run_loop import spread
from sudoku_harness.runner.solver_info import SolverInfo
from sudoku_harness.worker.spec import SolverSpec


def entry_specs(spec: SolverSpec, info: SolverInfo) -> list[SolverSpec]:
    """A spec for each entry point that loading it has shown."""
    return [with_entry(spec, name) for name in info.entry_points] or [spec]


def separate_entries(
    specs: list[SolverSpec], limits: Limits, cluster: str | None = None
) -> list[SolverSpec]:
    """Load each file, where it is to run, to find its entry points. A bad option is refused."""
    found: dict[SolverSpec, list[SolverSpec]] = {}
    if files := [spec for spec in specs if spec.kind == "file"]:
        with closing(spread(_load_task, files, limits, cluster=cluster)) as finished:
            found = dict(finished)
    return named_apart([each for spec in specs for each in found.get(spec, [spec])])


def _load_task(workers: CoreWorkers, spec: SolverSpec) -> list[SolverSpec]:
    try:
        return entry_specs(spec, workers.worker(spec).info)
    finally:
        workers.release(spec)
