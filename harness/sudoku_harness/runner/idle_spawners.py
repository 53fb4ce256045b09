"""Let one solver's watchdog fork the next solver's workers, since a new one costs 50 ms."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from sudoku_harness.options import Running
from sudoku_harness.runner.spawning import Spawner

_lock = threading.Lock()
_idle: list[Spawner] = []
_keepers = 0


@contextmanager
def keeping_spawners() -> Iterator[None]:
    """Spawners that are given back stay up until the last of these contexts has ended."""
    global _keepers
    with _lock:
        _keepers += 1
    try:
        yield
    finally:
        with _lock:
            _keepers -= 1
            _close_unless_kept()


def take_spawner(running: Running) -> Spawner:
    new = Spawner(running)
    with _lock:
        for spawner in reversed(_idle):
            if spawner.environment == new.environment:
                _idle.remove(spawner)
                return spawner
    return new


def give_back(spawner: Spawner) -> None:
    with _lock:
        _idle.append(spawner)
        _close_unless_kept()


def _close_unless_kept() -> None:
    while _idle and not _keepers:
        _idle.pop().close()
