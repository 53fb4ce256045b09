"""The default suite catches each kind of bug, and names it only when the evidence allows.

SUDOKU_EVERY_STYLE=1 adds every combination of style, habit and bug, which takes minutes.
"""

import os
import re

import pytest

from sudoku_harness import check
from tests.checking.submissions import CAUSES, every_submission, false_causes, write
from tests.support import EXAMPLE, SOLUTION

ERASED = "Completed the board, then erased it"
GAVE_UP = r"Gave up .*without trying \d"
NAMED = {
    "masks bit-left-set": ("incomplete", f"{GAVE_UP}.*in that column"),
    "sets mrv bit-left-set": ("incomplete", f"{GAVE_UP}.*in that box"),
    "sets box-index": ("incomplete", r"r//3 \+ c//3"),
    "masks mrv box-index": ("incomplete", r"r//3 \+ c//3"),
    "leetcode box-corner": ("incomplete", "top left box"),
    "masks complement": ("malformed", r"^r\dc\d holds the str '10'"),
    "masks mrv complement": ("malformed", "nine bits"),
    "leetcode undo-after-success": ("incomplete", ERASED),
    "tutorial mrv undo-after-success": ("incomplete", ERASED),
    "cursor early-false": ("incomplete", "Gave up at r7c1 without trying 9; it tried only 3"),
    "masks mrv early-false": ("incomplete", GAVE_UP),
    "tutorial false-in-the-else": ("incomplete", "only if the answer is 1"),
    "cursor result-ignored": ("incomplete", ERASED),
    "sets mrv result-ignored": ("incomplete", ERASED),
    "leetcode fall-through": ("incomplete", "where no digit fits"),
    "masks mrv fall-through": ("incomplete", "where no digit fits"),
    "tutorial skips-a-position": ("wrong", "its column already has one.*diagonal"),
    "tutorial mrv small-box": ("wrong", "its box already has one.*bottom"),
    "iterative skips-a-position": ("wrong", "in row 9"),
    "sets copy box-not-marked": ("wrong", "never a clue"),
    "sets no-box-check": ("wrong", "box check is missing"),
    "leetcode compares-ints": ("wrong", "rejects nothing"),
    "singles singles-only": ("incomplete", "two or more candidates"),
    "singles singles-forever": ("crash", "RecursionError"),
    "tutorial solved-board": ("crash", r"At tutorial solved-board.py:\d+: row, col = find"),
    "masks mrv solved-board": ("crash", "ValueError"),
    "masks state": ("incomplete", "passes when fresh"),
    "sets mrv state": ("incomplete", "passes when fresh"),
    "singles state": ("incomplete", "passes when fresh"),
    "masks clue-overwritten": ("clue-changed", "Wrote 1 over the clue 5 at r1c1"),
    "masks mrv ints": ("malformed", r"holds the int \d"),
    "leetcode ints": ("malformed", r"holds the int \d"),
    "masks no-nine": ("incomplete", "unless the answer is 9"),
    "leetcode last-row": ("incomplete", "anywhere but in row 9"),
    "iterative last-blank": ("incomplete", "last blank"),
    "leetcode no-undo": ("incomplete", "was not taken back"),
    "iterative stops-at-a-dead-end": ("incomplete", "was not taken back"),
    "leetcode not-written-back": ("incomplete", "Left the board as it was"),
}
UNNAMED = [
    "masks copy bit-left-set",
    "masks writes-the-bit",
    "sets blank-not-put-back",
    "sets never-erases two-guesses",
    "leetcode step-budget",
    "singles guesses-only-late",
    "singles shallow-snapshot",
]
RIGHT = [
    "leetcode erases-late",
    "leetcode rebinds-rows",
    "tutorial descending",
    "masks backwards",
    "sets never-erases",
    "cursor columns",
    "iterative copy",
    "singles hidden",
]


def check_all(folder, names, **options):
    result = check(write(folder, names), **options)
    return {solver.name.removesuffix(".py"): solver for solver in result.solvers}


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    return check_all(tmp_path_factory.mktemp("class"), [*NAMED, *UNNAMED, *RIGHT], timeout=60)


@pytest.mark.parametrize("name", NAMED)
def test_a_bug_is_caught_described_and_named(checked, name):
    solver, (verdict, pattern) = checked[name], NAMED[name]
    assert solver.verdict == verdict
    assert re.search(pattern, solver.failures[0].diagnosis, re.DOTALL)
    assert solver.mistakes == [CAUSES[name.split()[-1]]]


@pytest.mark.parametrize("name", UNNAMED)
def test_no_cause_is_named_without_evidence(checked, name):
    assert not checked[name].passed
    assert checked[name].mistakes == []


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_solver_with_unusual_habits_passes(checked, name):
    assert set(checked[name].tally) == {"ok"}


@pytest.mark.parametrize(
    ("name", "blanks"),
    [("sets box-index", 1), ("tutorial skips-a-position", 2), ("masks bit-left-set", 3)],
)
def test_example_1_shrinks_to_the_fewest_blanks_that_show_the_bug(checked, name, blanks):
    failure = checked[name].failures[0]
    assert (failure.cases[0], failure.puzzle.count(".")) == ("examples/1", blanks)


def test_what_earlier_calls_left_behind_does_not_spoil_the_shrinking(tmp_path):
    name = "masks state no-nine"
    [failure] = check_all(tmp_path, [name], puzzles=EXAMPLE, suite=False)[name].failures
    assert SOLUTION[failure.puzzle.index(".")] == "9"
    assert failure.puzzle.count(".") == 1


def test_both_cells_of_a_clash_are_marked(checked):
    failure = checked["tutorial skips-a-position"].failures[0]
    first, second = failure.marked
    assert failure.answer[first] == failure.answer[second]
    assert first % 9 == second % 9


def test_a_search_that_goes_in_circles_is_told_from_a_slow_one(tmp_path):
    name = "leetcode tries-every-blank"
    puzzle = "..4..3871.85..1..41.....6...4.518.62.1...4.....239.4......3.....6.482.3.2.9.65..."
    solver = check_all(tmp_path, [name], puzzles=puzzle, suite=False, timeout=1)[name]
    assert (solver.verdict, solver.mistakes) == ("timeout", ["fall-through"])


@pytest.mark.skipif(not os.environ.get("SUDOKU_EVERY_STYLE"), reason="set SUDOKU_EVERY_STYLE=1")
def test_in_every_style_right_solvers_pass_and_no_false_cause_is_named(tmp_path):
    for name, solver in check_all(tmp_path, every_submission(), timeout=3).items():
        assert solver.passed or name.split()[-1] in CAUSES, name
        assert not false_causes(name, solver.mistakes), name
