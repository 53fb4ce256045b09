import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sudoku_solvers import BoardError, Rules
from sudoku_solvers.board import (
    board_of,
    board_text,
    board_values,
    find_clashes,
    read_board,
    refuse_clashes,
    text_of,
    values_of,
    write_board,
)
from tests.solvers.subjects import allowed
from tests.support import EXAMPLE, SOLUTION


def test_converts_between_board_text_and_values():
    text, board = "12.4" + "." * 11 + "3", [list("12.4"), ["."] * 4, ["."] * 4, list("...3")]
    assert board_of(text) == board and board_text(board) == text
    assert list(board_values(board)) == [1, 2, 0, 4, *[0] * 11, 3]
    assert list(values_of(".9AP")) == [0, 9, 10, 25]
    assert text_of([0, 9, 10, 25]) == text_of(np.array([0, 9, 10, 25], np.uint8)) == ".9AP"


def test_a_character_that_is_no_symbol_keeps_its_place_and_is_no_digit():
    assert [value > 25 for value in values_of("1é0a2")] == [False, True, True, True, False]


def test_writing_keeps_the_row_objects():
    rows = list(board := board_of(EXAMPLE))
    write_board(board, SOLUTION)
    assert board_text(rows) == SOLUTION


@settings(max_examples=200)
@given(st.lists(st.text("1.,5", max_size=3), min_size=4, max_size=4))
def test_accepts_exactly_the_cells_that_are_one_symbol_of_the_board(row):
    board = [row, *board_of("." * 16)[1:]]
    if set(row) <= {"1", "."}:
        assert read_board(board) == (Rules.of(4), "".join(row) + "." * 12)
    else:
        with pytest.raises(BoardError, match=r"r1c\d holds"):
            read_board(board)


def test_a_long_cell_and_an_empty_one_do_not_cancel_out():
    with pytest.raises(BoardError, match=r"r1c1 holds '12'.*r1c2 holds ''"):
        read_board([["12", "", ".", "."], *board_of("." * 16)[1:]])


def test_a_message_stays_one_short_line():
    with pytest.raises(BoardError, match=r"and 78 more$") as caught:
        read_board([["\n" * 1000] * 9 for _ in range(9)])
    assert len(str(caught.value)) < 300 and "\n" not in str(caught.value)


@given(st.text("123456" + "." * 30, min_size=36, max_size=36), st.sampled_from([(2, 3), (3, 2)]))
def test_finds_exactly_the_cells_that_clash(text, box):
    clashes = find_clashes(values_of(text), Rules.of(6, box=box))
    breaking = {i for i, digit in enumerate(text) if digit not in [".", *allowed(text, i, box)]}
    named = re.findall(r"r(\d)c(\d)", " ".join(clashes))
    assert {(int(row) - 1) * 6 + int(column) - 1 for row, column in named} == breaking


def test_a_pair_that_shares_two_units_is_named_once():
    with pytest.raises(BoardError, match=r"^clues clash: 1 at r1c1 and r1c2 \(row 1\)$"):
        refuse_clashes("11" + "." * 14, Rules.of(4))
