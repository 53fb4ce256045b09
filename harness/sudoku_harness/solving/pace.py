"""Choose how many puzzles to search at once, where one may take nanoseconds or minutes.

Answers are passed on after each batch, so slow puzzles need small batches. But a batch has a cost
of its own, which quick puzzles repay only by the thousand.
"""

from collections.abc import Iterable, Iterator
from time import monotonic

from sudoku_harness.puzzles import Batch, Fault

_SMALLEST = 64
_SECONDS = 0.1
_MOST_GROWTH = 4


def paced(items: Iterable[Batch | Fault], is_classic_quick: bool) -> Iterator[Batch | Fault]:
    """Split each batch that may be slow, by how long the caller spent on the part before."""
    size = _SMALLEST
    for item in items:
        if isinstance(item, Fault) or (is_classic_quick and _is_classic_9x9(item)):
            yield item
            continue
        done = 0
        while done < len(item.puzzles):
            part, began = item.select(slice(done, done + size)), monotonic()
            yield part
            growth = _SECONDS / max(monotonic() - began, _SECONDS / _MOST_GROWTH)
            done += len(part.puzzles)
            size = max(_SMALLEST, int(len(part.puzzles) * growth))


def _is_classic_9x9(batch: Batch) -> bool:
    return batch.puzzles.is_classic and batch.puzzles.geometry.size == 9
