import random

import pytest

from sudoku_harness.trace import Position
from sudoku_solvers import Geometry
from sudoku_solvers.board import SYMBOLS
from tests.explaining.rules import Rules


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 2), (3, 3)])
def test_a_position_agrees_with_the_rules_through_random_writes(box):
    rules, geometry, chance = Rules(box), Geometry(*box), random.Random(1)
    position, board = Position([], geometry), ["."] * geometry.cells
    answers = set()
    for _ in range(300):
        cell = chance.randrange(geometry.cells)
        if board[cell] != ".":
            position.erase(cell)
            board[cell] = "."
        else:
            candidates = rules.candidates(board, cell)
            assert [SYMBOLS[value] for value in position.candidates(cell)] == candidates
            digit = chance.choice(candidates if candidates and chance.random() < 0.9 else "123")
            is_forced = candidates == [digit] or any(
                rules.places(board, digit, unit) == [cell] for unit in rules.units.values()
            )
            assert position.is_forced(cell, int(digit)) == is_forced
            position.place(cell, int(digit))
            board[cell] = digit
        assert position.is_stuck() == ("." not in board or rules.has_contradiction(board))
        answers.add(position.is_stuck())
    assert answers == {False, True}
