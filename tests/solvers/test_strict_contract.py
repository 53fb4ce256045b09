"""What every built-in solver promises, whatever its options."""

import subprocess
import sys
from copy import deepcopy
from itertools import count

import numpy as np
import pytest

from sudoku_solvers import (
    BoardError,
    Solver,
    Traits,
    UnsupportedError,
    get_solver,
)
from sudoku_solvers.board import board_of, board_text
from tests.solvers.subjects import (
    HEADLINE,
    SPECS,
    blanked,
    each_spec,
    full_grid,
    is_solution,
    solutions,
    takes_on,
    with_digit,
)
from tests.support import EXAMPLE, INKALA, SOLUTION, UNSOLVABLE

ONE_BLANK = with_digit(SOLUTION, 0, ".")
TWO_ANSWERS = "41233214.34..43."
BOXES = [(2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (5, 2), (3, 4), (2, 6), (4, 4), (4, 6), (5, 5)]


def solved(spec, puzzle, **options):
    """What `solve` returns and leaves, once it is known to have kept the board's form."""
    board = board_of(puzzle)
    rows = list(board)
    result = get_solver(spec).solve(board, **options)
    assert all(new is old for new, old in zip(board, rows, strict=True))
    assert all(len(row) == len(board) for row in board)
    assert all(type(cell) is str and len(cell) == 1 for row in board for cell in row)
    assert type(result) is bool
    return result, board_text(board)


@each_spec()
def test_follows_the_protocols(spec):
    assert isinstance(get_solver(spec), Solver)
    assert Traits.of(get_solver(spec)).keeps_strict_contract


@each_spec()
def test_solves_the_examples_in_place(spec):
    for puzzle in EXAMPLE, SOLUTION, ONE_BLANK, with_digit(SOLUTION, 80, "."):
        if takes_on(spec, puzzle):
            assert solved(spec, puzzle) == (True, SOLUTION)


@each_spec(HEADLINE, able_to=INKALA)
def test_solves_a_puzzle_that_needs_deep_search(spec):
    result, grid = solved(spec, INKALA)
    assert result and is_solution(grid, INKALA, (3, 3))


@each_spec()
def test_an_earlier_call_has_no_effect_on_a_later_one(spec):
    solver, answers = get_solver(spec), []
    for puzzle in TWO_ANSWERS, ONE_BLANK, "12.4..3.21434321", TWO_ANSWERS:
        solver.solve(board := board_of(puzzle))
        answers.append(board_text(board))
    assert answers[0] == answers[3] and answers[0] in solutions(TWO_ANSWERS, (2, 2), 9)
    assert answers[1] == SOLUTION


@each_spec()
@pytest.mark.parametrize(
    "puzzle",
    [
        pytest.param("12.4..3.21434321", id="a blank has no candidate"),
        pytest.param("12....3.2143...1", id="a digit has no place"),
        pytest.param(with_digit(EXAMPLE, 2, "1"), id="the clash is far down the search"),
    ],
)
def test_leaves_a_board_without_a_solution_as_it_was(spec, puzzle):
    box = (3, 3) if len(puzzle) == 81 else (2, 2)
    assert solutions(puzzle, box, 1) == []
    if takes_on(spec, puzzle):
        assert solved(spec, puzzle) == (False, puzzle)
        assert get_solver(spec).count(board_of(puzzle), 5) == 0
    else:
        with pytest.raises(UnsupportedError):
            solved(spec, puzzle)


@each_spec(HEADLINE, able_to=UNSOLVABLE)
def test_exhausts_a_sparse_board_without_a_solution(spec):
    assert solved(spec, UNSOLVABLE) == (False, UNSOLVABLE)


@each_spec()
def test_solves_every_size_and_box(spec):
    for box in BOXES:
        grid = full_grid(box)
        puzzle = blanked(grid, 2 if spec == "generate-and-test" else min(len(grid) // 2, 60))
        result, answer = solved(spec, puzzle, box=box)
        assert result and is_solution(answer, puzzle, box), box


@each_spec(HEADLINE)
def test_takes_the_squarest_box_that_is_no_taller_than_wide(spec):
    for box in (2, 3), (3, 4), (4, 4):
        assert solved(spec, blanked(full_grid(box), 2)) == (True, full_grid(box))


@each_spec(able_to="." * 36)
def test_the_shape_of_the_box_decides_the_answer(spec):
    puzzle = "...2....6.15..1.....3........6.251.."
    assert solved(spec, puzzle, box=(2, 3)) == (False, puzzle)
    assert solved(spec, puzzle, box=(3, 2)) == (True, "514263246315361542453621132456625134")


@each_spec(able_to="." * 16)
def test_counts_the_288_grids_of_the_empty_4x4(spec):
    count_of = get_solver(spec).count
    assert count_of(board_of("." * 16), 2**63 - 1) == 288
    assert count_of(board_of("12" + "." * 14), 1000) == 24


@each_spec()
def test_counts_up_to_the_limit_and_leaves_the_board_alone(spec):
    solver, board = get_solver(spec), board_of(TWO_ANSWERS)
    counts = [solver.count(board, limit) for limit in (1, 2, 3)]
    assert counts == [1, 2, 2] and all(type(each) is int for each in counts)
    assert board == board_of(TWO_ANSWERS)
    assert solver.count(board_of(SOLUTION), 2) == solver.count(board_of(ONE_BLANK), 2) == 1


@each_spec(HEADLINE)
def test_refuses_a_limit_that_is_no_count(spec):
    for limit, error in (0, ValueError), (-1, ValueError), (2**63, ValueError), (1.5, TypeError):
        with pytest.raises(error):
            get_solver(spec).count(board_of(SOLUTION), limit)


def holding(content):
    board = board_of(ONE_BLANK)
    board[1][2] = content
    return board


MALFORMED = [
    ([], "4 to 25 rows, not 0"),
    (None, "list of rows"),
    (EXAMPLE, "list of rows"),
    (np.array(board_of(EXAMPLE)), "list of rows"),
    (board_of(EXAMPLE)[:8], "row 1 has 9 cells"),
    ([*board_of(EXAMPLE)[:8], ["."] * 8], "row 9 has 8 cells"),
    (board_of("." * 25), "cannot be cut into boxes"),
    ([["."] * 4] * 4, "rows 1 and 2 are one shared list"),
    ([tuple(row) for row in board_of(EXAMPLE)], "row 1 is of type tuple"),
    (["".join(row) for row in board_of(EXAMPLE)], "row 1 is of type str"),
    *((holding(content), "r2c3 holds") for content in (2, None, "0", "A", "", "22", "²")),
    (board_of("1.......1" + "." * 72), "1 at r1c1 and r1c9"),
    (board_of("..9" + "." * 28 + "6" + "." * 25 + "4....4" + "." * 18), "4 at r7c4 and r7c9"),
    (board_of("1....1" + "." * 10), r"1 at r1c1 and r2c2 \(box 1\)"),
    (board_of(with_digit(SOLUTION, 0, "3")), "3 at r1c1 and r1c2"),
]


@each_spec(HEADLINE)
def test_refuses_a_malformed_board_and_leaves_it_as_it_was(spec):
    solver = get_solver(spec)
    calls = [solver.solve, lambda board: solver.count(board, 2)]
    calls += [solver.inspect] if hasattr(solver, "inspect") else []
    for original, complaint in MALFORMED:
        for call in calls:
            with pytest.raises(BoardError, match=complaint):
                call(board := deepcopy(original))
            assert repr(board) == repr(original)


@each_spec()
def test_restores_the_board_when_interrupted_after_any_write(spec):
    class Row(list):
        def __setitem__(self, key, content):
            super().__setitem__(key, content)
            if not next(writes_left):
                raise KeyboardInterrupt

    for writes in range(4):
        writes_left, board = count(writes, -1), [Row(row) for row in board_of(TWO_ANSWERS)]
        with pytest.raises(KeyboardInterrupt):
            get_solver(spec).solve(board)
        assert board_text(board) == TWO_ANSWERS


ENDLESS_COUNT = """
import os, signal, sys, threading
from sudoku_solvers import get_solver

signal.signal(signal.SIGINT, signal.default_int_handler)
solver, board = get_solver(sys.argv[1]), [["."] * 9 for _ in range(9)]
solver.count(board, 1)
for _ in range(2):
    try:
        threading.Timer(0.05, os.kill, [os.getpid(), signal.SIGINT]).start()
        solver.count(board, 2**62)
    except KeyboardInterrupt:
        print("interrupted")
print(solver.count(board, 3))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="os.kill cannot send Ctrl-C there")
@each_spec(HEADLINE, able_to="." * 81)
def test_ctrl_c_stops_a_search_and_the_solver_still_works(spec):
    command = [sys.executable, "-c", ENDLESS_COUNT, spec]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.stdout.split() == ["interrupted", "interrupted", "3"], done.stderr


@each_spec([spec for spec in SPECS if hasattr(get_solver(spec), "inspect")])
def test_inspecting_reports_more_effort_for_a_harder_puzzle(spec):
    solver, board = get_solver(spec), board_of(INKALA)
    hard, none = solver.inspect(board), solver.inspect(board_of(SOLUTION))
    assert board == board_of(INKALA)
    assert sum(hard.counters.values()) > sum(none.counters.values())
    assert solver.inspect(board) == hard
