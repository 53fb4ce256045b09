"""Call the kernel until it is done, and meanwhile watch the clock."""

from threading import Event
from time import monotonic
from typing import Any

from sudoku_solvers.protocol import STOPPED
from sudoku_solvers.simd.kernel import Counts, Grids, search


def run(
    memory: Any,
    puzzles: Grids,
    limit: int,
    solutions: Grids,
    counts: Counts,
    timeout: float | None = None,
    cancelled: Event | None = None,
    sharing: bool = True,
) -> None:
    resume = False
    first_seen: dict[int, float] = {}
    while not search(memory, puzzles, limit, solutions, counts, sharing, resume):
        if cancelled and cancelled.is_set():
            raise InterruptedError
        lanes, now, resume = memory[0], monotonic(), True
        if timeout is None:
            continue
        for lane, index in enumerate(lanes["puzzle"].tolist()):
            if lanes["busy"] >> lane & 1 and now - first_seen.setdefault(index, now) > timeout:
                lanes["busy"] ^= 1 << lane
                counts[index] = STOPPED
