"""The tasks of a comparison, done wherever the runner puts them. Each gives one record."""

import time
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from random import Random

import numpy as np

from sudoku_harness.comparing.machine import load, this_machine
from sudoku_harness.comparing.results import costs_rank
from sudoku_harness.comparing.schema import (
    BatchTimes,
    Boards,
    Chunk,
    Effort,
    Efforts,
    Measurement,
    Profile,
    RunPlan,
    SecondTimes,
    SolverTimes,
)
from sudoku_harness.comparing.stats import Floats, Indices, Mask
from sudoku_harness.judging.attempts import Attempts, CountAttempts
from sudoku_harness.judging.contract import Contract
from sudoku_harness.judging.judge import judge, judge_counts
from sudoku_harness.judging.observations import Observations
from sudoku_harness.judging.references import Counts, References
from sudoku_harness.puzzles import PuzzleSet
from sudoku_harness.runner import CoreWorkers, SolverSpec, Worker, record_search
from sudoku_harness.runner.warm_up import warm_up_boards
from sudoku_harness.verdict import VERDICTS, Verdict

TURN_SECONDS = 0.01
"""Short enough that rivals meet the same machine, long enough that taking turns costs little."""
LEAD_IN_BELOW = 0.03
"""A solver this slow does not notice that its rivals have emptied the processor's caches."""

BATCH_GROWTH = 4
BATCH_GAIN = 1.2
"""A larger batch pays if it raises the boards a second by this factor."""
BATCH_SECONDS = 0.02
"""A shorter call is too noisy to tell whether it paid."""

TRACING_SLOWS = 5

Judged = Attempts | CountAttempts


@dataclass(frozen=True, eq=False, kw_only=True)
class Task(ABC):
    plan: RunPlan
    set: int
    stage: int
    positions: Indices
    boards: PuzzleSet
    """With their solutions, if the right cells are to be counted."""
    counts: Indices
    """What the references say of how many solutions each board has."""
    specs: Sequence[SolverSpec]
    wanted: Mask
    """The attempts to make: a row for each solver, and a column for each board."""
    paces: Floats
    """For each solver, its seconds a board so far."""
    generations: Mapping[str, int]
    """For each solver, a number that rises when it is due a new process, on every core."""

    @abstractmethod
    def run(self, workers: Mapping[str, Worker]) -> Measurement: ...

    def _wanted_rows(self) -> dict[str, Indices]:
        """The boards of each solver that has any."""
        pairs = zip(self.specs, self.wanted)
        return {spec.name: np.flatnonzero(own) for spec, own in pairs if own.any()}

    def _take_turns(
        self, workers: Mapping[str, Worker], rows: Mapping[str, Indices]
    ) -> dict[str, SolverTimes]:
        """Time each solver on its `rows`. Whoever is furthest behind goes next, and chance decides
        among equals. A program that answers only at the end of its input has one long turn."""
        paces = dict(zip(workers, self.paces))
        chance = Random(self.boards[0].tobytes() + b"%d" % self.positions[0])
        turns = []
        for name, own in rows.items():
            has_one_turn = workers[name].info.abilities.answers_at_end
            length = len(own) if has_one_turn else max(int(TURN_SECONDS / paces[name]), 1)
            lead_in = paces[name] < LEAD_IN_BELOW and not has_one_turn
            for start in range(0, len(own), length):
                turns.append((own[start], chance.random(), name, own[start:][:length], lead_in))

        attempts: dict[str, list[Judged]] = {name: [] for name in rows}
        for _, _, name, part, lead_in in sorted(turns):
            seen = self._call(workers[name], self.boards.select(part), lead_in)
            attempts[name].append(self._judged(workers[name], seen, part))
        return {name: self._times(workers[name], each) for name, each in attempts.items()}

    def _call(self, worker: Worker, boards: PuzzleSet, lead_in: bool) -> Observations:
        """A lead-in is an easy board, run first and not recorded.

        Without it, the first board of each turn pays for cold caches: a few hundred microseconds,
        which is all that a fast solver would be seen to do beside a slow one. Puzzles with rules
        of their own have no easy board in common.
        """
        rules, limit = boards.shared_rules, self.plan.limit
        if lead_in and rules and not rules.has_own and warm_up_boards(rules):
            puzzles = np.vstack([warm_up_boards(rules)[0], boards.puzzles])
            both = replace(boards, puzzles=puzzles, solutions=None)
            return self._call(worker, both, lead_in=False).without_first()
        return worker.count(boards, limit) if limit else worker.solve(boards)

    def _judged(self, worker: Worker, seen: Observations, rows: Indices) -> Judged:
        counts = self.counts[rows].astype(np.int64)
        if self.plan.limit:
            return judge_counts(seen, Counts(counts, self.plan.limit))
        solutions = self.boards.solutions
        known = np.zeros_like(seen.answers) if solutions is None else solutions[rows]
        attempts = judge(seen, References(known, counts))
        return Contract.for_solver(worker.info.abilities.traits, any_output=True).apply(attempts)

    def _times(self, worker: Worker, turns: Sequence[Judged]) -> SolverTimes:
        messages: dict[Verdict, str] = {}
        for turn in turns:
            for code, row in zip(*np.unique(turn.verdicts, return_index=True)):
                if VERDICTS[code] is not Verdict.OK and VERDICTS[code] not in messages:
                    # A line of a built-in solver is not the user's to mend.
                    where = "" if worker.spec.built_in else turn[row].where
                    messages[VERDICTS[code]] = " at ".join(filter(None, [turn[row].message, where]))
        # Waiting for a busy machine does not count against the limit, so a clock may show more.
        limit = round(self.plan.timeout * 1e9)
        nanoseconds = np.concatenate([turn.seen.nanoseconds for turn in turns]).clip(max=limit)
        right_cells = None
        if self.plan.accuracy:
            right_cells = np.concatenate([_right_cells(turn) for turn in turns]).tolist()
        return SolverTimes(
            verdicts=np.concatenate([turn.verdicts for turn in turns]).tolist(),
            nanoseconds=nanoseconds.tolist(),
            profile=_profile(worker, self.plan),
            elsewhere=any(turn.seen.elsewhere.any() for turn in turns),
            messages=messages,
            right_cells=right_cells,
        )


def measure(core: CoreWorkers, task: Task) -> Measurement:
    core.keep_only(task.specs)  # A seeded solver is another spec in each round.
    workers = {spec.name: core.worker(spec) for spec in task.specs}
    for name, worker in workers.items():
        worker.renew(task.generations[name], new_layout=isinstance(task, RaceTask))
        worker.peak_memory = 0
    return task.run(workers)


class RaceTask(Task):
    """Time every solver on each board."""

    def run(self, workers: Mapping[str, Worker]) -> Chunk:
        for worker in workers.values():
            worker.warm_up()  # Starting up must not be charged to the set that came first.
        began = time.monotonic()
        times = self._take_turns(workers, self._wanted_rows())
        seconds = time.monotonic() - began
        start, boards = int(self.positions[0]), Boards.of(self.boards)
        return Chunk(self.set, start, self.stage, boards, times, this_machine(), seconds, load())


class SecondTimesTask(Task):
    """Time some solvers again on some boards."""

    def run(self, workers: Mapping[str, Worker]) -> SecondTimes:
        # A program that is timed on whole groups of boards has no time of its own for any one.
        rows = {
            name: own
            for name, own in self._wanted_rows().items()
            if not workers[name].info.abilities.answers_at_end
        }
        positions = {name: self.positions[own].tolist() for name, own in rows.items()}
        return SecondTimes(self.set, positions, self._take_turns(workers, rows))


class BatchTask(Task):
    """Give one solver ever more boards in one call. The smaller calls are its warm-up."""

    def run(self, workers: Mapping[str, Worker]) -> BatchTimes:
        (name,) = self._wanted_rows()
        worker, start, size = workers[name], 0, 1
        kept, kept_rate = None, 0.0
        while kept is None or size < len(self.boards):
            size = min(size * BATCH_GROWTH, len(self.boards))
            if start + size > len(self.boards):
                start = 0
                if not worker.spec.built_in:  # It must not know the boards that come again.
                    worker.end_process()
            rows, start = np.arange(start, start + size), start + size
            boards = self.boards.select(rows)
            # Each board may take twice as long as it did in the last call.
            allowed = self.plan.timeout + size * (2 / kept_rate if kept else self.plan.timeout)
            seen = worker.solve_batch(boards, allowed)
            times = self._times(worker, [self._judged(worker, seen, rows)])
            record = BatchTimes(self.set, Boards.of(boards), {name: times})
            if any(costs_rank(verdict, self.plan.accuracy) for verdict in times.messages):
                return record
            if times.messages.keys() & {Verdict.TIMEOUT, Verdict.MEMORY, Verdict.UNSUPPORTED}:
                return kept or record  # It was we who asked for too many.
            seconds = max(sum(times.nanoseconds), 1) / 1e9
            rate = size / seconds
            has_paid = seconds < BATCH_SECONDS or rate >= BATCH_GAIN * kept_rate
            if kept and not has_paid and not self.plan.batch:
                return record if rate >= kept_rate else kept
            kept, kept_rate = record, rate
        return kept


class EffortTask(Task):
    """Count effort, in runs of their own."""

    def run(self, workers: Mapping[str, Worker]) -> Efforts:
        efforts = {}
        for name, rows in self._wanted_rows().items():
            counted = (self._effort(workers[name], row) for row in rows.tolist())
            efforts[name] = [effort for effort in counted if effort]
        return Efforts(self.set, efforts)

    def _effort(self, worker: Worker, row: int) -> Effort | None:
        position, rows = int(self.positions[row]), np.array([row])
        board = self.boards.select(rows)
        insight = worker.inspect(board)
        if insight and (insight.counters or insight.search_seconds):
            return Effort(position, insight.counters, insight.build_seconds, insight.search_seconds)
        if worker.info.abilities.is_program:
            return Effort(position, {})
        seconds = TRACING_SLOWS * slowest_for_effort(self.plan)
        seen, trace = record_search(worker, board, cap=0, seconds=seconds)
        if self._judged(worker, seen, rows)[0].verdict is not Verdict.OK:
            return None
        counts = {"placements": trace.placements, "undos": trace.undos}
        return Effort(position, counts if trace.is_counted else {})


def slowest_for_effort(plan: RunPlan) -> float:
    """Unless it was asked for, effort is counted only on boards that took under a second."""
    return min(plan.timeout, 1.0) if plan.effort is None else plan.timeout


def _right_cells(attempts: Judged) -> Indices:
    """The blanks filled as in the reference. Any other valid solution has them all right too."""
    assert isinstance(attempts, Attempts)
    seen, blank = attempts.seen, attempts.seen.puzzles.puzzles == 0
    is_right = (seen.answers == attempts.known.solutions) & (seen.answers != 0)
    is_right[attempts.verdicts == Verdict.OK.code] = True
    is_right[attempts.verdicts == Verdict.TIMEOUT.code] = False
    return np.asarray((is_right & blank).sum(axis=1))


def _profile(worker: Worker, plan: RunPlan) -> Profile:
    info, notes = worker.info, list(worker.info.notes)
    if info.abilities.traits.incomplete_search:
        notes.append("It may give up on a board; --accuracy ranks such solvers.")
    is_counting = plan.limit and info.abilities.counts
    return Profile(
        version=info.version,
        found=f"count, beside {info.found}" if is_counting else info.found,
        timing=info.timing,
        startup_seconds=info.startup_seconds,
        warmup_seconds=info.warmup_seconds,
        peak_memory=worker.peak_memory,
        libraries=dict(info.libraries),
        notes=notes,
        batches=info.abilities.batches,
        call=asdict(info.plan) if info.plan else {},
    )
