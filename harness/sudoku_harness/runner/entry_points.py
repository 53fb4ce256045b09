"""A file that holds several solvers stands for each of them."""

from collections.abc import Iterator
from dataclasses import replace

from sudoku_harness.options import Running
from sudoku_harness.runner.pool import CoreWorkers
from sudoku_harness.runner.resolving import named_apart, with_entry
from sudoku_harness.runner.run_loop import run_all
from sudoku_harness.runner.worker import Worker
from sudoku_harness.worker.spec import SolverSpec


def each_entry(workers: CoreWorkers, spec: SolverSpec) -> Iterator[Worker]:
    """A worker for each entry point of the solver, one after another."""
    worker = workers.worker(spec)
    try:
        names = worker.discover().entry_points
        if not names:
            yield worker
    finally:
        workers.release(spec)
    for name in names:
        yield from each_entry(workers, with_entry(spec, name))


def separate_entries(
    specs: list[SolverSpec], running: Running, cluster: str | None = None
) -> list[SolverSpec]:
    """Try each file, where it is to run, to find its entry points. A bad option is refused."""
    files = [spec for spec in specs if spec.kind == "file"]
    found = dict(zip(files, run_all(_discover, files, running, cluster))) if files else {}
    separate = [each for spec in specs for each in found.get(spec, [spec])]
    if cluster:  # Each machine must find the versions of its own libraries.
        separate = [replace(each, discovered=None) for each in separate]
    return named_apart(separate)


def _discover(workers: CoreWorkers, spec: SolverSpec) -> list[SolverSpec]:
    return [replace(each.spec, discovered=each.discover()) for each in each_entry(workers, spec)]
