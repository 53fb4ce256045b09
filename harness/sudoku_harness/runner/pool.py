"""The one run loop: hand each free bench the next unit of work."""

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing
from itertools import chain
from typing import Any, Protocol, TypeVar

from sudoku_harness.errors import InputError
from sudoku_harness.runner.core_workers import CoreWorkers
from sudoku_harness.runner.cores import physical_cores
from sudoku_harness.runner.process import Limits

Unit = TypeVar("Unit")
Result = TypeVar("Result")

_PATIENCE = 0.25


class LostError(Exception):
    """The machine that had a unit is gone, so the unit must run again."""


class Pool(Protocol):
    def slots(self) -> list[Any]:
        """The places where a unit can run now."""

    def submit(
        self, slot: Any, job: Callable[[CoreWorkers, Any], Any], unit: Any
    ) -> Future[Any]: ...

    def close(self) -> None: ...


def spread(
    job: Callable[[CoreWorkers, Unit], Result],
    units: Iterable[Unit],
    limits: Limits,
    *,
    cluster: str | None = None,
    cores: int | None = None,
) -> Generator[tuple[Unit, Result], None, None]:
    """Yield each unit with `job(bench, unit)`, as they are finished.

    A unit is drawn only when a bench is free for it. `cores` caps the benches of each machine.
    For a `cluster`, the job must be a module-level function, and units and results picklable.
    Closing the iterator, or any exception in it, kills every worker.
    """
    if cores is not None and cores < 1:
        raise InputError(f"the number of cores must be at least 1, not {cores}")
    waiting, lost = iter(units), list[Unit]()
    running: dict[Future[Result], tuple[object, Unit]] = {}
    with closing(_pool(limits, cluster, cores)) as pool:
        while True:
            busy = [slot for slot, _ in running.values()]
            free = [slot for slot in pool.slots() if slot not in busy]
            retried = (lost.pop() for _ in range(len(lost)))
            for slot, unit in zip(free, chain(retried, waiting)):
                running[pool.submit(slot, job, unit)] = slot, unit
            if not running:
                return
            for future in wait(running, _PATIENCE, FIRST_COMPLETED).done:
                _, unit = running.pop(future)
                if isinstance(future.exception(), LostError):
                    lost.append(unit)
                else:
                    yield unit, future.result()


class _LocalPool:
    """A thread for each core. It only waits on workers and judges, so the GIL is no limit."""

    def __init__(self, limits: Limits, cores: int | None) -> None:
        self._benches = [CoreWorkers(limits, core) for core in physical_cores()[:cores]]
        self._threads = ThreadPoolExecutor(len(self._benches))

    def slots(self) -> list[CoreWorkers]:
        return self._benches

    def submit(
        self, slot: CoreWorkers, job: Callable[[CoreWorkers, Any], Any], unit: Any
    ) -> Future[Any]:
        return self._threads.submit(job, slot, unit)

    def close(self) -> None:
        for bench in self._benches:
            bench.abort()
        self._threads.shutdown()
        for bench in self._benches:
            bench.close()


def _pool(limits: Limits, cluster: str | None, cores: int | None) -> Pool:
    if cluster is None:
        return _LocalPool(limits, cores)
    try:
        from sudoku_harness.runner.cluster import DaskPool
    except ModuleNotFoundError:
        raise InputError("--cluster needs Dask: pip install 'sudoku-harness[cluster]'") from None
    return DaskPool(cluster, limits, cores)
