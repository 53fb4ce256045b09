"""Solving and counting with a solver that the user names."""

import pytest

from sudoku_harness import InputError, count, solve
from sudoku_harness.runner import built_in_specs
from sudoku_harness.solving.answers import Status
from tests.puzzles.forms import saved
from tests.support import EXAMPLE, INKALA, SOLUTION, UNSOLVABLE

COUNTERS = built_in_specs(variants=False)

ERRATIC = f"""
from sudoku_solvers import get_solver

class Erratic:
    def solve(self, board):
        text = "".join(map("".join, board))
        if text == "{INKALA}":
            raise KeyError("too hard")
        if text == ".{SOLUTION[1:]}":
            return False
        if text == "{SOLUTION[:80]}.":
            board[8][8] = "1"
        elif text != "{UNSOLVABLE}":
            return get_solver("mrv").solve(board)

    def count(self, board, limit):
        return 1
"""


@pytest.mark.parametrize("solver", COUNTERS)
def test_every_solver_that_counts_agrees(solver):
    if solver == "generate-and-test":  # It tries all 4 ** 16 grids of an empty board.
        assert str(count("4.2..21.1342.4.1", solver)) == str(count("4.2..21.1342.4.1"))
    else:
        answers = count(["." * 16, "12" + "." * 14, "4.2..21...4..4.."], solver)
        assert str(answers).split() == ["288", "24", "2"]


def test_a_named_solver_gives_the_same_lines_as_the_default():
    puzzles = [EXAMPLE, "55" + EXAMPLE[2:], UNSOLVABLE, SOLUTION, EXAMPLE[1:]]
    assert list(solve(puzzles, "mrv")) == list(solve(puzzles))
    assert str(solve(puzzles[1], "mrv")).startswith("invalid: clues clash")


def test_several_solutions_are_noticed_though_the_solver_finds_one():
    [answer] = solve("." * 16, "naive")
    assert (answer.line, answer.status) == ("1234341221434321", Status.MULTIPLE)


def test_a_solver_is_not_taken_at_its_word():
    puzzles = [INKALA, "." + SOLUTION[1:], SOLUTION[:80] + ".", UNSOLVABLE, EXAMPLE]
    crashed, denied, wrong, *right = map(str, solve(puzzles, saved(ERRATIC, "erratic.py")))
    assert crashed.startswith("invalid: erratic.py (Erratic.solve) failed: crash; KeyError")
    assert denied.endswith("failed: incomplete; it found no solution, but there is one")
    assert wrong.startswith("invalid: erratic.py (Erratic.solve) failed: wrong")
    assert right == ["unsolvable", SOLUTION]


def test_a_local_search_that_gives_up_is_not_said_to_be_wrong():
    answers = solve([INKALA, "." + SOLUTION[1:]], "min-conflicts:steps=5")
    assert str(answers).splitlines() == ["gave-up", SOLUTION]
    assert (answers.ok, answers[0].status, answers[0].solution) == (False, Status.GAVE_UP, None)


def test_a_count_that_cannot_be_right_is_not_passed_on():
    assert str(count([EXAMPLE, "." * 81], saved(ERRATIC, "erratic.py"))).splitlines() == [
        "1",
        "invalid: erratic.py failed: wrong; "
        "it counted 1, but the puzzle has at least 1,000, the limit",
    ]


def test_a_count_must_be_exact():
    path = saved(ERRATIC.replace("return 1", "return 24"), "erratic.py")
    wrong, right = answers = count(["." * 16, "12" + "." * 14], path)
    assert (wrong.status, wrong.count, answers.passed) == (Status.INVALID, None, False)
    assert wrong.line.endswith("it counted 24, but the puzzle has 288")
    assert (right.line, right.ok) == ("24", True)


def test_a_count_that_there_is_no_time_to_check_is_unconfirmed():
    path = saved(ERRATIC.replace("return 1", "return limit"), "erratic.py")
    [answer] = count("." * 81, path, limit=10**12, timeout=0.2)
    assert (answer.status, answer.ok, answer.count) == (Status.UNCONFIRMED, False, None)


def test_the_options_of_a_run_reach_the_solver(monkeypatch):
    monkeypatch.setenv("MY_COUNT", "288")
    code = "import os" + ERRATIC.replace("return 1", "return int(os.environ['MY_COUNT'])")
    assert str(count("." * 16, saved(code, "mine.py"), env="MY_COUNT")) == "288"
    with pytest.raises(InputError, match="name it with -s"):
        solve(EXAMPLE, board="grid")


def test_a_solver_that_runs_out_of_time_says_timeout():
    assert str(count("." * 81, "naive", limit=10**12, timeout=0.2)) == "timeout"


@pytest.mark.parametrize(
    ("job", "code", "cause"),
    [(solve, "import nowhere", "nowhere"), (count, "def solve(board): pass", "cannot count")],
)
def test_a_solver_that_cannot_do_the_job_is_refused(job, code, cause):
    with pytest.raises(InputError, match=cause):
        job(EXAMPLE, saved(code, "mine.py"))


def test_what_loading_dropped_is_said():
    answers = solve(EXAMPLE, saved(f"{ERRATIC}\n1 / 0", "erratic.py"))
    assert answers.ok
    assert "erratic.py: Dropped at import: " in answers.messages[0]


def test_several_solvers_are_refused():
    with pytest.raises(InputError, match="name one solver"):
        solve(EXAMPLE, ["mrv", "dlx"])
