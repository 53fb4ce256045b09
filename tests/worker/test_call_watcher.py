"""Following a search through its calls, held against what each solver counts itself."""

import sys
from copy import deepcopy

import pytest

from sudoku_harness.replay import Problem, RecordedRun
from sudoku_harness.replay.moves import Action
from sudoku_harness.trace import TraceSource
from sudoku_harness.worker.recording.states import StateReader
from sudoku_solvers import Geometry, Rules
from sudoku_solvers.board import board_of, text_of, values_of
from tests.explaining import copiers, counting_solvers
from tests.explaining.recording import board_after, follow, record
from tests.support import EXAMPLE, INKALA, SOLUTION

THIRD_DONE = EXAMPLE[:54] + SOLUTION[54:]
NEEDS_GUESSES = "812753649943682175" + INKALA[18:]

STYLES = {
    "strings": "counted",
    "copies_tested_by_a_helper": "counted",
    "successor_lists": "counted",
    "generators": "counted",
    "a_method_that_steps_over_clues": "counted",
    "a_recursive_lookahead": "counted",
    "an_assignment_beside_its_domains": "counted",
    "domains_with_flags": "shown",
    "ac3": "shown",
    "recursive_elimination": "shown",
    "a_digit_passed_beside_the_board": "not seen",
    "a_search_for_each_first_digit": "not seen",
    "an_explicit_stack": "not seen",
}


def run_and_tries(style, puzzle):
    counting_solvers.tries.clear()
    trace = follow(getattr(counting_solvers, style), puzzle)
    return RecordedRun(style, Problem.of(puzzle, Rules.of(9)), trace), counting_solvers.tries


@pytest.mark.parametrize(("style", "expected"), STYLES.items())
def test_a_solver_is_shown_with_its_own_counts_or_with_none(style, expected):
    run, tries = run_and_tries(style, NEEDS_GUESSES)
    assert len(set(tries)) > len({cell for cell, *_ in tries}), "it must guess wrong"
    assert run.trace.visible == (expected != "not seen")
    assert run.placements == (len(tries) if expected == "counted" else None)
    assert "guessed" not in run.counts()
    assert run.trace.exceeds(len(tries)) is not True
    if run.search:
        assert board_after(NEEDS_GUESSES, run.steps) == text_of(run.problem.solution)
        assert not run.search.tally[Action.CLASH]
        assert bool(run.search.tally[Action.GUESS]) == (expected == "counted")
    if expected == "counted":
        placed = [move for move in run.search.moves if not move.action.empties]
        for move, (cell, digit, was_a_guess) in zip(placed, tries, strict=True):
            assert (move.cell, move.value) == (cell, digit)
            assert was_a_guess or move.action is not Action.GUESS


@pytest.mark.parametrize("style", ["domains_with_flags", "ac3", "recursive_elimination"])
def test_propagation_alone_places_each_digit_once_and_guesses_none(style):
    run, _ = run_and_tries(style, EXAMPLE)
    assert (run.placements, run.undos, run.counts()) == (51, 0, {"forced": 51})
    assert run.trace.exceeds(60) is False
    assert run.habit == "", "the order of the digits is ours"
    assert "unknown order" in run.caveats()[-1]


def test_a_digit_that_fails_a_test_before_the_call_is_not_said_to_be_left_untried():
    run, tries = run_and_tries("copies_with_forward_checking", EXAMPLE)
    assert run.placements == len(tries) < 4208
    assert not any("without placing" in move.reason for move in run.search.moves)


def test_successors_that_are_only_built_are_no_steps():
    trace = follow(counting_solvers.successor_lists, EXAMPLE)
    assert (trace.placements, trace.undos, trace.source) == (4208, 4157, TraceSource.CALLS)
    assert trace.steps == record("naive", EXAMPLE).steps


def test_flags_are_not_digits():
    reader = StateReader(bytes(81), Geometry.of(9))
    things = {
        "digits": [1, 0, 0] * 27,
        "flags": [True, False, False] * 27,
        "lists": [[True] * 9] * 81,
    }
    assert list(reader.read(things)) == ["digits"]


@pytest.mark.parametrize(
    "solver",
    [
        copiers.passes_copies,
        copiers.keeps_its_own_numbers,
        copiers.extends_an_assignment,
        copiers.names_its_variables,
    ],
)
def test_the_form_of_the_state_does_not_change_the_steps(solver):
    trace, naive = follow(solver, THIRD_DONE), record("naive", THIRD_DONE)
    assert naive.undos
    assert (trace.is_counted, trace.steps, trace.domains) == (True, naive.steps, {})


def test_a_search_over_domains_shows_them_and_bounds_its_placements():
    trace = follow(copiers.maintains_arc_consistency, NEEDS_GUESSES)
    end = values_of(board_after(NEEDS_GUESSES, trace.steps))
    domains = dict(change for changes in trace.domains.values() for change in changes)
    assert domains == {cell: 1 << end[cell] for cell, _ in trace.steps}
    limits = trace.tries - 1, trace.tries, trace.placements - 1, trace.placements
    assert [trace.exceeds(limit) for limit in limits] == [True, None, None, False]
    uncapped = follow(copiers.maintains_arc_consistency, NEEDS_GUESSES, cap=0)
    assert (uncapped.placements, uncapped.tries) == (trace.placements, trace.tries)


def test_an_answer_from_elsewhere_is_no_search():
    def copy_rows(board, row=0):
        board[row][:] = text_of(answer)[9 * row :][:9]
        if row < 8:
            copy_rows(board, row + 1)

    answer = values_of(SOLUTION)
    assert not follow(copy_rows, EXAMPLE).visible


def test_an_answer_from_elsewhere_is_no_search_after_some_propagation_either():
    def fill_in(board, cell):
        if cell < 4:
            board[0][cell] = "5346"[cell]
            fill_in(board, cell + 1)

    def solver(board):
        fill_in(deepcopy(board), 0)
        board[:] = board_of(SOLUTION)

    assert not follow(solver, EXAMPLE).visible


def test_watching_ends_with_the_call():
    before = sys.gettrace()
    with pytest.raises(ZeroDivisionError):
        follow(lambda board: 1 / 0, EXAMPLE)
    assert sys.gettrace() is before
