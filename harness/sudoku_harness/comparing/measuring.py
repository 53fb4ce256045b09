"""The tasks of a comparison, done wherever the runner puts them. Each gives one record."""

import time
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from sudoku_harness.comparing.machine import load, this_machine
from sudoku_harness.comparing.results import counts_against
from sudoku_harness.comparing.schema import (
    BatchTimes,
    Boards,
    Chunk,
    Effort,
    Efforts,
    Measurement,
    Profile,
    SecondTimes,
    SolverTimes,
)
from sudoku_harness.comparing.stats import Floats, Indices, Mask
from sudoku_harness.judging.attempts import Attempts
from sudoku_harness.judging.contract import Contract
from sudoku_harness.judging.judge import judge
from sudoku_harness.judging.observations import Observations
from sudoku_harness.judging.references import References
from sudoku_harness.puzzles import PuzzleSet
from sudoku_harness.runner import CoreWorkers, SolverSpec, Worker, record_search
from sudoku_harness.runner.warm_up import warm_up_boards
from sudoku_harness.verdict import VERDICTS, Verdict

TURN_SECONDS = 0.01
"""Short enough that rivals meet the same machine, long enough that taking turns costs little."""
LEAD_IN_BELOW = 0.03
"""A solver this slow does not notice that its rivals have emptied the processor's caches."""

BATCH_SIZES = (8, 64, 512, 4096)
BATCH_SECONDS = 0.05
"""Batches grow until one takes a solver this long. The smaller ones are its warm-up."""

TRACING_SLOWS = 5


@dataclass(frozen=True, eq=False)
class Task(ABC):
    set: int
    boards: PuzzleSet
    """With their solutions, if the right cells are to be counted."""
    counts: Indices
    """What the references say of how many solutions each board has."""
    specs: Sequence[SolverSpec]
    generations: Mapping[str, int]
    """For each solver, a number that rises when it is due a new process, on every core."""

    @abstractmethod
    def run(self, workers: Mapping[str, Worker]) -> Measurement: ...

    def _judged(self, worker: Worker, seen: Observations, rows: Indices) -> Attempts:
        solutions = self.boards.solutions
        known = np.zeros_like(seen.answers) if solutions is None else solutions[rows]
        attempts = judge(seen, References(known, self.counts[rows].astype(np.int64)))
        may_give_up = worker.info.abilities.traits.incomplete_search
        contract = Contract(worker.info.is_strict, any_output=True, may_give_up=may_give_up)
        return contract.apply(attempts)

    def _times(self, worker: Worker, turns: Sequence[Attempts]) -> SolverTimes:
        messages: dict[Verdict, str] = {}
        for turn in turns:
            for code, row in zip(*np.unique(turn.verdicts, return_index=True)):
                if VERDICTS[code] is not Verdict.OK and VERDICTS[code] not in messages:
                    words = turn[row].message, turn[row].where
                    messages[VERDICTS[code]] = " at ".join(filter(None, words))
        # Waiting for a busy machine does not count against the limit, so a clock may show more.
        limit = round(worker.limits.seconds * 1e9)
        nanoseconds = np.concatenate([turn.seen.nanoseconds for turn in turns]).clip(max=limit)
        is_graded = self.boards.solutions is not None
        return SolverTimes(
            np.concatenate([turn.verdicts for turn in turns]).tolist(),
            nanoseconds.tolist(),
            _profile(worker),
            any(turn.seen.elsewhere.any() for turn in turns),
            messages,
            np.concatenate([*map(_right_cells, turns)]).tolist() if is_graded else None,
        )


def measure(core: CoreWorkers, task: Task) -> Measurement:
    workers = {spec.name: core.worker(spec) for spec in task.specs}
    for name, worker in workers.items():
        worker.renew(task.generations[name])
        worker.reset_peak_memory()
    return task.run(workers)


@dataclass(frozen=True, eq=False)
class _TimedTask(Task):
    paces: Floats
    """For each solver, its seconds a board so far."""

    def _take_turns(
        self, workers: Mapping[str, Worker], rows: Mapping[str, Indices], seed: int
    ) -> dict[str, SolverTimes]:
        """Time each solver on its `rows`. Whoever is furthest behind goes next, and chance decides
        among equals. A program that answers only at the end of its input has one long turn."""
        paces, chance = (
            dict(zip(workers, self.paces)),
            Random(self.boards[0].tobytes() + b"%d" % seed),
        )
        turns = []
        for name, own in rows.items():
            has_one_turn = workers[name].info.abilities.answers_at_end
            length = len(own) if has_one_turn else max(int(TURN_SECONDS / paces[name]), 1)
            lead_in = paces[name] < LEAD_IN_BELOW and not has_one_turn
            turns += [(name, own[at : at + length], lead_in) for at in range(0, len(own), length)]
        turns.sort(key=lambda turn: (turn[1][0], chance.random()))

        attempts: dict[str, list[Attempts]] = {name: [] for name in rows}
        for name, part, lead_in in turns:
            seen = _solve(workers[name], self.boards.select(part), lead_in)
            attempts[name].append(self._judged(workers[name], seen, part))
        return {name: self._times(workers[name], each) for name, each in attempts.items()}


@dataclass(frozen=True, eq=False)
class RaceTask(_TimedTask):
    """Time every solver on each board."""

    start: int
    stage: int

    def run(self, workers: Mapping[str, Worker]) -> Chunk:
        for worker in workers.values():
            worker.warm_up()  # Starting up must not be charged to the set that came first.
        began, rows = time.monotonic(), np.arange(len(self.boards))
        times = self._take_turns(workers, dict.fromkeys(workers, rows), self.start)
        place, seconds = (self.set, self.start, self.stage), time.monotonic() - began
        return Chunk(*place, Boards.of(self.boards), times, this_machine(), seconds, load())


@dataclass(frozen=True, eq=False)
class SecondTimesTask(_TimedTask):
    """Time some solvers again on some boards."""

    positions: Indices
    wanted: Mask
    """A row for each solver, and a column for each board."""

    def run(self, workers: Mapping[str, Worker]) -> SecondTimes:
        # A program that is timed on whole groups of boards has no time of its own for any one.
        rows = {
            name: np.flatnonzero(wanted)
            for (name, worker), wanted in zip(workers.items(), self.wanted)
            if wanted.any() and not worker.info.abilities.answers_at_end
        }
        positions = {name: self.positions[own].tolist() for name, own in rows.items()}
        return SecondTimes(self.set, positions, self._take_turns(workers, rows, self.positions[0]))


@dataclass(frozen=True, eq=False)
class BatchTask(Task):
    """Time the solvers that take many boards in one call."""

    accuracy: bool

    def run(self, workers: Mapping[str, Worker]) -> BatchTimes:
        able = {name: worker for name, worker in workers.items() if worker.info.abilities.batches}
        boards, kept = self.boards.select(slice(1)), dict[str, SolverTimes]()
        for size in sorted({min(size, len(self.boards)) for size in BATCH_SIZES}) if able else ():
            part, tried = self.boards.select(slice(size)), {}
            for name, worker in able.items():
                attempts = self._judged(worker, worker.solve_batch(part), np.arange(size))
                tried[name] = self._times(worker, [attempts])
            verdicts = {verdict for times in tried.values() for verdict in times.messages}
            failed = any(counts_against(verdict, self.accuracy) for verdict in verdicts)
            if kept and not failed and Verdict.TIMEOUT in verdicts:
                break  # It was we who asked for too many.
            boards, kept = part, tried
            if failed or max(sum(each.nanoseconds) for each in kept.values()) > BATCH_SECONDS * 1e9:
                break
        return BatchTimes(self.set, Boards.of(boards), kept)


@dataclass(frozen=True, eq=False)
class EffortTask(Task):
    """Count effort, in runs of their own."""

    positions: Indices
    wanted: Mask
    """A row for each solver, and a column for each board."""
    slowest: float
    """No wanted board took longer than this when it was timed."""

    def run(self, workers: Mapping[str, Worker]) -> Efforts:
        efforts = {}
        for (name, worker), wanted in zip(workers.items(), self.wanted):
            counted = (self._effort(worker, row) for row in np.flatnonzero(wanted).tolist())
            efforts[name] = [effort for effort in counted if effort]
        return Efforts(self.set, efforts)

    def _effort(self, worker: Worker, row: int) -> Effort | None:
        position, rows = int(self.positions[row]), np.array([row])
        board = self.boards.select(rows)
        if (insight := worker.inspect(board)) and (insight.counters or insight.search_seconds):
            return Effort(position, insight.counters, insight.build_seconds, insight.search_seconds)
        if worker.info.abilities.is_program:
            return Effort(position, {})
        seen, trace = record_search(worker, board, cap=0, seconds=TRACING_SLOWS * self.slowest)
        if self._judged(worker, seen, rows)[0].verdict is not Verdict.OK:
            return None
        counts = {"placements": trace.placements, "undos": trace.undos}
        return Effort(position, counts if trace.visible else {})


def _solve(worker: Worker, boards: PuzzleSet, lead_in: bool) -> Observations:
    """A lead-in is an easy board, run first and not recorded.

    Without it, the first board of each turn pays for cold caches: a few hundred microseconds,
    which is all that a fast solver would be seen to do beside a slow one. Puzzles with rules of
    their own have no easy board in common.
    """
    rules = boards.shared_rules
    if not (lead_in and rules and not rules.has_own and len(easy := warm_up_boards(rules))):
        return worker.solve(boards)
    both = replace(boards, puzzles=np.vstack([easy[0], boards.puzzles]), solutions=None)
    return worker.solve(both).without_first()


def _right_cells(attempts: Attempts) -> Indices:
    """The blanks filled as in the reference. Any other valid solution has them all right too."""
    seen, blank = attempts.seen, attempts.seen.puzzles.puzzles == 0
    is_right = (seen.answers == attempts.known.solutions) & (seen.answers != 0)
    is_right[attempts.verdicts == Verdict.OK.code] = True
    is_right[attempts.verdicts == Verdict.TIMEOUT.code] = False
    return np.asarray((is_right & blank).sum(axis=1))


def _profile(worker: Worker) -> Profile:
    info, notes = worker.info, list(worker.info.notes)
    if info.abilities.traits.incomplete_search:
        notes.append("It may give up on a board; --accuracy ranks such solvers.")
    costs = info.startup_seconds, info.warmup_seconds, worker.peak_memory
    return Profile(info.version, info.found, info.timing, *costs, dict(info.libraries), notes)
