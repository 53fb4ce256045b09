"""The cores of this machine, each with the workers that take turns on it."""

import sys
from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from sudoku_harness.errors import InputError
from sudoku_harness.options import Running
from sudoku_harness.runner.worker import Worker
from sudoku_harness.worker.spec import SolverSpec


class LostError(Exception):
    """The machine that had a task is gone, so the task must run again."""


class CoreWorkers:
    """A core, and the workers that take turns on it."""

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


Job = Callable[[CoreWorkers, Any], Any]


class LocalPool:
    """A thread for each core. It only waits on workers and judges, so the GIL is no limit."""

    def __init__(self, running: Running, cores: int | None) -> None:
        groups = core_groups(physical_cores()[:cores], running.threads)
        self._slots = [CoreWorkers(running, group) for group in groups]
        self._threads = ThreadPoolExecutor(len(self._slots))

    def slots(self) -> list[CoreWorkers]:
        return self._slots

    def submit(self, slot: CoreWorkers, job: Job, task: Any) -> Future[Any]:
        return self._threads.submit(job, slot, task)

    def close(self) -> None:
        for workers in self._slots:
            workers.abort()
        self._threads.shutdown()
        for workers in self._slots:
            workers.close()


def physical_cores() -> list[int]:
    """One logical CPU for each physical core that this process may use."""
    logical = psutil.cpu_count() or 1
    allowed = range(logical) if sys.platform == "darwin" else psutil.Process().cpu_affinity()
    threads_a_core = logical // (psutil.cpu_count(logical=False) or logical)

    def core_of(cpu: int) -> object:
        topology = Path(f"/sys/devices/system/cpu/cpu{cpu}/topology")
        with suppress(OSError):
            return (topology / "thread_siblings_list").read_text()
        return cpu // max(1, threads_a_core)

    return sorted({core_of(cpu): cpu for cpu in sorted(allowed, reverse=True)}.values())


def core_groups(cores: list[int], threads: int) -> list[tuple[int, ...]]:
    """Deal the cores out, `threads` to each worker that runs at the same time."""
    if threads > len(cores):
        raise InputError(f"{threads} threads need as many cores, but {len(cores)} may be used")
    return [tuple(cores[at : at + threads]) for at in range(0, len(cores) - threads + 1, threads)]
