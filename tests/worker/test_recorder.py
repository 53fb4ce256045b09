import copy
import json
import pickle
from dataclasses import replace

import numpy as np
import pytest

from sudoku_harness.trace import Hidden, Trace
from sudoku_harness.worker.recording.recorder import Recorder
from sudoku_solvers import Rules
from sudoku_solvers.board import board_of, values_of
from tests.explaining import students
from tests.explaining.recording import board_after, record
from tests.support import EXAMPLE, INKALA, SOLUTION

SMALL = "1..." + "." * 12
OPENING = [(2, 1), (3, 2), (5, 4), (6, 8), (7, 9), (7, 0), (6, 0)]


def watched(board, cap=100):
    recorder = Recorder(cap, Rules.of(4))
    return recorder, recorder.wrap(board)


def array():
    return np.array(list(values_of(SMALL))).reshape(4, 4)


@pytest.mark.parametrize(
    "solver",
    [
        "naive",
        "bitmask",
        students.textbook,
        students.erases_after_the_loop,
        students.restores_by_slices,
    ],
)
def test_row_major_solvers_give_the_reference_figures(solver):
    trace = record(solver, EXAMPLE)
    assert (trace.placements, trace.undos, trace.visible, trace.cut) == (4208, 4157, True, False)
    assert trace.steps[:7] == OPENING
    assert [value for cell, value in trace.steps if cell == 2 and value] == [1, 2, 4]
    assert board_after(EXAMPLE, trace.steps) == SOLUTION


@pytest.mark.parametrize(
    ("solver", "puzzle", "placements"),
    [("mrv", EXAMPLE, 51), ("mrv", INKALA, 10_101), ("bitmask", INKALA, 49_558)],
)
@pytest.mark.parametrize("cap", [0, 3000])
def test_the_totals_go_on_past_the_cap(solver, puzzle, placements, cap):
    trace = record(solver, puzzle, cap)
    undos = placements - puzzle.count(".")
    assert (trace.placements, trace.undos, trace.visible) == (placements, undos, True)
    assert len(trace.steps) == min(cap, placements + undos)


def test_a_trace_is_cut_only_when_a_step_is_lost():
    assert not record("bitmask", EXAMPLE, cap=8365).cut
    assert record("bitmask", EXAMPLE, cap=8364).cut


@pytest.mark.parametrize(
    ("solver", "hidden"),
    [
        (students.returns_a_copy, Hidden.NO_WRITES),
        (students.rebinds_rows, Hidden.MISSED),
        (students.writes_slices, Hidden.MISSED),
        (students.restores_by_rebinding, Hidden.MISSED),
        (students.pops_and_inserts, Hidden.MISSED),
        (students.writes_only_on_success, Hidden.ONLY_ANSWER),
        (students.validates_a_copied_answer, Hidden.ONLY_ANSWER),
        (students.follows_up_on_a_copy, Hidden.ONLY_ANSWER),
    ],
)
def test_a_search_made_elsewhere_is_not_visible(solver, hidden):
    assert record(solver, EXAMPLE, cap=0).hidden is hidden


@pytest.mark.parametrize(
    "solver",
    [students.writes_before_testing, students.restores_cell_by_cell, students.never_stops],
)
def test_a_short_search_on_the_board_is_visible(solver):
    trace = record(solver, EXAMPLE[:27] + SOLUTION[27:])
    assert trace.visible
    assert trace.undos


def test_a_solved_board_takes_no_effort():
    assert record(lambda board: None, SOLUTION) == Trace([], 0, 0, None)


def test_lucky_guesses_count_only_for_a_trusted_solver():
    lucky = record("naive", "." * 16)
    assert lucky.hidden is Hidden.ONLY_ANSWER
    assert lucky.trusted() == replace(lucky, hidden=None)
    assert not record(students.writes_slices, "." * 16).trusted().visible


@pytest.mark.parametrize("blank", [".", "0", 0, -1, None, {1, 2}, "23"])
def test_an_overwrite_is_two_steps_and_a_write_that_changes_nothing_is_none(blank):
    recorder, board = watched(board_of(SMALL))
    for content in (blank, "2", 2, np.int64(3), blank, "."):
        board[1][-1] = content
    assert recorder.finish(SMALL, SMALL).steps == [(7, 2), (7, 0), (7, 3), (7, 0)]


def test_a_flat_board_is_recorded():
    recorder, board = watched(list(values_of(SMALL)))
    board[5], board[-1] = 2, 4
    assert recorder.finish(SMALL, None).steps == [(5, 2), (15, 4)]


@pytest.mark.parametrize(
    "duplicate",
    [
        copy.deepcopy,
        lambda board: pickle.loads(pickle.dumps(board)),
        lambda board: [copy.copy(row) for row in board],
        lambda board: [row.copy() for row in board],
        lambda board: json.loads(json.dumps(board)),
    ],
)
def test_a_copy_is_plain_and_not_recorded(duplicate):
    recorder, board = watched(board_of(SMALL))
    other = duplicate(board)
    assert other == board == board_of(SMALL)
    assert {type(row) for row in other} == {list}
    other[0][1] = "2"
    assert recorder.finish(SMALL, SMALL).steps == []


def test_a_bad_index_raises_as_on_a_list():
    recorder, board = watched(board_of(SMALL))
    with pytest.raises(IndexError, match="list assignment index out of range"):
        board[0][4] = "2"
    assert recorder.finish(SMALL, None).steps == []


def test_a_row_that_has_grown_does_not_spill_into_the_next():
    recorder, board = watched(board_of(SMALL))
    board[3].append(".")
    board[3][4] = "2"
    assert recorder.finish(SMALL, None).steps == []


def test_an_array_is_recorded_through_any_view():
    recorder, board = watched(array())
    board[0, 1] = 2
    board[1][0] = 3
    board.T[0, 2] = 4
    board[2:, 2:][1, 1] = 1
    board[board == 3] = 0
    board.copy()[3, 0] = 2
    copy.deepcopy(board)[3, 1] = 2
    assert recorder.finish(SMALL, None).steps == [(1, 2), (4, 3), (8, 4), (15, 1), (4, 0)]


def test_an_array_computes_as_a_plain_one():
    _, board = watched(array())
    assert type(board.sum()) is type(array().sum())
    assert type(board == 0) is np.ndarray


@pytest.mark.parametrize("write", [np.copyto, lambda board, new: board.__setitem__(..., new)])
def test_digits_that_reach_an_array_in_bulk_are_missed(write):
    recorder, board = watched(array())
    write(board, np.arange(16).reshape(4, 4) % 4 + 1)
    assert recorder.finish(SMALL, "1234" * 4).hidden is Hidden.MISSED


@pytest.mark.parametrize("solver", [students.restores_by_rebinding, students.pops_and_inserts])
def test_missed_writes_are_noticed_in_a_solver_that_was_stopped(solver):
    recorder = Recorder(100, Rules.of(9))
    solver(recorder.wrap(board_of(EXAMPLE)))
    assert recorder.finish(EXAMPLE, None).hidden is Hidden.MISSED


def test_an_overwrite_is_told_from_an_undo():
    recorder, board = watched(board_of(SMALL))
    for digit in "23.4":
        board[0][1] = digit
    trace = recorder.finish(SMALL, None)
    assert (trace.steps, trace.overwrites) == ([(1, 2), (1, 0), (1, 3), (1, 0), (1, 4)], [1])


def test_guesses_that_end_in_no_solution_show_no_hidden_knowledge():
    assert record(students.ignores_boxes, EXAMPLE).visible
