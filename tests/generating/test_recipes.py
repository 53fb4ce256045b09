from zlib import crc32

import numpy as np
import pytest

from sudoku_harness import generate
from sudoku_harness.generating import recipes
from sudoku_harness.generating.breeding import NINE, fingerprints, neighbours, unrelated
from sudoku_harness.puzzles import SET_NAMES, as_lines, built_in_set, isomorphs
from tests.generating.definitions import count_by_sat

BRED = {"hard": 3719860264, "sparse": 3380652015}
"""The sets that take a minute to breed, each with the checksum of its first four generations."""
SAMPLED = ["adversarial", "traps"]
"""The sets that take seconds, of which the first puzzles must do."""


def test_every_set_has_a_recipe():
    assert tuple(recipes.RECIPES) == SET_NAMES


@pytest.mark.parametrize("name", [name for name in SET_NAMES if name not in (*BRED, *SAMPLED)])
def test_a_set_is_what_its_recipe_makes(name):
    assert np.array_equal(recipes.RECIPES[name](), built_in_set(name))


@pytest.mark.parametrize("name", SAMPLED)
def test_a_slow_set_begins_as_its_recipe_does(name):
    assert np.array_equal(recipes.RECIPES[name](count=2), built_in_set(name)[:2])


@pytest.mark.parametrize("name", BRED)
def test_breeding_starts_as_it_did_for_the_shipped_set(name):
    """If this has to change, make the set again."""
    assert crc32(as_lines(recipes.RECIPES[name](generations=4))) == BRED[name]


@pytest.mark.parametrize("name", BRED)
def test_no_bred_puzzle_is_an_isomorph_of_another(name):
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


def test_close_relatives_are_passed_over():
    puzzles = np.array([[1, 1, 1], [1, 1, 2], [1, 2, 2], [3, 3, 3]], np.uint8)
    assert unrelated(puzzles, 2, distance=2).tolist() == [[1, 1, 1], [1, 2, 2]]


def test_an_unknown_set_is_refused():
    with pytest.raises(SystemExit, match="no recipe for nightmare"):
        recipes.main(["nightmare"])
