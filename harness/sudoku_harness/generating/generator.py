"""Generate puzzles. A seed gives an endless series of attempts, each independent of the others;
a request takes the first that suit it. So batches and threads change nothing in the result.
"""

import secrets
from collections.abc import Callable, Collection, Generator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from itertools import chain
from math import ceil
from numbers import Integral
from threading import Event

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.errors import InputError
from sudoku_harness.generating.clue_removal import full_grids, remove_clues
from sudoku_harness.generating.kernels.logic import EASY, EXPERT, HARD, MEDIUM
from sudoku_harness.generating.kernels.randomness import Streams
from sudoku_harness.generating.measures import LEVELS, levels, search
from sudoku_harness.generating.symmetry import SYMMETRIES
from sudoku_harness.puzzles import Grids, PuzzleSet
from sudoku_solvers import BoardError, Box, Geometry, solve_many
from sudoku_solvers.simd.batch import usable_cores

_BATCH = 2048
"""Enough boards to keep every vector lane busy, and few enough to stay in the cache."""

_HIGHEST = {4: EASY, 6: HARD}
"""Singles solve every 4x4 puzzle. With some symmetries, expert 6x6 puzzles never turn up."""


def generate(
    n: int = 1,
    size: int | None = None,
    seed: int | None = None,
    difficulty: str | None = None,
    symmetry: str | None = None,
    box: Box | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> PuzzleSet:
    """Make `n` puzzles, each proved to have one solution, which is in `.solutions`.

    `size` is 9 unless `box` implies another. `difficulty` is one of `LEVELS`, and `symmetry` one
    of `SYMMETRIES`. Up to 9x9 the puzzles are minimal: no clue can go or, with a symmetry, no clue
    together with its images. The set's name holds the seed, also when none was given.
    """
    batches = generate_batches(n, size, seed, difficulty, symmetry, box)
    first = next(batches)
    puzzles, solutions = np.empty((2, n, first.geometry.cells), np.uint8)
    done = 0
    for batch in chain([first], batches):
        assert batch.solutions is not None
        rows = slice(done, done := done + len(batch))
        puzzles[rows], solutions[rows] = batch.puzzles, batch.solutions
        if progress:
            progress(done, n)
    return replace(first, puzzles=puzzles, solutions=solutions)


def generate_batches(
    n: int = 1,
    size: int | None = None,
    seed: int | None = None,
    difficulty: str | None = None,
    symmetry: str | None = None,
    box: Box | None = None,
) -> Generator[PuzzleSet, None, None]:
    """The puzzles of `generate`, a batch at a time, in constant memory."""
    n = _whole("number of puzzles", n, least=1)
    seed = new_seed() if seed is None else _whole("seed", seed, least=0)
    if size is None:
        size = box[0] * box[1] if box else 9
    try:
        geometry = Geometry.of(size, box)
    except BoardError as error:
        raise InputError(str(error)) from None
    level = None if difficulty is None else _level(difficulty, size)
    symmetry = "none" if symmetry is None else _choice("symmetry", symmetry, SYMMETRIES)
    return _batches(n, _Job(seed, geometry, level, symmetry))


def new_seed() -> int:
    return secrets.randbits(48)


def _whole(what: str, number: object, least: int) -> int:
    if not isinstance(number, Integral) or int(number) < least:
        raise InputError(f"the {what} must be a whole number from {least}, not {number!r}")
    return int(number)


def _choice(what: str, name: str, choices: Collection[str]) -> str:
    if name not in choices:
        raise InputError(f"the {what} must be one of {', '.join(choices)}, not {name!r}")
    return name


def _level(difficulty: str, size: int) -> int:
    level = LEVELS.index(_choice("difficulty", difficulty, LEVELS))
    if level > (highest := _HIGHEST.get(size, EXPERT)):
        raise InputError(
            f"a {size}x{size} board is too small for {difficulty} puzzles; "
            f"it offers {', '.join(LEVELS[: highest + 1])}"
        )
    return level


@dataclass(frozen=True)
class _Job:
    seed: int
    geometry: Geometry
    level: int | None
    symmetry: str
    abandoned: Event = field(default_factory=Event)

    def attempt(self, streams: Streams) -> PuzzleSet:
        """Make a puzzle for each stream, and keep those of the right level."""
        grids = full_grids(streams, self.geometry)
        puzzles = remove_clues(grids, streams, self.geometry, self.symmetry, self.prove)
        batch = PuzzleSet(f"seed-{self.seed}", puzzles, self.geometry, grids)
        if self.level is None:
            return batch
        return batch.select(levels(puzzles, self.geometry, min(self.level, HARD)) == self.level)

    def prove(self, puzzles: Grids) -> NDArray[np.bool_]:
        if self.abandoned.is_set():
            raise CancelledError
        if self.geometry.size > 9:
            # A solution reached by deduction is the only one, and deduction has no heavy tail.
            ceiling = MEDIUM if self.level is None else self.level
            return levels(puzzles, self.geometry, ceiling) <= ceiling
        if self.geometry.size < 9:  # Here `solve_many` would build a SAT formula for each board.
            counts, _ = search(puzzles, self.geometry)
        else:
            _, counts = solve_many(puzzles, 2, self.geometry.box, threads=1)
        return np.equal(counts, 1)


def _batches(n: int, job: _Job) -> Generator[PuzzleSet, None, None]:
    cores, cells = usable_cores(), job.geometry.cells
    # A large board takes so long that a small batch already hides the cost of the calls.
    full = _BATCH if job.geometry.size <= 9 else _BATCH // cells
    # NumPy promises this raw stream in every version.
    source = np.random.PCG64(job.seed)
    tried = found = 0
    with ThreadPoolExecutor(cores) as pool:
        try:
            while True:
                # As many attempts as the yield so far suggests, within a bound on memory.
                attempts = min((n - found) * (tried + 1) // (found + 1), 8 * cores * full)
                tried += attempts
                parts = max(ceil(attempts / full), min(cores, attempts))
                for batch in pool.map(
                    job.attempt, np.array_split(source.random_raw(attempts), parts)
                ):
                    if len(batch):
                        yield batch.select(slice(n - found))
                    if (found := found + len(batch)) >= n:
                        return
        finally:
            job.abandoned.set()
