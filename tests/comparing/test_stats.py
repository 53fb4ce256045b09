"""The statistics, on seeded synthetic timings whose true ratios are known."""

import math

import numpy as np
import pytest

from sudoku_harness.comparing.schedule import STAGES
from sudoku_harness.comparing.stats import Scores, paired_ratio, rank

RUNS = 100


def stages_of(boards):
    return np.arange(boards) * STAGES // boards


def timed(rng, factors, boards=200, noise=0.05, process=0.0, spikes=0.0, unlucky=0.0):
    """Solvers that take `factors` times as long on boards of wildly different difficulty."""
    work = rng.lognormal(-7, 1.5, boards)
    solvers = []
    for factor in factors:
        speeds = rng.lognormal(0, process, STAGES) * np.where(rng.random(STAGES) < unlucky, 1.17, 1)
        luck = rng.lognormal(0, noise, boards) * speeds[stages_of(boards)]
        luck *= np.where(rng.random(boards) < spikes, rng.uniform(2, 20, boards), 1)
        solvers.append(Scores(work * factor * luck, np.ones(boards, bool)))
    return solvers


def ranks(solvers):
    return [place for place, _ in rank(solvers, stages_of(len(solvers[0].seconds)))]


MACHINES = {
    "quiet": {},
    "each process has its own speed": {"process": 0.02},
    "a few processes are far slower": {"noise": 0.02, "unlucky": 0.06},
    "busy": {"process": 0.02, "noise": 0.1, "spikes": 0.04},
}


@pytest.mark.parametrize("machine", MACHINES)
def test_a_solver_ties_with_its_copy_in_19_runs_of_20(machine):
    rng = np.random.default_rng(1)
    ties = sum(ranks(timed(rng, [1, 1], **MACHINES[machine])) == [1, 1] for _ in range(RUNS))
    assert ties >= 0.95 * RUNS


@pytest.mark.parametrize("machine", MACHINES)
def test_a_copy_slowed_by_a_tenth_is_told_apart(machine):
    rng = np.random.default_rng(2)
    apart = sum(ranks(timed(rng, [1.1, 1], **MACHINES[machine])) == [2, 1] for _ in range(RUNS))
    assert apart >= 0.95 * RUNS


@pytest.mark.parametrize(("boards", "process"), [(6, 0), (30, 0), (200, 0), (3000, 0.05)])
def test_the_interval_holds_the_true_ratio_about_as_often_as_it_claims(boards, process):
    rng = np.random.default_rng(3)
    pairs = (timed(rng, [2, 1], boards, noise=0.4, process=process) for _ in range(3 * RUNS))
    ratios = [paired_ratio(*pair, stages_of(boards)) for pair in pairs]
    assert np.mean([ratio.low <= 2 <= ratio.high for ratio in ratios]) >= 0.92


def test_a_sure_difference_under_three_percent_is_a_tie():
    rng = np.random.default_rng(4)
    assert ranks(timed(rng, [1, 1.025], 5000, noise=0.001)) == [1, 1]
    assert ranks(timed(rng, [1, 1.035], 5000, noise=0.001)) == [1, 2]


def test_ties_share_a_rank_and_the_next_rank_skips():
    assert ranks(timed(np.random.default_rng(5), [9, 3, 1, 3, 1])) == [5, 3, 1, 3, 1]


def test_two_solvers_that_cannot_be_told_apart_are_never_split_by_a_third():
    solvers = timed(np.random.default_rng(6), [1, 1.02, 1.04, 2], 5000, noise=0.001)
    assert ranks(solvers) == [1, 1, 1, 4]


def test_an_erratic_solver_does_not_tie_two_that_are_far_apart():
    solved = np.ones(6, bool)
    quick, slow = Scores(np.full(6, 1.0), solved), Scores(np.full(6, 10.0), solved)
    erratic = Scores(np.array([0.05, 80] * 3), solved)
    assert ranks([quick, erratic]) == ranks([erratic, slow]) == [1, 1]
    assert ranks([quick, quick, erratic, slow, slow]) == [1, 1, 1, 4, 4]


def test_few_noisy_boards_still_tell_far_solvers_apart():
    rng = np.random.default_rng(8)
    apart = sum(ranks(timed(rng, [1, 3], boards=20, noise=0.8)) == [1, 2] for _ in range(RUNS))
    assert apart >= 0.9 * RUNS


def test_one_board_tells_nothing_apart():
    solvers = timed(np.random.default_rng(7), [1, 100], boards=1)
    assert ranks(solvers) == [1, 1]
    assert rank(solvers, stages_of(1))[1][1].high == math.inf


def test_an_unsolved_board_costs_twice_the_limit_however_soon_it_was_given_up():
    scores = Scores.of(np.array([0.5, 0.0, 3.0]), np.array([True, False, False]), limit=3)
    assert scores.seconds.tolist() == [0.5, 6, 6]


def test_timeouts_are_not_trimmed_away_as_noise():
    seconds, solved = np.full(1000, 1e-3), np.arange(1000) % 20 > 0
    steady, stalling = Scores.of(seconds, seconds > 0, 5), Scores.of(seconds, solved, 5)
    ratio = paired_ratio(stalling, steady, stages_of(1000))
    assert ratio.value == pytest.approx((10 / 1e-3) ** (1 / 20))
    assert ranks([steady, stalling]) == [1, 2]
