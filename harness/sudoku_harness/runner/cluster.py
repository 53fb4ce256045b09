"""A pool of cores on the workers of a Dask cluster.

Cores are dealt out here, not by Dask, so that two of its workers on one machine never time
solvers on the same core.
"""

import logging
import socket
import threading
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from typing import Any

import distributed

from sudoku_harness.errors import InputError
from sudoku_harness.options import Running
from sudoku_harness.runner.idle_spawners import keeping_spawners
from sudoku_harness.runner.pool import CoreWorkers, Job, LostError, core_groups, physical_cores

_CONNECT_SECONDS = 10
_WAIT_FOR_WORKERS = 30.0
_SECONDS_BETWEEN_UPDATES = 0.5
_IDLE_SECONDS = 120.0


@dataclass(frozen=True)
class _Slot:
    worker: str
    host: str
    cores: tuple[int, ...]


@dataclass(frozen=True)
class _Machine:
    host: str
    cores: list[int]
    version: str


class _Client(distributed.Client):
    def start(self, **options: Any) -> None:
        """Dask leaves a client that could not connect to hang, and complain, when Python exits."""
        try:
            super().start(**options)  # type: ignore[no-untyped-call]
        except BaseException:
            self.close()  # type: ignore[no-untyped-call]
            raise


class DaskPool:
    def __init__(self, address: str, running: Running, cores: int | None) -> None:
        self._address, self._running, self._cores = address, running, cores
        self._run = uuid.uuid4().hex
        self._machines: dict[str, _Machine] = {}
        self._slots: list[_Slot] = []
        self._futures: dict[_Slot, tuple[distributed.Future[Any], Future[Any]]] = {}
        self._next_update = 0.0
        if not address.strip():  # Without one, Dask would start a cluster of its own.
            raise InputError("--cluster takes a scheduler's address, such as tcp://127.0.0.1:8786")
        try:
            self._client: distributed.Client = _Client(  # type: ignore[no-untyped-call]
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError, TypeError):
            raise InputError(f"no Dask scheduler answers at {address}") from None

    def slots(self) -> list[_Slot]:
        give_up = time.monotonic() + _WAIT_FOR_WORKERS
        while not self._slots or time.monotonic() > self._next_update:
            self._update_slots()
            self._next_update = time.monotonic() + _SECONDS_BETWEEN_UPDATES
            if not self._slots:
                if time.monotonic() > give_up:
                    raise InputError(f"the Dask scheduler at {self._address} has no workers")
                time.sleep(_SECONDS_BETWEEN_UPDATES)
        return self._slots

    def submit(self, slot: _Slot, job: Job, task: Any) -> Future[Any]:
        # As arguments, lists and tuples would be searched for Dask's own tasks.
        work = partial(_work, (self._run, slot.cores), self._running, job, task)
        future = self._client.submit(work, workers=[slot.worker], pure=False)
        self._futures[slot] = future, (outcome := Future[Any]())
        # A thread each, because fetching a result waits for ever if its worker has just died.
        threading.Thread(target=_relay, args=(future, outcome), daemon=True).start()
        return outcome

    def close(self) -> None:
        with _without_log("distributed.client"), suppress(OSError), self._client:
            if self._client.status == "running":
                self._client.run(_close_run, self._run, on_error="ignore")

    def _update_slots(self) -> None:
        """Drop the slots of workers that are gone, and deal free cores to those with threads."""
        try:
            if self._client.status != "running":
                raise OSError
            threads = self._client.nthreads()
        except OSError:
            raise InputError(f"the Dask scheduler at {self._address} has gone") from None
        for slot in [slot for slot in self._slots if slot.worker not in threads]:
            self._slots.remove(slot)
            self._machines.pop(slot.worker, None)
            if slot in self._futures:
                self._client.cancel(self._futures.pop(slot)[0])
        if new := sorted(threads.keys() - self._machines.keys()):
            self._add_machines(new)
        for turn in range(max(threads.values(), default=0)):
            for worker in sorted(threads.keys() & self._machines.keys()):
                machine = self._machines[worker]
                taken = [slot for slot in self._slots if slot.host == machine.host]
                groups = core_groups(machine.cores[: self._cores], self._running.threads)
                free = [cores for cores in groups if all(s.cores != cores for s in taken)]
                its_slots = sum(slot.worker == worker for slot in taken)
                if free and its_slots <= turn < threads[worker]:
                    self._slots.append(_Slot(worker, machine.host, free[0]))

    def _add_machines(self, workers: list[str]) -> None:
        ours = version("sudoku-harness")
        machines = self._client.run(_describe, workers=workers, on_error="return")
        for worker, machine in machines.items():
            if isinstance(machine, OSError):
                continue  # It has just died, and will be gone from the next update.
            if not isinstance(machine, _Machine) or machine.version != ours:
                raise InputError(f"the Dask worker {worker} needs sudoku-harness {ours} installed")
            self._machines[worker] = machine


@contextmanager
def _without_log(name: str) -> Iterator[None]:
    """A client that is closed while it looks for a lost scheduler logs a long traceback."""
    logger = logging.getLogger(name)
    before, logger.disabled = logger.disabled, True
    try:
        yield
    finally:
        logger.disabled = before


def _relay(future: "distributed.Future[Any]", outcome: Future[Any]) -> None:
    try:
        outcome.set_result(future.result())
    except BaseException as error:
        lost = future.cancelled() or isinstance(error, distributed.KilledWorker)
        outcome.set_exception(LostError() if lost else error)


# What follows runs in Dask's workers.


_Key = tuple[str, tuple[int, ...]]
"""A run, and the cores of one of its slots."""
_core_workers: dict[_Key, CoreWorkers] = {}
_idle_timers: dict[_Key, threading.Timer] = {}


def _describe() -> _Machine:
    return _Machine(socket.gethostname(), physical_cores(), version("sudoku-harness"))


def _work(key: _Key, running: Running, job: Job, task: Any) -> Any:
    if timer := _idle_timers.pop(key, None):
        timer.cancel()
    workers = _core_workers.setdefault(key, CoreWorkers(running, cores=key[1]))
    try:
        with keeping_spawners():
            return job(workers, task)
    finally:
        # A client that was killed never says that its run is over.
        _idle_timers[key] = timer = threading.Timer(_IDLE_SECONDS, _close, [key])
        timer.daemon = True
        timer.start()


def _close_run(run: str) -> None:
    for key in [key for key in list(_core_workers) if key[0] == run]:
        _core_workers[key].abort()
        _close(key)


def _close(key: _Key) -> None:
    if timer := _idle_timers.pop(key, None):
        timer.cancel()
    if workers := _core_workers.pop(key, None):
        workers.close()
