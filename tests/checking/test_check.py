"""Verdicts, options and the commands that reproduce a failure."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import sudoku_harness
from sudoku_harness import InputError, Verdict, check
from sudoku_harness.checking import deep_search
from sudoku_harness.checking.generated import run
from sudoku_solvers import get_solver
from tests.checking.submissions import faulty, source
from tests.support import DATA, EXAMPLE, SOLUTION, UNSOLVABLE, program, run_cli

ONE_BLANK = "." + SOLUTION[1:]
SPOILERS = {
    "ok": "pass",
    "wrong": "if blank: board[0][0] = '1'",
    "incomplete": "if blank: board[0][0] = '.'",
    "clue-changed": "board[8][8] = '1'",
    "malformed": "board.pop()",
    "crash": "os._exit(3)",
    "timeout": "while True: pass",
    "memory": "hoard = [b'x' * 2**20 for _ in itertools.count()]",
}


def spoiled(statement):
    """A right solver that then runs the statement, but only on the grid of example 1."""
    return f"""
import itertools, os, random
from sudoku_solvers import get_solver

def solve(board):
    blank = board[0][0] == "."
    solved = get_solver("mrv").solve(board)
    if "".join(board[1]) == "{SOLUTION[9:18]}":
        {statement}
    return solved
"""


def saved(text, name="solver.py"):
    Path(name).write_text(text)
    return name


def in_a_shell(command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        [program("bash"), "-c", f"{command} --json"],
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )


def test_every_built_in_solver_keeps_the_strict_contract(monkeypatch):
    monkeypatch.setattr(run, "BUDGET_SECONDS", dict.fromkeys(run.BUDGET_SECONDS, 0.1))
    monkeypatch.setattr(deep_search, "BUDGET_SECONDS", 0.3)
    result = check(timeout=120)
    solvers = {solver["name"]: solver for solver in result.to_json()["solvers"]}
    assert [solver["failures"] for solver in solvers.values() if not solver["passed"]] == []
    assert result.passed
    assert (solvers["naive"]["verdicts"], solvers["simd"]["verdicts"]) == ({"ok": 149}, {"ok": 150})
    assert set(solvers["generate-and-test"]["verdicts"]) == {"ok", "unsupported"}


@pytest.mark.parametrize("verdict", SPOILERS)
def test_each_verdict_can_occur(verdict):
    limits = {"timeout": 0.2 if verdict == "timeout" else 60, "memory": 128}
    result = check(
        saved(spoiled(SPOILERS[verdict])), ONE_BLANK, suite=False, board="chars", **limits
    )
    assert result.solvers[0].verdict == verdict
    assert result.passed == (verdict == "ok")


def test_a_file_without_a_solver_is_unloadable():
    [failure] = check(saved("print('hello')")).solvers[0].failures
    assert failure.verdict == "unloadable"
    assert "no entry point" in failure.diagnosis


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (
            ["-p", EXAMPLE, "-p", "4x4"],
            "No puzzle of 4x4 was run: it fails with an error even on easy 4x4 boards",
        ),
        (["-p", DATA / "files" / "mistyped_clue.txt"], "only with --strict"),
    ],
)
def test_a_source_of_which_no_puzzle_was_run_is_no_pass(arguments, reason):
    done = run_cli("check", saved(source("masks")), "--no-suite", *arguments)
    assert done.returncode == 1
    assert "Not checked" in done.stdout
    assert reason in done.stdout


def test_an_answer_that_is_returned_passes_only_with_any_output():
    def solve(board):
        copy = [row[:] for row in board]
        get_solver("mrv").solve(copy)
        return copy

    [failure] = check(solve).solvers[0].failures
    assert failure.verdict == "not-in-place"
    assert "--any-output" in failure.diagnosis
    assert check(solve, any_output=True).passed


def test_after_three_timeouts_the_rest_is_skipped_and_the_loop_is_shown():
    [solver] = check(
        saved(spoiled(SPOILERS["timeout"])), timeout=0.1, strict=True, board="chars"
    ).solvers
    assert solver.tally == {Verdict.TIMEOUT: 3, Verdict.SKIPPED: 143}
    assert "solver.py:9: while True: pass" in solver.failures[0].diagnosis
    assert "skipped" in solver.caveats[0]


def test_without_strict_a_board_outside_the_core_contract_is_not_even_run():
    hangs = spoiled("pass").replace("return solved", "while not solved: pass")
    [solver] = check(saved(hangs), [f"{UNSOLVABLE}\n" * 4 + EXAMPLE], suite=False).solvers
    assert (solver.tally, solver.left_out) == ({Verdict.OK: 1}, 4)
    assert "--strict" in solver.caveats[0]


def test_strict_wants_false_for_no_solution_and_a_refusal_for_a_bad_board():
    [solver] = check(saved(source("leetcode")), strict=True, timeout=60).solvers
    unsolvable, malformed = solver.failures
    assert unsolvable.cases == ("unsolvable/1", "unsolvable/2", "unsolvable/3")
    assert "no solution, but it did not return False" in unsolvable.diagnosis
    assert "malformed/clashing-clues" in malformed.cases
    assert solver.verdicts["several"] == [Verdict.OK] * 4


def test_a_failure_that_does_not_repeat_gets_no_cause(tmp_path):
    flag = str(tmp_path / "failed")
    once = f"if not os.path.exists({flag!r}): open({flag!r}, 'w'); board[8][8] = '.'"
    [failure] = check(saved(spoiled(once)), EXAMPLE, suite=False).solvers[0].failures
    assert "does not fail this way every time" in failure.diagnosis
    assert (failure.mistake, failure.puzzle) == (None, EXAMPLE)


def test_a_wrong_solution_column_is_the_fault_of_the_file():
    name = saved(f"puzzle,solution\n{EXAMPLE},{SOLUTION[::-1]}\n", "mine.csv")
    result = check("mrv", name, suite=False)
    assert result.passed
    assert "mine.csv" in result.faults[0]


@pytest.mark.parametrize(
    ("name", "bug"),
    [
        ('o\'brien "v2" $HOME;.py', "masks mrv bit-left-set"),
        ("-tab\there é.py", "sets state"),
        ("cmd:x.py", "tutorial solved-board"),
    ],
)
def test_the_command_reproduces_the_failure_whatever_the_file_is_called(name, bug):
    saved(source(bug), name)
    [failure] = check(".", timeout=60).solvers[0].failures
    assert failure.command.isprintable()
    done = in_a_shell(failure.command)
    [again] = json.loads(done.stdout)["solvers"][0]["failures"]
    assert done.returncode == 1
    assert (again["count"], again["puzzle"]) == (1, failure.puzzle)
    assert again["diagnosis"] == failure.diagnosis


def test_the_command_carries_every_option_of_the_run(monkeypatch):
    monkeypatch.setenv("SPOIL", "1")
    saved("def solve(student, board):\n    student.solve(board)\n    return board", "adapter.py")
    options = {"timeout": 7.5, "memory": 900, "env": "SPOIL", "board": "chars"}
    name = saved(spoiled("if os.environ['SPOIL'] and blank: board[0][0] = '1'"))
    [failure] = (
        check(name, ONE_BLANK, suite=False, adapter="adapter.py", **options).solvers[0].failures
    )
    assert (
        "--timeout 7.5 --memory 900 --env SPOIL --board chars --adapter adapter.py"
        in failure.command
    )
    [again] = json.loads(in_a_shell(failure.command).stdout)["solvers"][0]["failures"]
    assert (again["verdict"], again["command"]) == ("wrong", failure.command)


def test_the_command_keeps_the_shape_of_an_unusual_board():
    def solve(board, box=None):
        get_solver("mrv").solve(board, box)
        if "".join(board[0]) == "123456":
            board[5][5] = "."

    puzzle = "..3456345612561234214365436521652143"
    [failure] = check(solve, puzzle, suite=False, box=(3, 2)).solvers[0].failures
    again = eval(failure.command, {"sudoku_harness": sudoku_harness, "solve": solve})
    assert again.solvers[0].failures[0].puzzle == failure.puzzle
    assert failure.geometry.box == (3, 2)


def test_checking_a_file_loads_no_compiler():
    code = (
        "import sys, sudoku_harness as s\n"
        "from sudoku_harness.checking import deep_search, generated\n"
        "deep_search.BUDGET_SECONDS = 0.1\n"
        "generated.run.BUDGET_SECONDS = dict.fromkeys(generated.run.BUDGET_SECONDS, 0.1)\n"
        "s.check('solver.py', 'easy'); print(*sys.modules)"
    )
    saved(source("masks mrv"))
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"numba", "ortools", "jinja2"}.isdisjoint(loaded)
    unused = "assignment", "diagnosis", "feedback", "generated.fuzzing"
    assert {f"sudoku_harness.checking.{name}" for name in unused}.isdisjoint(loaded)


def test_a_cluster_gives_the_same_result():
    distributed = pytest.importorskip("distributed")
    name = saved(source("masks bit-left-set"))
    options = {"host": "127.0.0.1", "dashboard_address": None, "processes": False}
    with distributed.LocalCluster(n_workers=1, protocol="tcp", **options) as cluster:
        address = cluster.scheduler_address
        assert check(name, cluster=address).to_json() == check(name).to_json()
        fuzzed = check(faulty("wrong_count"), suite=False, fuzz=120, cluster=address)
        assert fuzzed.solvers[0].failures[0].method == "count"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.py"], "missing.py"),
        (["mrv", "--no-suite"], "nothing to check"),
        (["mrv", "--fuzz", "0"], "the time to fuzz"),
        (["mrv", "--out", __file__], "takes a folder"),
    ],
)
def test_bad_usage_gets_one_line(arguments, cause):
    done = run_cli("check", *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_a_time_limit_must_be_positive():
    with pytest.raises(InputError, match="timeout"):
        check("mrv", timeout=0)
