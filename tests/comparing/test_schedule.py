"""The schedule, on a fake clock, with solvers whose times are chosen."""

from collections import Counter
from dataclasses import replace

import pytest

from sudoku_harness.comparing.measuring import Race
from sudoku_harness.comparing.records import Chunk
from sudoku_harness.comparing.schedule import Schedule
from sudoku_harness.worker.spec import SolverSpec
from tests.comparing.synthetic import MACHINE, outcome, plan_of, set_plan


def play(sets, seconds, recorded=(), **settings):
    """The timed units and chunks of a run in which solver s takes seconds[s][set] a board."""
    now, units, chunks = [0.0], [], []
    specs = [SolverSpec(name, name, "file") for name in seconds]
    schedule = Schedule(plan_of(seconds, sets, **settings), specs, recorded, lambda: now[0])
    for unit in (unit for unit in schedule if isinstance(unit, Race)):
        fates = {name: [each[unit.set]] * len(unit.boards) for name, each in seconds.items()}
        spent = sum(map(sum, fates.values()))
        now[0] += spent
        outcomes = {name: outcome(each) for name, each in fates.items()}
        boards = unit.boards.puzzles
        chunks.append(Chunk(unit.set, unit.start, unit.stage, boards, outcomes, MACHINE, spent, 1))
        units.append(unit)
        schedule.learn(chunks[-1])
    return units, chunks


def boards_of(chunks):
    return sorted(
        (chunk.set, chunk.start + row, board.tobytes())
        for chunk in chunks
        for row, board in enumerate(chunk.boards)
    )


def test_the_boards_depend_on_the_seed_and_not_on_the_solvers_or_their_speed():
    sets = [set_plan("a", 50, rounds=3)]
    quick, slow, other = (
        boards_of(play(sets, {"s": [seconds]}, seed=seed)[1])
        for seconds, seed in ((1e-6, 0), (0.3, 0), (1e-6, 1))
    )
    assert quick == slow != other
    assert [position for _, position, _ in quick] == list(range(150))
    assert len({board for _, _, board in quick}) == 150


def test_resuming_fills_exactly_the_gaps():
    sets = [set_plan("a", 90, rounds=2), set_plan("b", 7)]
    _, whole = play(sets, {"s": [0.2, 0.2]})
    kept = whole[1::3]
    _, rest = play(sets, {"s": [1e-6, 1e-6]}, kept)
    assert boards_of(kept + rest) == boards_of(whole)


@pytest.mark.parametrize(("puzzles", "rounds"), [(50_000, 1), (10, 5000)])
def test_chunks_grow_for_a_fast_solver(puzzles, rounds):
    units, _ = play([set_plan("a", puzzles, rounds=rounds)], {"s": [1e-6]})
    assert len(units) < 25


def test_a_budget_is_shared_by_the_sets_that_need_it():
    sets = [set_plan(name, 500) for name in "abc"]
    _, chunks = play(sets, {"s": [1e-4, 0.1, 0.5]}, budget=40)
    done = Counter(index for index, _, _ in boards_of(chunks))
    assert done[0] == 500
    assert [done[1] * 0.1, done[2] * 0.5] == pytest.approx([20, 20], abs=2)


def test_the_smallest_budget_still_reaches_every_set():
    _, chunks = play([set_plan(name, 9) for name in "abc"], {"s": [1, 1, 1]}, budget=1e-9)
    assert {chunk.set for chunk in chunks} == {0, 1, 2}


def test_only_solvers_that_run_close_get_a_new_process_at_each_stage():
    units, _ = play([set_plan("a", 600)], {"s": [1e-3], "near": [1.1e-3], "far": [3e-3]})
    assert {unit.stage: unit.lives for unit in units} == {n: (n, n, 0) for n in range(10)}


def test_sets_share_new_processes_but_no_process_spans_two_stages_of_a_set():
    sets = [set_plan(name, 600) for name in "abc"]
    units, _ = play(sets, {"s": [1e-3] * 3, "near": [1.1e-3] * 3})
    stages = {(unit.set, unit.lives, unit.stage) for unit in units}
    assert len(stages) == len({(index, lives) for index, lives, _ in stages})
    assert max(unit.lives for unit in units) < (10, 10)


def test_a_solver_never_meets_the_same_board_twice_in_one_process():
    given = set_plan("a", 4, rounds=3, as_given=True)
    units, _ = play([given], {"s": [1e-3]})
    met = [(unit.lives, board.tobytes()) for unit in units for board in unit.boards]
    assert len(set(met)) == len(met) == 12
    assert {board for _, board in met} == {board.tobytes() for board in given.puzzles}
    assert play([replace(given, rounds=1)], {"s": [1e-3]})[0][-1].lives == (0,)
