"""The one run loop: hand each free core the next task."""

from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from typing import Any, Protocol, TypeVar

from sudoku_harness.errors import InputError, require_positive
from sudoku_harness.options import Progress, Running
from sudoku_harness.runner.idle_spawners import keeping_spawners
from sudoku_harness.runner.pool import CoreWorkers, Job, LocalPool, LostError

Task = TypeVar("Task")
Result = TypeVar("Result")

MOST_LOSSES = 3
"""A task that has lost its machine this often is probably what brings machines down."""

_SECONDS_BETWEEN_LOOKS = 0.25


class Pool(Protocol):
    def slots(self) -> list[Any]:
        """The places where a task can run now."""

    def submit(self, slot: Any, job: Job, task: Any) -> Future[Any]: ...

    def close(self) -> None: ...


def spread(
    job: Callable[[CoreWorkers, Task], Result],
    tasks: Iterable[Task | None],
    running: Running,
    *,
    cluster: str | None = None,
    cores: int | None = None,
) -> Generator[tuple[Task, Result], None, None]:
    """Yield each task with `job(workers, task)`, as they are finished.

    A task is drawn only when a core is free for it. None means that there is no task until a
    running one ends. `cores` caps the cores used on each machine. For a `cluster`, the job must be
    a module-level function, and tasks and results picklable. Closing the iterator, or any
    exception in it, kills every worker.
    """
    require_positive("the number of cores", cores)
    waiting, lost = iter(tasks), list[tuple[Task, int]]()
    started: dict[Future[Result], tuple[object, Task, int]] = {}
    with keeping_spawners(), closing(_pool(running, cluster, cores)) as pool:
        while True:
            busy = [slot for slot, _, _ in started.values()]
            free = [slot for slot in pool.slots() if slot not in busy]
            for slot in free:
                task, losses = lost.pop() if lost else (next(waiting, None), 0)
                if task is None:
                    break
                started[pool.submit(slot, job, task)] = slot, task, losses
            if not started:
                return
            for future in wait(started, _SECONDS_BETWEEN_LOOKS, FIRST_COMPLETED).done:
                _, task, losses = started.pop(future)
                if not isinstance(future.exception(), LostError):
                    yield task, future.result()
                elif losses + 1 < MOST_LOSSES:
                    lost.append((task, losses + 1))
                else:
                    raise InputError(
                        f"{MOST_LOSSES} Dask workers in a row ended while they ran one task; "
                        "their logs may say why, such as a lack of memory"
                    )


def run_all(
    job: Callable[[CoreWorkers, Task], Result],
    tasks: Sequence[Task],
    running: Running,
    cluster: str | None = None,
    progress: Progress | None = None,
) -> list[Result]:
    """The results of `spread`, in the order of the tasks."""
    results: dict[int, Result] = {}
    with closing(spread(job, tasks, running, cluster=cluster)) as finished:
        for task, result in finished:
            results[id(task)] = result
            if progress:
                progress(len(results), len(tasks))
    return [results[id(task)] for task in tasks]


def _pool(running: Running, cluster: str | None, cores: int | None) -> Pool:
    if cluster is None:
        return LocalPool(running, cores)
    try:
        from sudoku_harness.runner.cluster import DaskPool
    except ModuleNotFoundError:
        raise InputError("--cluster needs Dask: pip install 'sudoku-harness[cluster]'") from None
    return DaskPool(cluster, running, cores)
