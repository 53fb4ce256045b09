"""Generate puzzles. A seed gives an endless series of attempts, each independent of the others;
a request takes the first that suit it. So batches and threads change nothing in the result.
"""

from collections.abc import Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import chain
from math import ceil
from threading import Event

import numpy as np

from sudoku_harness.generating.clue_removal import make_classic_puzzles
from sudoku_harness.generating.filling import Filler, choose_filler
from sudoku_harness.generating.request import GenerationRequest, whole_number
from sudoku_harness.generating.variants import batch_size, make_puzzles
from sudoku_harness.options import Progress
from sudoku_harness.puzzles import PuzzleSet
from sudoku_solvers import Box, Rules
from sudoku_solvers.cores import usable_cores

_BATCH = 2048
"""Enough boards to keep every vector lane busy, and few enough to stay in the cache."""


def generate(
    n: int = 1,
    size: int | None = None,
    seed: int | None = None,
    difficulty: str | None = None,
    symmetry: str | None = None,
    box: Box | None = None,
    progress: Progress | None = None,
    *,
    rules: str | Iterable[str] | None = None,
    blanks: int | str | None = None,
) -> PuzzleSet:
    """Make `n` puzzles, each proved to have one solution, which is in `.solutions`.

    `size` is 9 unless `box` implies another. `difficulty` is one of `LEVELS`, and `symmetry` one
    of `SYMMETRIES`. Classic puzzles up to 9x9 are minimal: no clue can go or, with a symmetry, no
    clue together with its images. The set's name holds the seed, also when none was given.

    `rules` are names, such as "killer,diagonal"; the set keeps each puzzle's rules. With `blanks`,
    a number or a share such as "55%", that many cells of a full grid are erased at random, and the
    grid may be one solution of many.
    """
    batches = generate_batches(n, size, seed, difficulty, symmetry, box, rules=rules, blanks=blanks)
    first = next(batches)
    puzzles, solutions = np.empty((2, n, first.geometry.cells), np.uint8)
    done, own_rules = 0, list[Rules]()
    for batch in chain([first], batches):
        assert batch.solutions is not None
        rows = slice(done, done + len(batch))
        done = rows.stop
        puzzles[rows], solutions[rows] = batch.puzzles, batch.solutions
        if batch.rules_of(0).has_own:
            own_rules += map(batch.rules_of, range(len(batch)))
        if progress:
            progress(done, n)
    return replace(
        first, puzzles=puzzles, solutions=solutions, rules=tuple(own_rules) or first.rules
    )


def generate_batches(
    n: int = 1,
    size: int | None = None,
    seed: int | None = None,
    difficulty: str | None = None,
    symmetry: str | None = None,
    box: Box | None = None,
    *,
    rules: str | Iterable[str] | None = None,
    blanks: int | str | None = None,
) -> Generator[PuzzleSet, None, None]:
    """The puzzles of `generate`, a batch at a time, in constant memory."""
    n = whole_number("number of puzzles", n, least=1)
    request = GenerationRequest.of(size, seed, difficulty, symmetry, box, rules, blanks)
    return _batches(n, request, choose_filler(request))


def _batches(
    n: int, request: GenerationRequest, filler: Filler
) -> Generator[PuzzleSet, None, None]:
    cores, abandoned, geometry = usable_cores(), Event(), request.rules.geometry
    if request.is_plain:
        attempt = partial(make_classic_puzzles, request, filler, abandoned=abandoned)
        # A large board takes so long that a small batch already hides the cost of the calls.
        full = _BATCH if geometry.size <= 9 else _BATCH // geometry.cells
    else:
        attempt = partial(make_puzzles, request, filler, abandoned=abandoned)
        full = batch_size(request)
    # NumPy promises this raw stream in every version.
    source = np.random.PCG64(request.seed)
    tried = found = 0
    with ThreadPoolExecutor(cores) as pool:
        try:
            while True:
                # As many attempts as the yield so far suggests, within a bound on memory.
                attempts = min((n - found) * (tried + 1) // (found + 1), 8 * cores * full)
                tried += attempts
                parts = max(ceil(attempts / full), min(cores, attempts))
                streams = np.array_split(source.random_raw(attempts), parts)
                for batch in pool.map(attempt, streams):
                    if len(batch):
                        yield batch.select(slice(n - found))
                    found += len(batch)
                    if found >= n:
                        return
        finally:
            abandoned.set()
