"""The solvers that run only when they are named: other engines, their options, local search."""

import subprocess
import sys
from importlib.util import find_spec

import pytest
from click.testing import CliRunner

from sudoku_harness.cli.listing import list_command
from sudoku_solvers import (
    Rules,
    Traits,
    UnknownSolverError,
    UnsupportedError,
    get_solver,
    listing,
)
from sudoku_solvers.board import board_of, board_text, text_of, values_of
from sudoku_solvers.listing import built_in_specs
from sudoku_solvers.sat import engine_names
from tests.solvers.subjects import blanked, each_spec, require, trace_of
from tests.solvers.variants import random_puzzle, solutions
from tests.support import EXAMPLE, INKALA, SOLUTION, UNSOLVABLE

needs_cpmpy = pytest.mark.skipif(not find_spec("cpmpy"), reason="the cpmpy extra is not installed")
CPMPY = [pytest.param(f"cpmpy:solver={name}", marks=needs_cpmpy) for name in ("z3", "highs")]
COMPLETE = [
    *CPMPY,
    pytest.param("cpmpy", marks=needs_cpmpy),
    *(f"sat:engine={name}" for name in engine_names()),
    "python-constraint:solver=OptimizedBacktrackingSolver",
    "python-constraint:solver=RecursiveBacktrackingSolver",
    "python-constraint:solver=RecursiveBacktrackingSolver,model=tuned",
    "cpsat:num_workers=2",
    "dimacs",
    "minizinc",
]
INCOMPLETE = ["min-conflicts", "python-constraint:solver=MinConflictsSolver"]


@pytest.fixture(scope="module")
def puzzles():
    found = [random_puzzle(seed) for seed in range(12)]
    return [
        (text_of(clues), Rules.from_record(record, size), set(solutions(clues, record, size)))
        for clues, record, size in found
    ]


@pytest.mark.parametrize("spec", COMPLETE)
def test_an_engine_agrees_with_the_plain_rules(spec, puzzles):
    solver = require(spec)
    assert {min(len(found), 2) for *_, found in puzzles} == {0, 1, 2}
    for text, rules, found in puzzles:
        assert solver.count(board := board_of(text), 3, rules=rules) == min(3, len(found))
        assert solver.solve(board, rules=rules) is bool(found)
        assert values_of(board_text(board)) in (found or {values_of(text)})
    assert solver.count(board_of(SOLUTION), 2) == 1  # Nothing is left for the engine to decide.


@pytest.mark.parametrize("spec", [*CPMPY, "sat", "cpsat", "python-constraint", "dimacs"])
def test_inspecting_tells_the_time_to_build_from_the_time_to_search(spec):
    insight = require(spec).inspect(board_of(blanked(SOLUTION, 5)))
    assert insight.build_seconds > 0 and insight.search_seconds > 0


def test_the_engine_that_is_named_is_the_one_that_searches():
    names = "minicard", "glucose4", "cadical195"
    counters = [get_solver(f"sat:engine={n}").inspect(board_of(INKALA)).counters for n in names]
    assert len({each["decisions"] for each in counters}) == 3


def test_cpsat_passes_on_any_parameter(capfd):
    get_solver("cpsat:num_search_workers=3,log_search_progress=true").solve(board_of(INKALA))
    assert "num_workers: 3" in capfd.readouterr().out
    with pytest.raises(RuntimeError, match="stopped without an answer"):
        get_solver("cpsat:model=tuned,max_number_of_conflicts=1").solve(board_of(INKALA))


@pytest.mark.parametrize("model", ["textbook", "tuned"])
@pytest.mark.parametrize(
    "parameter",
    [
        "num_workers=8",
        "keep_all_feasible_solutions_in_presolve=false,cp_model_presolve=true,symmetry_level=3",
        "stop_after_first_solution=true",
        "instantiate_all_variables=false",
    ],
)
def test_no_parameter_makes_a_count_of_cpsat_wrong(model, parameter):
    solver = get_solver(f"cpsat:model={model},{parameter}")
    assert solver.count(board_of("1234" + "." * 12), 1000) == 288 // 24


@pytest.mark.skipif(not find_spec("pychoco"), reason="pychoco is not installed")
@needs_cpmpy
def test_choco_counts_though_it_takes_no_constraint_after_a_search():
    markings = [
        {"kind": "sum", "cells": ["r3c1", "r4c2", "r1c3"], "total": 7},
        {"kind": "cage", "cells": ["r4c1", "r2c3"], "total": 6},
        {"kind": "double", "cells": ["r1c1", "r2c4", "r2c3"]},
    ]
    solver, rules = get_solver("cpmpy:solver=choco"), Rules.of(4, markings=markings)
    assert solver.count(board_of("..3...2.12.3..1."), 2**63 - 1, rules=rules) == 2


@needs_cpmpy
def test_an_engine_of_cpmpy_that_lacks_a_library_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pypblib", None)
    with pytest.raises(UnknownSolverError, match="run pip install pypblib"):
        get_solver("cpmpy:solver=pysat")


@pytest.mark.parametrize(
    ("spec", "complaint"),
    [
        ("cpsat:num_worker=2", "cpsat: unknown option 'num_worker'; did you mean num_workers?"),
        ("cpsat:modle=tuned", "did you mean model?"),
        ("cpsat:num_workers=many", "num_workers cannot be 'many'"),
        ("cpsat:search_branching=BEST", "search_branching cannot be 'BEST'"),
        ("sat:engin=glucose4", "did you mean engine?"),
        ("sat:engine=glucos4", "sat: unknown engine 'glucos4'; did you mean glucose4?"),
        ("python-constraint:solver=recursive", "did you mean RecursiveBacktrackingSolver?"),
        ("python-constraint:solver=MinConflictsSolver,model=tuned", "a solver that backtracks"),
        pytest.param("cpmpy:solver=hihgs", "did you mean highs?", marks=needs_cpmpy),
        pytest.param("cpmpy:solver=hexaly", "hexaly is not installed", marks=needs_cpmpy),
    ],
)
def test_a_bad_option_is_refused_when_the_solver_is_made(spec, complaint, capfd):
    with pytest.raises(UnknownSolverError) as caught:
        get_solver(spec)
    assert complaint in str(caught.value) and not capfd.readouterr().err


@needs_cpmpy
def test_highs_runs_in_a_process_that_has_loaded_or_tools_which_has_a_highs_of_its_own():
    code = """
from sudoku_solvers import get_solver
for spec in "cpsat", "cpmpy:solver=highs", "cpsat":
    assert get_solver(spec).solve([["."] * 4 for _ in range(4)])
"""
    subprocess.run([sys.executable, "-c", code], check=True, timeout=300)


def test_list_says_what_is_missing_and_how_to_install_it(monkeypatch):
    monkeypatch.setattr(listing, "_version", lambda name: None if name == "highspy" else "1")
    monkeypatch.setenv("PATH", "")
    shown = CliRunner().invoke(list_command).output
    assert "dimacs lacks the program cadical. To install:\n  apt install cadical" in shown
    assert "minizinc lacks the program minizinc." in shown
    assert 'cpmpy lacks highspy. To install:\n  pip install "sudoku-harness[cpmpy]"' in shown


def test_a_default_run_needs_no_extra_and_no_luck():
    assert not {"cpmpy", "dimacs", "minizinc", "min-conflicts"} & set(built_in_specs(variants=True))


@each_spec(INCOMPLETE)
def test_a_local_search_says_that_it_is_incomplete_and_solves_an_easy_board(spec):
    assert Traits.of(solver := get_solver(spec)).incomplete_search
    assert solver.solve(board := board_of(blanked(SOLUTION, 12)))
    assert board_text(board) == SOLUTION


@each_spec(INCOMPLETE)
def test_a_local_search_does_not_count(spec):
    with pytest.raises(UnsupportedError, match="cannot count"):
        get_solver(spec).count(board_of(SOLUTION), 2)


def test_min_conflicts_gives_no_wrong_answer_under_rules(puzzles):
    solver, solved = get_solver("min-conflicts:steps=500"), []
    for text, rules, found in puzzles:
        solved.append(solver.solve(board := board_of(text), rules=rules))
        assert values_of(board_text(board)) in (found if solved[-1] else {values_of(text)})
    assert sum(solved) > len(puzzles) / 2


def test_min_conflicts_gives_up_with_the_board_as_it_was():
    assert not get_solver("min-conflicts:steps=50").solve(board := board_of(UNSOLVABLE))
    assert board_text(board) == UNSOLVABLE


def test_min_conflicts_moves_on_the_board_as_its_seed_decides():
    first, again, other = (
        trace_of(f"min-conflicts:steps=50,seed={seed}", EXAMPLE).steps for seed in (1, 1, 2)
    )
    assert first == again != other and len(first) > 2 * EXAMPLE.count(".")
