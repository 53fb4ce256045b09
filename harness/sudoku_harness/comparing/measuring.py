"""The units of work, done wherever the runner puts them: all solvers on the same boards."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Container
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from sudoku_harness.comparing.machine import load, this_machine
from sudoku_harness.comparing.records import (
    Chunk,
    Effort,
    Outcome,
    Profile,
    Record,
    Tally,
    is_fault,
)
from sudoku_harness.comparing.stats import Mask
from sudoku_harness.judging.attempts import Attempts
from sudoku_harness.judging.contract import Contract
from sudoku_harness.judging.judge import judge
from sudoku_harness.judging.observations import Observations
from sudoku_harness.judging.references import References
from sudoku_harness.puzzles import PuzzleSet
from sudoku_harness.runner import CoreWorkers, Worker
from sudoku_harness.runner.warm_up import warm_up_boards
from sudoku_harness.verdict import Verdict
from sudoku_harness.worker.spec import SolverSpec

TURN_SECONDS = 0.01
"""Short enough that rivals meet the same machine, long enough that taking turns costs little."""
LEAD_IN_BELOW = 0.03
"""A solver this slow does not notice that its rivals have emptied the processor's caches."""

BATCH_SIZES = (8, 64, 512, 4096)
BATCH_SECONDS = 0.05
"""Batches grow until one takes a solver this long. The smaller ones are its warm-up."""

TRACED_BOARDS = 16
TRACED_SECONDS = 1.0
"""Effort is counted on the first boards of each set, where they were solved within this time."""
_TRACING_SLOWS = 5


@dataclass(frozen=True, eq=False)
class Unit(ABC):
    set: int
    boards: PuzzleSet
    """With their reference solutions."""
    count: int
    specs: tuple[SolverSpec, ...]

    @abstractmethod
    def run(self, workers: dict[str, Worker]) -> Record: ...

    def _part(self, start: int, stop: int) -> tuple[PuzzleSet, References]:
        boards = self.boards.select(slice(start, stop))
        assert boards.solutions is not None
        return boards, References(boards.solutions, np.full(len(boards), self.count))


def measure(bench: CoreWorkers, unit: Unit) -> Record:
    return unit.run({spec.name: bench.worker(spec) for spec in unit.specs})


@dataclass(frozen=True, eq=False)
class Race(Unit):
    """Time every solver on each board."""

    start: int
    stage: int
    lives: tuple[int, ...]
    """For each solver, a number that rises when it is due a new process, on every core."""
    paces: tuple[float, ...]
    """For each solver, its seconds a board so far."""

    def run(self, workers: dict[str, Worker]) -> Chunk:
        # Asking starts them all, so that loading is not charged to whichever set came first.
        grouped = {name for name, worker in workers.items() if worker.info.abilities.answers_at_end}
        began = time.monotonic()
        for worker, life in zip(workers.values(), self.lives):
            worker.renew(life)
        paces = dict(zip(workers, self.paces))
        turns: dict[str, list[Outcome]] = {name: [] for name in workers}
        for name, start, stop in self._turns(paces, grouped):
            lead_in = paces[name] < LEAD_IN_BELOW and name not in grouped
            turns[name].append(_turn(workers[name], *self._part(start, stop), lead_in))
        outcomes = {name: _joined(parts) for name, parts in turns.items()}
        seconds, boards = time.monotonic() - began, self.boards.puzzles
        place = self.set, self.start, self.stage
        return Chunk(*place, boards, outcomes, this_machine(), seconds, load())

    def _turns(
        self, paces: dict[str, float], grouped: Container[str]
    ) -> list[tuple[str, int, int]]:
        """Whoever is furthest behind goes next, and chance decides among equals.

        A program that starts afresh for each group of boards has them all in one turn.
        """
        chance, size = Random(self.boards[0].tobytes() + b"%d" % self.start), len(self.boards)
        turns = []
        for name, pace in paces.items():
            length = size if name in grouped else max(int(TURN_SECONDS / pace), 1)
            turns += [(name, start, start + length) for start in range(0, size, length)]
        return sorted(turns, key=lambda turn: (turn[1], chance.random()))


@dataclass(frozen=True, eq=False)
class Batch(Unit):
    """Time the solvers that take many boards in one call."""

    def run(self, workers: dict[str, Worker]) -> Chunk:
        able = {name: worker for name, worker in workers.items() if worker.info.abilities.batches}
        began, kept, outcomes = time.monotonic(), 0, dict[str, Outcome]()
        for size in BATCH_SIZES if able else ():
            boards, known = self._part(0, size)
            tried = {
                name: _outcome(worker, worker.solve_batch(boards), known)
                for name, worker in able.items()
            }
            verdicts = np.concatenate([each.verdicts for each in tried.values()])
            failed = is_fault(verdicts).any()
            if kept and not failed and Verdict.TIMEOUT.code in verdicts:
                break  # It was we who asked for too many.
            kept, outcomes = size, tried
            slowest = max(each.nanoseconds.sum() for each in tried.values())
            if failed or slowest > BATCH_SECONDS * 1e9:
                break
        seconds, grids = time.monotonic() - began, self.boards[:kept]
        return Chunk(self.set, 0, 0, grids, outcomes, this_machine(), seconds, load(), batch=True)


@dataclass(frozen=True, eq=False)
class Survey(Unit):
    """Count effort on a set's first boards, off the clock.

    It comes after the races, since tracing adds to a process's memory and disturbs its code.
    """

    wanted: Mask
    """A row for each solver, and a column for each board."""
    seconds: float
    """No new board is begun after this long."""

    def run(self, workers: dict[str, Worker]) -> Tally:
        efforts: dict[str, list[Effort]] = {name: [] for name in workers}
        deadline = math.inf
        for position, column in enumerate(self.wanted.T):
            for (name, worker), wanted in zip(workers.items(), column):
                if wanted and (counts := self._count(worker, position)) is not None:
                    efforts[name].append(Effort(position, counts))
            # The clock starts after the first board, which pays for restarts and imports.
            deadline = min(deadline, time.monotonic() + self.seconds)
            if time.monotonic() >= deadline:
                break
        return Tally(self.set, efforts)

    def _count(self, worker: Worker, position: int) -> dict[str, int] | None:
        board, known = self._part(position, position + 1)
        if (insight := worker.inspect(board)) and insight.counters:
            return insight.counters
        if worker.info.abilities.is_program:
            return {}
        seconds = _TRACING_SLOWS * min(worker.limits.seconds, TRACED_SECONDS)
        seen, trace = worker.record(board, cap=0, seconds=seconds)
        if _judged(worker, seen, known)[0].verdict is not Verdict.OK:
            return None
        trace = trace.trusted() if worker.info.abilities.traits.searches_on_board else trace
        return {"placements": trace.placements, "undos": trace.undos} if trace.visible else {}


def _turn(worker: Worker, boards: PuzzleSet, known: References, lead_in: bool) -> Outcome:
    """A lead-in is a warm-up board, run first and not recorded.

    Without it, the first board of each turn pays for cold caches: a few hundred microseconds,
    which is all that a fast solver would be seen to do beside a slow one.
    """
    rules = boards.shared_rules
    if not (lead_in and rules and not rules.has_own and len(easy := warm_up_boards(rules))):
        return _outcome(worker, worker.solve(boards), known)
    both = replace(boards, puzzles=np.vstack([easy[0], boards.puzzles]), solutions=None)
    return _outcome(worker, worker.solve(both).without_first(), known)


def _judged(worker: Worker, seen: Observations, known: References) -> Attempts:
    return Contract(worker.info.is_strict, any_output=True).apply(judge(seen, known))


def _outcome(worker: Worker, seen: Observations, known: References) -> Outcome:
    attempts = _judged(worker, seen, known)
    info, verdicts, message = worker.info, attempts.verdicts, ""
    if len(failed := np.flatnonzero(is_fault(verdicts))):
        attempt = attempts[failed[0]]
        message = info.unloadable or " at ".join(filter(None, [attempt.message, attempt.where]))
    profile = Profile(
        info.version,
        info.found,
        info.timing,
        info.startup_seconds,
        info.warmup_seconds,
        worker.peak_memory,
    )
    elsewhere = bool(seen.elsewhere.any())
    return Outcome(verdicts, seen.nanoseconds, profile, elsewhere, message)


def _joined(turns: list[Outcome]) -> Outcome:
    return replace(
        turns[-1],
        verdicts=np.concatenate([turn.verdicts for turn in turns]),
        nanoseconds=np.concatenate([turn.nanoseconds for turn in turns]),
        elsewhere=any(turn.elsewhere for turn in turns),
        message=next((turn.message for turn in turns if is_fault(turn.verdicts).any()), ""),
    )
