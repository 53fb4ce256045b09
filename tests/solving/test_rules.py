"""Solving, counting and validating under rules."""

import json

import pytest

from sudoku_harness import count, read_puzzles, solve, validate
from sudoku_harness.judging.faults import are_solutions
from tests.puzzles.forms import saved
from tests.support import EXAMPLE, SOLUTION, grids, public_data, run_cli

OBEYS = """
from sudoku_solvers import get_solver
def solve(board, rules):
    return get_solver("sat").solve(board, rules=rules)
"""
IGNORES = OBEYS.replace(", rules=rules", "").replace(", rules", "")


def caged(puzzle, total):
    cage = {"kind": "cage", "cells": ["r1c1", "r1c2"], "total": total}
    return json.dumps({"puzzle": puzzle, "constraints": [cage]})


def test_the_commands_take_rules():
    assert run_cli("count", "." * 16, "--rules", "diagonal").stdout == "48\n"
    refused = run_cli("solve", EXAMPLE, "--rules", "diagonl")
    assert (refused.returncode, "did you mean diagonal?" in refused.stderr) == (2, True)


def test_a_cage_decides_what_is_solvable():
    blank = ".." + SOLUTION[2:]
    puzzles = [caged(blank, 8), caged(blank, 9), caged(blank, 99), caged(SOLUTION, 9)]
    assert str(validate(puzzles)).splitlines() == [
        "unique",
        "unsolvable",
        "unsolvable",
        "invalid: clues clash: the cage at r1c1 adds up to 8, not 9",
    ]


def test_a_named_solver_is_given_the_rules_and_judged_by_them():
    assert str(count("." * 16, "sat", rules="anti-knight")) == "24"
    assert str(solve(caged(EXAMPLE, 8), saved(OBEYS, "obeys.py"))) == SOLUTION
    ignores = saved(IGNORES, "ignores.py")
    assert "unsupported; the puzzle has rules of its own" in str(solve(caged(EXAMPLE, 8), ignores))
    assert "(the diagonal from r1c" in str(solve("." * 81, ignores, rules="diagonal"))
    assert "unsupported" in str(solve("." * 81, "mrv", rules="diagonal"))


@pytest.mark.parametrize("name", ["killer_6x6.jsonl", "jigsaw_9x9.txt", "qwh.order5.holes10.pls"])
def test_public_puzzles_get_their_solutions(name):
    puzzles = read_puzzles(path := public_data(f"rules/{name}"))
    answers = grids(*(answer.solution for answer in solve(path)))
    assert are_solutions(puzzles, answers).all()
    assert puzzles.solutions is None or (answers == puzzles.solutions).all()
