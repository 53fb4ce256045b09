"""Cut a plan into units of work, as the run shows how long they take."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from sudoku_harness.comparing.measuring import BATCH_SIZES, Unit
from sudoku_harness.comparing.records import Chunk, Plan, SetPlan
from sudoku_harness.loading import SolverSpec
from sudoku_harness.puzzles import PuzzleSet, isomorphs
from sudoku_harness.verdict import Verdict

STAGES = 6
UNIT_SECONDS = 1.0
"""About as much as a kill can cost, and a budget be overrun by."""
TURN_SECONDS = 0.01
"""Short enough that rivals meet the same machine, long enough that taking turns costs little."""
GROWTH = 4
CLOSE = 1.2
"""Solvers within this ratio on most boards could swap places by the luck of their processes."""

_OVERHEAD = 5e-6
_RECENT_BOARDS = 100


class _Track:
    """How far one set has come, and what its boards cost."""

    def __init__(self, index: int, plan: SetPlan, seed: int, solvers: int) -> None:
        self.index, self.plan, self.seed = index, plan, seed
        self.waiting = np.ones(plan.boards, np.bool_)
        self.batched = False
        self.stage = 0
        self.spent = 0.0
        self.seen = 0
        self.totals = np.zeros(solvers)
        self.recent = np.empty((solvers, 0))
        """Log times on the latest boards; NaN where a board went unsolved."""
        self._cursor = 0
        self._round: tuple[int, PuzzleSet] | None = None

    @property
    def paces(self) -> np.ndarray:
        """Each solver's seconds per board."""
        return self.totals / max(self.seen, 1) + _OVERHEAD

    def next_start(self) -> int | None:
        if not (ahead := self.waiting[self._cursor :]).any():
            return None
        self._cursor += int(ahead.argmax())
        return self._cursor

    def take(self, start: int) -> PuzzleSet:
        """The next boards: no more than fit a unit, a round, a stage or a gap in a resumed run."""
        number, first = divmod(start, len(self.plan.puzzles))
        stage_end = -(-(start * STAGES // self.plan.boards + 1) * self.plan.boards // STAGES)
        size = min(
            int(UNIT_SECONDS / self.paces.sum()),
            GROWTH * self.seen,
            len(self.plan.puzzles) - first,
            stage_end - start,
        )
        size = int(self.waiting[start : start + max(size, 1)].cumprod().sum())
        self.waiting[start : start + size] = False
        if self._round is None or self._round[0] != number:
            self._round = number, self._disguise(self.plan.puzzles, number + 1)
        return self._round[1].select(slice(first, first + size))

    def batch(self) -> PuzzleSet:
        puzzles, rows = self.plan.puzzles, np.arange(BATCH_SIZES[-1])
        rows = rows[: len(puzzles)] if puzzles.keep_order else rows % len(puzzles)
        return self._disguise(puzzles.select(rows), 0)

    def _disguise(self, puzzles: PuzzleSet, number: int) -> PuzzleSet:
        return puzzles if puzzles.keep_order else isomorphs(puzzles, [self.seed, number])


class Schedule:
    """Draw units by iterating, and pass each result to `learn`.

    The set that has had the least time goes next. So a budget is shared equally, cheap sets hand
    on what they do not need, and a run that is stopped has something on every set.
    """

    def __init__(
        self,
        plan: Plan,
        specs: Sequence[SolverSpec],
        recorded: Iterable[Chunk] = (),
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._specs, self._budget, self._clock = tuple(specs), plan.budget, clock
        self._tracks = [_Track(*each, plan.seed, len(specs)) for each in enumerate(plan.sets)]
        self._lives = [0] * len(specs)
        self._advances: dict[tuple[int, int], float] = {}
        self._began: float | None = None
        self._done, self._total = 0, sum(each.boards for each in plan.sets)
        for chunk in recorded:
            self._absorb(chunk)

    def __iter__(self) -> Iterator[Unit]:
        while unit := self._next_unit():
            yield unit
        for track in self._tracks:
            if not track.batched:
                yield replace(self._unit(track, 0, track.batch()), batch=True)

    def learn(self, chunk: Chunk) -> None:
        # The budget runs from the first result: loading solvers is not what it is for.
        self._began = self._clock() if self._began is None else self._began
        self._absorb(chunk)

    def progress(self) -> tuple[int, int]:
        """Boards done and planned; or, if the budget will end first, the same share of them."""
        return max(
            self._done, min(int(self._budget_used() * self._total), self._total)
        ), self._total

    def _absorb(self, chunk: Chunk) -> None:
        track, size = self._tracks[chunk.set], len(chunk.boards)
        if chunk.batch:
            track.batched = True
            return
        outcomes = [chunk.outcomes[spec.name] for spec in self._specs]
        track.waiting[chunk.start : chunk.start + size] = False
        track.spent += chunk.seconds - self._advances.pop((chunk.set, chunk.start), 0)
        track.totals += [outcome.nanoseconds.sum() / 1e9 for outcome in outcomes]
        track.seen += size
        latest = [
            np.where(each.verdicts == Verdict.OK.code, np.log1p(each.nanoseconds), np.nan)
            for each in outcomes
        ]
        track.recent = np.hstack([track.recent, latest])[:, -_RECENT_BOARDS:]
        self._done += size

    def _budget_used(self) -> float:
        if self._budget is None or self._began is None:
            return 0
        return (self._clock() - self._began) / self._budget

    def _next_unit(self) -> Unit | None:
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
            return self._unit(track, start, boards)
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
        for row in stale:
            self._lives[row] += 1

    def _unit(self, track: _Track, start: int, boards: PuzzleSet) -> Unit:
        turns = np.maximum(TURN_SECONDS // track.paces, 1).astype(int).tolist()
        return Unit(
            track.index,
            start,
            track.stage,
            boards,
            track.plan.count,
            self._specs,
            tuple(self._lives),
            tuple(turns),
        )


def _close_solvers(logs: np.ndarray) -> set[int]:
    near = np.abs(logs[:, None] - logs) < np.log(CLOSE)
    rivals = near.sum(axis=2) > logs.shape[1] / 2
    np.fill_diagonal(rivals, False)
    return set(np.flatnonzero(rivals.any(axis=1)).tolist())
