"""The schedule, on a fake clock, with solvers whose times are chosen."""

from collections import Counter

import numpy as np
import pytest

from sudoku_harness.comparing.measuring import BatchTask, EffortTask, RaceTask, SecondTimesTask
from sudoku_harness.comparing.schedule import Schedule
from sudoku_harness.comparing.schema import Boards, Chunk, Efforts, End
from sudoku_harness.worker.spec import SolverSpec
from tests.comparing.synthetic import MACHINE, new_results, planned_set, times_of


class Play:
    """A run in which solver s takes seconds[s][set] a board, but 9 times that at `accidents`."""

    def __init__(self, sets, seconds, recorded=(), budget=None, accidents=(), **settings):
        settings = {"batch": 4} | settings
        self.now, self.tasks, self.chunks = 0.0, [], []
        results = new_results(seconds, sets, **settings)
        for record in recorded:
            results.add(record)
        specs = [SolverSpec(name, name, "file") for name in seconds]
        schedule = Schedule(results, specs, budget, lambda: self.now)
        for task in schedule:
            self.tasks.append(task)
            if isinstance(task, RaceTask):
                self.chunks.append(self._race(task, seconds, accidents))
                results.add(self.chunks[-1])
                schedule.learn(self.chunks[-1])
            else:
                self.now += 1
                schedule.learn(Efforts(task.set, {}))

    def _race(self, task, seconds, accidents):
        slowing = np.where(np.isin(task.positions, accidents), 9, 1)
        fates = {name: each[task.set] * slowing for name, each in seconds.items()}
        spent = sum(map(sum, fates.values()))
        self.now += spent
        times = {name: times_of(each) for name, each in fates.items()}
        place = task.set, int(task.positions[0]), task.stage
        return Chunk(*place, Boards.of(task.boards), times, MACHINE, spent, 1)

    def of_kind(self, kind):
        return [task for task in self.tasks if isinstance(task, kind)]

    def positions(self, kind):
        return [position for task in self.of_kind(kind) for position in task.positions.tolist()]


def boards_of(chunks):
    return sorted(
        (chunk.set, chunk.start + row, board.tobytes())
        for chunk in chunks
        for row, board in enumerate(chunk.boards.to_set())
    )


def generations(task):
    return tuple(task.generations.values())


def test_the_boards_depend_on_the_seed_and_not_on_the_solvers_or_their_speed():
    sets = [planned_set("a", 50, rounds=3)]
    quick, slow, other = (
        boards_of(Play(sets, {"s": [seconds]}, seed=seed).chunks)
        for seconds, seed in ((1e-6, 0), (0.3, 0), (1e-6, 1))
    )
    assert quick == slow != other
    assert [position for _, position, _ in quick] == list(range(150))
    assert len({board for _, _, board in quick}) == 150


def test_resuming_fills_exactly_the_gaps():
    sets = [planned_set("a", 90, rounds=2), planned_set("b", 7)]
    whole = Play(sets, {"s": [0.2, 0.2]}).chunks
    kept = whole[1::3]
    assert boards_of(kept + Play(sets, {"s": [1e-6, 1e-6]}, kept).chunks) == boards_of(whole)


@pytest.mark.parametrize(("puzzles", "rounds"), [(20_000, 1), (10, 2000)])
def test_chunks_grow_for_a_fast_solver(puzzles, rounds):
    assert len(Play([planned_set("a", puzzles, rounds=rounds)], {"s": [1e-6]}).chunks) < 25


def test_a_budget_is_shared_by_the_sets_that_need_it():
    sets = [planned_set(name, 500) for name in "abc"]
    chunks = Play(sets, {"s": [1e-4, 0.1, 0.5]}, budget=40).chunks
    done = Counter(index for index, _, _ in boards_of(chunks))
    assert done[0] == 500
    assert [done[1] * 0.1, done[2] * 0.5] == pytest.approx([20, 20], abs=2)


def test_the_smallest_budget_still_reaches_every_set():
    play = Play([planned_set(name, 9) for name in "abc"], {"s": [1, 1, 1]}, budget=1e-9)
    assert {chunk.set for chunk in play.chunks} == {0, 1, 2}


def test_only_solvers_that_run_close_get_a_new_process_at_each_stage():
    play = Play([planned_set("a", 600)], {"s": [1e-3], "near": [1.1e-3], "far": [3e-3]})
    by_stage = {task.stage: generations(task) for task in play.of_kind(RaceTask)}
    assert by_stage == {n: (n, n, 0) for n in range(10)}


def test_sets_share_new_processes_but_no_process_spans_two_stages_of_a_set():
    sets = [planned_set(name, 600) for name in "abc"]
    races = Play(sets, {"s": [1e-3] * 3, "near": [1.1e-3] * 3}).of_kind(RaceTask)
    stages = {(task.set, generations(task), task.stage) for task in races}
    assert len(stages) == len({(index, numbers) for index, numbers, _ in stages})
    assert max(map(generations, races)) < (10, 10)


@pytest.mark.parametrize("as_given", [True, False])
def test_a_solver_never_meets_the_same_board_twice_in_one_process(as_given):
    sets = [planned_set("a", 12, rounds=3, as_given=as_given)]
    play = Play(sets, {"s": [1e-3]}, accidents=[5, 17], effort="all")
    tasks = play.of_kind(RaceTask | SecondTimesTask | EffortTask)
    met = [(generations(task), board.tobytes()) for task in tasks for board in task.boards]
    assert len(set(met)) == len(met) == 36 + 2 + (12 if as_given else 36)
    assert len({board for _, board in met}) == (12 if as_given else 36)


def test_suspect_times_are_measured_again_on_the_same_boards_and_only_in_their_own_run():
    sets, seconds = [planned_set("a", 60)], {"s": [1e-3]}
    play = Play(sets, seconds, accidents=[7, 40])
    (task,) = play.of_kind(SecondTimesTask)
    first = boards_of(play.chunks)
    assert task.positions.tolist() == [7, 40]
    assert [board.tobytes() for board in task.boards] == [first[7][2], first[40][2]]
    assert Play(sets, seconds, play.chunks).positions(SecondTimesTask) == [7, 40]
    assert Play(sets, seconds, [*play.chunks, End()]).positions(SecondTimesTask) == []


def test_nothing_follows_the_races_until_all_have_come_back():
    results = new_results("s", [planned_set("a", 1)])
    tasks = iter(Schedule(results, [SolverSpec("s", "s", "file")], None))
    assert isinstance(next(tasks), RaceTask)
    assert [next(tasks), next(tasks)] == [None, None]


def test_effort_is_not_counted_while_a_batch_is_being_timed():
    sets = [planned_set("a", 1)]
    results = new_results("s", sets)
    results.add(Play(sets, {"s": [0.001]}).chunks[0])
    tasks = iter(Schedule(results, [SolverSpec("s", "s", "file")], None))
    assert isinstance(next(tasks), BatchTask)
    assert next(tasks) is None


@pytest.mark.parametrize(("batch", "boards"), [(None, 16_384), (50, 50)])
def test_each_solver_has_a_batch_of_its_own_whatever_its_rivals_take(batch, boards):
    play = Play([planned_set("a", 3)], {"quick": [1e-6], "slow": [0.5]}, batch=batch)
    wanted = [task.wanted.sum(axis=1).tolist() for task in play.of_kind(BatchTask)]
    assert wanted == [[boards, 0], [0, boards]]


@pytest.mark.parametrize(
    ("effort", "seconds", "boards"),
    [(None, 0.5, 16), (None, 5, 0), (0, 0.5, 0), (25, 5, 25), ("all", 5, 40)],
)
def test_effort_is_counted_on_a_few_quick_boards_unless_more_are_asked_for(effort, seconds, boards):
    play = Play([planned_set("a", 40)], {"s": [seconds]}, effort=effort, timeout=9)
    assert play.positions(EffortTask) == list(range(boards))


@pytest.mark.parametrize(("effort", "boards"), [(None, 4), (16, 16)])
def test_a_budget_cuts_short_only_the_effort_that_nobody_asked_for(effort, boards):
    play = Play([planned_set("a", 16)], {"s": [0.5]}, budget=20, effort=effort)
    assert len(play.positions(EffortTask)) == boards
