"""Search in a second thread, while this one writes the last answers and reads the next puzzles.

On easy puzzles, reading and writing take longer than the search, and cannot use a second core
themselves. On hard ones it is better to give the search every core, so each batch chooses anew.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from time import perf_counter
from typing import TYPE_CHECKING, TypeVar

from sudoku_harness.errors import InputError

if TYPE_CHECKING:
    from multiprocessing.pool import AsyncResult, ThreadPool

Result = TypeVar("Result")


def overlapped(searches: Iterable[Callable[[int], Result]], cores: int) -> Iterator[Result]:
    """The result of each search, in order. A search is called with its number of threads.

    A result may be held back until the next search has been drawn, so drawing must never wait for
    someone who waits for that result.
    """
    running: list[AsyncResult[tuple[Result, float]]] = []
    searching = math.inf  # The seconds of the last search, on all its cores together.
    with ExitStack() as stack:
        thread, since = None, perf_counter()
        try:
            for search in searches:
                between = perf_counter() - since
                at_once, in_turn = max(searching, between), searching / cores + between
                overlaps = cores > 1 and at_once < in_turn
                if overlaps:
                    thread = thread or stack.enter_context(_second_thread())
                    running.append(thread.apply_async(_timed, (search, 1)))
                while len(running) > (1 if overlaps else 0):
                    result, searching = running.pop(0).get()
                    since = perf_counter()
                    yield result
                if not overlaps:
                    result, seconds = _timed(search, cores)
                    searching, since = seconds * cores, perf_counter()
                    yield result
        except InputError:  # What was read before the fault still gets its answers.
            yield from (last.get()[0] for last in running)
            raise
        yield from (last.get()[0] for last in running)


def _timed(search: Callable[[int], Result], threads: int) -> tuple[Result, float]:
    start = perf_counter()
    return search(threads), perf_counter() - start


def _second_thread() -> "ThreadPool":
    """Unlike an executor's thread, this one need not finish its search after Ctrl-C."""
    from multiprocessing.pool import ThreadPool  # A small file does not wait for it.

    return ThreadPool(1)
