"""What a check says of how it loaded a solver, and how it passes on the rules."""

import json
import shlex
from pathlib import Path

import pytest

from sudoku_harness import InputError, check
from sudoku_harness.checking.testing import ContractCases
from tests.runner.solvers import ONE_BLANK, write
from tests.support import EXAMPLE, SOLUTION, UNSOLVABLE, run_cli

TWO_ENTRIES = """
    def brute_force(board): return bt.chars(board)
    def mrv_forward_checking(board): raise NotImplementedError
    """
DIAGONAL = ".67945381853716249491823576576438192384192657129657438642379815935281764718564923"
HARD_CODED = """
    def solve(line):
        from sudoku_solvers import get_solver
        board = [list(line[at : at + 9]) for at in range(0, 81, 9)]
        if get_solver("propagation").solve(board, rules="diagonal"):
            return "".join(map("".join, board))
    """
WITH_RULES = """
    def solve(board, rules):
        values = sum(board, [])
        def search():
            if any(constraint.is_broken(values) for constraint in rules.constraints{which}):
                return False
            if 0 not in values:
                return True
            cell = values.index(0)
            for values[cell] in range(1, rules.size + 1):
                if search():
                    return True
            values[cell] = 0
        found = search()
        board[:] = [values[at : at + rules.size] for at in range(0, len(values), rules.size)]
        return found
    """
CAGE = {"kind": "cage", "cells": ["r1c1"], "total": 2}
KILLER = {"puzzle": "..343412..434321", "constraints": [CAGE]}
"""Without its cage it has a second solution, which a search in order finds first."""


def checked(solver, puzzles=ONE_BLANK, **options):
    return check(solver, puzzles, suite=False, **options)


def test_each_independent_entry_point_gets_a_row_and_a_command_of_its_own():
    result = checked(write(TWO_ENTRIES))
    rows = [(each["name"], each["graded"], each["verdict"]) for each in result.to_json()["solvers"]]
    assert rows == [
        ("mine.py:brute_force", "brute_force", "ok"),
        ("mine.py:mrv_forward_checking", "mrv_forward_checking", "crash"),
    ]
    assert "check mine.py:mrv_forward_checking " in result.solvers[1].failures[0].command


def test_pytest_refuses_a_file_with_several_solvers():
    with pytest.raises(InputError, match="name one of brute_force, mrv_forward_checking"):
        ContractCases(write(TWO_ENTRIES))


def test_pytest_fails_a_source_of_which_no_puzzle_was_run():
    source = write("def solve(board): return bt.ints(board)")
    tests = ContractCases(source, puzzles=["4x4", UNSOLVABLE], suite=False)
    assert {tests.outcome(case)[0] for case in tests.cases} == {True}
    assert tests.cases[-1] == "puzzle"


def test_an_unconfirmed_solver_is_no_pass_and_gets_no_cause():
    write("def solve(board): return bt.go(board, '_', '123456789')")
    [solver] = checked("mine.py").solvers
    assert (solver.verdict, solver.passed, solver.mistakes) == ("unconfirmed", False, [])
    assert "--board" in solver.failures[0].diagnosis
    assert checked("mine.py", board="chars").solvers[0].mistakes == ["no-writes"]


def test_a_dropped_statement_is_shown_with_the_verdict_in_every_output():
    write("DIGITS = []\nDIGITS += open('digits.txt')\ndef solve(b): bt.go(b, '.', DIGITS)")
    done = run_cli("check", "mine.py", "--no-suite", "-p", ONE_BLANK, "--out", "out")
    [folder] = Path("out").iterdir()
    files = [(folder / name).read_text("utf-8") for name in ("gradebook.csv", "mine.html")]
    assert all("Dropped at import: mine.py:3" in text for text in (done.stdout, *files))


def test_a_solver_with_the_diagonals_built_in_is_found_under_that_rule():
    [solver] = checked(write(HARD_CODED), DIAGONAL, rules="diagonal", any_output=True).solvers
    assert (solver.found, solver.verdict, solver.notes) == ("solve, a string", "ok", [])


def test_a_puzzle_with_rules_of_its_own_needs_a_parameter_for_them():
    assert checked(write(WITH_RULES.format(which="")), KILLER).passed
    [plain] = checked(write("def solve(board): return bt.ints(board)"), KILLER).solvers
    assert (plain.verdict, plain.passed) == ("unsupported", False)


def test_the_command_keeps_the_rules_of_a_puzzle():
    [failure] = checked(write(WITH_RULES.format(which="[:12]")), KILLER).solvers[0].failures
    done = run_cli(*shlex.split(failure.command)[1:], "--json")
    [again] = json.loads(done.stdout)["solvers"][0]["failures"]
    assert (again["verdict"], again["rules"]) == ("wrong", {"constraints": [CAGE]})


def test_a_solver_that_needs_cages_passes_once_its_form_of_board_is_stated():
    write(WITH_RULES.format(which="").replace("values = sum", "rules.markings[0]; values = sum"))
    assert checked("mine.py", KILLER).solvers[0].verdict == "unconfirmed"
    assert checked("mine.py", KILLER, board="ints").passed


def test_a_solver_that_prints_its_answer_and_says_false_passes_the_solved_board_too():
    Path("mine.py").write_text(
        "from sudoku_solvers import get_solver\n"
        "def solve(board):\n"
        "    get_solver('mrv').solve(copy := [row[:] for row in board])\n"
        "    print(*map(' '.join, copy), sep='\\n')\n"
        "    return False\n"
    )
    assert check("mine.py", [EXAMPLE, SOLUTION], suite=False, any_output=True).passed
