"""Following a search through its calls."""

import sys

import pytest

from sudoku_harness.trace import Position, TraceSource
from sudoku_solvers import Rules
from sudoku_solvers.board import board_of, values_of
from tests import support
from tests.explaining import copiers
from tests.explaining.recording import board_after, follow, record
from tests.support import EXAMPLE, INKALA, SOLUTION

THIRD_DONE = EXAMPLE[:54] + SOLUTION[54:]
NEEDS_GUESSES = "812753649" + INKALA[9:]


def test_a_copying_row_major_search_makes_the_steps_of_naive():
    trace = follow(copiers.passes_strings, EXAMPLE)
    assert (trace.placements, trace.undos, trace.source) == (4208, 4157, TraceSource.CALLS)
    assert trace.steps == record("naive", EXAMPLE).steps


@pytest.mark.parametrize(
    "solver",
    [
        copiers.passes_copies,
        copiers.keeps_its_own_numbers,
        copiers.keeps_a_stack,
        copiers.extends_an_assignment,
        copiers.names_its_variables,
    ],
)
def test_the_form_of_the_state_does_not_change_the_steps(solver):
    trace, naive = follow(solver, THIRD_DONE), record("naive", THIRD_DONE)
    assert naive.undos
    assert (trace.visible, trace.steps, trace.domains) == (True, naive.steps, [])


@pytest.mark.parametrize(
    "solver", [copiers.eliminates_from_strings, copiers.maintains_arc_consistency]
)
def test_a_search_over_domains_ends_in_a_solution_and_shows_them(solver):
    trace = follow(solver, NEEDS_GUESSES)
    end = Position(values_of(board_after(NEEDS_GUESSES, trace.steps)), Rules.of(9))
    assert (trace.visible, end.is_full, end.clashing()) == (True, True, [])
    assert trace.placements - trace.undos == NEEDS_GUESSES.count(".") < trace.placements
    domains = {cell: domain for _, cell, domain in trace.domains}
    assert domains == {cell: 1 << end.values[cell] for cell in domains}


def test_the_totals_do_not_depend_on_the_cap():
    solver = copiers.maintains_arc_consistency
    whole, counted = follow(solver, NEEDS_GUESSES), follow(solver, NEEDS_GUESSES, cap=0)
    assert (counted.placements, counted.undos, counted.steps) == (whole.placements, whole.undos, [])


@pytest.mark.parametrize("rows_at_a_time", [1, 9])
def test_an_answer_from_elsewhere_is_no_search(rows_at_a_time):
    def copy_rows(board, first):
        for row in range(first, first + rows_at_a_time):
            board[row][:] = support.SOLUTION[9 * row :][:9]

    def solver(board):
        for first in range(0, 9, rows_at_a_time):
            copy_rows(board, first)

    assert not follow(solver, EXAMPLE).visible


def test_an_answer_from_elsewhere_is_no_search_after_some_propagation_either():
    def solver(board):
        copiers.Network(board).make_consistent()
        board[:] = board_of(support.SOLUTION)

    puzzle = "." * 18 + EXAMPLE[18:54] + SOLUTION[54:]
    assert not follow(solver, puzzle).visible
    assert follow(copiers.maintains_arc_consistency, puzzle).visible


def test_a_helper_that_is_given_an_older_or_a_turned_board_takes_nothing_back():
    def look(text):
        return len(text)

    def search(text):
        look(EXAMPLE)
        look(text[::-1])
        if (cell := text.find(".")) < 9:
            search(text[:cell] + "..46.8912"[cell] + text[cell + 1 :])

    trace = follow(lambda board: search(EXAMPLE), EXAMPLE)
    assert [value for _, value in trace.steps] == [4, 6, 8, 9, 1, 2, 0, 0, 0, 0, 0, 0]


def test_watching_ends_with_the_call():
    before = sys.gettrace()
    with pytest.raises(ZeroDivisionError):
        follow(lambda board: 1 / 0, EXAMPLE)
    assert sys.gettrace() is before
