"""Standings, findings and exports, from runs whose times are chosen."""

import pytest
from msgspec.structs import replace

from sudoku_harness import Verdict, report
from sudoku_harness.comparing.schema import SecondTimes
from tests.comparing import synthetic
from tests.comparing.synthetic import times_of, write_run

MS = 1e-3


def ranks(comparison, index=0):
    return {each.solver: each.rank for each in comparison.sets[index].ranking}


def test_the_figures_of_a_standing_keep_its_timeouts(run):
    times = {"a": [1 * MS, 2 * MS, 6 * MS, Verdict.TIMEOUT, Verdict.MEMORY], "b": [MS] * 5}
    comparison = report(run(one=times))
    row = next(row for row in comparison.standings() if row["solver"] == "a")
    assert (row["solved"], row["attempts"], row["worst"]) == (3, 5, None)
    assert [row["median"], row["mean"], row["par2"]] == pytest.approx([6 * MS, 3 * MS, 4.009 / 5])
    assert comparison.passed


def test_one_wrong_answer_unranks_a_solver_on_every_set(run):
    first = {"quick": [MS] * 9, "slow": [5 * MS] * 9}
    comparison = report(run(one=first, two=first | {"quick": [MS] * 8 + [Verdict.WRONG]}))
    assert ranks(comparison, 0) == ranks(comparison, 1) == {"slow": 1, "quick": None}
    assert "quick is not ranked: it gave a wrong answer on two." in comparison.findings
    assert not comparison.passed


def test_a_wrong_answer_is_not_hidden_by_a_crash_before_it(run):
    comparison = report(run(one={"a": [MS] * 2}, two={"a": [Verdict.CRASH, Verdict.INCOMPLETE]}))
    assert ranks(comparison, 0) == {"a": None}


def test_a_crash_unranks_a_solver_only_where_it_happened(run):
    first = {"quick": [MS] * 9, "slow": [5 * MS] * 9}
    comparison = report(run(one=first, two=first | {"quick": [Verdict.CRASH] * 9}))
    assert (ranks(comparison, 0)["quick"], ranks(comparison, 1)["quick"]) == (1, None)
    assert not comparison.passed


def test_declining_the_hard_boards_gains_a_solver_nothing(run):
    picky = [0.5 * MS] * 20 + [Verdict.UNSUPPORTED] * 20
    times = {"none": [Verdict.UNSUPPORTED] * 40, "picky": picky, "all": [MS] * 20 + [0.1] * 20}
    comparison = report(run(one=times))
    assert ranks(comparison) == {"all": 1, "picky": 2}
    assert list(comparison.sets[0].left_out) == ["none"]
    assert comparison.passed


def test_a_ratio_that_rests_on_timeouts_is_a_score_with_a_true_bound(tmp_path):
    times = {"a": [0.08] * 9, "b": [Verdict.TIMEOUT] * 8 + [0.1], "c": [Verdict.MEMORY] * 8 + [0.1]}
    a, b, c = report(write_run(tmp_path / "run", {"one": times}, timeout=0.1)).sets[0].ranking
    assert [each.ratio.is_score for each in (a, b, c)] == [False, True, True]
    assert [a.at_least, b.at_least, c.at_least] == [None, pytest.approx(1.25), None]


def test_the_quartiles_take_an_unsolved_board_as_the_slowest(run):
    (standing,) = report(run(one={"a": [4, 1, Verdict.TIMEOUT, 2, 3, 5]})).sets[0].ranking
    assert standing.quartiles == (1, 2.5, 3.5, 4.5, float("inf"))


@pytest.mark.parametrize(
    ("second", "verdict", "seconds"),
    [(MS, "ok", MS), (0.9, "ok", 0.9), (Verdict.TIMEOUT, "ok", 0.5), (Verdict.WRONG, "wrong", 0)],
)
def test_a_second_time_stands_faster_or_slower(tmp_path, second, verdict, seconds):
    again = SecondTimes(0, {"a": [1]}, {"a": times_of([second])})
    comparison = report(write_run(tmp_path / "run", {"one": {"a": [MS, 0.5, MS]}}, more=[again]))
    row = comparison.rows()[1]
    assert (row["verdict"], row["seconds"], comparison.timed_again) == (verdict, seconds, 1)
    assert [failure.board for failure in comparison.solvers[0].faults] == [row["board"]] * (
        verdict == "wrong"
    )


def test_under_accuracy_a_wrong_answer_is_an_unsolved_board_but_a_crash_still_fails(tmp_path):
    times = {
        "careless": [1e-6] * 7 + [Verdict.WRONG, Verdict.INCOMPLETE],
        "slow": [0.5] * 9,
        "quick": [MS] * 9,
    }
    comparison = report(write_run(tmp_path / "run", {"one": times}, accuracy=True))
    assert (ranks(comparison), comparison.passed) == ({"quick": 1, "slow": 2, "careless": 3}, True)
    assert comparison.sets[0].standing("careless").right_cells == 9 / 18
    crashed = write_run(tmp_path / "crashed", {"one": {"a": [Verdict.CRASH]}}, accuracy=True)
    assert not report(crashed).passed


def test_the_share_of_right_cells_breaks_a_tie_in_boards_solved(tmp_path, monkeypatch):
    cells = iter([[1] * 3, [1, 2, 2]])
    monkeypatch.setattr(
        synthetic, "times_of", lambda x: replace(times_of(x), right_cells=next(cells))
    )
    fates = dict.fromkeys(["rough", "close"], [Verdict.WRONG] * 3)
    comparison = report(write_run(tmp_path / "run", {"one": fates}, accuracy=True))
    assert ranks(comparison) == {"close": 1, "rough": 2}
    assert "83.3% of its cells are right, to 50%" in comparison.findings[0]


def test_giving_up_is_not_called_a_wrong_answer(run):
    comparison = report(run(one={"a": [MS, Verdict.INCOMPLETE]}))
    assert "a is not ranked: it left a solvable board unsolved on one." in comparison.findings
