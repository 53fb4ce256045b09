from zlib import crc32

import numpy as np
import pytest

from sudoku_harness import generate
from sudoku_harness.puzzles import SET_NAMES, as_lines, built_in_set, isomorphs
from tests.generating.definitions import count_by_sat
from tests.support import EXAMPLE, INKALA, SOLUTION, grids
from tools.sets import recipes
from tools.sets.local_search import dissimilar, fingerprints, neighbours
from tools.sets.measures import NINE, placements, probe

SEARCHED = {"hard": 3719860264, "sparse": 3380652015}
"""The sets that take a minute to find, each with the checksum of its first four steps."""


def test_every_set_has_a_recipe():
    assert tuple(recipes.RECIPES) == SET_NAMES


@pytest.mark.parametrize("name", [name for name in SET_NAMES if name not in (*SEARCHED, "16x16")])
def test_a_set_begins_as_its_recipe_does(name):
    made, shipped = recipes.RECIPES[name](n=2), built_in_set(name).select(slice(2))
    assert np.array_equal(made, shipped)
    assert getattr(made, "rules", None) == shipped.rules


def test_each_part_of_the_16x16_set_begins_as_its_recipe_does():
    assert np.array_equal(
        recipes.RECIPES["16x16"](n=1), built_in_set("16x16")[[0, 1, 10, 15, 20, 25]]
    )


@pytest.mark.parametrize("name", SEARCHED)
def test_the_search_starts_as_it_did_for_the_shipped_set(name):
    """If this has to change, make the set again."""
    assert crc32(as_lines(recipes.RECIPES[name](steps=4))) == SEARCHED[name]


@pytest.mark.parametrize("name", SEARCHED)
def test_no_puzzle_of_a_searched_set_is_an_isomorph_of_another(name):
    puzzles = built_in_set(name)
    assert fingerprints(isomorphs(puzzles, 1).puzzles) == fingerprints(puzzles.puzzles)
    assert len(set(fingerprints(puzzles.puzzles))) == len(puzzles)


def test_neighbours_are_minimal_and_one_new_clue_away():
    parent = generate(1, seed=1).puzzles
    children = neighbours(parent)
    assert ((children != parent) & (children > 0)).sum(axis=1).max() == 1
    for child in children[:: len(children) // 5]:
        assert count_by_sat(child, NINE) == 1
        for cell in np.flatnonzero(child):
            assert count_by_sat(child * (np.arange(81) != cell), NINE) == 2


def test_similar_puzzles_are_passed_over():
    puzzles = np.array([[1, 1, 1], [1, 1, 2], [1, 2, 2], [3, 3, 3]], np.uint8)
    assert dissimilar(puzzles, 2, distance=2).tolist() == [[1, 1, 1], [1, 2, 2]]


def test_an_unknown_set_is_refused():
    with pytest.raises(SystemExit, match="no recipe for nightmare"):
        recipes.main(["nightmare"])


def test_placements_are_those_of_row_major_backtracking():
    assert placements(grids(SOLUTION, EXAMPLE, INKALA), 10**6).tolist() == [0, 4208, 49558]
    assert placements(grids(INKALA), 5).tolist() == [5]


def test_a_trial_refutes_nothing_on_an_empty_board_and_something_in_a_hard_puzzle():
    assert np.ravel(probe(grids("." * 81))).tolist() == [729, 0]
    assert probe(generate(20, seed=4, difficulty="hard").puzzles)[1].all()
