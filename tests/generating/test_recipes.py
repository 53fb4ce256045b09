from zlib import crc32

import numpy as np
import pytest

from sudoku_harness import generate
from sudoku_harness.generating import recipes
from sudoku_harness.generating.local_search import NINE, dissimilar, fingerprints, neighbours
from sudoku_harness.puzzles import SET_NAMES, as_lines, built_in_set, isomorphs
from tests.generating.definitions import count_by_sat

SEARCHED = {"hard": 3719860264, "sparse": 3380652015}
"""The sets that take a minute to find, each with the checksum of its first four steps."""
SAMPLED = ["adversarial", "traps"]
"""The sets that take seconds, of which the first puzzles must do."""


def test_every_set_has_a_recipe():
    assert tuple(recipes.RECIPES) == SET_NAMES


@pytest.mark.parametrize("name", [name for name in SET_NAMES if name not in (*SEARCHED, *SAMPLED)])
def test_a_set_is_what_its_recipe_makes(name):
    made, shipped = recipes.RECIPES[name](), built_in_set(name)
    assert np.array_equal(made, shipped)
    assert getattr(made, "rules", None) == shipped.rules


@pytest.mark.parametrize("name", SAMPLED)
def test_a_slow_set_begins_as_its_recipe_does(name):
    assert np.array_equal(recipes.RECIPES[name](count=2), built_in_set(name)[:2])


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
