"""Read the rest of a large file on another core, while the caller works on what it has."""

from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, Queue
from threading import Event, Thread

from sudoku_harness.puzzles.reader.items import Batch, Fault

_LARGE_BATCH = 4096
"""Until a batch is this large, the input is too small or too mixed to repay a thread."""
_MOST_AHEAD = 4
_POLL_SECONDS = 0.1
"""Not every system lets Ctrl-C end a long wait."""


def read_ahead(items: Iterator[Batch | Fault]) -> Iterator[Batch | Fault]:
    """The same items and the same error, in the same order.

    This is not for a pipe or a terminal, where a read may never return and cannot be called off.
    """
    for item in items:
        yield item
        if isinstance(item, Batch) and len(item.puzzles) >= _LARGE_BATCH:
            yield from _from_thread(items)


def _from_thread(items: Iterator[Batch | Fault]) -> Iterator[Batch | Fault]:
    ready: Queue[Batch | Fault | Exception | None] = Queue(_MOST_AHEAD)
    abandoned = Event()

    def read() -> None:
        try:
            for item in items:
                ready.put(item)
                if abandoned.is_set():
                    return
            ready.put(None)
        except Exception as error:
            ready.put(error)

    Thread(target=read, name="read-ahead", daemon=True).start()  # Ctrl-C does not wait for it.
    try:
        while True:
            try:
                item = ready.get(timeout=_POLL_SECONDS)
            except Empty:
                continue
            if item is None:
                return
            if isinstance(item, Exception):
                raise item
            yield item
    finally:
        abandoned.set()
        with suppress(Empty):  # Make room, so that the thread can end.
            while True:
                ready.get_nowait()
