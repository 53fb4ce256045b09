"""Places where tasks can run: this machine's cores, or those of a cluster."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Protocol

from sudoku_harness.options import Running
from sudoku_harness.runner.core_workers import CoreWorkers
from sudoku_harness.runner.cores import core_groups, physical_cores

Job = Callable[[CoreWorkers, Any], Any]


class LostError(Exception):
    """The machine that had a task is gone, so the task must run again."""


class Pool(Protocol):
    def slots(self) -> list[Any]:
        """The places where a task can run now."""

    def submit(self, slot: Any, job: Job, task: Any) -> Future[Any]: ...

    def close(self) -> None: ...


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
