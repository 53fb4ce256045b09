"""One unit of work, done wherever the runner puts it: all solvers on the same boards."""

import time
from dataclasses import dataclass, replace
from random import Random
from weakref import WeakKeyDictionary

import numpy as np

from sudoku_harness.comparing.machine import this_machine
from sudoku_harness.comparing.records import Chunk, Effort, Outcome, Profile
from sudoku_harness.comparing.timings import FAULTS
from sudoku_harness.contract import References
from sudoku_harness.loading import SolverSpec
from sudoku_harness.puzzles import PuzzleSet
from sudoku_harness.runner import Attempts, Bench, Worker
from sudoku_harness.verdict import Verdict

TRACED_BOARDS = 16
TRACED_SECONDS = 1.0
"""Effort is counted on the first boards of each set, where they were solved within this time."""

BATCH_SIZES = (8, 64, 512, 4096)
BATCH_SECONDS = 0.05
"""Batches grow until one takes a solver this long. The smaller ones are its warm-up."""

_lives: WeakKeyDictionary[Worker, int] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Unit:
    set: int
    start: int
    stage: int
    boards: PuzzleSet
    """With their reference solutions."""
    count: int
    specs: tuple[SolverSpec, ...]
    lives: tuple[int, ...]
    """For each solver, a number that rises when it is due a new process, on every core."""
    turns: tuple[int, ...]
    """For each solver, how many boards it takes before another has a turn."""
    batch: bool = False

    def part(self, start: int, stop: int) -> tuple[PuzzleSet, References]:
        boards = self.boards.select(slice(start, stop))
        assert boards.solutions is not None
        return boards, References(boards.solutions, np.full(len(boards), self.count))


def measure(bench: Bench, unit: Unit) -> Chunk:
    workers = {spec.name: bench.worker(spec) for spec in unit.specs}
    # Asking starts them all, so that none is still loading while another is timed.
    batching = {name: worker for name, worker in workers.items() if worker.info.batches}
    began = time.monotonic()
    outcomes = _in_batches(batching, unit) if unit.batch else _in_turns(workers, unit)
    size = max((len(outcome.verdicts) for outcome in outcomes.values()), default=0)
    return Chunk(
        unit.set,
        unit.start,
        unit.stage,
        unit.boards[:size],
        outcomes,
        this_machine(),
        time.monotonic() - began,
        unit.batch,
    )


def _in_turns(workers: dict[str, Worker], unit: Unit) -> dict[str, Outcome]:
    for worker, life in zip(workers.values(), unit.lives):
        if _lives.setdefault(worker, life) < life:
            _lives[worker] = life
            worker.close()  # It starts and warms up again at its first turn.
    # Whoever is furthest behind goes next, and chance decides among equals.
    chance = Random(unit.boards[0].tobytes() + str(unit.start).encode())
    turns = sorted(
        (start, chance.random(), start + length, name)
        for name, length in zip(workers, unit.turns)
        for start in range(0, len(unit.boards), length)
    )
    attempts: dict[str, list[Attempts]] = {name: [] for name in workers}
    for start, _, stop, name in turns:
        attempts[name].append(workers[name].attempt(*unit.part(start, stop), any_output=True))
    outcomes = {name: _outcome(worker, attempts[name]) for name, worker in workers.items()}
    return {
        name: replace(outcome, efforts=_efforts(workers[name], unit, outcome))
        for name, outcome in outcomes.items()
    }


def _in_batches(workers: dict[str, Worker], unit: Unit) -> dict[str, Outcome]:
    for size in BATCH_SIZES:
        outcomes = {
            name: _outcome(worker, [worker.attempt_batch(*unit.part(0, size))])
            for name, worker in workers.items()
        }
        if any(
            outcome.nanoseconds.sum() > BATCH_SECONDS * 1e9
            or np.isin(outcome.verdicts, FAULTS).any()
            for outcome in outcomes.values()
        ):
            break
    return outcomes


def _outcome(worker: Worker, turns: list[Attempts]) -> Outcome:
    info = worker.info
    verdicts = np.concatenate([turn.verdicts for turn in turns])
    message = ""
    if np.isin(verdicts, FAULTS).any():
        first = next(
            turn[row] for turn in turns for row in np.where(np.isin(turn.verdicts, FAULTS))[0]
        )
        message = info.unloadable or " at ".join(filter(None, [first.message, first.where]))
    return Outcome(
        verdicts,
        np.concatenate([turn.nanoseconds for turn in turns]),
        Profile(
            info.version,
            info.found,
            info.timing,
            info.startup_seconds,
            info.warmup_seconds,
            worker.peak_memory,
        ),
        any(bool(turn.elsewhere.any()) for turn in turns),
        message,
    )


def _efforts(worker: Worker, unit: Unit, outcome: Outcome) -> list[Effort]:
    quick = (outcome.verdicts == Verdict.OK.code) & (outcome.nanoseconds < TRACED_SECONDS * 1e9)
    geometry, efforts = unit.boards.geometry, []
    for row in np.flatnonzero(quick[: max(TRACED_BOARDS - unit.start, 0)]).tolist():
        board, position = unit.boards.text(row), unit.start + row
        if insight := worker.inspect(board, geometry):
            efforts.append(Effort(position, insight.counters))
            continue
        # Recording slows a search, which must not cost it its process.
        attempt, trace = worker.trace(board, geometry, cap=0, seconds=10 * TRACED_SECONDS)
        if trace.visible and attempt.verdict is Verdict.OK:
            efforts.append(Effort(position, {"placements": trace.placements, "undos": trace.undos}))
    return efforts
