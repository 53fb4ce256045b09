"""Memory shared with the parent: puzzles go in, and each call's result comes out.

A finished call is in it at once, so it outlives the worker, and costs no message.
"""

import mmap
import sys
from collections.abc import Callable
from itertools import accumulate, pairwise
from pathlib import Path

_LEAST_BYTES = 1 << 18


def shared_memory(folder: Path, size: int) -> mmap.mmap:
    """Whoever gives the same folder and size gets the same memory."""
    path = folder / f"results-{size}"
    if sys.platform == "win32":  # A file that is mapped could not be deleted.
        return mmap.mmap(-1, size, tagname=path.as_posix())
    try:
        with path.open("a+b") as file:
            if not file.tell():
                file.write(bytes(size))  # A full disk then fails here, and not at a later access.
                file.flush()
            return mmap.mmap(file.fileno(), size)
    except OSError as error:
        error.filename = str(path)
        raise


class SharedResults:
    """Columns over the memory. The parent clears them before each request."""

    def __init__(self, memory_of_size: Callable[[int], mmap.mmap], rows: int, cells: int) -> None:
        sizes = [8, 8 * rows, 8 * rows, rows, rows, rows, rows * cells, rows * cells]
        room = max(_LEAST_BYTES, 1 << sum(sizes).bit_length())  # Few sizes make few files.
        self.rows, self.memory = rows, memoryview(memory_of_size(room))[: sum(sizes)]
        columns = [self.memory[start:end] for start, end in pairwise(accumulate([0, *sizes]))]
        self.done = columns[0].cast("q")
        """One number: how many rows are finished."""
        self.nanoseconds, self.counts = (column.cast("q") for column in columns[1:3])
        self.endings, self.returned, self.elsewhere, self.answers, self.puzzles = columns[3:]
