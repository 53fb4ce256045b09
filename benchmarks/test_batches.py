"""`solve_many` on one thread beside the native solvers, on the public sets."""

from functools import cache, partial

import pytest

from benchmarks import native
from benchmarks.targets import SETS
from benchmarks.timing import fresh
from sudoku_solvers import solve_many

pytestmark = [pytest.mark.parametrize("name", SETS), pytest.mark.parametrize("limit", [1, 2])]
puzzles_of = cache(lambda name: fresh(name, SETS[name] // 4).puzzles)


def measure(benchmark, name, limit, count_all):
    benchmark.group = f"{name}, limit {limit}"
    counts = benchmark.pedantic(count_all, rounds=5, warmup_rounds=1)
    assert (counts == (limit if "multiple" in name else 1)).all()


def test_solve_many(benchmark, name, limit):
    puzzles = puzzles_of(name)
    measure(benchmark, name, limit, lambda: solve_many(puzzles, limit, threads=1)[1])


def test_tdoku(benchmark, name, limit):
    tdoku = native.tdoku() or pytest.skip("TDOKU_LIB does not name tdoku's shared library")
    lines = native.as_lines(puzzles_of(name))
    measure(benchmark, name, limit, partial(tdoku.count_many, lines, limit))
