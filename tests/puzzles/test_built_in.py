"""Each set is what it says. `tests/tools/test_recipes.py` checks where it came from."""

import numpy as np
import pytest

from sudoku_harness import InputError, list_sets
from sudoku_harness.generating import LEVELS, effort, rate
from sudoku_harness.generating.measures import search
from sudoku_harness.puzzles import SET_NAMES, built_in_set
from sudoku_solvers.board import find_clashes
from sudoku_solvers.sat import solve_and_count
from tools.sets.measures import placements

COUNTS = {"unsolvable": {0}, "multiple": {2}, "traps": {0, 2}}
VARIANTS = ["diagonal", "jigsaw", "killer", "latin"]


@pytest.mark.parametrize("name", SET_NAMES)
def test_puzzles_differ_do_not_clash_and_have_the_solutions_promised(name):
    puzzles = built_in_set(name)
    boards = {(puzzle.tobytes(), puzzles.rules_of(row)) for row, puzzle in enumerate(puzzles)}
    assert len(boards) == len(puzzles) >= 20
    assert not any(find_clashes(*board) for board in boards)
    assert {solve_and_count(*board, 2)[1] for board in boards} == COUNTS.get(name, {1})
    assert {rules.description for _, rules in boards} == {name if name in VARIANTS else "classic"}


@pytest.mark.parametrize(
    ("name", "levels"),
    [
        ("easy", {"easy"}),
        ("medium", {"medium"}),
        ("hard", {"expert"}),
        ("adversarial", {"easy"}),
        ("16x16", set(LEVELS)),
    ],
)
def test_levels(name, levels):
    assert set(rate(built_in_set(name))) == levels


def test_hard_puzzles_need_a_long_search():
    assert effort(built_in_set("hard"), 4).mean() > 100


def test_sparse_puzzles_have_17_clues():
    assert np.count_nonzero(built_in_set("sparse"), axis=1).max() == 17


def test_adversarial_puzzles_are_slow_in_reading_order():
    puzzles = built_in_set("adversarial")
    assert placements(puzzles.puzzles, 10**6).min() == 10**6


def test_traps_hold_a_search_that_does_not_learn():
    puzzles = built_in_set("traps")
    assert not search(puzzles.puzzles, puzzles.geometry, 5000)[0].any()


def test_only_sets_that_depend_on_their_order_keep_it():
    assert [name for name in SET_NAMES if built_in_set(name).keep_order] == ["adversarial", "traps"]


def test_the_list_describes_each_set():
    listed = {info.name: (info.count, info.size) for info in list_sets()}
    assert tuple(listed) == SET_NAMES
    assert (listed["easy"], listed["6x6"], listed["16x16"]) == ((100, 9), (100, 6), (30, 16))


def test_an_unknown_name_is_refused_with_the_choices():
    with pytest.raises(InputError, match="there are easy, medium"):
        built_in_set("../easy")
