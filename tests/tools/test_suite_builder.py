"""The program in tools/suite still makes the stored boards. SUDOKU_REBUILD=1 makes them all."""

import os
from itertools import islice

import pytest

from sudoku_harness.checking import suite
from tools.suite.build import table
from tools.suite.classic import probe_boards


@pytest.mark.skipif(not os.environ.get("SUDOKU_REBUILD"), reason="set SUDOKU_REBUILD=1")
def test_the_classic_suite_is_made_again_as_it_is_stored():
    assert table() == suite.path_of("classic").read_text()


def test_the_first_classic_probes_are_made_again_as_they_are_stored():
    assert [*islice(probe_boards(), 4)] == [case.puzzle for case in suite.groups()["units"]][:4]
