"""Where a failing solver can first be shown to have gone wrong."""

import pytest

from sudoku_harness import Verdict
from sudoku_harness.replay import Problem, RecordedRun
from sudoku_solvers import Rules
from tests.explaining import students
from tests.explaining.recording import record
from tests.support import EXAMPLE, SOLUTION


def error_of(solver, verdict, puzzle=EXAMPLE, cap=200_000):
    problem = Problem.of(puzzle, Rules.of(9))
    return RecordedRun("solver", problem, record(solver, puzzle, cap), verdict).first_error


def writing(*writes):
    def solver(board):
        for cell, digit in writes:
            board[cell // 9][cell % 9] = digit

    return solver


def test_a_right_digit_that_is_never_tried():
    error = error_of(students.confuses_boxes, Verdict.INCOMPLETE)
    assert (error.step, error.cells, error.missed) == (55, (5,), 8)
    assert error.reason == "it gives up r1c4=6, which is right, without going on to r1c6=8"


def test_a_digit_that_is_left_behind():
    error = error_of(students.never_erases, Verdict.INCOMPLETE)
    assert error.reason.startswith("it gives up r1c6=4, but r1c7=8 and r1c8=9, placed after that")


def test_a_clash_counts_only_if_it_is_never_taken_back():
    error = error_of(writing((2, "5"), (2, "4"), (3, "7")), Verdict.INCOMPLETE)
    assert (error.step, error.cells) == (4, (3, 4))
    assert error.reason.endswith("never taken back: row 1 already has 7, at r1c5")


def test_a_clue_counts_only_if_it_does_not_come_back():
    solver = writing((0, "."), (1, "."), (0, "5"))
    assert error_of(solver, Verdict.CLUE_CHANGED).cells == (1,)


def test_a_solution_that_is_taken_back():
    error = error_of(students.never_stops, Verdict.INCOMPLETE, ".." + SOLUTION[2:])
    assert (error.step, error.reason) == (3, "the board was solved, and it takes a digit back")


@pytest.mark.parametrize(
    ("writes", "reason"),
    [
        ([(2, "1")], "it stops without taking back r1c3=1, which is wrong"),
        ([(2, "4")], "it stops without going on to r1c4=6"),
        ([(2, "4"), (2, "."), (3, "6"), (2, "4")], "it stops without going on to r1c6=8"),
    ],
)
def test_a_search_that_stops_short(writes, reason):
    error = error_of(writing(*writes), Verdict.INCOMPLETE)
    assert (error.step, error.reason) == (len(writes), reason)


@pytest.mark.parametrize("verdict", [Verdict.OK, Verdict.TIMEOUT])
def test_a_wrong_guess_is_no_error(verdict):
    assert error_of(writing((2, "1"), (3, "2")), verdict) is None


def test_a_solver_that_crashed_might_yet_have_come_back_to_a_right_digit():
    error = error_of(writing((2, "4"), (2, "."), (3, "2")), Verdict.CRASH)
    assert (error.step, error.reason) == (3, "it crashes after this step")


def test_a_recording_that_was_cut_can_still_show_a_clash_that_is_built_on():
    solver = writing((2, "5"), (2, "3"), (3, "2"), (3, "."), (2, "."))
    error = error_of(solver, Verdict.WRONG, cap=4)
    assert (error.step, error.cells) == (3, (2, 1))


def test_a_recording_that_was_cut_cannot_show_what_was_never_tried():
    assert error_of(students.confuses_boxes, Verdict.INCOMPLETE, cap=55) is None
