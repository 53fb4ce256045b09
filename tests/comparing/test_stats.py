"""The statistics, on seeded simulations whose true ratios are known."""

import math
from dataclasses import astuple
from itertools import permutations

import numpy as np
import pytest

from sudoku_harness.comparing.schedule import STAGES
from sudoku_harness.comparing.stats import Scores, paired_ratio, rank, share_of, student_t, suspects

RUNS = 200


def solved_in(seconds):
    return Scores(np.asarray(seconds, float), np.ones(len(seconds), bool))


def timed(rng, factors, boards=200, noise=0.05, process=0.0, spikes=0.0, unlucky=0.0):
    """Solvers that take `factors` times as long, on boards of wildly different difficulty.

    As in a run, each stage has new processes, and suspect times are measured again.
    """
    work = rng.lognormal(-7, 1.5, boards) * np.reshape(factors, (len(factors), -1))
    stages, processes = np.arange(boards) * STAGES // boards, (len(factors), STAGES)

    def measure():
        speeds = rng.lognormal(0, process, processes)
        speeds *= np.where(rng.random(processes) < unlucky, 1.17, 1)
        accidents = np.where(rng.random(work.shape) < spikes, rng.uniform(2, 20, work.shape), 1)
        return work * speeds[:, stages] * rng.lognormal(0, noise, work.shape) * accidents

    first = measure()
    seconds = np.where(suspects(first, first > 0), measure(), first)
    return [solved_in(row) for row in seconds]


def ranks(solvers, rounds=1, merits=()):
    merits = merits or [(each.solved.any(),) for each in solvers]
    boards = len(solvers[0].seconds)
    return rank(solvers, np.arange(boards) % (boards // rounds), merits)


def test_the_interval_of_three_puzzles_is_that_of_a_calculation_by_hand():
    """Ratios of 1, 2 and 4 are 0, 1 and 2 doublings: a mean of 1, and a deviation of 1. The tables
    give t = 4.303 for two degrees of freedom, so it reaches 4.303 / sqrt(3) = 2.484 each way."""
    ratio = paired_ratio(solved_in([1, 2, 4]), solved_in([1, 1, 1]), np.arange(3))
    assert (ratio.value, ratio.low, ratio.high) == pytest.approx((2, 0.3575, 11.19), rel=1e-3)


MACHINES = {
    "quiet": {},
    "each process has its own speed": {"process": 0.02},
    "a few processes are far slower": {"noise": 0.02, "unlucky": 0.06},
    "busy": {"process": 0.02, "noise": 0.1, "spikes": 0.03},
}


@pytest.mark.parametrize("machine", MACHINES)
def test_a_solver_ties_with_its_copy_in_19_runs_of_20(machine):
    rng = np.random.default_rng(1)
    ties = sum(ranks(timed(rng, [1, 1], **MACHINES[machine]), 2) == [1, 1] for _ in range(RUNS))
    assert ties >= 0.95 * RUNS


@pytest.mark.parametrize("machine", MACHINES)
def test_a_copy_slowed_by_a_tenth_is_told_apart_in_19_runs_of_20(machine):
    rng = np.random.default_rng(2)
    apart = sum(ranks(timed(rng, [1.1, 1], **MACHINES[machine]), 2) == [2, 1] for _ in range(RUNS))
    assert apart >= 0.95 * RUNS


PUZZLE_EFFECTS = {
    "bell-shaped": lambda rng, count: rng.normal(0, 1, count),
    "skewed": lambda rng, count: rng.gumbel(-np.euler_gamma, 1, count),
    "in two clusters": lambda rng, count: rng.choice([-1, 1], count) + rng.normal(0, 0.3, count),
}


@pytest.mark.parametrize("puzzles", [10, 20])
@pytest.mark.parametrize("effect", PUZZLE_EFFECTS)
@pytest.mark.parametrize("by_round", [0.03, 1], ids=["as given", "isomorphs"])
def test_the_interval_holds_the_true_ratio_with_five_rounds_of_few_puzzles(
    puzzles, effect, by_round
):
    rng, labels = np.random.default_rng(3), np.arange(5 * puzzles) % puzzles
    rival, held = solved_in(np.ones(len(labels))), []
    for _ in range(5 * RUNS):
        logs = PUZZLE_EFFECTS[effect](rng, puzzles)[labels] + rng.normal(0, by_round, len(labels))
        ratio = paired_ratio(solved_in(2 * np.exp(logs)), rival, labels)
        held.append(ratio.low <= 2 <= ratio.high)
    assert 0.92 <= np.mean(held) <= 0.98


@pytest.mark.parametrize(
    ("freedom", "tabulated"), [(1, 12.706), (2, 4.303), (9, 2.262), (19, 2.093), (10**6, 1.960)]
)
def test_students_t_is_that_of_the_tables(freedom, tabulated):
    assert student_t(freedom) == pytest.approx(tabulated, abs=0.003)


@pytest.mark.parametrize("machine", MACHINES)
@pytest.mark.parametrize("boards", [40, 200])
def test_a_solver_100_times_slower_on_an_eighth_of_the_boards_ranks_behind(machine, boards):
    rng, tail = np.random.default_rng(4), np.where(np.arange(boards) % 8, 1, 100)
    runs = [timed(rng, [tail, tail * 0 + 1], boards, **MACHINES[machine]) for _ in range(RUNS)]
    behind = sum(ranks(solvers) == [2, 1] for solvers in runs)
    assert behind >= (0.5 if machine == "busy" and boards == 40 else 0.95) * RUNS


def test_a_slow_tail_keeps_its_whole_weight():
    tail, steady = solved_in([500] * 19 + [1] * 81), solved_in([1] * 100)
    assert paired_ratio(tail, steady, np.arange(100)).value == pytest.approx(500**0.19)


def test_nobody_shares_a_rank_with_a_solver_that_is_surely_faster():
    rng, labels, pairs = np.random.default_rng(5), np.arange(8), 0
    for _ in range(RUNS):
        noises = rng.choice([0.01, 0.3, 2], 5)
        solvers = [solved_in(rng.lognormal(rng.random(), noise, 8)) for noise in noises]
        for (one, place), (other, other_place) in permutations(zip(solvers, ranks(solvers)), 2):
            if paired_ratio(one, other, labels).is_slower():
                assert place > other_place
                pairs += 1
    assert pairs > RUNS


def test_an_erratic_solver_does_not_join_two_that_are_apart():
    quick, slow, erratic = solved_in([1] * 6), solved_in([1.8] * 6), solved_in([0.05, 40] * 3)
    assert ranks([quick, erratic, slow]) == [1, 1, 2]


def test_a_sure_difference_under_the_margin_is_a_tie():
    rng = np.random.default_rng(4)
    assert ranks(timed(rng, [1, 1.045], 5000, noise=0.001)) == [1, 1]
    assert ranks(timed(rng, [1, 1.055], 5000, noise=0.001)) == [1, 2]


def test_ties_share_a_rank_and_the_next_rank_skips():
    assert ranks(timed(np.random.default_rng(5), [9, 3, 1, 3, 1])) == [5, 3, 1, 3, 1]


def test_few_noisy_boards_still_tell_far_solvers_apart():
    rng = np.random.default_rng(8)
    apart = sum(ranks(timed(rng, [1, 3], boards=20, noise=0.8)) == [1, 2] for _ in range(RUNS))
    assert apart >= 0.9 * RUNS


def test_one_sample_tells_nothing_apart():
    solvers = [solved_in([1]), solved_in([100])]
    assert ranks(solvers) == [1, 1]
    assert paired_ratio(*solvers, np.arange(1)).high == math.inf


def test_an_unsolved_board_costs_twice_the_limit_however_soon_it_was_given_up():
    scores = Scores.of(np.array([0.5, 0.0, 3.0]), np.array([True, False, False]), limit=3)
    assert scores.seconds.tolist() == [0.5, 6, 6]


def test_timeouts_keep_their_weight_and_make_the_ratio_a_score():
    seconds, solved = np.full(1000, 1e-3), np.arange(1000) % 20 > 0
    steady, stalling = Scores.of(seconds, seconds > 0, 5), Scores.of(seconds, solved, 5)
    ratio = paired_ratio(stalling, steady, np.arange(1000))
    assert (ratio.value, ratio.is_score) == (pytest.approx((10 / 1e-3) ** (1 / 20)), True)
    assert not paired_ratio(steady, steady, np.arange(1000)).is_score
    assert ranks([steady, stalling]) == [1, 2]


def test_merit_comes_first_and_then_the_time():
    def solver(seconds, solved):
        return Scores.of(np.full(50, seconds), np.arange(50) < solved, 1)

    solvers = [solver(1e-6, 49), solver(0.5, 50), solver(0.1, 50), solver(1e-6, 0)]
    assert ranks(solvers) == [1, 3, 2, 4]
    assert ranks(solvers, merits=[(49,), (50,), (50,), (0,)]) == [3, 2, 1, 4]


def test_shares_have_the_intervals_of_a_calculation_by_hand():
    """Wilson's for 8 of 10 is 0.490 to 0.943, however many rounds repeat it. Shares of 40%, 50%
    and 60% deviate by 10%, and reach 4.303 x 10% / sqrt(3) = 24.8% each way."""
    solved = np.tile(np.arange(10) < 8, 3)
    boards = share_of(solved, np.ones(30, int), np.arange(30) % 10)
    cells = share_of(np.array([20, 25, 30]), np.full(3, 50), np.arange(3))
    assert astuple(boards) == pytest.approx((0.8, 0.490, 0.943), abs=1e-3)
    assert astuple(cells) == pytest.approx((0.5, 0.252, 0.748), abs=1e-3)


def test_a_rare_surprise_is_measured_again_for_both_solvers_whichever_way_it_went():
    seconds = np.tile(np.geomspace(1e-4, 1, 50), (2, 1))
    seconds[0, 7] *= 5
    seconds[0, 9] /= 5
    assert np.argwhere(suspects(seconds, seconds > 0)).tolist() == [[0, 7], [0, 9], [1, 7], [1, 9]]


def test_a_solver_alone_is_held_to_its_own_usual_time():
    seconds = np.array([[1, 1.1, 0.9, 9, 1, 1.2, 1, 1]])
    assert np.flatnonzero(suspects(seconds, seconds > 0)).tolist() == [3]
    assert not suspects(seconds, seconds < 9).any()


def test_a_solver_that_draws_random_numbers_gets_no_second_chances():
    seconds = np.vstack([np.random.default_rng(9).exponential(1, 200), np.ones(200)])
    assert not suspects(seconds, seconds > 0).any()
