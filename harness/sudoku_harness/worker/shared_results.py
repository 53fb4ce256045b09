"""Memory shared with the parent: puzzles go in, and each call's result comes out.

A finished call is in it at once, so it outlives the worker, and costs no message.
"""

import mmap
import sys
from pathlib import Path

_HEADER = 8
_WORD_COLUMNS, _BYTE_COLUMNS, _GRID_COLUMNS = 2, 3, 2


def shared_memory(path: str, size: int) -> mmap.mmap:
    """Whoever gives the same path gets the same memory."""
    if sys.platform == "win32":  # A file that is mapped could not be deleted.
        return mmap.mmap(-1, size, tagname=path.replace("\\", "/"))
    try:
        with Path(path).open("a+b") as file:
            if not file.tell():
                file.write(bytes(size))  # A full disk then fails here, and not at a later access.
                file.flush()
            return mmap.mmap(file.fileno(), size)
    except OSError as error:
        error.filename = path
        raise


class SharedResults:
    """Columns over the memory. The parent clears them before each request."""

    def __init__(self, memory: mmap.mmap, rows: int, cells: int) -> None:
        self.rows, rest = rows, memoryview(memory)

        def column(size: int) -> memoryview:
            nonlocal rest
            taken, rest = rest[:size], rest[size:]
            return taken

        self.done = column(_HEADER).cast("q")
        """One number: how many rows are finished."""
        self.nanoseconds, self.counts = (column(8 * rows).cast("q") for _ in range(_WORD_COLUMNS))
        self.endings, self.returned, self.elsewhere = (column(rows) for _ in range(_BYTE_COLUMNS))
        self.answers, self.puzzles = (column(rows * cells) for _ in range(_GRID_COLUMNS))

    @staticmethod
    def size(rows: int, cells: int) -> int:
        return _HEADER + rows * (8 * _WORD_COLUMNS + _BYTE_COLUMNS + _GRID_COLUMNS * cells)
