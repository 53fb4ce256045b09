"""The default suite catches each kind of bug, and names it only when the evidence allows.

Every bug of every style is checked, with the style's habits taken in turn. SUDOKU_EVERY_HABIT=1
checks each bug with each habit, which takes minutes.
"""

import os
import re
from functools import cache

import pytest

from sudoku_harness import check
from sudoku_harness.checking import examining, suite
from sudoku_harness.checking.generated import batches
from sudoku_solvers import get_solver
from tests.checking.stand_in import Checker
from tests.checking.submissions import (
    CAUSES,
    bug_of,
    every_submission,
    false_causes,
    one_for_each_bug,
    rules_of,
)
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
    "tutorial solved-board": ("crash", "TypeError"),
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
    "masks no-bit-cleared": ("incomplete", "With masks"),
    "snapshots shallow-copy": ("incomplete", r"`dict.copy\(\)` shares them"),
    "trail never-restores": ("incomplete", "put the removed candidates back"),
    "trail restores-too-much": ("wrong", "note which peers lost the digit"),
    "sets blank-not-put-back": ("incomplete", "put the cell back"),
    "singles shallow-snapshot": ("incomplete", "a copy of each row"),
    "listing no-undo": ("incomplete", "never erased"),
    "listing row-zero-is-false": ("incomplete", "anywhere but in row 1.*`if not row`"),
    "diagonal no-diagonals": ("wrong", "break the diagonal rule, and nothing else"),
    "diagonal no-falling-diagonal": ("wrong", "break the diagonal from r1c1, and nothing else"),
    "diagonal no-rising-diagonal": ("wrong", r"\(the diagonal from r1c9\).*from r1c9, and"),
    "diagonal backwards short-diagonal": ("wrong", "leaves out some cells"),
    "diagonal no-undo": ("incomplete", "never erased"),
    "knight misses-a-move": ("wrong", "break the anti-knight rule"),
    "knight only-one-below": ("wrong", "must not differ by 1.*break the non-consecutive rule"),
    "knight checks-boxes": ("incomplete", "`--rules anti-knight,non-consecutive`"),
}
UNNAMED = [
    "masks copy bit-left-set",
    "masks writes-the-bit",
    "listing knows-one-puzzle",
    "diagonal diagonal-everywhere",
    "sets never-erases two-guesses",
    "leetcode step-budget",
    "singles guesses-only-late",
]
RIGHT = [name for name in every_submission() if not bug_of(name)]
BUGGY = one_for_each_bug(preferring=[*NAMED, *UNNAMED])
WITH_EVERY_HABIT = [*every_submission()] if os.environ.get("SUDOKU_EVERY_HABIT") else []


@pytest.fixture(scope="module")
def checker(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch, Checker(tmp_path_factory.mktemp("class")) as check:
        patch.setattr(batches, "BY_DEFAULT", 0)
        patch.setattr(examining, "_SECONDS_A_TRIAL", 0.5)  # Only endless trials need so long.
        yield check


@pytest.fixture(scope="module")
def checked(checker):
    """Some of the other bugs make a search endless, and no test needs to see those finish."""

    @cache
    def outcome(name):
        timeout = 5 if name in (*NAMED, *UNNAMED, *RIGHT) else 0.2
        return checker(name, rules=rules_of(name), timeout=timeout)

    return outcome


@pytest.mark.parametrize("name", NAMED)
def test_a_bug_is_caught_described_and_named(checked, name):
    solver, (verdict, pattern) = checked(name), NAMED[name]
    assert solver.verdict == verdict
    assert re.search(pattern, solver.failures[0].diagnosis, re.DOTALL)
    assert solver.mistakes == [CAUSES[bug_of(name)]]


@pytest.mark.parametrize("name", UNNAMED)
def test_no_cause_is_named_without_evidence(checked, name):
    assert not checked(name).passed
    assert checked(name).mistakes == []


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_solver_with_unusual_habits_passes(checked, name):
    assert set(checked(name).tally) == {"ok"}


@pytest.mark.parametrize(
    ("name", "blanks"),
    [("sets box-index", 1), ("tutorial skips-a-position", 2), ("masks bit-left-set", 3)],
)
def test_example_1_shrinks_to_the_fewest_blanks_that_show_the_bug(checked, name, blanks):
    failure = checked(name).failures[0]
    assert (failure.cases[0], failure.puzzle.count(".")) == ("examples/1", blanks)


def test_what_earlier_calls_left_behind_does_not_spoil_the_shrinking(checker):
    [failure] = checker("masks state no-nine", puzzles=EXAMPLE, suite=False).failures
    assert SOLUTION[failure.puzzle.index(".")] == "9"
    assert failure.puzzle.count(".") == 1


def test_both_cells_of_a_clash_are_marked(checked):
    failure = checked("tutorial skips-a-position").failures[0]
    first, second = failure.marked
    assert failure.answer[first] == failure.answer[second]
    assert first % 9 == second % 9


def test_a_search_that_goes_in_circles_is_told_from_a_slow_one(checker):
    puzzle = "..4..3871.85..1..41.....6...4.518.62.1...4.....239.4......3.....6.482.3.2.9.65..."
    solver = checker("leetcode tries-every-blank", puzzles=puzzle, suite=False, timeout=0.3)
    assert (solver.verdict, solver.mistakes) == ("timeout", ["fall-through"])


@pytest.mark.parametrize("name", BUGGY)
def test_in_every_style_each_bug_is_caught(checked, name):
    assert not checked(name).passed


@pytest.mark.parametrize("name", dict.fromkeys(BUGGY + WITH_EVERY_HABIT))
def test_in_every_style_no_false_cause_is_named(checked, name):
    assert not false_causes(name, checked(name).mistakes)


def test_under_rules_a_missing_box_check_is_not_blamed_on_those_rules(checker):
    puzzle = suite.groups(("diagonal",))["examples"][0].puzzle
    solver = checker("diagonal no-box-check", rules="diagonal", puzzles=puzzle, suite=False)
    assert "repeat a digit in a box" in solver.failures[0].diagnosis


def test_a_solver_for_diagonal_sudoku_is_told_which_option_it_needs(checker):
    [failure] = checker("diagonal").failures
    assert failure.mistake.name == "other-rules"
    assert "check it with `--rules diagonal`" in failure.diagnosis


def test_a_solver_that_ignores_cages_is_shown_the_cage_and_the_rule():
    def solve(board, rules):
        get_solver("mrv").solve(board)

    # Only the cage says that r1c3 is 4, and not 3.
    cage = {"kind": "cage", "cells": ["r1c2", "r1c3"], "total": 6}
    record = {"puzzle": "12..341221..4321", "constraints": [cage]}
    [failure] = check(solve, record, suite=False).solvers[0].failures
    assert failure.seen == "Its answer breaks a rule: the cage at r1c3 adds up to 3, not 4."
    assert (failure.marked, failure.rules.description) == ({2}, "killer")
    assert (failure.rule, failure.mistake) == ("cage", None)


def test_a_search_out_of_sight_that_fails_only_now_and_then_is_not_said_never_to_guess(checker):
    failing = [case.puzzle for case in suite.groups()["guessing"]][:4]
    code = (
        "from sudoku_solvers import get_solver\n"
        "def solve(board):\n"
        "    copy = [row[:] for row in board]\n"
        f"    if ''.join(map(''.join, board)) in {failing}: return False\n"
        "    get_solver('mrv').solve(copy)\n"
        "    for row, solved in zip(board, copy): row[:] = solved"
    )
    solver = checker.check_code(code, "chars")
    assert (solver.verdict, solver.mistakes) == ("incomplete", [])


def test_a_write_in_the_wrong_cell_is_not_taken_for_a_clue_that_was_not_skipped(checker):
    code = (
        "from sudoku_solvers import get_solver\n"
        "def solve(board):\n"
        "    get_solver('mrv').solve(board)\n"
        "    board[0][0] = board[0][8]"
    )
    solver = checker.check_code(code, "chars")
    assert (solver.verdict, solver.mistakes) == ("clue-changed", [])
