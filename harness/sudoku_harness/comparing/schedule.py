"""Cut a plan into tasks, as the run shows how long they take.

First every board is raced. Then suspect times are measured again, and batches are timed. Effort
is counted last, since tracing adds to a process's memory and disturbs its code.
"""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, zip_longest

import numpy as np

from sudoku_harness.comparing.measuring import (
    TRACING_SLOWS,
    BatchTask,
    EffortTask,
    RaceTask,
    SecondTimesTask,
    Task,
    slowest_for_effort,
)
from sudoku_harness.comparing.results import Results, SetResults
from sudoku_harness.comparing.schema import Chunk, Measurement, RunPlan, Variant
from sudoku_harness.comparing.stats import Floats, Indices, Mask, suspects
from sudoku_harness.puzzles import PuzzleSet, isomorphs
from sudoku_harness.runner import SolverSpec
from sudoku_harness.verdict import Verdict

STAGES = 10
CLOSE = 1.2
"""The most that the luck of two processes is taken to explain."""

TASK_SECONDS = 1.0
"""About as much as a kill can cost, and a budget be overrun by."""
GROWTH = 4
"""A task has at most this many times the boards that its pace was judged on."""

EXTRA_SHARE = 0.2
"""Second times may take this share of a budget, on top of it. So may counting effort."""
LARGEST_BATCH = 16_384
EFFORT_BOARDS = 16

_OVERHEAD = 5e-6
"""The harness's own seconds for an attempt."""
_BLOCK = 8192
"""Boards are made this many at a time, each block from its own stream of the seed."""
_FEWEST_CLOSE = 3
_RECENT_BOARDS = 100


class _SetQueue:
    """The boards of one set that no task has had yet."""

    def __init__(self, index: int, results: SetResults, plan: RunPlan) -> None:
        self.index, self.results, self._seed = index, results, plan.seed
        is_seeded = any(each.variant and each.variant.seed_option for each in plan.solvers)
        self.parts_rounds = is_seeded or results.may_repeat_boards
        """Whether each round needs new processes, and so tasks of its own."""
        self.stage = 0
        self.generations: dict[str, int] = {}
        """Those of the set's latest race."""
        self.running: dict[int, float] = {}
        """The expected seconds of each race that has not come back, by its start."""
        self._waiting = ~results.done
        self._cursor = 0
        self._block: tuple[int, PuzzleSet] | None = None

    @property
    def paces(self) -> Floats:
        """Each solver's seconds a board."""
        return self.results.total_seconds / max(self.results.boards_done, 1) + _OVERHEAD

    @property
    def seconds_spent(self) -> float:
        """Races are charged in advance, so that other cores turn to other sets meanwhile."""
        return self.results.seconds_spent + sum(self.running.values())

    def next_start(self) -> int | None:
        if not (ahead := self._waiting[self._cursor :]).any():
            return None
        self._cursor += int(ahead.argmax())
        return self._cursor

    def take(self, start: int) -> tuple[Indices, PuzzleSet]:
        """The next boards: no more than fit a task, a block, a stage or a gap in a resumed run."""
        header, done = self.results.header, self.results.boards_done
        block, first = divmod(start, _BLOCK)
        next_stage = start * STAGES // header.boards + 1
        left_in_stage = math.ceil(next_stage * header.boards / STAGES) - start
        limits = [TASK_SECONDS // self.paces.sum(), GROWTH * done, _BLOCK - first, left_in_stage]
        if self.parts_rounds:
            limits.append(header.puzzles - start % header.puzzles)
        most = max(int(min(limits)), 1)
        size = int(self._waiting[start : start + most].cumprod().sum())
        self._waiting[start : start + size] = False
        self.running[start] = size * self.paces.sum() if done else TASK_SECONDS

        if self._block is None or self._block[0] != block:
            positions = np.arange(start - first, min(start - first + _BLOCK, header.boards))
            self._block = block, self.new_boards(positions, stream=block + 1)
        return np.arange(start, start + size), self._block[1].select(slice(first, first + size))

    def new_boards(self, positions: Indices, stream: int) -> PuzzleSet:
        header = self.results.header
        puzzles = self.results.puzzles.read(positions % header.puzzles)
        return puzzles if header.as_given else isomorphs(puzzles, [self._seed, stream])


class Schedule:
    """Draw tasks by iterating. Add each one's record to the results, and then pass it to `learn`.

    The set that has had the least time goes next. So a budget is shared equally, cheap sets hand
    on what they do not need, and a run that is stopped has something on every set.
    """

    def __init__(
        self,
        results: Results,
        specs: Sequence[SolverSpec],
        budget: float | None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._results, self._plan, self._specs = results, results.plan, tuple(specs)
        self._budget, self._clock = budget or math.inf, clock
        self._queues = [_SetQueue(at, each, self._plan) for at, each in enumerate(results.sets)]
        self._generations = {spec.name: 0 for spec in specs}
        self._may_remember = {spec.name for spec in specs if not spec.built_in}
        """A user's solver must never meet the same board twice in one process."""
        self._began: float | None = None
        self._unfinished = 0

    def __iter__(self) -> Iterator[Task | None]:
        """None means that there is no task until a running one has come back."""
        extra_seconds = EXTRA_SHARE * self._budget
        effort_seconds = extra_seconds if self._plan.effort is None else math.inf
        for phase in (
            iter(self._next_race, None),
            self._in_turn(map(self._second_times, self._queues), extra_seconds),
            self._in_turn(map(self._batches, self._queues), math.inf),
            self._in_turn(map(self._efforts, self._queues), effort_seconds),
        ):
            for task in phase:
                self._unfinished += 1
                yield task
            # Waiting also keeps a small run on one core, so that each solver is loaded only once.
            while self._unfinished:
                yield None

    def learn(self, record: Measurement) -> None:
        self._unfinished -= 1
        # The budget runs from the first result: loading solvers is not what it is for.
        self._began = self._clock() if self._began is None else self._began
        if isinstance(record, Chunk):
            del self._queues[record.set].running[record.start]

    def progress(self) -> tuple[int, int]:
        """Boards done and planned; or, if the budget will end first, the same share of them."""
        total = sum(header.boards for header in self._plan.sets)
        return max(self._results.boards_done, int(min(self._budget_used(), 1) * total)), total

    def _budget_used(self) -> float:
        return 0 if self._began is None else (self._clock() - self._began) / self._budget

    def _next_race(self) -> Task | None:
        used = self._budget_used()
        for queue in sorted(self._queues, key=lambda queue: queue.seconds_spent):
            start = queue.next_start()
            if start is None or (used >= 1 and start):  # Every set gets at least one board.
                continue
            self._renew_for_race(queue, start, used)
            return self._task(RaceTask, queue, *queue.take(start))
        return None

    def _task(
        self,
        kind: type[Task],
        queue: _SetQueue,
        positions: Indices,
        boards: PuzzleSet,
        wanted: Mask | None = None,
    ) -> Task:
        seed = self._plan.seed + int(positions[0]) // queue.results.header.puzzles
        solvers = zip(self._specs, self._plan.solvers)
        return kind(
            plan=self._plan,
            set=queue.index,
            stage=queue.stage,
            positions=positions,
            boards=boards,
            counts=queue.results.counts[positions % queue.results.header.puzzles],
            specs=[_with_seed(spec, solver.variant, seed) for spec, solver in solvers],
            wanted=np.ones((len(self._specs), len(boards)), np.bool_) if wanted is None else wanted,
            paces=queue.paces,
            generations=dict(self._generations),
        )

    def _renew_for_race(self, queue: _SetQueue, start: int, budget_used: float) -> None:
        """Give a new process to each solver whose next times might be flattered by its old one."""
        header = queue.results.header
        stage_by_budget = min(int(budget_used * STAGES), STAGES - 1)
        stage = max(start * STAGES // header.boards, stage_by_budget)
        stale = set[str]()
        if stage > queue.stage:
            stale |= {self._specs[row].name for row in _close_solvers(queue.results, start)}
        if queue.results.may_repeat_boards and start and start % header.puzzles == 0:
            stale |= self._may_remember
        for name in stale:  # One that another set has had renewed meanwhile is new enough.
            due = queue.generations.get(name, 0) + 1
            self._generations[name] = max(self._generations[name], due)
        queue.stage, queue.generations = stage, dict(self._generations)

    def _renew_those_that_may_remember(self) -> None:
        for name in self._may_remember:
            self._generations[name] += 1

    def _in_turn(self, by_set: Iterable[Iterator[Task]], seconds: float) -> Iterator[Task]:
        """A task of each set in turn, until the time is up. Each set has at least one."""
        self._renew_those_that_may_remember()
        began = self._clock()
        for tasks in zip_longest(*by_set):
            yield from filter(None, tasks)
            if self._clock() - began >= seconds:
                return

    def _second_times(self, queue: _SetQueue) -> Iterator[Task]:
        table = queue.results
        wanted = suspects(table.seconds, table.solved) & ~table.is_final
        return self._reruns(SecondTimesTask, queue, wanted, TASK_SECONDS)

    def _batches(self, queue: _SetQueue) -> Iterator[Task]:
        """Each solver has a task of its own, so that no rival's speed can cut its batch short."""
        table = queue.results
        distinct = table.header.puzzles if table.may_repeat_boards else LARGEST_BATCH
        positions = np.arange(self._plan.batch or min(distinct, LARGEST_BATCH))
        for row, spec in enumerate(self._specs):
            can_batch = any(profile.batches for profile in self._results.solvers[row].profiles)
            if can_batch and spec.name not in table.batches and not self._plan.limit:
                wanted = np.zeros((len(self._specs), len(positions)), np.bool_)
                wanted[row] = True
                boards = queue.new_boards(positions, stream=0)
                yield self._task(BatchTask, queue, positions, boards, wanted)

    def _efforts(self, queue: _SetQueue) -> Iterator[Task]:
        table, asked = queue.results, self._plan.effort
        most = EFFORT_BOARDS if asked is None else asked
        most = table.header.boards if most == "all" else most
        if table.may_repeat_boards:  # Further rounds might only repeat the same searches.
            most = min(most, table.header.puzzles)
        is_quick = table.seconds[:, :most] <= slowest_for_effort(self._plan)
        wanted = table.solved[:, :most] & is_quick
        for row, counted in enumerate(table.efforts):
            wanted[row, [position for position in counted if position < most]] = False
        return self._reruns(EffortTask, queue, wanted, TASK_SECONDS / TRACING_SLOWS)

    def _reruns(
        self, kind: type[Task], queue: _SetQueue, wanted: Mask, seconds: float
    ) -> Iterator[Task]:
        """Tasks for the wanted attempts, each with those that took about `seconds` when raced."""
        table, positions = queue.results, np.flatnonzero(wanted.any(axis=0))
        costs = table.seconds[:, positions].sum(axis=0, where=wanted[:, positions])
        costs += seconds / _BLOCK  # So that no task has more boards than a block.
        apart = table.header.puzzles if queue.parts_rounds else table.header.boards
        rounds = positions // apart
        for number in np.unique(rounds):
            if number > rounds[0]:
                self._renew_those_that_may_remember()
            tasks = costs[rounds == number].cumsum() // seconds
            for part in np.split(positions[rounds == number], np.flatnonzero(np.diff(tasks)) + 1):
                yield self._task(kind, queue, part, table.boards.read(part), wanted[:, part])


def _with_seed(spec: SolverSpec, variant: Variant | None, seed: int) -> SolverSpec:
    if not (variant and variant.seed_option):
        return spec
    target = tuple(variant.with_seed(word, seed) for word in spec.target)
    return replace(spec, target=target, options=variant.with_seed(spec.options, seed))


def _close_solvers(table: SetResults, start: int) -> set[int]:
    """Those that, on most of the latest boards, could swap places by their processes' luck."""
    latest = np.flatnonzero(table.done[:start])[-_RECENT_BOARDS:]
    solved = table.verdicts[:, latest] == Verdict.OK.code
    logs = np.where(solved, np.log(table.seconds[:, latest] + 1e-9), np.nan)
    enough = max(len(latest) // 2 + 1, _FEWEST_CLOSE)
    close = set[int]()
    for first, second in combinations(range(len(logs)), 2):
        if np.count_nonzero(np.abs(logs[first] - logs[second]) < math.log(CLOSE)) >= enough:
            close |= {first, second}
    return close
