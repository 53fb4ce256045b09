"""Every constraint is checked, and the one that is broken is named."""

import numpy as np
import pytest

from sudoku_harness.judging.faults import breaches, fault_of
from sudoku_harness.judging.rules import keeps_rules
from sudoku_solvers import Rules
from tests.support import SOLUTION, grids

GRID = grids(SOLUTION)[0]  # Its first rows are 534678912 and 672195348.


def marked(kind, cells, **numbers):
    return Rules.of(9, markings=[{"kind": kind, "cells": cells.split(), **numbers}])


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        (marked("cage", "r1c1 r1c2 r2c1", total=15), "the cage at r1c1 adds up to 14, not 15"),
        (marked("cage", "r1c1 r2c6", total=10), "5 at r1c1 and r2c6 (the cage at r1c1)"),
        (marked("sum", "r1c1", total=10**30), f"the sum at r1c1 adds up to 5, not {10**30}"),
        (marked("arrow", "r1c4 r1c3 r1c2"), "the arrow at r1c4 adds up to 7, not 6"),
        (
            marked("thermo", "r1c2 r1c1 r2c1 r2c3"),
            "6 at r2c1 and 2 at r2c3 must increase (the thermometer at r1c2)",
        ),
        (
            marked("whisper", "r1c1 r1c2", gap=5),
            "5 at r1c1 and 3 at r1c2 must differ by at least 5 (the whisper line at r1c1)",
        ),
    ],
)
def test_a_broken_constraint_is_named(rules, text):
    assert fault_of(GRID * 0, GRID, rules) == f"breaks a rule: {text}"
    assert not keeps_rules(GRID[None], rules)[0]


@pytest.mark.parametrize(
    "rules",
    [
        marked("cage", "r1c1 r1c2 r2c1", total=14),
        marked("arrow", "r1c5 r1c3 r1c2"),
        marked("double", "r1c2 r2c1"),
        Rules.of(9, "latin"),
    ],
)
def test_a_constraint_that_holds_passes(rules):
    assert keeps_rules(GRID[None], rules)[0]
    assert fault_of(GRID, GRID, rules) == ""


def test_a_constraint_with_a_blank_is_not_yet_broken():
    assert not breaches(grids("." + SOLUTION[1:])[0], marked("cage", "r1c1 r1c2", total=17))
    assert not breaches(grids("." + SOLUTION[1:])[0], marked("consecutive", "r1c1 r1c2"))


@pytest.mark.parametrize(
    ("name", "count"), [("classic", 288), ("latin", 576), ("diagonal", 48), ("anti-knight", 24)]
)
def test_the_right_number_of_all_4x4_grids_keeps_each_rule(name, count):
    rows = np.array([row for row in np.ndindex(4, 4, 4, 4) if len(set(row)) == 4], np.uint8) + 1
    choices = np.indices([24] * 4).reshape(4, -1).T
    assert keeps_rules(rows[choices].reshape(-1, 16), Rules.of(4, name)).sum() == count


def test_a_value_that_is_no_digit_is_no_solution():
    grid = GRID.copy()
    grid[0] = 255
    assert not keeps_rules(grid[None], Rules.of(9, "non-consecutive"))[0]
