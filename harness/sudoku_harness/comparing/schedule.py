"""Cut a plan into units of work, as the run shows how long they take."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from sudoku_harness.comparing.measuring import (
    BATCH_SIZES,
    TRACED_BOARDS,
    TRACED_SECONDS,
    Batch,
    Race,
    Survey,
    Unit,
)
from sudoku_harness.comparing.records import Plan, Record, SetPlan, Tally
from sudoku_harness.comparing.stats import CLOSE, Floats, Labels, Mask
from sudoku_harness.puzzles import PuzzleSet, isomorphs
from sudoku_harness.verdict import Verdict
from sudoku_harness.worker.spec import SolverSpec

STAGES = 10
UNIT_SECONDS = 1.0
"""About as much as a kill can cost, and a budget be overrun by."""
GROWTH = 4
"""A unit has at most this many times the boards that its pace was judged on."""

SURVEY_SHARE = 0.25
"""Counting effort may take this share of a budget, on top of it."""

_OVERHEAD = 5e-6
_BLOCK = 8192
"""Boards are made this many at a time, each block from its own stream of the seed."""
_FEWEST_CLOSE = 3
_RECENT_BOARDS = 100


class _Track:
    """How far one set has come, and what its boards cost."""

    def __init__(self, index: int, plan: SetPlan, seed: int, solvers: int) -> None:
        self.index, self.plan, self.seed = index, plan, seed
        self.waiting = np.ones(plan.boards, np.bool_)
        self.batched = self.surveyed = False
        self.stage = 0
        self.lives = (0,) * solvers
        """Which of each solver's processes ran the latest unit."""
        self.spent = 0.0
        self.seen = 0
        self.totals = np.zeros(solvers)
        self.recent = np.empty((solvers, 0))
        """Log times on the latest boards; NaN where a board went unsolved."""
        self.traceable = np.ones((solvers, min(TRACED_BOARDS, plan.boards)), np.bool_)
        """Which of the first boards are not known to be too slow, or unsolved."""
        self._cursor = 0
        self._block: tuple[int, PuzzleSet] | None = None

    @property
    def paces(self) -> Floats:
        """Each solver's seconds per board."""
        return self.totals / max(self.seen, 1) + _OVERHEAD

    def next_start(self) -> int | None:
        if not (ahead := self.waiting[self._cursor :]).any():
            return None
        self._cursor += int(ahead.argmax())
        return self._cursor

    def take(self, start: int) -> PuzzleSet:
        """The next boards: no more than fit a unit, a block, a stage or a gap in a resumed run."""
        (number, first), puzzles = divmod(start, _BLOCK), self.plan.puzzles
        stage_end = -(-(start * STAGES // self.plan.boards + 1) * self.plan.boards // STAGES)
        size = min(
            int(UNIT_SECONDS / self.paces.sum()),
            GROWTH * self.seen,
            _BLOCK - first,
            stage_end - start,
        )
        if puzzles.keep_order:  # The next round repeats these boards, so it needs new processes.
            size = min(size, len(puzzles) - start % len(puzzles))
        size = int(self.waiting[start : start + max(size, 1)].cumprod().sum())
        self.waiting[start : start + size] = False
        if self._block is None or self._block[0] != number:
            positions = np.arange(start - first, min(start - first + _BLOCK, self.plan.boards))
            self._block = number, self._boards(positions, number + 1)
        return self._block[1].select(slice(first, first + size))

    def learn(self, start: int, solved: Mask, seconds: Floats) -> None:
        """Take in a race: each array has a row for each solver, and a column for each board."""
        size = seconds.shape[1]
        self.waiting[start : start + size] = False
        self.totals += seconds.sum(axis=1)
        self.seen += size
        latest = np.where(solved, np.log(seconds + 1e-9), np.nan)
        self.recent = np.hstack([self.recent, latest])[:, -_RECENT_BOARDS:]
        early = self.traceable[:, start : start + size]
        early &= (solved & (seconds < TRACED_SECONDS))[:, : early.shape[1]]

    def first_boards(self) -> PuzzleSet:
        return self._boards(np.arange(self.traceable.shape[1]), 1)

    def batch(self) -> PuzzleSet:
        puzzles, positions = self.plan.puzzles, np.arange(BATCH_SIZES[-1])
        return self._boards(positions[: len(puzzles)] if puzzles.keep_order else positions, 0)

    def _boards(self, positions: Labels, stream: int) -> PuzzleSet:
        puzzles = self.plan.puzzles.select(positions % len(self.plan.puzzles))
        return puzzles if puzzles.keep_order else isomorphs(puzzles, [self.seed, stream])


class Schedule:
    """Draw units by iterating, and pass each result to `learn`.

    The set that has had the least time goes next. So a budget is shared equally, cheap sets hand
    on what they do not need, and a run that is stopped has something on every set.
    """

    def __init__(
        self,
        plan: Plan,
        specs: Sequence[SolverSpec],
        recorded: Iterable[Record] = (),
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._specs, self._budget, self._clock = tuple(specs), plan.budget, clock
        self._tracks = [_Track(*each, plan.seed, len(specs)) for each in enumerate(plan.sets)]
        self._lives = [0] * len(specs)
        self._advances: dict[tuple[int, int], float] = {}
        self._began: float | None = None
        self._done, self._total = 0, sum(each.boards for each in plan.sets)
        for record in recorded:
            self._absorb(record)

    def __iter__(self) -> Iterator[Unit]:
        while race := self._next_race():
            yield race
        for track in self._tracks:
            if not track.batched:
                yield Batch(track.index, track.batch(), track.plan.count, self._specs)
        seconds = SURVEY_SHARE * (self._budget or math.inf) / len(self._tracks)
        for track in self._tracks:
            if not track.surveyed:
                boards = track.first_boards()
                wanted = track.traceable & ~track.waiting[: len(boards)]
                yield Survey(track.index, boards, track.plan.count, self._specs, wanted, seconds)

    def learn(self, record: Record) -> None:
        # The budget runs from the first result: loading solvers is not what it is for.
        self._began = self._clock() if self._began is None else self._began
        self._absorb(record)

    def progress(self) -> tuple[int, int]:
        """Boards done and planned; or, if the budget will end first, the same share of them."""
        by_the_clock = int(min(self._budget_used(), 1) * self._total)
        return max(self._done, by_the_clock), self._total

    def _absorb(self, record: Record) -> None:
        track = self._tracks[record.set]
        if isinstance(record, Tally):
            track.surveyed = True
        elif record.batch:
            track.batched = True
        else:
            outcomes = [record.outcomes[spec.name] for spec in self._specs]
            solved = np.array([each.verdicts for each in outcomes]) == Verdict.OK.code
            track.learn(
                record.start, solved, np.array([each.nanoseconds for each in outcomes]) / 1e9
            )
            track.spent += record.seconds - self._advances.pop((record.set, record.start), 0)
            self._done += len(record.boards)

    def _budget_used(self) -> float:
        if self._budget is None or self._began is None:
            return 0
        return (self._clock() - self._began) / self._budget

    def _next_race(self) -> Race | None:
        used = self._budget_used()
        for track in sorted(self._tracks, key=lambda track: track.spent):
            start = track.next_start()
            if start is None or (used >= 1 and start):  # Every set gets at least one board.
                continue
            self._renew(track, start, used)
            boards = track.take(start)
            # Charged in advance, so that other cores turn to other sets meanwhile.
            advance = len(boards) * track.paces.sum() if track.seen else UNIT_SECONDS
            self._advances[track.index, start] = advance
            track.spent += advance
            paces = tuple(track.paces.tolist())
            return Race(
                track.index,
                boards,
                track.plan.count,
                self._specs,
                start,
                track.stage,
                track.lives,
                paces,
            )
        return None

    def _renew(self, track: _Track, start: int, used: float) -> None:
        """Give a new process to each solver whose next times might be flattered by its old one."""
        stage = max(start * STAGES // track.plan.boards, min(int(used * STAGES), STAGES - 1))
        stale = _close_solvers(track.recent) if stage > track.stage else set()
        track.stage = stage
        puzzles = track.plan.puzzles
        if puzzles.keep_order and start and start % len(puzzles) == 0:
            # The same boards come round again, and a user's solver may remember them.
            stale |= {row for row, spec in enumerate(self._specs) if not spec.built_in}
        for row in stale:  # One that another set has had renewed meanwhile is new enough.
            self._lives[row] = max(self._lives[row], track.lives[row] + 1)
        track.lives = tuple(self._lives)


def _close_solvers(logs: Floats) -> set[int]:
    """Those that, on most boards, could swap places with another by the luck of their processes."""
    near = np.abs(logs[:, None] - logs) < np.log(CLOSE)
    rivals = near.sum(axis=2) >= max(logs.shape[1] // 2 + 1, _FEWEST_CLOSE)
    np.fill_diagonal(rivals, False)
    return set(np.flatnonzero(rivals.any(axis=1)).tolist())
