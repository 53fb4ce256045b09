"""What the benchmarks share: side-by-side timing, fresh puzzles, and a table to print."""

import math
import os
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from time import perf_counter

from sudoku_harness.puzzles import PuzzleSet, isomorphs, read_puzzles
from tests.support import public_data


def race(runners: Mapping[str, Callable[[], object]], rounds: int = 5) -> dict[str, float]:
    """The best seconds of each runner. They take turns, so that noise falls on all alike."""
    best = dict.fromkeys(runners, math.inf)
    for _ in range(rounds):
        for name, run in runners.items():
            start = perf_counter()
            run()
            best[name] = min(best[name], perf_counter() - start)
    return best


@contextmanager
def on_cores(count: int) -> Iterator[None]:
    """Confine this process, and those that it starts, to so many cores. Linux only."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(cores)[-count:])
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def fresh(name: str, count: int | None = None) -> PuzzleSet:
    """Isomorphs of a public set that nothing was tuned to, spread over it or repeating it."""
    puzzles = read_puzzles(public_data(f"sets/{name}"))
    count, size = count or len(puzzles), len(puzzles)
    rows = [i * size // count if count < size else i % size for i in range(count)]
    return isomorphs(puzzles.select(rows), secrets.randbits(32))


def heading(title: str, *columns: str) -> None:
    """Start a Markdown table."""
    print(f"\n{title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
