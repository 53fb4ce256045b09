"""Generate puzzles. A seed gives an endless series of attempts, each independent of the others;
a request takes the first that suit it. So batches and threads change nothing in the result.
"""

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from itertools import chain
from math import ceil
from threading import Event

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.generating.clue_removal import full_grids, remove_clues
from sudoku_harness.generating.filling import Filler, choose_filler
from sudoku_harness.generating.kernels.logic import HARD, MEDIUM
from sudoku_harness.generating.kernels.randomness import Streams
from sudoku_harness.generating.measures import levels, search
from sudoku_harness.generating.request import GenerationRequest, whole_number
from sudoku_harness.generating.variants import batch_size, make_puzzles
from sudoku_harness.puzzles import Grids, PuzzleSet
from sudoku_solvers import Box, Rules, solve_many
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
    progress: Callable[[int, int], None] | None = None,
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
    return _batches(n, _Job(request, choose_filler(request)))


@dataclass(frozen=True)
class _Job:
    request: GenerationRequest
    filler: Filler
    abandoned: Event = field(default_factory=Event)

    @property
    def is_plain(self) -> bool:
        """Classic puzzles with one solution have a method of their own, which is far faster."""
        return self.request.is_classic and self.request.blanks is None

    @property
    def batch_size(self) -> int:
        if not self.is_plain:
            return batch_size(self.request)
        # A large board takes so long that a small batch already hides the cost of the calls.
        geometry = self.request.rules.geometry
        return _BATCH if geometry.size <= 9 else _BATCH // geometry.cells

    def attempt(self, streams: Streams) -> PuzzleSet:
        """Make a puzzle for each stream, and keep those that suit the request."""
        if not self.is_plain:
            return make_puzzles(self.request, self.filler, streams, self.abandoned)
        geometry, level = self.request.rules.geometry, self.request.level
        grids = full_grids(streams, geometry)
        puzzles = remove_clues(grids, streams, geometry, self.request.symmetry, self.prove)
        batch = PuzzleSet(self.request.set_name, puzzles, geometry, grids)
        if level is None:
            return batch
        return batch.select(levels(puzzles, geometry, min(level, HARD)) == level)

    def prove(self, puzzles: Grids) -> NDArray[np.bool_]:
        if self.abandoned.is_set():
            raise CancelledError
        geometry, level = self.request.rules.geometry, self.request.level
        if geometry.size > 9:
            # A solution reached by deduction is the only one, and deduction has no heavy tail.
            ceiling = MEDIUM if level is None else level
            return levels(puzzles, geometry, ceiling) <= ceiling
        if geometry.size < 9:  # So small a board is searched sooner than the lanes are set up.
            counts, _ = search(puzzles, geometry)
        else:
            _, counts = solve_many(puzzles, 2, geometry.box, threads=1)
        return np.equal(counts, 1)


def _batches(n: int, job: _Job) -> Generator[PuzzleSet, None, None]:
    cores, full = usable_cores(), job.batch_size
    # NumPy promises this raw stream in every version.
    source = np.random.PCG64(job.request.seed)
    tried = found = 0
    with ThreadPoolExecutor(cores) as pool:
        try:
            while True:
                # As many attempts as the yield so far suggests, within a bound on memory.
                attempts = min((n - found) * (tried + 1) // (found + 1), 8 * cores * full)
                tried += attempts
                parts = max(ceil(attempts / full), min(cores, attempts))
                streams = np.array_split(source.random_raw(attempts), parts)
                for batch in pool.map(job.attempt, streams):
                    if len(batch):
                        yield batch.select(slice(n - found))
                    found += len(batch)
                    if found >= n:
                        return
        finally:
            job.abandoned.set()
