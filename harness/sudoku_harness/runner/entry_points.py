"""A file that holds several solvers stands for each of them."""

from contextlib import closing
from dataclasses import replace

from sudoku_harness.options import Running
from sudoku_harness.runner.pool import CoreWorkers
from sudoku_harness.runner.resolving import named_apart, with_entry
from sudoku_harness.runner.run_loop import spread
from sudoku_harness.runner.worker import Worker
from sudoku_harness.worker.spec import SolverSpec


def entry_specs(worker: Worker) -> list[SolverSpec]:
    """A spec for each entry point of the worker's solver."""
    spec, info = worker.spec, worker.discover()
    # Each new worker must tell what loading it for use shows.
    whole = spec if info.found else replace(spec, discovered=info)
    return [with_entry(spec, name) for name in info.entry_points] or [whole]


def separate_entries(
    specs: list[SolverSpec], running: Running, cluster: str | None = None
) -> list[SolverSpec]:
    """Try each file, where it is to run, to find its entry points. A bad option is refused."""
    found: dict[SolverSpec, list[SolverSpec]] = {}
    if files := [spec for spec in specs if spec.kind == "file"]:
        with closing(spread(_discover_task, files, running, cluster=cluster)) as finished:
            found = dict(finished)
    separate = [each for spec in specs for each in found.get(spec, [spec])]
    if cluster:  # Each machine must find the versions of its own libraries.
        separate = [replace(each, discovered=None) for each in separate]
    return named_apart(separate)


def _discover_task(workers: CoreWorkers, spec: SolverSpec) -> list[SolverSpec]:
    try:
        return entry_specs(workers.worker(spec))
    finally:
        workers.release(spec)
