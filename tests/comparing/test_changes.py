"""One run against an older one, from runs whose times are chosen."""

import pytest

from sudoku_harness import InputError, Verdict, report
from tests.comparing.synthetic import write_run

MS = 1e-3


def against(tmp_path, now, before, **settings):
    new = write_run(tmp_path / "new", {"one": {"a": now}}, **{"timeout": 2} | settings)
    comparison = report(new, write_run(tmp_path / "old", {"one": {"a": before}}, timeout=2))
    return comparison.changes.rows[0], comparison


@pytest.mark.parametrize(
    ("before", "now", "trend", "passed"),
    [
        (MS, 1.1 * MS, "same", True),
        (MS, 2 * MS, "slower", False),
        (MS, Verdict.TIMEOUT, "lost boards", False),
        (MS, Verdict.UNSUPPORTED, "lost boards", False),
        (0.9, Verdict.TIMEOUT, "slower", False),
        (MS, Verdict.CRASH, "fails", False),
        (Verdict.CRASH, Verdict.CRASH, "still fails", False),
        (Verdict.CRASH, Verdict.WRONG, "wrong", False),
        (2 * MS, MS, "faster", True),
        (MS, Verdict.WRONG, "wrong", False),
        (Verdict.WRONG, Verdict.WRONG, "still wrong", False),
        (Verdict.WRONG, MS, "fixed", True),
    ],
)
def test_a_run_is_set_against_an_older_one(run, before, now, trend, passed):
    comparison = report(run("new", one={"a": [now] * 9}), run("old", one={"a": [before] * 9}))
    assert ([change.trend for change in comparison.changes.rows], comparison.passed) == (
        [trend],
        passed,
    )


def test_only_the_puzzles_that_both_runs_have_are_compared(run):
    new = run("new", one={"a": [MS] * 5 + [1.0] * 20, "b": [MS] * 25})
    changes = report(new, run("old", one={"a": [MS] * 5})).changes
    assert [(row.solver, row.trend, row.boards) for row in changes.rows] == [("a", "same", 5)]
    assert "only one run has these solvers: b" in changes.notes[0]


def test_a_longer_time_limit_is_no_change(tmp_path):
    old = write_run(tmp_path / "old", {"one": {"a": [Verdict.TIMEOUT] * 9}}, timeout=1)
    new = write_run(tmp_path / "new", {"one": {"a": [7.0] * 9}}, timeout=10)
    assert report(new, old).changes.rows[0].trend == "same"


def test_a_run_set_against_itself_says_so(run):
    folder = run(one={"a": [MS] * 2})
    assert "against itself" in report(folder, folder).changes.notes[0]


def test_runs_with_nothing_in_common_cannot_pass_a_gate(run):
    with pytest.raises(InputError, match="no solver in common"):
        report(run("new", one={"a": [MS]}), run("old", two={"a": [MS]}))


@pytest.mark.parametrize(("slow", "boards"), [(1, 8), (2, 16), (5, 40), (10, 60), (25, 200)])
def test_a_slow_tail_fails_the_gate_however_few_the_boards(tmp_path, slow, boards):
    change, comparison = against(tmp_path, [1.0] * slow + [0.01] * (boards - slow), [0.01] * boards)
    assert (change.trend, change.far_slower, comparison.passed) == ("slower", slow, False)


def test_one_board_lost_in_a_thousand_fails_the_gate(tmp_path):
    change, comparison = against(tmp_path, [Verdict.TIMEOUT] + [MS] * 999, [MS] * 1000)
    assert (change.trend, change.lost, comparison.passed) == ("lost boards", 1, False)


def test_a_board_that_was_solved_only_just_in_time_is_not_lost(tmp_path):
    change, _ = against(tmp_path, [Verdict.TIMEOUT] + [MS] * 39, [1.9] + [MS] * 39)
    assert (change.trend, change.solved_before, change.solved_now) == ("same", 40, 39)


def test_noise_on_a_few_boards_is_no_change(tmp_path):
    change, _ = against(tmp_path, [3 * MS, 0.7 * MS, MS], [MS] * 3)
    assert change.ratio.value > 1.2
    assert change.trend == "same"


def test_single_boards_are_not_compared_across_different_isomorphs(tmp_path):
    change, comparison = against(tmp_path, [Verdict.TIMEOUT] + [MS] * 99, [MS] * 100, seed=1)
    assert change.trend == "same"
    assert "``same'' means" in comparison.to_latex()
    assert "different isomorphs on one" in comparison.changes.notes[0]


def test_a_solver_is_called_wrong_only_on_the_set_where_it_was(run):
    right = {"a": [MS] * 3}
    new = run("new", one=right, two={"a": [MS, MS, Verdict.WRONG]})
    comparison = report(new, run("old", one=right, two=right))
    assert comparison.to_json()["against"]["findings"] == ["Wrong: a on two."]


def test_both_runs_are_named_and_a_busy_baseline_is_owned_up_to(tmp_path):
    old = write_run(tmp_path / "old", {"one": {"a": [5 * MS] * 9}}, load=4.0)
    comparison = report(write_run(tmp_path / "new", {"one": {"a": [MS] * 9}}), old)
    assert "busy in the older run (load 4.0" in comparison.changes.notes[0]
    for view in comparison.to_markdown(), comparison.to_html():
        assert "new (begun 2026-01-02 03:04, at a load of 1.0" in view.replace("&#39;", "")
        assert "old (begun 2026-01-02 03:04, at a load of 4.0" in view.replace("&#39;", "")
