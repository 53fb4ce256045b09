"""What a seed stands for."""

import os
import subprocess
import sys
from functools import cache
from itertools import pairwise

import pytest

from sudoku_harness.checking.generated import relations
from sudoku_harness.checking.generated.batches import BY_DEFAULT, Scope, classic_batch, rules_batch
from sudoku_harness.checking.generated.plain_search import PlainSearch
from sudoku_solvers import Rules, solve_many
from sudoku_solvers.rules.definitions import KINDS, NAMED_RULES
from tests.solvers.invented_rules import INVENTED, invented

EVERYTHING = Scope(takes_rules=True, any_count=True)


@cache
def default_batches():
    return [rules_batch(EVERYTHING, number) for number in range(BY_DEFAULT)]


def marked_digits(kind):
    for batch in default_batches():
        grid = solve_many(batch.select(slice(1)))[0][0].tolist()
        for marking in batch.rules_of(0).markings:
            if marking.kind == kind:
                yield marking, [grid[cell] for cell in marking.cells]


def test_the_default_boards_have_every_rule_many_shapes_and_any_number_of_solutions():
    rules = [batch.rules_of(0) for batch in default_batches()]
    assert {name for each in rules for name in each.names} == set(NAMED_RULES)
    assert {marking.kind for each in rules for marking in each.markings} == set(KINDS)
    assert any(each.regions for each in rules)
    assert {(2, 2), (1, 5), (2, 3), (3, 2), (3, 3)} <= {each.geometry.box for each in rules}
    counts = [solve_many(batch, 2)[1].tolist() for batch in default_batches()]
    assert {first for first, *_ in counts} == {1}
    assert set().union(*counts) == {0, 1, 2}


def test_all_rules_read_back_from_their_records():
    for rules in (batch.rules_of(0) for batch in default_batches()):
        assert Rules.from_record(rules.to_record(), rules.size) == rules


def test_markings_sit_on_their_edges():
    assert any(len(set(digits[1:])) < len(digits[1:]) for _, digits in marked_digits("arrow"))
    assert any(digits[:2] == [1, 1] == digits[-2:] for _, digits in marked_digits("sum"))
    for whisper, digits in marked_digits("whisper"):
        assert whisper.gap == min(abs(a - b) for a, b in pairwise(digits))


@pytest.mark.parametrize("name", INVENTED)
def test_a_new_named_rule_is_picked_up(name):
    with invented(name) as rule:
        batches = (rules_batch(EVERYTHING, number) for number in range(26))
        batch = next(each for each in batches if name in each.rules_of(0).names)
        assert rule.holds(solve_many(batch)[0][0].tolist(), batch.geometry.size)


def test_stated_rules_are_the_only_ones():
    scope = Scope(takes_rules=True, rules=("diagonal", "killer"))
    rules = [rules_batch(scope, number).rules_of(0) for number in range(20)]
    assert {each.description for each in rules} == {"diagonal, killer"}
    assert len({each.size for each in rules}) > 1


def test_a_seed_gives_the_same_boards_in_any_process_and_order():
    code = (
        "import sys; from sudoku_harness.checking.generated.batches import *\n"
        "for number in reversed(range(24)):\n"
        "    batch = rules_batch(Scope(takes_rules=True, any_count=True), number)\n"
        "    print(batch.puzzles.tolist(), batch.rules_of(0).to_record())\n"
        "assert 'numba' not in sys.modules"
    )
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    own = [f"{one.puzzles.tolist()} {one.rules_of(0).to_record()}" for one in default_batches()]
    assert printed.splitlines()[::-1] == own[:24]
    assert classic_batch(Scope(seed=1), 0).text(0) != classic_batch(Scope(seed=2), 0).text(0)


@pytest.mark.parametrize("number", range(3))
def test_the_members_of_a_family_keep_their_relations(number):
    members = relations.family(EVERYTHING, number)
    board, isomorph, implied, with_clue = solve_many(members, 1000)[1].tolist()
    assert members.geometry.size > 9
    assert board == isomorph == implied >= with_clue >= 1


@pytest.mark.parametrize("move", [(1, -2), (1, 2), (2, -1), (2, 1)], ids=str)
def test_some_default_board_has_a_second_solution_without_one_of_the_knights_moves(move):
    def is_that_move(constraint, size):
        first, last = min(constraint.cells), max(constraint.cells)
        step = last // size - first // size, last % size - first % size
        return len(constraint.cells) == 2 and step == move

    def needs_it(batch):
        rules = batch.rules_of(0)
        rest = [one for one in rules.constraints if not is_that_move(one, rules.size)]
        lax = PlainSearch(rest, rules.size, 1000)
        unique = batch.select(solve_many(batch, 2)[1] == 1)
        return any(lax.is_quick(bytes(puzzle), 2) for puzzle in unique)

    early = default_batches()[:75]
    assert any(needs_it(batch) for batch in early if "anti-knight" in batch.rules_of(0).names)
