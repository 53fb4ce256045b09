"""Many puzzles at once: a chunk for each core."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from math import isqrt
from operator import index
from threading import Event
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sudoku_solvers.cores import usable_cores
from sudoku_solvers.geometry import BoardError, Box, Geometry
from sudoku_solvers.rules import Rules, RulesError, RulesLike
from sudoku_solvers.simd import driver_for
from sudoku_solvers.simd.lanes import MAX_PUZZLES
from sudoku_solvers.strict_solver import checked_limit

Grids = NDArray[np.uint8]
Counts = NDArray[np.int64]


def solve_array(
    source: ArrayLike,
    limit: int,
    box: Box | None,
    rules: RulesLike | Sequence[Rules],
    timeout: float | None,
    threads: int | None,
) -> tuple[Grids, Counts]:
    limit = checked_limit(limit)
    puzzles, rules = _read_array(source, box, rules)
    solutions, counts = np.empty_like(puzzles), np.empty(len(puzzles), np.int64)
    threads = index(threads or usable_cores())

    def work(rows: slice, cancelled: Event | None) -> None:
        """Rows that share their rules go to the lanes together."""
        if isinstance(rules, Rules):
            parts = [(rules, rows)]
        else:
            parts = [(rules[row], slice(row, row + 1)) for row in range(len(puzzles))[rows]]
        for own, part in parts:
            driver_for(own).solve_chunk(
                puzzles[part], own, limit, solutions[part], counts[part], timeout, cancelled
            )

    # Below the least, a chunk is done sooner than a thread is started, or leaves lanes idle.
    if not isinstance(rules, Rules):
        least = 1
    elif rules.size < 9 or (rules.size == 9 and rules.is_classic):
        least = max(1, 1024 // limit)
    else:
        least = max(1, 64 // limit)
    _share_out(work, _chunks(len(puzzles), threads, least), threads)
    return solutions, counts


def _chunks(rows: int, threads: int, least: int) -> list[slice]:
    """They shrink towards the end, so that the threads finish together."""
    parts = 1 if threads == 1 else 4 * threads
    chunks, start = [], 0
    while start < rows:
        size = min(max((rows - start) // parts, least), MAX_PUZZLES)
        chunks.append(slice(start, start + size))
        start += size
    return chunks


def _share_out(
    work: Callable[[slice, Event | None], None], chunks: list[slice], threads: int
) -> None:
    """This thread works too, and stops the others if it is interrupted."""
    if (helpers := min(threads, len(chunks)) - 1) < 1:
        for chunk in chunks:
            work(chunk, None)
        return
    waiting, cancelled = iter(chunks), Event()

    def work_on() -> None:
        for chunk in waiting:
            if not cancelled.is_set():
                work(chunk, cancelled)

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


def _read_array(
    source: ArrayLike, box: Box | None, rules: RulesLike | Sequence[Rules]
) -> tuple[Grids, Rules | list[Rules]]:
    puzzles = np.asarray(source)
    if puzzles.ndim != 2 or puzzles.dtype.kind not in "iu":
        raise BoardError(
            f"puzzles are an (n, cells) array of integers, not {puzzles.shape} of {puzzles.dtype}"
        )
    rows, cells = puzzles.shape
    if (size := isqrt(cells)) ** 2 != cells:
        raise BoardError(f"{cells} cells do not make a square board")
    chosen = _choose_rules(source, size, box, rules)
    if isinstance(chosen, list) and len(chosen) != rows:
        raise RulesError(f"there are {rows} puzzles, but rules for {len(chosen)}")
    geometry = Geometry.without_boxes(size)
    signed = puzzles.dtype.kind == "i"
    if puzzles.max(initial=0) > geometry.size or (signed and puzzles.min(initial=0) < 0):
        row, cell = np.argwhere((puzzles < 0) | (puzzles > geometry.size))[0]
        raise BoardError(
            f"puzzles[{row}] holds {puzzles[row, cell]} at {geometry.cell_name(cell)}, "
            f"not a number from 0 to {geometry.size}"
        )
    # To Numba a read-only array is another type, for which it would compile the kernel again.
    puzzles = np.ascontiguousarray(puzzles, np.uint8)
    return puzzles if puzzles.flags.writeable else puzzles.copy(), chosen


def _choose_rules(source: object, size: int, box: Box | None, given: Any) -> Rules | list[Rules]:
    """The rules of all the rows, or of each. A set that knows its own is never solved without."""
    own, geometry = getattr(source, "rules", None), getattr(source, "geometry", None)
    are_names = not isinstance(given, Rules) and not _is_list_of_rules(given)
    if own is not None and not are_names:
        raise RulesError("these puzzles have rules already, to which only names can be added")
    if own is None and are_names:
        if geometry is None or box:
            return Rules.of(size, given, box)
        own = Rules.classic(geometry)

    def fitted(rules: Rules) -> Rules:
        return Rules.of(size, rules.with_names(given) if given and are_names else rules, box)

    stated = given if own is None else own
    return fitted(stated) if isinstance(stated, Rules) else [fitted(one) for one in stated]


def _is_list_of_rules(rules: object) -> bool:
    return isinstance(rules, list | tuple) and any(isinstance(one, Rules) for one in rules)
