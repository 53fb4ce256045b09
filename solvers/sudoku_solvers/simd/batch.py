"""Many puzzles at once: a chunk for each core, with `sat` for whatever the lanes cannot do."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sudoku_solvers.board import BoardError
from sudoku_solvers.front_door import check_limit
from sudoku_solvers.geometry import Box, Geometry
from sudoku_solvers.sat import solve_and_count

Grids = NDArray[np.uint8]
Counts = NDArray[np.int64]


def solve_array(
    source: ArrayLike, limit: int, box: Box | None, timeout: float | None, threads: int | None
) -> tuple[Grids, Counts]:
    check_limit(limit)
    puzzles, geometry = _read_array(source, box)
    solutions, counts = np.empty_like(puzzles), np.empty(len(puzzles), np.int64)
    threads, cancelled = threads or usable_cores(), Event()

    if geometry.size == 9:
        from sudoku_solvers.simd.driver import solve_chunk
        from sudoku_solvers.simd.lanes import MAX_PUZZLES

        # Below this, a chunk is done sooner than a thread is started.
        least, most = max(1, 1024 // limit), MAX_PUZZLES

        def work(rows: slice) -> None:
            solve_chunk(puzzles[rows], limit, solutions[rows], counts[rows], timeout, cancelled)
    else:
        least, most = 1, 8

        def work(rows: slice) -> None:
            for row in range(len(puzzles))[rows]:
                values = puzzles[row].tobytes()
                found, counts[row] = solve_and_count(
                    values, geometry, limit, timeout, None, cancelled
                )
                solutions[row] = np.frombuffer(found, np.uint8) if found else 0

    _share_out(work, _chunks(len(puzzles), threads, least, most), threads, cancelled)
    return solutions, counts


def _chunks(rows: int, threads: int, least: int, most: int) -> list[slice]:
    """They shrink towards the end, so that the threads finish together."""
    chunks, start, parts = [], 0, 1 if threads == 1 else 4 * threads
    while start < rows:
        size = min(max((rows - start) // parts, least), most)
        chunks.append(slice(start, start := start + size))
    return chunks


def _share_out(
    work: Callable[[slice], None], chunks: list[slice], threads: int, cancelled: Event
) -> None:
    """This thread works too, and stops the others if it is interrupted."""
    waiting = iter(chunks)

    def work_on() -> None:
        for chunk in waiting:
            if not cancelled.is_set():
                work(chunk)

    if (helpers := min(threads, len(chunks)) - 1) < 1:
        return work_on()
    with ThreadPoolExecutor(helpers) as pool:
        try:
            jobs = [pool.submit(work_on) for _ in range(helpers)]
            work_on()
            for job in jobs:
                while not wait([job], 0.1).done:  # Not every system lets Ctrl-C end a long wait.
                    pass
                job.result()
        finally:
            cancelled.set()
    return None


def _read_array(source: ArrayLike, box: Box | None) -> tuple[Grids, Geometry]:
    puzzles = np.asarray(source)
    if puzzles.ndim != 2 or puzzles.dtype.kind not in "iu":
        raise BoardError(
            f"puzzles are an (n, cells) array of integers, not {puzzles.shape} of {puzzles.dtype}"
        )
    # A set of puzzles that knows its own box shape must not be solved with another.
    known = getattr(source, "geometry", None)
    geometry = Geometry.of_cells(puzzles.shape[1], box or (known and known.box))
    signed = puzzles.dtype.kind == "i"
    if puzzles.max(initial=0) > geometry.size or (signed and puzzles.min(initial=0) < 0):
        row, cell = np.argwhere((puzzles < 0) | (puzzles > geometry.size))[0]
        raise BoardError(
            f"puzzles[{row}] holds {puzzles[row, cell]} at {geometry.cell_name(cell)}, "
            f"not a number from 0 to {geometry.size}"
        )
    # To Numba a read-only array is another type, for which it would compile the kernel again.
    return np.require(puzzles, np.uint8, ["C_CONTIGUOUS", "WRITEABLE"]), geometry


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
