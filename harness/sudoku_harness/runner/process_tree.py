"""A worker and all that it has started: their time and memory, and pausing and killing them."""

import sys
from contextlib import suppress
from time import monotonic

import psutil

from sudoku_harness.runner.spawning import SECONDS_TO_CLEAR_UP, WATCHDOGS
from sudoku_harness.worker.usage import ClockReading, UsageClock

_WATCHDOG_THREADS = 2
_SECONDS_BETWEEN_SUMS = 0.25


class ProcessTree:
    def __init__(self, pid: int) -> None:
        self._clock = UsageClock(pid)
        self._known = {pid: psutil.Process(pid)}
        self._paused: list[psutil.Process] = []
        self._next_sum = 0.0

    def read(self) -> ClockReading:
        """Read the clock, and learn of any new process."""
        reading = self._clock.read()
        for pid in self._clock.pids:
            with suppress(psutil.Error):
                if pid not in self._known:
                    self._known[pid] = psutil.Process(pid)
        return reading

    def memory(self) -> int:
        """Resident bytes. A page that several of the processes share counts once."""
        members, sizes = self._members(), [0]
        for member in members:
            with suppress(psutil.Error):
                sizes.append(member.memory_info().rss)
        used = max(sizes)
        # Finding what is shared takes a walk through every page, so it is done seldom.
        if len(members) > 1 and monotonic() > self._next_sum:
            used = max(used, sum(map(_own_share, members)))
            self._next_sum = monotonic() + _SECONDS_BETWEEN_SUMS
        return used

    def pause(self) -> None:
        """Keep any thread or process that the solver has left from running until `resume`."""
        if self._clock.threads > WATCHDOGS * _WATCHDOG_THREADS + 1:
            self._paused = self._members()
            for member in self._paused:
                with suppress(psutil.Error):
                    member.suspend()

    def resume(self) -> None:
        while self._paused:
            with suppress(psutil.Error):
                self._paused.pop().resume()

    def kill(self) -> None:
        """Those that have left the tree too. psutil never takes a new process for an old one."""
        members = list(self._known.values())[WATCHDOGS:]
        for member in members:
            with suppress(psutil.Error):
                member.kill()
        if sys.platform == "win32":  # Their working folder cannot be removed until they are gone.
            psutil.wait_procs(members, SECONDS_TO_CLEAR_UP)

    def _members(self) -> list[psutil.Process]:
        return [self._known[pid] for pid in self._clock.pids[WATCHDOGS:] if pid in self._known]


def _own_share(process: psutil.Process) -> int:
    """Its part of the shared pages where the system tells that, and else its private pages."""
    with suppress(psutil.Error, OSError):  # On Windows, psutil passes on the system's own errors.
        if sys.platform == "darwin":  # It tells neither of another process, and asking can hang.
            return process.memory_info().rss
        memory = process.memory_full_info()
        return int(getattr(memory, "pss", memory.uss))
    return 0
