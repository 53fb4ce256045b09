"""Choose how many puzzles to search at once, where one may take nanoseconds or minutes.

Answers are passed on after each batch, so slow puzzles need small batches. But a batch has a cost
of its own, which quick puzzles repay only by the thousand.
"""

from collections.abc import Callable, Iterator
from time import monotonic

from sudoku_harness.puzzles import Batch

_SMALLEST = 64
_SECONDS = 0.1
_MOST_GROWTH = 4


class Pace:
    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock, self._size = clock, _SMALLEST

    def split(self, batch: Batch) -> Iterator[Batch]:
        """Parts of the batch, each sized by how long the caller spent on the one before."""
        done = 0
        while done < len(batch.puzzles):
            part, began = batch.select(slice(done, done + self._size)), self._clock()
            yield part
            count, seconds = len(part.puzzles), self._clock() - began
            done += count
            growth = _SECONDS / max(seconds, _SECONDS / _MOST_GROWTH)
            self._size = max(_SMALLEST, int(count * growth))
