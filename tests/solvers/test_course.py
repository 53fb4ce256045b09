"""The course's tables hold what the solvers really do. `test_docs.py` runs its code."""

from collections import Counter
from functools import cache
from itertools import accumulate, groupby

import pytest

from sudoku_solvers import get_solver
from sudoku_solvers.board import board_of
from tests.solvers.subjects import trace_of
from tests.support import EXAMPLE, INKALA, ROOT, SOLUTION

COURSE = "".join(page.read_text("utf-8") for page in sorted(ROOT.glob("docs/course/*.md")))


def rows_under(*heading):
    """The cells of each row, of every table that has this heading."""
    found = []
    for _, lines in groupby(COURSE.splitlines(), lambda line: line.startswith("|")):
        first, *rest = ([cell.strip("` ") for cell in line.split("|")[1:-1]] for line in lines)
        found += rest[1:] if first == list(heading) else []
    assert found, heading
    return found


@cache
def placements(spec, puzzle):
    return f"{trace_of(spec, puzzle).placements:,}"


PUZZLES = {name: cells for name, _, cells in rows_under("puzzle", "blanks", "cells, row by row")}


def test_the_placements_of_each_solver_on_the_three_puzzles():
    for spec, *stated in rows_under("solver", *PUZZLES):
        assert stated == [placements(spec, puzzle) for puzzle in PUZZLES.values()], spec


def test_the_growth_of_generate_and_test():
    for blanks, _, stated in rows_under("blanks", "grids, in theory", "placements, measured"):
        assert stated == placements("generate-and-test", SOLUTION[int(blanks) :].rjust(81, "."))


def test_the_width_of_the_tree_at_each_depth():
    values = [value for _, value in trace_of("naive", EXAMPLE).steps]
    depths = accumulate(1 if value else -1 for value in values)
    widths = Counter(depth for depth, value in zip(depths, values) if value)
    for depth, _, stated in rows_under("blanks filled", "in theory, 9ⁿ", "measured"):
        assert int(stated) == widths[int(depth)]


def test_the_placements_on_each_disguise():
    """But for the two searches of millions of steps, which would double the cost of these tests."""
    disguises = {
        "As given": INKALA,
        "Digits reversed": INKALA.translate(str.maketrans("123456789", "987654321")),
        "Turned half a turn": INKALA[::-1],
        "Transposed": "".join(INKALA[column::9] for column in range(9)),
    }
    solvers = ["bitmask", "mrv", "propagation"]
    for name, *figures in rows_under("", *solvers):
        for spec, stated in zip(solvers, figures, strict=True):
            if int(stated.replace(",", "")) < 1_000_000:
                assert stated == placements(spec, disguises[name]), name


@pytest.mark.parametrize(
    ("name", "counter"), [("python-constraint", "assignments"), ("cpsat", "num_branches")]
)
def test_a_tuned_model_searches_a_tenth_as_much_at_most(name, counter):
    """The exact counters vary with a library's version and build."""
    textbook, tuned = (
        get_solver(f"{name}:model={model}").inspect(board_of(INKALA)).counters[counter]
        for model in ("textbook", "tuned")
    )
    assert 0 < 10 * tuned <= textbook
