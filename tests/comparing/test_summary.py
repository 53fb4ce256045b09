"""Standings, findings and exports, from runs whose times are chosen."""

import io
import json

import pandas
import pytest

from sudoku_harness import InputError, Verdict, report
from tests.comparing.synthetic import write_run

MS = 1e-3


@pytest.fixture
def run(tmp_path):
    def make(name="run", **sets):
        return write_run(tmp_path / name, sets)

    return make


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
    assert "quick is not ranked: it gave a wrong answer on two (wrong)." in comparison.findings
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
    assert ranks(comparison) == {"all": 1, "picky": 2, "none": 3}
    assert comparison.passed


@pytest.mark.parametrize(
    ("times", "finding"),
    [
        ({"a": [4 * MS] * 9, "b": [MS] * 9}, "b is fastest on one, 4.00× as fast as a."),
        ({"a": [MS] * 9, "b": [MS] * 9, "c": [1.0] * 9}, "a and b tie for first on one."),
        (dict.fromkeys("abcd", [MS] * 9), "No clear winner on one: 4 solvers share first place."),
        ({"a": [MS, Verdict.TIMEOUT]}, "a solved 1 of 2 boards on one."),
        ({"a": [Verdict.TIMEOUT] * 9}, "No ranked solver solved anything on one."),
    ],
)
def test_the_first_finding_says_who_won(run, times, finding):
    assert report(run(one=times)).findings[0] == finding


@pytest.mark.parametrize(("load", "warned"), [(1.1, False), (3.0, True)])
def test_a_busy_machine_is_owned_up_to(tmp_path, load, warned):
    comparison = report(write_run(tmp_path / "run", {"one": {"a": [MS]}}, load=load))
    assert ("The machine was busy" in comparison.to_markdown()) == warned


def test_every_export_holds_the_same_attempts(run):
    comparison = report(run(one={"a": [MS, Verdict.TIMEOUT], "b": [2 * MS, 3 * MS]}))
    expected = [("a", 1, "ok"), ("a", 2, "timeout"), ("b", 1, "ok"), ("b", 2, "ok")]
    frames = comparison.to_pandas(), pandas.DataFrame(comparison.rows())
    for frame in (*frames, pandas.read_csv(io.StringIO(comparison.to_csv()))):
        assert list(zip(frame["solver"], frame["puzzle"], frame["verdict"])) == expected
        assert frame["seconds"].tolist()[2:] == [2 * MS, 3 * MS]
    assert json.loads(json.dumps(comparison.to_json(), allow_nan=False))["sets"][0]["name"] == "one"


@pytest.mark.parametrize(
    ("before", "now", "trend", "passed"),
    [
        (MS, 1.1 * MS, "same", True),
        (MS, 2 * MS, "slower", False),
        (MS, Verdict.TIMEOUT, "slower", False),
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
