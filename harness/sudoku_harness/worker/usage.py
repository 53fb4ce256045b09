"""The time that a process and all its descendants have had, whatever else the machine is doing.

Time limits are kept on this clock. It runs while they compute, sleep or wait for input, and stands
still while they are ready to run but the processor is given to others.
"""

import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import monotonic

_KERNEL_COUNTS_WAITING = sys.platform == "linux" and Path("/proc/self/schedstat").exists()
_LEAST_SHARE = 0.2
"""Where the system does not tell waiting from sleeping, idle time counts at this rate."""
_SECONDS_BETWEEN_SEARCHES = 0.25


@dataclass(frozen=True)
class ClockReading:
    now: float
    running: float
    waiting: float
    """Both are summed over every thread that has been seen."""

    def since(self, earlier: "ClockReading") -> float:
        """Threads that run side by side count once, and do not excuse each other's waiting."""
        elapsed = self.now - earlier.now
        running = min(self.running - earlier.running, elapsed)
        if not _KERNEL_COUNTS_WAITING:
            return max(running, _LEAST_SHARE * elapsed)
        return max(running, elapsed - (self.waiting - earlier.waiting))


class UsageClock:
    def __init__(self, pid: int) -> None:
        self.pids = [pid]
        """The process and then its descendants, as of the last reading."""
        self.threads = 0
        """How many they have between them."""
        self._last: dict[int, tuple[float, float]] = {}
        self._running = self._waiting = 0.0
        self._next_search = 0.0

    def read(self) -> ClockReading:
        times = self._read_proc() if _KERNEL_COUNTS_WAITING else self._read_psutil()
        for thread, (running, waiting) in times.items():
            ran_before, waited_before = self._last.get(thread, (0.0, 0.0))
            self._running += running - ran_before
            self._waiting += waiting - waited_before
        self._last = times
        return ClockReading(monotonic(), self._running, self._waiting)

    def _read_proc(self) -> dict[int, tuple[float, float]]:
        """Linux gives each thread's nanoseconds on a processor and in the queue for one."""
        times, pids = {}, self.pids[:1]
        for pid in pids:
            with suppress(OSError, ValueError):  # It has just ended.
                for thread in os.listdir(f"/proc/{pid}/task"):  # noqa: PTH208
                    running, waiting, _ = _numbers_in(f"/proc/{pid}/task/{thread}/schedstat")
                    times[int(thread)] = running / 1e9, waiting / 1e9
                    pids += _numbers_in(f"/proc/{pid}/task/{thread}/children")
        self.pids, self.threads = pids, len(times)
        return times

    def _read_psutil(self) -> dict[int, tuple[float, float]]:
        import psutil

        if monotonic() > self._next_search:  # It goes through every process of the machine.
            self._next_search = monotonic() + _SECONDS_BETWEEN_SEARCHES
            with suppress(psutil.Error):
                children = psutil.Process(self.pids[0]).children(recursive=True)
                self.pids = self.pids[:1] + [child.pid for child in children]
        times, self.threads = {}, 0
        for pid in self.pids:
            with suppress(psutil.Error):
                process = psutil.Process(pid)
                times[pid] = sum(process.cpu_times()[:2]), 0.0
                self.threads += process.num_threads()
        return times


def _numbers_in(path: str) -> list[int]:
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123
        return [int(word) for word in file.read().split()]
