"""The solvers that run only when they are named: other engines, their options, local search."""

import subprocess
import sys
from importlib.util import find_spec

import pytest
from click.testing import CliRunner

from sudoku_harness.cli.listing import list_command
from sudoku_solvers import (
    CountingSolver,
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
from tests.solvers.subjects import blanked, each_spec, trace_of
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
    solver = get_solver(spec)
    assert {min(len(found), 2) for *_, found in puzzles} == {0, 1, 2}
    for text, rules, found in puzzles:
        assert solver.count(board := board_of(text), 3, rules=rules) == min(3, len(found))
        assert solver.solve(board, rules=rules) is bool(found)
        assert values_of(board_text(board)) in (found or {values_of(text)})


@pytest.mark.parametrize("spec", [*CPMPY, "sat", "cpsat", "python-constraint"])
def test_inspecting_tells_the_time_to_build_from_the_time_to_search(spec):
    insight = get_solver(spec).inspect(board_of(blanked(SOLUTION, 5)))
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


def test_cpsat_counts_exactly_whatever_the_number_of_workers():
    assert get_solver("cpsat:num_workers=8").count(board_of("." * 16), 1000) == 288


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
    shown = CliRunner().invoke(list_command).output
    assert 'cpmpy lacks highspy. To install:\n  pip install "sudoku-harness[cpmpy]"' in shown


def test_a_default_run_needs_no_extra_and_no_luck():
    assert not {"cpmpy", "min-conflicts"} & set(built_in_specs(variants=True))


@each_spec(INCOMPLETE)
def test_a_local_search_says_that_it_is_incomplete_and_solves_an_easy_board(spec):
    assert Traits.of(solver := get_solver(spec)).incomplete_search
    assert solver.solve(board := board_of(blanked(SOLUTION, 12)))
    assert board_text(board) == SOLUTION


def test_a_local_search_does_not_count():
    assert not isinstance(get_solver("min-conflicts"), CountingSolver)
    with pytest.raises(UnsupportedError, match="cannot count"):
        get_solver(INCOMPLETE[1]).count(board_of(SOLUTION), 2)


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
