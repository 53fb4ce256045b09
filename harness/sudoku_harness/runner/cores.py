"""The cores on which workers can be timed without disturbing each other."""

import sys
from contextlib import suppress
from pathlib import Path

import psutil

from sudoku_harness.errors import InputError


def physical_cores() -> list[int]:
    """One logical CPU for each physical core that this process may use."""
    logical = psutil.cpu_count() or 1
    allowed = range(logical) if sys.platform == "darwin" else psutil.Process().cpu_affinity()
    threads_a_core = logical // (psutil.cpu_count(logical=False) or logical)

    def core_of(cpu: int) -> object:
        with suppress(OSError):
            return Path(
                f"/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list"
            ).read_text()
        return cpu // max(1, threads_a_core)

    return sorted({core_of(cpu): cpu for cpu in sorted(allowed, reverse=True)}.values())


def core_groups(cores: list[int], threads: int) -> list[tuple[int, ...]]:
    """Deal the cores out, `threads` to each worker that runs at the same time."""
    if threads > len(cores):
        raise InputError(f"{threads} threads need as many cores, but {len(cores)} may be used")
    return [tuple(cores[at : at + threads]) for at in range(0, len(cores) - threads + 1, threads)]
