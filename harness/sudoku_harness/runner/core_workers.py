"""A core, and the workers that take turns on it."""

from collections.abc import Collection

from sudoku_harness.options import Running
from sudoku_harness.runner.worker import Worker
from sudoku_harness.worker.spec import SolverSpec


class CoreWorkers:
    def __init__(self, running: Running, cores: tuple[int, ...]) -> None:
        self.running = running
        self.cores = cores
        """One, unless solvers were given several threads."""
        self._workers: dict[SolverSpec, Worker] = {}
        self._aborted = False

    def worker(self, spec: SolverSpec) -> Worker:
        """The solver's worker, which stays up from one task to the next."""
        if spec not in self._workers:
            self._workers[spec] = Worker(spec, self.running, self.cores)
        if self._aborted:
            self._workers[spec].abort()
        return self._workers[spec]

    def release(self, spec: SolverSpec) -> None:
        if worker := self._workers.pop(spec, None):
            worker.close()

    def keep_only(self, specs: Collection[SolverSpec]) -> None:
        for spec in [spec for spec in self._workers if spec not in specs]:
            self.release(spec)

    def abort(self) -> None:
        """From any thread: make the job that is running here fail at once."""
        self._aborted = True
        for worker in list(self._workers.values()):
            worker.abort()

    def close(self) -> None:
        self.keep_only(())
