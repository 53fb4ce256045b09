"""Rules, accuracy, effort, threads and the environment, with real workers."""

import json
from importlib.metadata import version

import pytest

from sudoku_harness import InputError, Verdict, compare, report
from sudoku_harness.comparing import resume
from sudoku_harness.comparing.findings import notes
from sudoku_harness.comparing.schema import Boards
from sudoku_harness.puzzles import read_puzzles
from sudoku_harness.runner import physical_cores
from sudoku_solvers import Rules
from tests.comparing.solver_files import PATIENT, puzzle_file, solver
from tests.support import EXAMPLE, run_cli

BRIEF = {"rounds": 1, "effort": 0, **PATIENT}


def killer(total):
    cage = {"kind": "cage", "cells": ["r1c1", "r1c2"], "total": total}
    return {"puzzle": "." * 16, "constraints": [cage]}


JIGSAW = {"puzzle": "1" + "." * 15, "regions": "AAABCABBCCDBCDDD"}


def test_puzzles_keep_their_own_rules_through_a_run_its_file_and_resuming(tmp_path):
    records = [killer(3), killer(7), JIGSAW]
    (tmp_path / "own.jsonl").write_text("\n".join(map(json.dumps, records)))
    begun = compare(["sat", "mrv"], "own.jsonl", budget=1e-9, **BRIEF)
    assert not begun.complete
    resume(begun.folder, budget=600, cores=1)
    (table,) = report(begun.folder).sets
    assert [(each.solver, each.solved) for each in table.ranking] == [("sat", 3)]
    assert list(table.left_out) == ["mrv"]
    assert ".py:" not in table.left_out["mrv"]
    assert (table.header.rules, table.header.as_given) == ("mixed rules", True)
    boards = table.boards_at(table.numbers.argsort())
    assert [boards.rules_of(row) for row in range(3)] == [
        Rules.from_record(record, 4) for record in records
    ]


def test_named_rules_are_judged_stored_and_never_mixed_with_classic_times(tmp_path):
    puzzle = "1" + "." * 15
    latin = compare("sat", puzzle, rules="latin", **BRIEF)
    (table,) = report(latin.folder).sets
    assert (table.header.rules, table.header.size, table.ranking[0].solved) == ("latin", 4, 1)
    with pytest.raises(InputError, match="no solver in common on the same puzzles"):
        report(latin.folder, against=compare("sat", puzzle, **BRIEF).folder)


@pytest.mark.parametrize(
    "source", [EXAMPLE, {"puzzle": "." * 36, "box": [3, 2]}, [killer(3), killer(4)], JIGSAW]
)
def test_stored_boards_come_back_with_their_rules(source):
    puzzles = read_puzzles(source)
    again = Boards.of(puzzles).to_set()
    assert (again.puzzles == puzzles.puzzles).all()
    assert (again.geometry, again.rules) == (puzzles.geometry, puzzles.rules)


def test_under_accuracy_a_wrong_solver_is_ranked_with_its_share_of_right_cells(tmp_path):
    solvers = [solver(tmp_path, "wrong"), "mrv"]
    result = compare(solvers, puzzle_file(tmp_path, 3), accuracy=True, **BRIEF | {"rounds": 2})
    right, wrong = report(result.folder).sets[0].ranking
    assert (right.solver, right.rank, right.right_cells) == ("mrv", 1, 1)
    assert (wrong.rank, wrong.verdicts, wrong.right_cells) == (2, {Verdict.WRONG: 6}, 49 / 51)
    assert result.passed


def test_under_accuracy_a_solver_that_misses_easy_boards_is_still_given_their_size():
    def gives_up(board):
        return False

    left_out = compare(gives_up, "4x4", sample=2, board="chars", **BRIEF)
    assert not any("Every board" in finding for finding in left_out.findings)
    assert "gives_up: it does not solve easy 4x4 boards with 2x2 boxes." in notes(left_out)
    ranked = compare(gives_up, "4x4", sample=2, board="chars", accuracy=True, **BRIEF)
    assert ranked.sets[0].ranking[0].verdicts == {Verdict.INCOMPLETE: 2}


def test_giving_up_at_once_does_not_win_on_puzzles_with_no_solution():
    (table,) = compare(["min-conflicts:steps=1", "sat"], "unsolvable", sample=2, **BRIEF).sets
    assert [each.solver for each in table.ranking] == ["sat"]
    assert "it gave up" in table.left_out["min-conflicts:steps=1"]


def test_effort_can_be_counted_on_every_board_and_a_library_splits_its_time():
    result = compare(["mrv", "sat"], "4x4", sample=20, **BRIEF | {"effort": "all"})
    mrv, sat = (report(result.folder).sets[0].standing(name) for name in ("mrv", "sat"))
    assert [[effort.position for effort in each.efforts] for each in (mrv, sat)] == [
        list(range(20))
    ] * 2
    assert (mrv.build_seconds, mrv.search_seconds) == (None, None)
    assert min(sat.build_seconds, sat.search_seconds, sat.peak_memory, mrv.peak_memory) > 0


def test_a_users_own_counters_and_libraries_are_recorded(tmp_path):
    path = solver(tmp_path, "witness")
    path.write_text(f"import click\n{path.read_text()}\ndef inspect(board): return {{'nodes': 7}}")
    result = report(compare(path, EXAMPLE, rounds=1, **PATIENT).folder)
    assert result.sets[0].ranking[0].effort == {"nodes": 7}
    assert result.solvers[0].profile.libraries["click"] == version("click")


def test_threads_and_variables_reach_the_solver_and_only_their_names_are_kept(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("LICENCE", "key-7f3a91")
    monkeypatch.setenv("OTHER", "another")
    threads, path = min(len(physical_cores()), 2), solver(tmp_path, "reads_its_environment")
    options = ["--threads", threads, "--env", "LICENCE", "--rounds", "1", "--timeout", "60"]
    assert run_cli("compare", path, "-p", EXAMPLE, *options).returncode == 0
    assert (tmp_path / "environment").read_text() == f"{threads}, key-7f3a91, None"
    result = report("sudoku-results")
    assert (result.plan.threads, result.plan.env) == (threads, ["LICENCE"])
    assert not any(b"key-7f3a91" in path.read_bytes() for path in result.folder.iterdir())


def test_an_adapter_calls_the_solver_and_is_kept_when_the_run_is_resumed(tmp_path):
    (tmp_path / "odd.py").write_text("def crack(text, key): return key(text)")
    (tmp_path / "adapter.py").write_text(
        "from sudoku_solvers import get_solver\n"
        "def solve(student, board): return student.crack(board, get_solver('mrv').solve)"
    )
    settings = {"adapter": "adapter.py", "board": "chars", "budget": 1e-9, **BRIEF}
    begun = compare("odd.py", puzzle_file(tmp_path, 2), **settings)
    assert resume(begun.folder, budget=600, cores=1).sets[0].ranked[0].solved == 2


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"effort": "most"}, "effort must be a whole number from 0, or all, not most"),
        ({"sample": 2.5}, "sample must be a whole number from 1"),
        ({"effort": -1}, "effort must be a whole number from 0"),
        ({"task": "prove"}, "the task is solve, unique or count, not 'prove'"),
        ({"limit": 5}, "it needs --task count"),
        ({"task": "count", "limit": 0}, "limit must be a whole number from 1"),
        ({"task": "unique", "accuracy": True}, "--accuracy measures solving"),
        ({"batch": 10**7}, "batch must be a whole number from 1 to 1,000,000"),
        ({"threads": 0}, "threads must be a number above 0"),
        ({"threads": 10_000}, "threads"),
        ({"env": "NO_SUCH_VARIABLE"}, "--env NO_SUCH_VARIABLE: there is no such variable"),
        ({"rules": "diagonl"}, "did you mean diagonal"),
        ({"rules": "diagonl", "puzzles": None}, "did you mean diagonal"),
        ({"rules": "anti-king", "puzzles": None}, "no built-in set has the rules anti-king"),
    ],
)
def test_a_bad_setting_is_refused_and_leaves_no_results(tmp_path, settings, message):
    with pytest.raises(InputError, match=message):
        compare(**{"solvers": "mrv", "puzzles": EXAMPLE} | settings)
    assert list(tmp_path.glob("*/*")) == []
