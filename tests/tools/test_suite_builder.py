"""The programs in tools/suite still make the stored boards.

SUDOKU_REBUILD=1 adds the files that take up to a minute each.
"""

import os
from itertools import islice

import numpy as np
import pytest

from sudoku_harness.checking import suite
from tests.checking.test_suite import effort
from tests.support import grids
from tools.suite import textbook
from tools.suite.build import table
from tools.suite.classic import probe_boards

SLOW = ["classic", "deep", "jigsaw", "killer"] if os.environ.get("SUDOKU_REBUILD") else []


@pytest.mark.parametrize("name", ["latin+anti-king", *SLOW])
def test_a_file_is_made_again_as_it_is_stored(name):
    assert table(name) == suite.path_of(name).read_text()


def test_the_first_classic_probes_are_made_again_as_they_are_stored():
    assert [*islice(probe_boards(), 4)] == [case.puzzle for case in suite.groups()["units"]][:4]


def test_the_search_that_chooses_deep_boards_places_about_as_many_digits_as_mrv():
    """It may place a few singles before it notices a blank with no candidate."""
    puzzles = [case.puzzle for case in suite.groups()["backtracking"]]
    measured = textbook.measure(grids(*puzzles), False, np.arange(81), 10**6)
    expected = [effort("mrv", puzzle).placements for puzzle in puzzles]
    ratios = measured[:, textbook.PLACEMENTS] / expected
    assert 1 == ratios.min() <= ratios.max() < 1.2
