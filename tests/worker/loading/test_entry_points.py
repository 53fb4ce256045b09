"""What in a file is graded, in which form of board, and with which options."""

from pathlib import Path

import pytest

from sudoku_harness import InputError
from sudoku_harness.runner import resolve, separate_entries
from tests.runner.solvers import (
    GENEROUS,
    ONE_BLANK,
    SEARCH,
    cases,
    tried,
    verdicts,
    worker_for,
    write,
)
from tests.support import EXAMPLE, SOLUTION

STARTER = f"{SEARCH}\nclass Solution:\n    def solveSudoku(self, board): chars(board)\n"
BASELINE = "def brute_force(board): return bt.chars(board)\n"

ENTRY_POINTS = {
    "a baseline and a stub": (
        BASELINE + "def mrv_forward_checking(board): raise NotImplementedError",
        ["brute_force", "mrv_forward_checking"],
    ),
    "a baseline and a search that crashes": (
        BASELINE + "def part_two(board): return board[0][0].oops or part_two(board)",
        ["brute_force", "part_two"],
    ),
    "two classes": (
        """
        class Base:
            def solve(self, board): raise NotImplementedError
        class Naive(Base):
            def solve(self, board): return bt.chars(board)
        class Clever(Base):
            def solve(self, board): pass
        """,
        ["Clever.solve", "Naive.solve"],
    ),
    "one solver among unused helpers": (
        BASELINE
        + "def print_sudoku(board): print(board)\n"
        + "def blanks(board): return sum(row.count('.') for row in board)\n"
        + "def play(board): print(brute_force(board))\n"
        + "def count_solutions(board): return int(bt.chars(board))",
        [],
    ),
    "a solver and a plot": (
        BASELINE + "import no_plots as plt\ndef visualize_sudoku(board): plt.imshow(board)",
        [],
    ),
    "a conventional name": (BASELINE + "def solve(board): return bt.chars(board)", []),
}


@pytest.mark.parametrize(("source", "names"), ENTRY_POINTS.values(), ids=ENTRY_POINTS)
def test_independent_entry_points_each_get_a_spec(source, names):
    specs = separate_entries(resolve(write(source)), GENEROUS)
    assert sorted(spec.text for spec in specs) == ([f"mine.py:{n}" for n in names] or ["mine.py"])


def test_a_stub_is_graded_and_not_the_solver_that_it_imports():
    Path("starter.py").write_text(STARTER)
    info, attempts = tried(write("from starter import Solution\ndef backtracking_mrv(board): pass"))
    assert (info.graded, verdicts(attempts)) == ("backtracking_mrv", ["incomplete"] * 2)


@pytest.mark.parametrize(
    "source",
    [
        "from starter import *",
        "class Solution: pass\nfrom starter import Solution",
        "import starter\nclass Mine(starter.Solution): pass",
    ],
)
def test_a_solver_that_is_only_imported_or_inherited_is_not_the_files(source):
    Path("starter.py").write_text(STARTER)
    assert "none of its own functions" in tried(write(source))[0].unloadable


def test_an_inherited_method_is_graded_where_the_file_supplies_a_step_of_it():
    Path("starter.py").write_text("class Base:\n def solve(self, board): return self.step(board)")
    source = "import starter\nclass Mine(starter.Base):\n def step(self, b): return bt.ints(b)"
    info, attempts = tried(write(source))
    assert (info.graded, verdicts(attempts)) == ("Mine.solve", ["ok", "ok"])


def test_a_board_with_one_blank_confirms_the_form_of_a_solver_that_fails_the_rest():
    source = "def solve(g): solve(g) if str(g).count('-1') > 1 else bt.go(g, -1, range(1, 10))"
    info, (attempt,) = tried(write(source), EXAMPLE)
    assert (info.plan.board, info.plan.basis) == ("ints-1", "confirmed")
    assert "RecursionError" in attempt.message


OPTIONS = """
    class Tuned:
        def __init__(self, depth, order="up"): self.settings = depth, order
        def solve(self, board, *, prune=False, seed=None):
            return (*self.settings, prune, seed) == (3, "7", True, 7) and bt.ints(board)
    """


def test_options_reach_the_constructor_and_the_function_with_their_types():
    write(OPTIONS)
    for entry in ("", ":Tuned"):
        _, attempts = tried(f"mine.py{entry}:depth=3,order=7,prune=true,seed=7", ONE_BLANK)
        assert verdicts(attempts) == ["ok"]


@pytest.mark.parametrize(
    ("options", "nearest"), [("depth=3,prun=true", "prune"), ("dept=3", "depth")]
)
def test_a_misspelt_option_is_refused_with_the_nearest_name(options, nearest):
    with pytest.raises(InputError, match=f"did you mean {nearest}"):
        tried(f"{write(OPTIONS)}:{options}")


def test_a_solver_with_only_solve_many_takes_single_boards_and_batches():
    source = f"def solve_many(puzzles): return [list(map(int, {SOLUTION!r}))] * len(puzzles)"
    info, attempts = tried(write(source))
    assert (info.found, verdicts(attempts)) == ("solve_many, an array of puzzles", ["ok", "ok"])
    with worker_for("mine.py") as worker:
        seen = worker.solve_batch(cases(EXAMPLE, ONE_BLANK)[0])
    assert ["".join(map(str, row)) for row in seen.answers] == [SOLUTION] * 2


def test_a_solver_reports_its_own_counters():
    write(
        """
        def solve(board, step=1): return bt.ints(board)
        def inspect(board, step=1): return {"blanks": step * sum(row.count(0) for row in board)}
        """
    )
    with worker_for("mine.py:step=2") as worker:
        assert worker.inspect(cases(EXAMPLE)[0]).counters == {"blanks": 2 * EXAMPLE.count(".")}
