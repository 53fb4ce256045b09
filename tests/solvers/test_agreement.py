"""On random boards, every solver agrees with the plain rules, and so with every other."""

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from sudoku_solvers import get_solver
from sudoku_solvers.board import board_of, board_text
from tests.solvers.subjects import (
    DIGITS,
    SPECS,
    allowed,
    blanked,
    full_grid,
    is_solution,
    solutions,
    takes_on,
    with_digit,
)
from tests.support import SOLUTION

LIMIT = 12
SOLVERS = {spec: get_solver(spec) for spec in SPECS}
MOST_BLANKS = {(2, 2): 16, (2, 3): 28, (3, 2): 28, (2, 4): 38, (3, 3): 48}
seeds = st.integers(0, 2**32)


@st.composite
def boards(draw, emptiness):
    """Part of a grid, with a share of the most blanks that a plain search is quick on."""
    box = draw(st.sampled_from(list(MOST_BLANKS)))
    digits = DIGITS[: box[0] * box[1]]
    renaming = str.maketrans(digits, "".join(draw(st.permutations(digits))))
    grid = (SOLUTION if box == (3, 3) else full_grid(box)).translate(renaming)
    blanks = draw(st.integers(int(emptiness * MOST_BLANKS[box]), MOST_BLANKS[box]))
    return blanked(grid, blanks, draw(seeds)), box


def made_unique(puzzle, box):
    while len(found := solutions(puzzle, box, 2)) > 1:
        cell = next(cell for cell, digits in enumerate(zip(*found)) if len(set(digits)) > 1)
        puzzle = with_digit(puzzle, cell, found[1][cell])
    return puzzle, found[0]


def assert_all_agree(puzzle, box, count):
    for spec, solver in SOLVERS.items():
        if takes_on(spec, puzzle):
            board = board_of(puzzle)
            assert solver.count(board, LIMIT, box) == count, spec
            assert solver.solve(board, box) is (count > 0), spec
            left = board_text(board)
            assert is_solution(left, puzzle, box) if count else left == puzzle, spec


@settings(max_examples=25)
@given(boards(emptiness=0))
def test_they_agree_on_boards_with_one_solution(board):
    puzzle, box = board
    assert_all_agree(made_unique(puzzle, box)[0], box, 1)


@settings(max_examples=25)
@given(boards(emptiness=0.7), st.data())
def test_they_agree_on_boards_with_no_solution(board, data):
    """One clue more, which clashes with no other, but is not the solution's."""
    (puzzle, solution), box = made_unique(*board), board[1]
    wrong_clues = [
        (cell, digit)
        for cell in range(len(puzzle))
        for digit in allowed(puzzle, cell, box)
        if puzzle[cell] == "." and digit != solution[cell]
    ]
    assume(wrong_clues)
    assert_all_agree(with_digit(puzzle, *data.draw(st.sampled_from(wrong_clues))), box, 0)


@settings(max_examples=25)
@given(boards(emptiness=0.8))
def test_they_agree_on_boards_with_many_solutions(board):
    count = len(solutions(*board, LIMIT))
    assume(count > 1)
    assert_all_agree(*board, count)
