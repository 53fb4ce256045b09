"""What holds for every command. Each one's own behaviour is tested beside its library function."""

import json
import os
from pathlib import Path

import pytest

import sudoku_harness
from sudoku_harness.cli import app
from sudoku_harness.options import ReadingOptions, RunningOptions
from tests.support import EXAMPLE, SOLUTION, run_cli

CLASHING = "55" + EXAMPLE[2:]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "absent.txt"], "absent.txt"),
        (["count", EXAMPLE, "-s", "mvr"], "did you mean mrv"),
        (["validate", EXAMPLE, "--box", "big"], "--box"),
        (["generate", "--size", "7"], "7"),
        (["check", "absent.py"], "absent.py"),
        (["check", "mrv", "--timeout", "nan"], "timeout"),
        (["solve", EXAMPLE, "--timeout", "0"], "timeout"),
        (["explain", EXAMPLE, "--timeout", "-1"], "timeout"),
        (["compare", "mrv", "cpsat:model=best"], "textbook, tuned"),
        (["compare", "mrv", "-p", "absent\x1b[2J.txt"], "absent\\x1b[2J.txt"),
        (["report", "absent"], "absent"),
        (["explain", CLASHING], "r1c1 and r1c2"),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_bad_usage_gets_one_line_that_names_the_cause(arguments, cause, tmp_path):
    run = run_cli(*arguments)
    assert (run.returncode, run.stdout, len(run.stderr.splitlines())) == (2, "", 1)
    assert cause in run.stderr
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [(["--help"], "compare"), (["list"], "cpsat"), (["solve", EXAMPLE], SOLUTION)],
)
def test_small_jobs_load_no_heavy_library(arguments, shown):
    run = run_cli(*arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert shown in run.stdout
    assert "click" in loaded
    assert not loaded & {"numba", "ortools", "plotly", "pandas", "distributed"}
    assert not loaded & {"sudoku_harness.runner", "msgspec", "psutil", "charset_normalizer"}


def test_every_public_name_exists_and_is_documented():
    assert all(getattr(sudoku_harness, name).__doc__ for name in sudoku_harness.__all__)


@pytest.mark.parametrize("name", ["solve", "count", "check", "grade", "compare", "explain"])
def test_every_command_that_runs_a_solver_takes_the_same_options(name):
    assert {*RunningOptions.__annotations__} <= {each.name for each in app.commands[name].params}


@pytest.mark.parametrize(
    "name", ["solve", "count", "validate", "check", "compare", "explain", "export"]
)
def test_every_command_that_reads_puzzles_takes_the_same_options(name):
    assert {*ReadingOptions.__annotations__} <= {each.name for each in app.commands[name].params}


@pytest.mark.parametrize(
    "job",
    [
        lambda **options: sudoku_harness.solve(EXAMPLE, "mine.py", **options),
        lambda **options: sudoku_harness.check("mine.py", EXAMPLE, suite=False, **options),
        lambda **options: sudoku_harness.compare("mine.py", EXAMPLE, rounds=1, **options),
        lambda **options: sudoku_harness.explain(EXAMPLE, "mine.py", **options),
    ],
    ids=["solve", "check", "compare", "explain"],
)
def test_every_job_heeds_the_options_and_gives_the_same_shape_of_result(job, monkeypatch):
    monkeypatch.setenv("ENGINE", "dlx")
    Path("mine.py").write_text("from os import environ\ndef engine():\n  return environ['ENGINE']")
    Path("adapter.py").write_text(
        "from sudoku_solvers import get_solver\n"
        "def solve(student, board):\n"
        "    return get_solver(student.engine()).solve(board)"
    )
    result = job(env="ENGINE", adapter="adapter.py", board="chars", memory=1000, threads=1)
    assert type(result) is getattr(sudoku_harness, type(result).__name__)
    assert result.passed
    assert json.loads(json.dumps(result.to_json()))
    assert "<iframe" in result._repr_html_()
    with pytest.raises(TypeError, match="memroy"):
        job(memroy=1000)
