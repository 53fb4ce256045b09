"""`dimacs` and `minizinc`: the real programs, and runs that go badly."""

import json
import sys
from pathlib import Path

import psutil
import pytest

from sudoku_harness import InputError, read_puzzles, solve
from sudoku_harness.ending import Ending
from sudoku_harness.options import Running
from sudoku_harness.runner import Worker, resolve
from sudoku_solvers import Rules, UnknownSolverError, get_solver
from sudoku_solvers.board import board_of, board_text
from sudoku_solvers.minizinc import MODEL
from sudoku_solvers.program import ProgramError
from tests.solvers.subjects import each_spec, require
from tests.support import EXAMPLE, INKALA, SOLUTION, posix_only, program

PUZZLE = "4.2..21...4..4.."
FIRST_ROW = "1234" + "." * 12
each_program = each_spec(["dimacs", "minizinc"])


def script(name, text):
    Path(name).write_text(f"#!/bin/sh\n{text}\n")
    Path(name).chmod(0o755)


def minizinc_engine(text, flags=()):
    """A solver that the real MiniZinc runs, with the flat model as its last argument."""
    program("minizinc")
    script("engine", text)
    engine = {"id": "test.engine", "name": "Engine", "version": "1.0", "stdFlags": flags}
    Path("engine.msc").write_text(json.dumps({**engine, "executable": "./engine"}))
    return "minizinc:solver=engine.msc"


@each_program
def test_counts_exactly_and_stops_at_the_limit(spec):
    solver = require(spec)
    assert [solver.count(board_of(FIRST_ROW), limit) for limit in (3, 2**63 - 1)] == [3, 288 // 24]


@each_program
def test_a_marking_that_cannot_hold_makes_a_puzzle_unsolvable(spec):
    for marking in (
        {"kind": "whisper", "cells": ["r1c1", "r1c2"], "gap": 4},
        {"kind": "cage", "cells": ["r1c1", "r1c2"], "total": 10**30},
    ):
        rules = Rules.of(4, markings=[marking])
        assert require(spec).solve(board_of("." * 16), rules=rules) is False


@posix_only
def test_minizinc_gives_the_engine_s_own_search_time_and_counters():
    statistics = "echo %%%mzn-stat: solveTime=1e-06; echo %%%mzn-stat: nodes=7"
    spec = minizinc_engine(f"echo =====UNSATISFIABLE=====; {statistics}; echo %%%mzn-stat-end")
    insight = get_solver(spec).inspect(board_of(PUZZLE))
    assert (insight.search_seconds, insight.counters) == (1e-06, {"nodes": 7})


@pytest.mark.parametrize(
    ("spec", "complaint"),
    [
        ("dimacs:command=./absent --quiet", "./absent is not a program that can be run"),
        ("dimacs:command=", "'' is not a command"),
        ("dimacs:command='open", "is not a command"),
        ("minizinc:solver=geco", "found no solver 'geco'"),
        ("minizinc:model=absent.mzn", "model=absent.mzn names no .mzn file"),
    ],
)
def test_what_is_missing_is_refused_before_any_puzzle(spec, complaint):
    if spec.startswith("minizinc"):
        program("minizinc")
    with pytest.raises(InputError, match=complaint):
        solve(PUZZLE, spec)


@each_program
def test_a_program_that_is_not_installed_is_named(spec, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(UnknownSolverError, match=r"(cadical|minizinc) is not a program"):
        get_solver(spec)


def assert_no_answer(spec, complaint):
    solver, board = get_solver(spec), board_of(PUZZLE)
    with pytest.raises(ProgramError, match=complaint):
        solver.solve(board)
    assert board_text(board) == PUZZLE


@posix_only
@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (
            "echo out of luck >&2; kill -SEGV $$",
            r"no `s` line, and was killed by signal 11: out of luck",
        ),
        ("exit 20", r"no `s` line, and exited with status 20"),
        ("echo s UNKNOWN", "answered UNKNOWN"),
        (r"printf '\377\376 c s UNSATISFIABLE'", "no `s` line"),
        ("echo s UNSATISFIABLE; exit 1", "UNSATISFIABLE, and exited with status 1"),
        ("echo s UNSATISFIABLE; exit 10", "UNSATISFIABLE, and exited with status 10"),
        ("echo s UNSATISFIABLE; echo s SATISFIABLE", "answered UNSATISFIABLE and SATISFIABLE"),
        ("echo s SATISFIABLE; exit 10", "do not give each cell one digit"),
        ("echo s SATISFIABLE; echo v 4 five 0", "do not give each cell one digit"),
        ("echo s SATISFIABLE; echo v $(seq -s ' ' 64) 0", "do not give each cell one digit"),
    ],
)
def test_a_sat_program_that_gives_no_answer_never_means_no_solution(text, complaint):
    script("engine", text)
    assert_no_answer("dimacs:command=./engine", complaint)


def test_cadical_that_gives_up_never_means_no_solution():
    with pytest.raises(ProgramError, match=r"cadical (answered UNKNOWN|printed no `s` line)"):
        get_solver(f"dimacs:command={program('cadical')} -c 0").solve(board_of(INKALA))


@posix_only
@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("kill -SEGV $$", "failed"),
        ("echo =====UNSATISFIABLE=====; exit 3", "failed"),
        ("echo =====UNKNOWN=====", "answered UNKNOWN"),
        ("true", "answered (UNKNOWN|nothing)"),
        ("echo 'grid = ?!'; echo ----------", "failed"),
    ],
)
def test_a_minizinc_engine_that_gives_no_answer_never_means_no_solution(text, complaint):
    assert_no_answer(minizinc_engine(text), complaint)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [("solve ::", "solv ::", "failed: syntax error"), ("grid", "board", "array `grid`")],
)
def test_a_fault_in_the_user_s_model_is_named(old, new, complaint):
    program("minizinc")
    Path("mine.mzn").write_text(MODEL.read_text().replace(old, new))
    assert_no_answer("minizinc:model=mine.mzn", complaint)


def test_a_model_that_leaves_out_some_of_the_data_is_told_to_declare_it():
    program("minizinc")
    Path("mine.mzn").write_text("int: size; array[1..size, 1..size] of var 1..size: grid;")
    assert_no_answer("minizinc:model=mine.mzn", "clues. in the data .a model must declare all")


def test_grids_are_counted_and_not_the_solutions_of_the_user_s_model():
    program("minizinc")
    Path("mine.mzn").write_text(f'{MODEL.read_text()}var 1..3: spare;\noutput ["done"];')
    solver = get_solver("minizinc:model=mine.mzn")
    assert [solver.count(board_of(PUZZLE), limit) for limit in (2, 100)] == [2, 2]


@posix_only
def test_an_engine_that_gives_one_solution_a_run_still_counts():
    spec = minizinc_engine(f'exec {program("fzn-gecode")} "$@"')
    assert get_solver(spec).count(board_of(PUZZLE), 100) == 2


@posix_only
def test_relative_paths_hold_in_a_worker_and_results_name_the_programs():
    program("minizinc")
    Path("my tools").mkdir()
    script("my tools/sat", f'exec {program("cadical")} "$@"')
    Path("wrapper.py").write_text("import os, sys\nos.execvp('cadical', sys.argv)")
    Path("mine.mzn").write_text(MODEL.read_text().replace("dom_w_deg", "first_fail"))
    specs = [
        "dimacs:command='my tools/sat' --plain",
        f"dimacs:command={sys.executable} wrapper.py",
        "minizinc:solver=gecode,model=mine.mzn",
    ]
    for spec in specs:
        assert [answer.solution for answer in solve(EXAMPLE, spec)] == [SOLUTION], spec
    cadical = get_solver("dimacs").program_version().split()[1]
    for spec, version in zip(resolve([specs[0], specs[2]]), [cadical, "Gecode"]):
        with Worker(spec, Running()) as worker:
            worker.solve(read_puzzles(EXAMPLE))
            assert version in worker.info.version


@posix_only
@each_program
def test_a_program_that_hangs_times_out_and_is_stopped(spec):
    hang = f'[ "$1" = --version ] && exit 1; echo $$ > "{Path.cwd()}/pid"; exec sleep 600'
    if spec == "dimacs":
        script("engine", hang)
    spec = "dimacs:command=./engine" if spec == "dimacs" else minizinc_engine(hang)
    with Worker(resolve(spec)[0], Running(timeout=0.5)) as worker:
        assert worker.solve(read_puzzles(EXAMPLE)).endings[0] == Ending.OUT_OF_TIME
    pid = int(Path("pid").read_text())
    assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
