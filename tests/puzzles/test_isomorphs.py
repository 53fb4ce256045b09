from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sudoku_harness.puzzles import PuzzleSet, built_in_set, isomorphs
from sudoku_solvers import Geometry, Marking, Rules
from sudoku_solvers.sat import solve_and_count
from tests.support import EXAMPLE, grids

BOXES = [(2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (4, 4), (2, 9), (5, 5)]


def patterned(box, count):
    """Copies of the usual shifted grid, with every third cell blank."""
    (height, width), geometry = box, Geometry.of(box[0] * box[1], box)
    row, col = np.divmod(np.arange(geometry.cells), geometry.size)
    grid = (row % height * width + row // height + col) % geometry.size + 1
    solutions = np.tile(grid.astype(np.uint8), (count, 1))
    return PuzzleSet("", solutions * (np.arange(geometry.cells) % 3 > 0), geometry, solutions)


@given(st.sampled_from(BOXES), st.integers(min_value=0))
def test_a_solution_still_obeys_the_rules_and_fits_its_puzzle(box, seed):
    before = patterned(box, 5)
    after = isomorphs(before, seed)
    assert (
        np.sort(after.solutions[:, after.geometry.units]) == np.arange(box[0] * box[1]) + 1
    ).all()
    assert np.array_equal(after.puzzles, after.solutions * (after.puzzles > 0))
    assert np.count_nonzero(after.puzzles) == np.count_nonzero(before.puzzles)


@pytest.mark.parametrize("name", ["6x6", "multiple", "unsolvable"])
def test_the_number_of_solutions_stays(name):
    def counts(puzzles):
        return [
            solve_and_count(puzzle.tobytes(), puzzles.shared_rules, 200)[1] for puzzle in puzzles
        ]

    before = built_in_set(name).select(slice(10))
    assert counts(isomorphs(before, 1)) == counts(before)


@pytest.mark.parametrize(
    ("rules", "places", "digits"),
    [
        (Rules.of(5, "latin"), 25, 5),
        (Rules.of(9, "diagonal,windoku"), 8, 9),
        (Rules.of(9, "anti-king"), 8, 9),
        (Rules.of(6, "anti-knight"), 4, 6),
        (Rules.of(6, "latin,non-consecutive"), 8, 1),
        (Rules.of(4, regions="AAABABBBCCDDCCDD"), 1, 4),
        (Rules.of(4, markings=[Marking("cage", (0, 1), 3)]), 1, 1),
    ],
    ids=lambda value: getattr(value, "description", None),
)
def test_a_clue_goes_only_where_the_rules_allow(rules, places, digits):
    puzzles = grids(".1".ljust(rules.geometry.cells, ".")).repeat(500, axis=0)
    after = isomorphs(PuzzleSet("", puzzles, rules.geometry, rules=rules), 1)
    assert after.shared_rules == rules
    assert len(set(after.puzzles.argmax(axis=1))) == places
    assert len(set(after.puzzles.max(axis=1))) == digits


def test_each_puzzle_is_transformed_under_its_own_rules():
    each = Rules.of(4), Rules.of(4, "diagonal"), Rules.of(4, markings=[Marking("thermo", (0, 1))])
    solutions = grids("1234341243212143").repeat(90, axis=0)
    after = isomorphs(PuzzleSet("", solutions, Geometry.of(4), rules=each * 30), 1)
    for row, grid in enumerate(after):
        assert not any(one.is_broken(grid) for one in each[row % 3].constraints)
    assert len(np.unique(after[1::3], axis=0)) > 10


def test_a_row_depends_on_the_seed_and_its_index_alone():
    many = patterned((3, 3), 5000)
    all_rows = isomorphs(many, 1).puzzles
    assert np.array_equal(isomorphs(many.select(slice(2100)), 1), all_rows[:2100])
    assert len(np.unique(all_rows, axis=0)) == 5000
    assert not np.array_equal(isomorphs(many, [1, 2]), all_rows)


def test_a_seed_keeps_its_meaning():
    """A results file records a seed, in place of the boards that were timed."""
    example = PuzzleSet("", grids(EXAMPLE), Geometry.of(9))
    expected = "..3..19...91.56.47..6..28..4........95.7......62...178...9.....7..68........27359"
    assert isomorphs(example, 1).text(0) == expected


def test_every_transformation_is_as_likely_as_another():
    """Two clues in a row and a box can become any of 16 x 12 boards, half of them transposed."""
    puzzles = PuzzleSet("", grids("12" + "." * 14).repeat(192 * 200, axis=0), Geometry.of(4))
    _, counts = np.unique(isomorphs(puzzles, 1).puzzles, axis=0, return_counts=True)
    assert len(counts) == 192
    assert 140 < counts.min() < counts.max() < 260


def test_the_input_and_its_missing_solutions_stay_as_they_were():
    before = replace(patterned((2, 3), 3), name="mine", solutions=np.zeros((3, 36), np.uint8))
    after = isomorphs(before, 1)
    assert np.array_equal(before, patterned((2, 3), 3))
    assert (after.name, after.solutions.any()) == ("mine", False)
    assert len(isomorphs(before.select(slice(0)), 1)) == 0
