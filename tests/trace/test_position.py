import random
from itertools import combinations, product

import pytest

from sudoku_harness.trace import Position
from sudoku_solvers import AllDifferent, Geometry, Marking, Rules, Sum
from sudoku_solvers.board import SYMBOLS
from tests.explaining.slow_rules import SlowRules


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 2), (3, 3)])
def test_a_position_agrees_with_the_rules_through_random_writes(box):
    rules, geometry, chance = SlowRules(box), Geometry(*box), random.Random(1)
    position, board = Position([], Rules.classic(geometry)), ["."] * geometry.cells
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


def fits(rules, values, cell, digit):
    """By trying every way to complete each constraint. A cage's digits must also differ."""
    for constraint in (one for one in rules.constraints if cell in one.cells):
        board = [*values[:cell], digit, *values[cell + 1 :]]
        if isinstance(constraint, AllDifferent):
            if [board[other] for other in constraint.cells].count(digit) > 1:
                return False
            continue
        cells = constraint.cells
        is_cage = isinstance(constraint, Sum) and min(constraint.signs) > 0
        is_cage = is_cage and all(b in rules.peers[a] for a, b in combinations(cells, 2))
        blanks = [other for other in cells if not board[other]]
        for digits in product(range(1, rules.size + 1), repeat=len(blanks)):
            for other, value in zip(blanks, digits):
                board[other] = value
            repeats = is_cage and AllDifferent("", cells).is_broken(board)
            if not (repeats or constraint.is_broken(board)):
                break
        else:
            return False
    return True


@pytest.mark.parametrize("names", [None, "latin", "diagonal,anti-knight", "non-consecutive"])
def test_candidates_and_hidden_singles_are_true_under_every_kind_of_constraint(names):
    chance, seen = random.Random(2), set()
    markings = [
        Marking("cage", (0, 1, 5), 7),
        Marking("cage", (2, 3), 4),
        Marking("sum", (4, 10, 15), 6),
        Marking("arrow", (8, 9, 14)),
        Marking("thermo", (12, 13, 14)),
        Marking("double", (7, 11)),
    ]
    rules = Rules.of(4, names, markings=markings)
    full = [group.cells for group in rules.groups if len(group.cells) == 4]
    position = Position([], rules)
    for _ in range(250):
        values, cell = position.values, chance.randrange(16)
        if values[cell]:
            position.erase(cell)
            continue
        left = {
            blank: [digit for digit in range(1, 5) if fits(rules, values, blank, digit)]
            for blank in range(16)
            if not values[blank]
        }
        assert {blank: position.candidates(blank) for blank in left} == left
        assert (position.blank_without_candidate() is None) == all(left.values())
        for digit in left[cell]:
            places = ([c for c in group if digit in left.get(c, ())] for group in full)
            is_hidden_single = [cell] in places
            assert (position.only_place(cell, digit) is not None) == is_hidden_single
            seen.add(is_hidden_single)
        if left[cell]:
            position.place(cell, chance.choice(left[cell]))
    assert seen == {False, True}
